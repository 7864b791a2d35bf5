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
	count() int
	// board returns nil for a task that is to be skipped.
	board(i int) *model.Board
	// prepare does the work that all tasks share.
	prepare(w *worker) error
	do(w *worker, i int) (reachable bool, err error)
}

// team is the workers on one list of tasks.
//
// The first worker answers for the whole list. If that takes a while, it calls
// helpers, one for each other core. A helper never waits for memory: it leaves
// its tasks to the first, so a list that one worker could finish is never refused.
type team struct {
	job   *Job
	tasks tasks
	count int
	next  atomic.Int64 // the first task that no worker has claimed
	first worker

	helpers sync.WaitGroup
	dismiss context.CancelFunc // ends the helpers' wait for a core; nil until they are called
	failure atomic.Pointer[error]

	mutex    sync.Mutex
	leftOver []span
	finished []*account // of helpers, which still hold their answers
}

// span is the tasks from first up to end.
type span struct{ first, end int }

// helpAfter is how long the first worker goes on alone. Waking another takes about as long.
const helpAfter = 100 * time.Microsecond

func (j *Job) run(list tasks) error {
	t := &team{job: j, tasks: list, count: list.count()}
	if t.count == 0 {
		return nil
	}
	j.Rest()
	j.StopWaiting()
	first := &t.first
	first.team, first.account, first.lease = t, &j.account, lease{job: j, cores: &j.pool.cores, used: j.lease.used}
	if err := j.admit(&first.lease); err != nil {
		return err
	}
	started := first.lease.resumed
	first.run()
	t.awaitHelpers()
	for _, helper := range t.finished {
		helper.close()
	}

	j.lease.used, j.Solving = first.lease.used, j.Solving+time.Since(started)
	err := t.err()
	if err != nil {
		for _, rest := range append(t.leftOver, span{int(t.next.Load()), t.count}) {
			j.pool.metrics.countUnsolved(list, rest, err)
		}
	}
	return err
}

// admit takes a core. A job's first wait for one is the only one that can be refused.
func (j *Job) admit(l *lease) error {
	if j.Solving > 0 {
		return l.reacquire()
	}
	t, admitted := l.cores.take(0, j.pool.config.QueueSize)
	if !admitted {
		return ErrOverloaded
	}
	ctx := context.Background()
	if t != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, t.due.Add(j.pool.config.QueueTimeout), ErrOverloaded)
		defer cancel()
	}
	err := l.resume(ctx, t)
	if t != nil {
		j.Queued = l.resumed.Sub(t.due)
	}
	if err == nil {
		j.pool.metrics.queueWait.Observe(j.Queued.Seconds())
	}
	return err
}

// lead is the first worker's part.
func (w *worker) lead() error {
	t := w.team
	if err := t.tasks.prepare(w); err != nil {
		return err
	}
	if err := w.takeTasks(); err != nil || t.dismiss == nil {
		return err
	}
	// Its core is of more use to the helpers, or to others, than to a wait.
	w.lease.release()
	t.awaitHelpers()
	err := t.err()
	for ; len(t.finished) > 0 && err == nil; t.finished = t.finished[1:] {
		answers := t.finished[0].held
		t.finished[0].close()
		err = w.keep(answers)
	}
	if err != nil || len(t.leftOver) == 0 {
		return err
	}
	leftOver := t.leftOver
	t.leftOver, err = nil, w.lease.reacquire()
	for i := 0; i < len(leftOver) && err == nil; i++ {
		err = w.doSpan(leftOver[i])
	}
	return err
}

// takeTasks works through the list, a few tasks at a time, until none is left.
func (w *worker) takeTasks() error {
	for t := w.team; ; {
		left := t.count - int(t.next.Load())
		length := max(1, min(left/(16*t.job.pool.config.Workers), 32))
		end := int(t.next.Add(int64(length)))
		if end-length >= t.count {
			return nil
		}
		if err := w.doSpan(span{end - length, min(end, t.count)}); err != nil {
			return err
		}
	}
}

func (w *worker) doSpan(tasks span) error {
	for t := w.team; tasks.first < tasks.end; tasks.first++ {
		board, before := t.tasks.board(tasks.first), w.lease.spent()
		if board == nil {
			continue
		}
		reachable, err := t.tasks.do(w, tasks.first)
		if err == nil {
			err = w.Pause()
		}
		if err != nil {
			t.mutex.Lock()
			defer t.mutex.Unlock()
			t.leftOver = append(t.leftOver, tasks)
			return err
		}
		t.job.pool.metrics.countSolved(board, reachable, w.lease.spent()-before)
	}
	return nil
}

// callHelpers is for the first worker. It does nothing until the tasks are prepared, or a second time.
func (t *team) callHelpers(used time.Duration) {
	next, pool := int(t.next.Load()), t.job.pool
	if t.dismiss != nil || next == 0 || next >= t.count {
		return
	}
	var called context.Context
	called, t.dismiss = context.WithCancel(context.Background())
	for range min(pool.config.Workers-1, t.count-next) {
		t.helpers.Go(func() {
			w := &worker{team: t, isHelper: true, account: new(account), lease: lease{job: t.job, cores: &pool.cores, used: used}}
			// Behind a long queue a helper would add nothing, and take a request's place.
			if w.lease.acquire(called, min(pool.config.QueueSize, 4*pool.config.Workers)) != nil {
				return
			}
			pool.memory.open(w.account, nil)
			w.run()
			t.mutex.Lock()
			defer t.mutex.Unlock()
			t.finished = append(t.finished, w.account)
		})
	}
}

func (t *team) awaitHelpers() {
	if t.dismiss != nil {
		t.dismiss()
		t.helpers.Wait()
	}
}

// fail ends the list, unless something else has ended it first.
func (t *team) fail(err error) { t.failure.CompareAndSwap(nil, &err) }

func (t *team) err() error {
	if failure := t.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}
