// Package worker shares out the machine: who gets memory, who runs, who waits
// and who is refused.
//
// A request opens a [Job], and charges it for memory before it allocates (memory.go). It
// then hands its work to a team of workers (team.go). Those share a fixed number of
// cores (cores.go) by three verbs: acquire, yield and release (lease.go).
package worker

import (
	"errors"
	"sync"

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
	metrics *metrics
	// Decoding and encoding count their cores apart from solving. They spend long
	// stretches in a library, where they cannot yield to a small request's solve.
	cores, codecCores cores

	mutex sync.Mutex
	idle  []*runner
}

// runner is a goroutine for workers to run on, with a solver. The scratch that the
// solver keeps from earlier requests is charged to none.
type runner struct {
	solver  solve.Solver
	workers chan *worker // nil if it serves only once
}

// New returns a pool for a config that has been through [Config.Fit]. The registry may be nil.
func New(config Config, registry prometheus.Registerer) *Pool {
	if config.Route == nil {
		config.Route = (*solve.Solver).Route
	}
	p := &Pool{config: config, memory: newMemory(&config), cores: cores{free: config.Workers}, codecCores: cores{free: config.Workers}}
	p.metrics = newMetrics(registry, p)
	// Solves run on these goroutines, and not on the handlers': the owner asked for solver workers.
	for range config.Workers {
		r := &runner{workers: make(chan *worker, 1)}
		p.idle = append(p.idle, r)
		go func() {
			for w := range r.workers {
				w.work(r)
			}
		}()
	}
	return p
}

// Close ends the pool's goroutines. No job may be open.
func (p *Pool) Close() {
	for _, r := range p.idle {
		close(r.workers)
	}
}

// start sets a worker going. If every runner is in use, because solves are waiting for
// their next slice, it gets one for the while.
func (p *Pool) start(w *worker) {
	p.mutex.Lock()
	last := len(p.idle) - 1
	if last < 0 {
		p.mutex.Unlock()
		go w.work(new(runner))
		return
	}
	r := p.idle[last]
	p.idle = p.idle[:last]
	p.mutex.Unlock()
	r.workers <- w
}

func (p *Pool) putBack(r *runner) {
	if r.workers == nil {
		return
	}
	if r.solver.Footprint() > keptScratch {
		r.solver = solve.Solver{}
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, r)
}
