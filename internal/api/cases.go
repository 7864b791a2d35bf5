package api

import (
	"cmp"

	"gridsolve/internal/worker"
)

// caseMemory bounds a task, or a case's error, in a list that doubles as it grows.
const caseMemory = 256

// answers is a request's cases in order: those that can be solved, and between
// them those that cannot.
type answers struct {
	tasks  []worker.Task
	faults []fault
}

type fault struct {
	tasksBefore int
	err         error
}

// add appends a case: a task, or else the error that stands in its place.
func (c *call) add(task worker.Task, caseErr error) error {
	if count := c.count(); count&(count-1) == 0 { // reserve for as many again
		if _, err := c.memory.grow(c.r.Context(), c.server.memoryFor(len(c.raw), 2*count)); err != nil {
			return err
		}
	}
	if caseErr != nil {
		c.faults = append(c.faults, fault{len(c.tasks), caseErr})
	} else {
		c.addTask(task)
	}
	return nil
}

func (a *answers) addTask(task worker.Task) {
	if len(a.tasks) == cap(a.tasks) {
		// Append grows a long list by a quarter, which copies it five times over.
		a.tasks = append(make([]worker.Task, 0, cmp.Or(2*len(a.tasks), 1)), a.tasks...)
	}
	a.tasks = append(a.tasks, task)
}

func (a *answers) count() int { return len(a.tasks) + len(a.faults) }

func (a *answers) memory() int {
	size := a.count() * caseMemory
	for i := range a.tasks {
		size += cap(a.tasks[i].Route.Moves)
	}
	return size
}
