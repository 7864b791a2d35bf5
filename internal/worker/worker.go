package worker

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"gridsolve/internal/solve"
)

// quickSolve is how long a solve runs whether or not its client has left. A client
// that closes only its sending side looks just like one that has.
const quickSolve = 20 * time.Millisecond

// PanicError is a bug in a solver.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("solver panic: %v\n%s", e.Value, e.Stack) }

// errNoRoom sends a helper home.
var errNoRoom = errors.New("no memory for a helper")

// worker does some of a request's tasks at one desk. It is the [solve.Host] of that solver.
type worker struct {
	*crew
	isHelper bool
	solver   *solve.Solver
	done     sync.WaitGroup

	account *Account
	scratch int // bytes charged for the solver
	answers int // bytes charged for answers, which outlive the worker
	spare   int // of those, how many no answer uses yet

	hasCore   bool
	resumed   time.Time     // when the present turn began
	thisTurn  time.Duration // so far, as of the last pause
	used      time.Duration // in all turns before
	usedAtLap time.Duration
}

// run has the worker do its job, on the core that it has taken, and waits for that.
func (w *worker) run() {
	w.done.Add(1)
	w.pool.seat(w)
	w.done.Wait()
}

func (w *worker) work(d *desk) {
	w.solver, w.usedAtLap = &d.solver, w.used
	defer func() {
		if value := recover(); value != nil {
			d.solver = solve.Solver{}
			w.fail(&PanicError{value, debug.Stack()})
		}
		w.pool.leave(d)
		w.endTurn()
		if w.scratch > 0 {
			w.account.Shrink(w.scratch)
		}
		w.done.Done()
	}()
	do := w.lead
	if w.isHelper {
		do = w.takeTasks
	}
	if err := do(); err != nil && !errors.Is(err, errNoRoom) {
		w.fail(err)
	}
}

// Pause ends the solve if its time is up or it is no longer wanted, and otherwise
// lets others have their turn.
func (w *worker) Pause() error {
	w.thisTurn = time.Since(w.resumed)
	switch used := w.used + w.thisTurn; {
	case used >= w.pool.config.SolveTimeout:
		return ErrTimeout
	case used < helpAfter:
		return nil
	case used > quickSolve && w.ctx.Err() != nil:
		return w.ctx.Err()
	case !w.isHelper && w.dismiss == nil && 0 < w.next.Load() && w.next.Load() < int64(w.count):
		w.callHelpers(used)
	}
	if err := w.err(); err != nil || w.thisTurn < turnLength {
		return err
	}

	w.countTurn()
	if next := w.pool.cores.swap(w.used); next == nil {
		runtime.Gosched() // for the goroutines that read requests and write answers
	} else if err := w.pool.cores.await(w.waitContext(), next); err != nil {
		w.hasCore = false
		return err
	}
	w.startTurn()
	return nil
}

// Reserve charges for the solver's scratch.
func (w *worker) Reserve(bytes int) error {
	err := w.grow(bytes)
	if err == nil {
		w.scratch += bytes
	}
	return err
}

// keep charges for a part of an answer, in steps so that tiny cases seldom take the lock.
func (w *worker) keep(bytes int) error {
	if bytes > w.spare {
		step := max(bytes, min(w.answers, 64<<10))
		if err := w.grow(step); err != nil {
			return err
		}
		w.answers, w.spare = w.answers+step, w.spare+step
	}
	w.spare -= bytes
	return nil
}

// grow gives up the core for as long as it waits for memory.
func (w *worker) grow(bytes int) error {
	switch {
	case w.account.tryGrow(bytes):
		return nil
	case w.isHelper:
		return errNoRoom
	}
	w.endTurn()
	if err := w.account.await(w.waitContext(), bytes); err != nil {
		return err
	}
	return w.awaitTurn()
}

// waitContext returns what ends a wait, which for a quick solve is nothing.
func (w *worker) waitContext() context.Context {
	if w.used > quickSolve {
		return w.ctx
	}
	return context.Background()
}

// awaitFirstTurn is the one wait for a core that can be refused, for work that has
// begun is finished. It returns how long it took.
func (w *worker) awaitFirstTurn() (time.Duration, error) {
	if w.used > 0 {
		return 0, w.awaitCore(w.waitContext(), math.MaxInt)
	}
	next, admitted := w.pool.cores.take(0, w.pool.config.QueueSize)
	switch {
	case !admitted:
		return 0, ErrOverloaded
	case next == nil:
		return 0, nil
	}
	ctx, cancel := context.WithDeadlineCause(context.Background(), next.due.Add(w.pool.config.QueueTimeout), ErrOverloaded)
	defer cancel()
	err := w.pool.cores.await(ctx, next)
	return time.Since(next.due), err
}

func (w *worker) awaitTurn() error {
	err := w.awaitCore(w.waitContext(), math.MaxInt)
	if err == nil {
		w.startTurn()
	}
	return err
}

func (w *worker) awaitCore(ctx context.Context, queueSize int) error {
	switch next, admitted := w.pool.cores.take(w.used, queueSize); {
	case !admitted:
		return ErrOverloaded
	case next == nil:
		return nil
	default:
		return w.pool.cores.await(ctx, next)
	}
}

func (w *worker) startTurn() { w.hasCore, w.resumed = true, time.Now() }

func (w *worker) countTurn() {
	w.pool.metrics.busySeconds.Add(w.thisTurn.Seconds())
	w.used, w.thisTurn = w.used+w.thisTurn, 0
}

// endTurn gives up the core, if the worker has one.
func (w *worker) endTurn() {
	if w.hasCore {
		w.hasCore, w.thisTurn = false, time.Since(w.resumed)
		w.pool.cores.give()
		w.countTurn()
	}
}

// lap returns the time in turns between the last lap and the last pause.
func (w *worker) lap() time.Duration {
	before := w.usedAtLap
	w.usedAtLap = w.used + w.thisTurn
	return w.usedAtLap - before
}
