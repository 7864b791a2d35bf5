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

	// The pool owns one solver for each core, whose scratch is charged to nobody
	// until it grows. When all are in use, a worker makes do with a new one.
	mutex sync.Mutex
	idle  []*solve.Solver
}

// New returns a pool for a config that has been through [Config.Fit]. The registry may be nil.
func New(config Config, registry prometheus.Registerer) *Pool {
	if config.Route == nil {
		config.Route = (*solve.Solver).Route
	}
	p := &Pool{config: config, memory: newMemory(&config), cores: cores{free: config.Workers}}
	p.metrics = newMetrics(registry, p)
	for range config.Workers {
		p.idle = append(p.idle, new(solve.Solver))
	}
	return p
}

// Job is one request's use of the pool.
type Job struct {
	Account
	pool *Pool
	ctx  context.Context

	// Queued is the wait for a first turn, and Solving the time since then.
	Queued, Solving time.Duration
	used            time.Duration // in turns, by the worker that has had most
}

// Open starts a job, which must be closed. When ctx ends, so does any wait for
// memory, and any solve that is not quick.
func (p *Pool) Open(ctx context.Context) *Job {
	j := &Job{pool: p, ctx: ctx}
	p.memory.open(&j.Account)
	return j
}

// Close gives back all the job's memory.
func (j *Job) Close() { j.close() }

// Grow charges the job for bytes that it is about to allocate, and may wait for them.
func (j *Job) Grow(bytes int) error {
	if j.tryGrow(bytes) {
		return nil
	}
	return j.await(j.ctx, bytes)
}

// borrowSolver also reports whether the solver is one of the pool's own.
func (p *Pool) borrowSolver() (*solve.Solver, bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return new(solve.Solver), false
	}
	solver := p.idle[last]
	p.idle = p.idle[:last]
	return solver, true
}

func (p *Pool) returnSolver(solver *solve.Solver) {
	if solver.Forget(); solver.Footprint() > keptScratch {
		*solver = solve.Solver{}
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, solver)
}
