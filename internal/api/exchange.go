package api

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"gridsolve/internal/codec"
	"gridsolve/internal/worker"
)

const requestIDHeader = "X-Request-Id"

// exchange watches one request's body and its answer.
type exchange struct {
	http.ResponseWriter
	server *Server
	conn   *connection
	body   watchedBody

	status    int
	problem   *codec.Problem // why the request failed, if it did
	cause     error          // of a bug
	isDropped atomic.Bool
	isCut     bool // the answer was begun and not finished
}

// exchangeOf is for a handler behind [Server.supervise].
func exchangeOf(w http.ResponseWriter) *exchange {
	x, _ := w.(*exchange)
	return x
}

type watchedBody struct {
	io.ReadCloser
	unread bool
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err == io.EOF {
		b.unread = false
	}
	return n, err
}

func (x *exchange) WriteHeader(status int) {
	x.status = status
	if status >= http.StatusBadRequest {
		x.id()
	}
	// While draining, clients move on now, so that no later request of theirs
	// races with the listener's close.
	if x.body.unread || x.server.draining.Load() {
		x.Header().Set("Connection", "close")
	}
	if x.body.unread { // answer now, and let supervise take the rest afterwards
		_ = http.NewResponseController(x).EnableFullDuplex()
	}
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(p []byte) (int, error) {
	if x.status == 0 {
		x.WriteHeader(http.StatusOK)
	}
	n, err := x.ResponseWriter.Write(p)
	return n, x.check(err)
}

// check takes note of an error in writing.
func (x *exchange) check(err error) error {
	if err != nil {
		x.problem, x.isCut = codec.NewProblem(codec.Cancelled, "the client stopped reading"), true
	}
	return err
}

// Unwrap lets an http.ResponseController reach the connection.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

// waitOnClient marks the request as one that may be dropped if its client stalls.
func (x *exchange) waitOnClient(job *worker.Job, stage int32) {
	x.conn.stage.Store(stage)
	job.WaitOnClient()
}

func (x *exchange) stopWaiting(job *worker.Job) {
	job.StopWaiting()
	x.conn.stage.Store(withServer)
}

func (x *exchange) restartBodyTimeout() {
	_ = x.conn.SetReadDeadline(time.Now().Add(x.server.config.BodyTimeout))
}

// drop ends the wait for a client that has stalled. One that is sending can still be told why.
func (x *exchange) drop() {
	x.isDropped.Store(true)
	if x.conn.stage.Load() == writing {
		x.conn.abort()
	} else {
		_ = x.conn.SetReadDeadline(time.Now())
	}
}

// discardBody takes the rest of a body that has been refused. A client that sends it all
// before it reads would otherwise see a broken pipe and not the answer. The read deadline
// bounds this, and a shutdown does not wait for a client that sends no more.
func (x *exchange) discardBody() {
	_ = http.NewResponseController(x).Flush()
	x.conn.stage.Store(answered)
	rest := io.Reader(x.body.ReadCloser)
	if x.isDropped.Load() { // the drop broke the body's reader, so read on until the client closes
		x.restartBodyTimeout()
		_ = x.conn.CloseWrite()
		rest = x.conn
	}
	_, _ = io.Copy(io.Discard, rest)
}

// id returns what ties an error's answer to its log lines, and makes that up when
// first asked. An id from the client is never used.
func (x *exchange) id() string {
	if x.Header().Get(requestIDHeader) == "" {
		x.Header().Set(requestIDHeader, rand.Text())
	}
	return x.Header().Get(requestIDHeader)
}

// fail answers with the problem that err stands for or, if it is too late for that,
// has the answer cut off.
func (x *exchange) fail(err error) {
	if x.isCut {
		return
	}
	switch {
	case errors.Is(err, worker.ErrOverloaded):
		x.problem = codec.NewProblem(codec.Overloaded, err.Error())
	case errors.Is(err, worker.ErrTimeout):
		x.problem = codec.NewProblem(codec.Timeout, err.Error())
	case errors.Is(err, context.Canceled):
		x.problem = codec.NewProblem(codec.Cancelled, "the client closed its side of the connection before the answer")
	default:
		x.problem = codec.ProblemFor(err)
	}
	if x.problem.HasType(codec.Internal) {
		x.cause = err
	}
	if x.isCut = x.status != 0; x.isCut {
		return
	}

	body, header := append(x.problem.AppendJSON(nil), '\n'), x.Header()
	header.Set("Content-Type", "application/problem+json")
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("X-Content-Type-Options", "nosniff")
	if x.problem.HasType(codec.Overloaded) {
		header.Set("Retry-After", "1")
	}
	x.WriteHeader(x.problem.Status)
	_, _ = x.ResponseWriter.Write(body)
}
