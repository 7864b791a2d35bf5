package worker

import (
	"context"
	"time"
)

// Job is one request's use of the pool. It is the [meter.Host] for decoding and encoding,
// which run on the request's own goroutine. Its methods are for that goroutine alone.
type Job struct {
	// Queued is the wait for a first worker, and Solving the time since then.
	Queued, Solving time.Duration
	Waits           int // for memory, by [Job.Reserve]

	pool    *Pool
	ctx     context.Context
	account account
	lease   lease
}

// Open starts a job, which must be closed. When ctx ends, so does any wait for
// memory, and any work that is not quick. A job that calls [Job.WaitOnClient]
// needs drop, which must make it end soon.
func (p *Pool) Open(ctx context.Context, drop func()) *Job {
	j := &Job{pool: p, ctx: ctx}
	j.lease = lease{job: j, cores: &p.codecCores}
	p.memory.open(&j.account, drop)
	return j
}

// Close gives back all that the job holds.
func (j *Job) Close() {
	j.Rest()
	j.account.close()
}

// Reserve charges the job for bytes that it is about to allocate, and may wait for them.
func (j *Job) Reserve(bytes int) error {
	if j.account.tryReserve(bytes) {
		return nil
	}
	j.Waits++
	return j.lease.awaitMemory(j.ctx, bytes)
}

// Release gives back some bytes.
func (j *Job) Release(bytes int) { j.account.release(bytes) }

// Pause is called during decoding and encoding. A small request never gets that far, and
// so never waits. A large one takes a core here, and shares it from then on, until Rest.
func (j *Job) Pause() error {
	if !j.lease.isHeld {
		j.StopWaiting()
		if err := j.lease.reacquire(); err != nil {
			return err
		}
	}
	return j.lease.yield()
}

// Rest gives up any core that Pause has taken.
func (j *Job) Rest() { j.lease.release() }

// WaitOnClient says that, until StopWaiting or more work, only the client's pace holds
// the request up. If the client stalls while others need memory, the request is dropped.
func (j *Job) WaitOnClient() {
	if j.account.since.Load() == 0 {
		j.account.noteProgress()
	}
}

// Moved counts bytes that the client has sent or read.
func (j *Job) Moved(bytes int) {
	if a := &j.account; a.moved+bytes >= a.held/stallFraction {
		a.noteProgress()
	} else {
		a.moved += bytes
	}
}

// StopWaiting undoes [Job.WaitOnClient].
func (j *Job) StopWaiting() { j.account.since.Store(0) }
