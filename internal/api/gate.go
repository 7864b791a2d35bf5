package api

import (
	"context"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"gridsolve/internal/worker"
)

const (
	// A request that needs no more than freeMemory reserves nothing, so no
	// other request can shut it out.
	freeMemory = 256 << 10
	// One that needs no more than modestMemory has a share that larger ones cannot take.
	modestMemory = 4 * mebibyte
	// maxWaiting is how many requests may wait for each share.
	maxWaiting = 256
)

// gate bounds the memory of requests in flight.
type gate struct {
	modest, large share
	patience      time.Duration
	// tidy hands memory back to the system once large requests have stopped,
	// and the workers have let go of theirs.
	tidy *time.Timer
}

type share struct {
	*semaphore.Weighted
	size    int
	waiting atomic.Int32
}

func newGate(budget int, patience time.Duration) *gate {
	g := &gate{patience: patience, tidy: time.AfterFunc(time.Hour, debug.FreeOSMemory)}
	g.modest.size = budget / 5
	g.large.size = budget - g.modest.size
	for _, s := range []*share{&g.modest, &g.large} {
		s.Weighted = semaphore.NewWeighted(int64(s.size))
	}
	return g
}

func (g *gate) close() { g.tidy.Stop() }

// reservation is the memory that one request holds.
type reservation struct {
	gate  *gate
	share *share
	held  int
}

// grow makes the reservation at least need bytes, and reports whether that took
// a wait. Within one share it never waits: requests that each held a part of it
// and waited for more would deadlock.
func (r *reservation) grow(ctx context.Context, need int) (waited bool, err error) {
	need = min(need, r.gate.large.size) // a request within the limits can always run alone
	if need <= max(r.held, freeMemory) {
		return false, nil
	}
	s := &r.gate.large
	if s != r.share && need <= min(modestMemory, r.gate.modest.size) {
		s = &r.gate.modest
	}
	if s == r.share {
		if !s.TryAcquire(int64(need - r.held)) {
			return false, worker.ErrOverloaded
		}
		r.held = need
		return false, nil
	}
	if waited = !s.TryAcquire(int64(need)); waited {
		if err := s.wait(ctx, need, r.gate.patience); err != nil {
			return true, err
		}
	}
	r.shrink(0)
	r.share, r.held = s, need
	return waited, nil
}

func (s *share) wait(ctx context.Context, need int, patience time.Duration) error {
	defer s.waiting.Add(-1)
	if s.waiting.Add(1) > maxWaiting {
		return worker.ErrOverloaded
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, worker.ErrOverloaded)
	defer cancel()
	if s.Acquire(ctx, int64(need)) != nil {
		return context.Cause(ctx)
	}
	return nil
}

// shrink gives back all but need bytes.
func (r *reservation) shrink(need int) {
	if need >= r.held {
		return
	}
	r.share.Release(int64(r.held - need))
	r.held = need
	if r.share == &r.gate.large {
		r.gate.tidy.Reset(worker.KeepScratch + time.Second)
	}
}
