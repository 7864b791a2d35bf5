// Package engine answers one request, for an HTTP route or for the command.
package engine

import (
	"gridsolve/internal/codec"
	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

// Answer decodes a body, has it solved, and sends the answer to a sink. The job must have
// been charged for the body, which the caller must not keep.
//
// A long file goes round the loop once for each window of its cases, so an error can
// come after a part of the answer.
func Answer(job *worker.Job, form *codec.Form, body []byte, limits *codec.Limits, sink codec.Sink) error {
	decoder := codec.NewDecoder(form, body, limits, job)
	encoder := codec.NewEncoder(form, job, restingSink{job, sink})
	defer encoder.Close()
	var work model.Work
	for more := true; more; {
		var err error
		if more, err = decoder.Next(&work); err != nil {
			return err
		}
		if !more {
			job.Release(decoder.BodySize)
		}
		if form.NeedsSolving() {
			if err := job.Solve(&work); err != nil {
				return err
			}
		}
		if err := encoder.Write(&work, !more); err != nil {
			return err
		}
	}
	return nil
}

// restingSink keeps a job from holding a core while it waits for its client.
type restingSink struct {
	job  *worker.Job
	sink codec.Sink
}

func (s restingSink) Send(piece []byte, isLast bool) error {
	s.job.Rest()
	return s.sink.Send(piece, isLast)
}
