// Package worker shares out the machine: who gets memory, who solves, who waits
// and who is refused.
//
// A request opens a [Job], and charges it for memory before it allocates
// (memory.go). It then hands its cases to workers, which are goroutines that take
// turns on a fixed number of cores (turns.go).
package worker

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"gridsolve/internal/solve"
)

// The errors of a [Job], apart from its context's, a [model.Limit] and a [*PanicError].
var (
	ErrOverloaded = errors.New("the server is busy; try again shortly")
	ErrTimeout    = errors.New("the solve passed its deadline (--solve-timeout); send less at once")
)

// Pool is the cores and the memory that requests share.
type Pool struct {
	config  Config
	memory  *memory
	cores   cores
	metrics *metrics

	// The pool has a desk for each core. When all are in use, because solves are waiting
	// for their next turn, a worker gets one for the while.
	mutex sync.Mutex
	idle  []*desk
}

// New returns a pool for a config that has been through [Config.Fit]. The registry may be nil.
func New(config Config, registry prometheus.Registerer) *Pool {
	if config.Route == nil {
		config.Route = (*solve.Solver).Route
	}
	p := &Pool{config: config, memory: newMemory(&config), cores: cores{free: config.Workers}}
	p.metrics = newMetrics(registry, p)
	for range config.Workers {
		d := &desk{workers: make(chan *worker, 1)}
		p.idle = append(p.idle, d)
		go func() {
			for w := range d.workers {
				w.work(d)
			}
		}()
	}
	return p
}

// Close ends the pool's goroutines. No job may be open.
func (p *Pool) Close() {
	for _, d := range p.idle {
		close(d.workers)
	}
}

// desk is a solver, with its scratch, and the goroutine that runs it. The scratch of
// the pool's own is charged to nobody until it grows.
type desk struct {
	solver  solve.Solver
	workers chan *worker // nil unless it is the pool's own
}

// Job is one request's use of the pool.
type Job struct {
	Account
	pool *Pool
	ctx  context.Context

	// Queued is the wait for a first turn, and Solving the time since then.
	Queued, Solving time.Duration
	Waits           int           // for memory, by [Job.Grow]
	used            time.Duration // in turns, by the worker that has had most
}

// Open starts a job, which must be closed. When ctx ends, so does any wait for
// memory, and any solve that is not quick. A job that calls [Account.WaitOnClient]
// needs drop, which must make it end soon.
func (p *Pool) Open(ctx context.Context, drop func()) *Job {
	j := &Job{pool: p, ctx: ctx}
	p.memory.open(&j.Account, drop)
	return j
}

// Close gives back all the job's memory.
func (j *Job) Close() { j.close() }

// Grow charges the job for bytes that it is about to allocate, and may wait for them.
func (j *Job) Grow(bytes int) error {
	if j.tryGrow(bytes) {
		return nil
	}
	j.Waits++
	return j.await(j.ctx, bytes)
}

// seat sets a worker going, at a desk.
func (p *Pool) seat(w *worker) {
	p.mutex.Lock()
	last := len(p.idle) - 1
	if last < 0 {
		p.mutex.Unlock()
		go w.work(new(desk))
		return
	}
	d := p.idle[last]
	p.idle = p.idle[:last]
	p.mutex.Unlock()
	d.workers <- w
}

func (p *Pool) leave(d *desk) {
	if d.workers == nil {
		return
	}
	if d.solver.Footprint() > keptScratch {
		d.solver = solve.Solver{}
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, d)
}
