package worker

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"gridsolve/internal/model"
)

// tasks is a numbered list of searches.
type tasks interface {
	// board returns nil for a task that is to be skipped.
	board(i int) *model.Board
	// prepare does the work that all tasks share.
	prepare(w *worker) error
	do(w *worker, i int) (reachable bool, err error)
}

// crew is the workers on one list of tasks.
//
// The first worker answers for the whole list. If that takes a while, it calls
// helpers, one for each other core. A helper never waits for memory: it leaves
// its tasks to the first, so a list that one worker could finish is never refused.
type crew struct {
	*Job
	tasks tasks
	count int
	next  atomic.Int64 // the first task that no worker has claimed

	helpers sync.WaitGroup
	dismiss context.CancelFunc // ends the helpers' wait for a first turn; nil until they are called
	failure atomic.Pointer[error]

	mutex    sync.Mutex
	leftOver []span
	kept     int // bytes of answers that helpers have charged to their own accounts
}

// span is the tasks from first up to end.
type span struct{ first, end int }

// helpAfter is how long the first worker goes on alone. Waking another takes about as long.
const helpAfter = 100 * time.Microsecond

func (j *Job) run(list tasks, count int) error {
	if count == 0 {
		return nil
	}
	j.StopWaiting()
	c := &crew{Job: j, tasks: list, count: count}
	first := &worker{crew: c, account: &j.Account, used: j.used}
	queued, err := first.awaitFirstTurn()
	if err != nil {
		return err
	}
	if j.used == 0 {
		j.Queued = queued
		j.pool.metrics.queueWait.Observe(queued.Seconds())
	}
	first.startTurn()
	started := first.resumed
	first.run()
	c.awaitHelpers()

	j.used, j.Solving = first.used, j.Solving+time.Since(started)
	if err = c.err(); err != nil {
		for _, rest := range append(c.leftOver, span{int(c.next.Load()), count}) {
			j.pool.metrics.countUnsolved(list, rest, err)
		}
	}
	return err
}

// lead is the first worker's job.
func (w *worker) lead() (err error) {
	if err := w.tasks.prepare(w); err != nil {
		return err
	}
	if err := w.takeTasks(); err != nil || w.dismiss == nil {
		return err
	}
	// Its core is of more use to the helpers, or to others, than to a wait.
	w.endTurn()
	w.awaitHelpers()
	if err := w.err(); err != nil {
		return err
	}
	if err := w.Grow(w.kept); err != nil || len(w.leftOver) == 0 {
		return err
	}
	if err := w.awaitTurn(); err != nil {
		return err
	}
	leftOver := w.leftOver
	w.leftOver = nil
	for _, tasks := range leftOver {
		if err := w.doSpan(tasks); err != nil {
			return err
		}
	}
	return nil
}

// takeTasks works through the list, a few tasks at a time, until none is left.
func (w *worker) takeTasks() error {
	for {
		left := w.count - int(w.next.Load())
		length := max(1, min(left/(16*w.pool.config.Workers), 32))
		end := int(w.next.Add(int64(length)))
		if end-length >= w.count {
			return nil
		}
		if err := w.doSpan(span{end - length, min(end, w.count)}); err != nil {
			return err
		}
	}
}

func (w *worker) doSpan(tasks span) error {
	for ; tasks.first < tasks.end; tasks.first++ {
		board := w.tasks.board(tasks.first)
		if board == nil {
			continue
		}
		reachable, err := w.tasks.do(w, tasks.first)
		if err == nil {
			err = w.Pause()
		}
		if err != nil {
			w.mutex.Lock()
			defer w.mutex.Unlock()
			w.leftOver = append(w.leftOver, tasks)
			return err
		}
		w.pool.metrics.countSolved(board, reachable, w.lap())
	}
	return nil
}

// callHelpers is for the first worker, once the tasks are prepared.
func (c *crew) callHelpers(used time.Duration) {
	var called context.Context
	called, c.dismiss = context.WithCancel(context.Background())
	for range min(c.pool.config.Workers-1, c.count-int(c.next.Load())) {
		c.helpers.Go(func() {
			w := &worker{crew: c, account: new(Account), used: used, isHelper: true}
			// Behind a long queue a helper would add nothing, and take a request's place.
			if w.awaitCore(called, min(c.pool.config.QueueSize, 4*c.pool.config.Workers)) != nil {
				return
			}
			c.pool.memory.open(w.account, nil)
			defer w.account.close()
			w.startTurn()
			w.run()
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.kept += w.answers
		})
	}
}

func (c *crew) awaitHelpers() {
	if c.dismiss != nil {
		c.dismiss()
		c.helpers.Wait()
	}
}

// fail ends the list, unless something else has ended it first.
func (c *crew) fail(err error) { c.failure.CompareAndSwap(nil, &err) }

func (c *crew) err() error {
	if failure := c.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}
