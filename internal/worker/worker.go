package worker

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
)

// KeepScratch is how long a worker holds on to the memory of a large solve, in
// case another follows.
const KeepScratch = 2 * time.Second

// PanicError is a bug in a solver.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("solver panic: %v\n%s", e.Value, e.Stack) }

type worker struct {
	pool  *Pool
	small solve.Solver

	// Large grids have a solver of their own, which is cheap to let go of. It
	// serves one rule set, so that it holds the memory of one search.
	large      *solve.Solver
	largeRules model.Rules
}

func (w *worker) serveSmall() {
	for j := range w.pool.small.jobs {
		w.run(j, &w.small)
	}
}

func (w *worker) serveAll() {
	var idle <-chan time.Time
	for {
		select {
		case j, open := <-w.pool.small.jobs:
			if !open {
				return
			}
			w.run(j, &w.small)
		case j := <-w.pool.large.jobs:
			if rules := j.tasks[0].Puzzle.Rules; w.large == nil || w.largeRules != rules {
				w.large, w.largeRules = new(solve.Solver), rules
			}
			w.run(j, w.large)
			idle = time.After(KeepScratch)
		case <-idle:
			w.large, idle = nil, nil
		}
	}
}

func (w *worker) run(j job, solver *solve.Solver) {
	pool, now := w.pool, time.Now()
	pool.metrics.queueWait.Observe(now.Sub(j.queued).Seconds())
	pool.metrics.busy.Inc()
	defer func() {
		if value := recover(); value != nil {
			*solver = solve.Solver{}
			pool.abandon(j.request, nil, &PanicError{value, debug.Stack()})
		}
		pool.metrics.busy.Dec()
		j.jobs.Done()
	}()
	if j.deadline.IsZero() {
		j.started, j.deadline = now, now.Add(pool.config.SolveTimeout)
	}
	// A small grid is done in milliseconds, so the clock that times it serves as
	// its deadline too, and spares it a timer.
	ctx := j.ctx
	if solver == w.large {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, j.deadline)
		defer cancel()
	}

	for i := range j.tasks {
		task := &j.tasks[i]
		err := task.solve(ctx, solver)
		took := time.Since(now)
		if now = now.Add(took); !now.Before(j.deadline) {
			err = ErrTimeout
		}
		if err != nil {
			pool.abandon(j.request, j.tasks[i:], err)
			return
		}
		pool.metrics.countSolved(task, took)
	}
}

func (t *Task) solve(ctx context.Context, solver *solve.Solver) (err error) {
	if t.Detail == model.CostOnly {
		t.Route, err = solver.Cost(ctx, &t.Puzzle)
	} else {
		t.Route, err = solver.Route(ctx, &t.Puzzle)
	}
	return err
}
