package worker

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"gridsolve/internal/solve"
)

// PanicError is a bug in a solver.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("solver panic: %v\n%s", e.Value, e.Stack) }

// errNoRoom sends a helper home.
var errNoRoom = errors.New("no memory for a helper")

// worker does some of a request's tasks with one solver, whose [solve.Host] it is.
type worker struct {
	team     *team
	isHelper bool
	lease    lease
	solver   *solve.Solver
	own      solve.Prepared // the board in hand, unless the team shares one
	done     sync.WaitGroup

	account *account // the job's, or a helper's own
	scratch int      // the bytes in it that go when the worker does
}

// run has the worker do its part, on the core that it has taken, and waits for that.
func (w *worker) run() {
	w.done.Add(1)
	w.team.job.pool.start(w)
	w.done.Wait()
}

func (w *worker) work(r *runner) {
	w.solver, r.solver.MaxMoves = &r.solver, w.team.job.pool.config.MaxMoves
	defer func() {
		if value := recover(); value != nil {
			r.solver = solve.Solver{}
			w.team.fail(&PanicError{value, debug.Stack()})
		}
		w.team.job.pool.putBack(r)
		w.lease.release()
		w.release(w.scratch)
		w.done.Done()
	}()
	do := w.lead
	if w.isHelper {
		do = w.takeTasks
	}
	if err := do(); err != nil && !errors.Is(err, errNoRoom) {
		w.team.fail(err)
	}
}

// Pause lets others have the core, and calls helpers once the work has taken a while.
func (w *worker) Pause() error {
	if err := w.lease.yield(); err != nil {
		return err
	}
	if !w.isHelper && w.lease.spent() > helpAfter {
		w.team.callHelpers(w.lease.spent())
	}
	return w.team.err()
}

// Reserve charges for scratch.
func (w *worker) Reserve(bytes int) error {
	switch {
	case w.account.tryReserve(bytes):
	case w.isHelper:
		return errNoRoom
	default:
		if err := w.lease.awaitMemory(w.lease.waitContext(), bytes); err != nil {
			return err
		}
	}
	w.scratch += bytes
	return nil
}

// release gives back scratch.
func (w *worker) release(bytes int) {
	w.scratch -= bytes
	w.account.release(bytes)
}

// keep charges for a part of an answer, which outlives the worker.
func (w *worker) keep(bytes int) error {
	err := w.Reserve(bytes)
	if err == nil {
		w.scratch -= bytes
	}
	return err
}
