package worker

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const (
	// sliceLength is how long a solve runs before it lets another have its core.
	sliceLength = 2 * time.Millisecond

	// A solve that has run for some time queues as if it had come eight times that
	// much later, but at most a second. So new requests go first, short ones finish
	// before long ones, and none starves.
	penaltyFactor = 8
	maxPenalty    = time.Second
)

// cores lets a fixed number of solves run at once, and the rest wait.
type cores struct {
	mutex   sync.Mutex
	free    int
	waiting []*ticket // the next at the end

	busySeconds prometheus.Counter // nil if that is not counted
}

type ticket struct {
	due    time.Time
	called chan struct{}
}

// take returns nil if it has taken a free core, and otherwise a ticket to wait
// with. If limit solves are waiting already, it reports false.
func (c *cores) take(used time.Duration, limit int) (*ticket, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.free > 0 {
		c.free--
		return nil, true
	}
	if len(c.waiting) >= limit {
		return nil, false
	}
	return c.queue(used), true
}

func (c *cores) queue(used time.Duration) *ticket {
	t := &ticket{time.Now().Add(min(penaltyFactor*used, maxPenalty)), make(chan struct{})}
	place, _ := slices.BinarySearchFunc(c.waiting, t.due, func(other *ticket, due time.Time) int { return due.Compare(other.due) })
	c.waiting = slices.Insert(c.waiting, place, t)
	return t
}

// swap queues for another slice, and hands the core to whoever is first, which may
// be the caller. It returns nil if nobody else is waiting.
func (c *cores) swap(used time.Duration) *ticket {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.waiting) == 0 {
		return nil
	}
	defer c.callNext()
	return c.queue(used)
}

// give hands a core back.
func (c *cores) give() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.callNext()
}

func (c *cores) callNext() {
	last := len(c.waiting) - 1
	if last < 0 {
		c.free++
		return
	}
	close(c.waiting[last].called)
	c.waiting = slices.Delete(c.waiting, last, last+1)
}

// await returns nil when the ticket is called, or else why ctx ended.
func (c *cores) await(ctx context.Context, t *ticket) error {
	select {
	case <-t.called:
		return nil
	case <-ctx.Done():
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.Index(c.waiting, t); i >= 0 {
		c.waiting = slices.Delete(c.waiting, i, i+1)
	} else { // it was called meanwhile
		c.callNext()
	}
	return context.Cause(ctx)
}

func (c *cores) count() (free, waiting int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.free, len(c.waiting)
}
