package worker

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gridsolve/internal/model"
)

// memory decides which requests may allocate, by three rules:
//
//   - A request may grow while it leaves as much of the share free as it then
//     holds. So large requests never take the room of smaller ones.
//   - The oldest request that has to wait takes the reserve, which is outside the
//     share and fits any one request. So requests never deadlock, each holding a
//     part of what it needs.
//   - While any request waits, those whose clients have stalled are dropped.
type memory struct {
	share, reserve int
	timeout        time.Duration
	began          time.Time
	// release hands memory back to the system once large requests have stopped.
	release *time.Timer

	mutex     sync.Mutex
	used      int // of the share
	inReserve *account
	accounts  []*account
	waiting   []*account // the oldest first
	opened    int
}

const (
	// A client has stalled if in stallTime it has not sent or read 1/stallFraction of
	// the memory that its request holds.
	stallTime     = 500 * time.Millisecond
	stallFraction = 64

	largeRequest = 4 * mebibyte
	releaseDelay = 3 * time.Second
)

// account is the memory that one request holds. Its methods are for one goroutine at a time.
type account struct {
	memory *memory
	age    int // accounts are numbered as they are opened
	index  int // in memory.accounts
	held   int
	spare  int // of those bytes, how many nothing uses
	peak   int

	wants   int // while it waits
	granted chan struct{}

	drop  func()       // ends the request
	since atomic.Int64 // when its client last made progress, by memory.clock; 0 unless it waits on the client
	moved int          // bytes since then
}

func newMemory(config *Config) *memory {
	m := &memory{share: config.RequestMemory, reserve: config.LargestRequest, timeout: config.QueueTimeout, began: time.Now()}
	m.release = time.AfterFunc(time.Hour, debug.FreeOSMemory)
	m.release.Stop()
	return m
}

// clock is never 0.
func (m *memory) clock() int64 { return int64(time.Since(m.began)) + 1 }

func (m *memory) charged() float64 {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.inReserve != nil {
		return float64(m.used + m.inReserve.held)
	}
	return float64(m.used)
}

func (m *memory) open(a *account, drop func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.opened++
	a.memory, a.age, a.index, a.drop = m, m.opened, len(m.accounts), drop
	m.accounts = append(m.accounts, a)
}

func (a *account) close() {
	m := a.memory
	m.mutex.Lock()
	defer m.mutex.Unlock()
	last := m.accounts[len(m.accounts)-1]
	m.accounts[a.index], last.index = last, a.index
	m.accounts = slices.Delete(m.accounts, len(m.accounts)-1, len(m.accounts))
	m.shrink(a, a.held)
	if a.peak > largeRequest {
		m.release.Reset(releaseDelay)
	}
}

// smallestStep is the least that an account changes by, so that small charges seldom take the lock.
const smallestStep = 16 << 10

// tryReserve charges the account if that takes no wait.
func (a *account) tryReserve(bytes int) bool {
	if bytes > a.spare {
		step := max(bytes, smallestStep)
		a.memory.mutex.Lock()
		defer a.memory.mutex.Unlock()
		if !a.memory.grant(a, step) {
			return false
		}
		a.spare += step
	}
	a.spare -= bytes
	return true
}

func (m *memory) grant(a *account, bytes int) bool {
	total := a.held + bytes
	if total > m.reserve || a != m.inReserve && m.share-m.used-bytes < total {
		return false
	}
	if a.held, a.peak = total, max(a.peak, total); a != m.inReserve {
		m.used += bytes
	}
	return true
}

// await adds to the account, however long that takes, up to the timeout.
func (a *account) await(ctx context.Context, bytes int) error {
	m := a.memory
	if a.held+bytes > m.reserve {
		return model.Limit{Max: m.reserve, Of: "bytes of memory for a request", Flag: "set by --max-cells and --max-body", Advice: "send less at once"}
	}
	m.mutex.Lock()
	a.wants, a.granted = bytes, make(chan struct{})
	place, _ := slices.BinarySearchFunc(m.waiting, a.age, func(other *account, age int) int { return cmp.Compare(other.age, age) })
	m.waiting = slices.Insert(m.waiting, place, a)
	m.serveWaiting()
	m.mutex.Unlock()

	ctx, cancel := context.WithTimeoutCause(ctx, m.timeout, ErrOverloaded)
	defer cancel()
	look := time.NewTimer(0)
	defer look.Stop()
	for {
		select {
		case <-a.granted:
			return nil
		case <-look.C:
			m.dropStalled(a)
			look.Reset(stallTime / 5)
		case <-ctx.Done():
			m.mutex.Lock()
			defer m.mutex.Unlock()
			m.waiting = slices.DeleteFunc(m.waiting, func(other *account) bool { return other == a })
			return context.Cause(ctx)
		}
	}
}

func (m *memory) serveWaiting() {
	m.waiting = slices.DeleteFunc(m.waiting, func(a *account) bool {
		served := m.grant(a, a.wants)
		if !served && m.inReserve == nil {
			m.inReserve, m.used = a, m.used-a.held
			served = m.grant(a, a.wants)
		}
		if served {
			if a.wants = 0; a.since.Load() != 0 {
				a.since.Store(m.clock()) // the wait was not its client's doing
			}
			close(a.granted)
		}
		return served
	})
}

// release gives back some bytes.
func (a *account) release(bytes int) {
	if bytes < smallestStep && a.spare < smallestStep {
		a.spare += bytes
		return
	}
	a.memory.mutex.Lock()
	defer a.memory.mutex.Unlock()
	a.memory.shrink(a, bytes)
}

func (m *memory) shrink(a *account, bytes int) {
	a.held -= bytes
	if a != m.inReserve {
		m.used -= bytes
	}
	if holder := m.inReserve; holder != nil && m.share-m.used >= 2*holder.held { // it fits the share again
		m.inReserve, m.used = nil, m.used+holder.held
	}
	if len(m.waiting) > 0 {
		m.serveWaiting()
	}
}

func (a *account) noteProgress() {
	a.since.Store(a.memory.clock())
	a.moved = 0
}

// dropStalled drops as many stalled requests as make room for one that waits, the
// largest first.
func (m *memory) dropStalled(waiter *account) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var stalled []*account
	now := m.clock()
	for _, a := range m.accounts {
		if since := a.since.Load(); since != 0 && a.wants == 0 && now-since > int64(stallTime) {
			stalled = append(stalled, a)
		}
	}
	slices.SortFunc(stalled, func(a, b *account) int { return cmp.Compare(b.held, a.held) })
	lacking := waiter.held + 2*waiter.wants - (m.share - m.used)
	for _, a := range stalled {
		if waiter.wants == 0 || lacking <= 0 {
			return
		}
		// Dropping a request that holds little helps nobody, unless that frees the reserve.
		if a != m.inReserve && a.held < lacking/len(m.accounts) {
			continue
		}
		a.drop()
		a.since.Store(0)
		if lacking -= a.held; a == m.inReserve {
			return
		}
	}
}
