package worker

import (
	"context"
	"math"
	"runtime"
	"time"
)

// quickWork is how long work runs whether or not its client has left. A client
// that closes only its sending side looks just like one that has.
const quickWork = 20 * time.Millisecond

// lease is one goroutine's use of some cores, a slice at a time.
type lease struct {
	job   *Job
	cores *cores

	isHeld  bool
	resumed time.Time     // when the present slice began
	slice   time.Duration // its length, as of the last pause
	used    time.Duration // in all slices before, whichever lease the request had them by
}

// acquire waits for a core, unless so many are waiting already.
func (l *lease) acquire(ctx context.Context, queueSize int) error {
	t, admitted := l.cores.take(l.used, queueSize)
	if !admitted {
		return ErrOverloaded
	}
	return l.resume(ctx, t)
}

// reacquire is for work that has begun, which is never refused.
func (l *lease) reacquire() error { return l.acquire(l.waitContext(), math.MaxInt) }

// resume starts a slice, once any ticket has been called.
func (l *lease) resume(ctx context.Context, t *ticket) (err error) {
	if t != nil {
		err = l.cores.await(ctx, t)
	}
	l.isHeld, l.resumed = err == nil, time.Now()
	return err
}

// yield ends the work if its time is up or it is no longer wanted, and otherwise lets
// others have the core if the slice is over.
func (l *lease) yield() error {
	l.slice = time.Since(l.resumed)
	switch used := l.spent(); {
	case used >= l.job.pool.config.SolveTimeout:
		return ErrTimeout
	case used > quickWork && l.job.ctx.Err() != nil:
		return l.job.ctx.Err()
	case l.slice < sliceLength:
		return nil
	}
	l.endSlice()
	t := l.cores.swap(l.used)
	if t == nil {
		runtime.Gosched() // for the goroutines of small requests
	}
	return l.resume(l.waitContext(), t)
}

// release gives up the core, if the lease has one.
func (l *lease) release() {
	if l.isHeld {
		l.isHeld, l.slice = false, time.Since(l.resumed)
		l.cores.give()
		l.endSlice()
	}
}

// spent returns the time on cores, up to the last pause.
func (l *lease) spent() time.Duration { return l.used + l.slice }

func (l *lease) endSlice() {
	if l.cores.busySeconds != nil {
		l.cores.busySeconds.Add(l.slice.Seconds())
	}
	l.used, l.slice = l.spent(), 0
}

// waitContext returns what ends a wait, which for quick work is nothing.
func (l *lease) waitContext() context.Context {
	if l.used > quickWork {
		return l.job.ctx
	}
	return context.Background()
}

// awaitMemory gives up any core for as long as it waits.
func (l *lease) awaitMemory(ctx context.Context, bytes int) error {
	wasHeld := l.isHeld
	l.release()
	err := l.job.account.await(ctx, bytes)
	if err == nil && wasHeld {
		err = l.reacquire()
	}
	return err
}
