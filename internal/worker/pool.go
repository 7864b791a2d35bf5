// Package worker decides who solves, who waits and who is refused.
package worker

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"gridsolve/internal/model"
)

// The errors of [Pool.Solve], apart from its context's and a [*PanicError].
var (
	ErrOverloaded = errors.New("no worker came free in time")
	ErrTimeout    = errors.New("the solve passed its deadline")
)

const (
	// SmallCells is the size of the largest grid that any worker takes. It is
	// solved in milliseconds, so a queue of such grids keeps moving.
	SmallCells = 512 * 512

	// A chunk of tasks is about a millisecond of work: enough to pay for the
	// hand-over, and short enough that other requests soon have their turn.
	chunkCells = 1 << 16
	taskCells  = 32 // the fixed cost of a task, as so many cells
)

// Config sizes a Pool.
type Config struct {
	Workers      int
	LargeWorkers int // how many of them also take grids above SmallCells
	QueueSize    int // requests that may wait, for small grids and again for large
	QueueTimeout time.Duration
	SolveTimeout time.Duration
}

// Task is a puzzle and the place for its answer.
type Task struct {
	Puzzle model.Puzzle
	Detail model.Detail
	Route  model.Route
}

// Timing says where a request's time went.
type Timing struct {
	Queue, Solve time.Duration
}

// Pool is a fixed set of workers.
type Pool struct {
	config       Config
	small, large queue
	metrics      *metrics
	running      sync.WaitGroup
}

// A queue is the senders that wait on a channel without a buffer. They are
// served in order, and one that gives up leaves nothing behind.
type queue struct {
	jobs    chan job
	waiting atomic.Int64
}

// request is what the jobs of one call to Solve share.
type request struct {
	ctx     context.Context
	jobs    sync.WaitGroup
	failure atomic.Pointer[error] // the first
	started time.Time             // when a worker took the first job
}

// job is a chunk of a request's tasks.
type job struct {
	*request
	tasks    []Task
	queued   time.Time
	deadline time.Time // zero for the first job, whose start sets the clock going
}

// New starts a pool's workers and registers its metrics.
func New(config Config, registry prometheus.Registerer) *Pool {
	p := &Pool{config: config}
	p.small.jobs, p.large.jobs = make(chan job), make(chan job)
	p.metrics = newMetrics(registry, p)
	for i := range config.Workers {
		w := &worker{pool: p}
		if i < config.LargeWorkers {
			p.running.Go(w.serveAll)
		} else {
			p.running.Go(w.serveSmall)
		}
	}
	return p
}

// Close stops the workers. No call to Solve may be running, or follow.
func (p *Pool) Close() {
	close(p.small.jobs)
	p.running.Wait()
}

// Solve fills in the route of every task. It queues one chunk of them at a time,
// so a long list uses every free worker and takes turns with other requests.
// When it returns, no worker is using the tasks.
func (p *Pool) Solve(ctx context.Context, tasks []Task) (Timing, error) {
	if len(tasks) == 0 {
		return Timing{}, nil
	}
	r, began := &request{ctx: ctx}, time.Now()
	j := job{request: r, queued: began}
	for len(tasks) > 0 {
		j.tasks = tasks[:chunkLength(tasks)]
		r.jobs.Add(1)
		if err := p.enqueue(j); err != nil {
			r.jobs.Done()
			p.abandon(r, tasks, err)
			break
		}
		if tasks = tasks[len(j.tasks):]; len(tasks) > 0 {
			if j.queued = time.Now(); j.deadline.IsZero() {
				j.deadline = j.queued.Add(p.config.SolveTimeout)
			}
		}
	}
	r.jobs.Wait()
	if err := r.err(); err != nil {
		return Timing{}, err
	}
	return Timing{Queue: r.started.Sub(began), Solve: time.Since(r.started)}, nil
}

func (r *request) err() error {
	if failure := r.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// chunkLength returns how many of the tasks make about chunkCells. A larger grid runs alone.
func chunkLength(tasks []Task) int {
	cells := 0
	for i := range tasks {
		if cells += len(tasks[i].Puzzle.Cells) + taskCells; i > 0 && cells > chunkCells {
			return i
		}
	}
	return len(tasks)
}

// enqueue waits until a worker takes the job. Only a request's first job can be
// refused: work that has begun is finished.
func (p *Pool) enqueue(j job) error {
	if err := j.err(); err != nil {
		return err
	}
	q := &p.small
	if len(j.tasks[0].Puzzle.Cells) > SmallCells {
		q = &p.large
	}
	select {
	case q.jobs <- j:
		return nil
	default:
	}

	waiting := q.waiting.Add(1)
	defer q.waiting.Add(-1)
	var tooLate <-chan time.Time
	if j.deadline.IsZero() {
		if waiting > int64(p.config.QueueSize) {
			return ErrOverloaded
		}
		timer := time.NewTimer(p.config.QueueTimeout)
		defer timer.Stop()
		tooLate = timer.C
	}
	select {
	case q.jobs <- j:
		return nil
	case <-tooLate:
		return ErrOverloaded
	case <-j.ctx.Done():
		return j.ctx.Err()
	}
}

// abandon fails a request, unless something else did first, and counts the
// tasks that are left unsolved.
func (p *Pool) abandon(r *request, tasks []Task, err error) {
	r.failure.CompareAndSwap(nil, &err)
	p.metrics.countUnsolved(tasks, r.err())
}
