package api

import (
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"

	"gridsolve/internal/codec"
	"gridsolve/internal/worker"
)

// A body gets room only as it arrives: at first up to firstRoom bytes, and then
// roomFactor times as many each time that it has filled its room. So a client cannot
// take memory by only declaring a length.
const (
	firstRoom  = 16 << 10
	roomFactor = 8
)

// nextRoom returns the room for a body that has filled what it had. The steps lead
// up to size exactly, so all the copies together come to a seventh of it.
func nextRoom(had, size int) int {
	for size > firstRoom && size/roomFactor > had {
		size /= roomFactor
	}
	return size
}

func (s *Server) readBody(x *exchange, r *http.Request, job *worker.Job) ([]byte, error) {
	if encoding := r.Header.Get("Content-Encoding"); encoding != "" && !strings.EqualFold(encoding, "identity") {
		x.Header().Set("Accept-Encoding", "identity")
		return nil, codec.NewProblem(codec.UnsupportedEncoding, "send the body as it is, without Content-Encoding")
	}
	if r.ContentLength > int64(s.limits.MaxBody) {
		return nil, s.limits.Body()
	}
	size := int(r.ContentLength) + 1 // a read past the end finds it
	if r.ContentLength < 0 {
		size = s.limits.MaxBody + 1
	}

	x.waitOnClient(job, readingBody)
	defer x.stopWaiting(job)
	for body := []byte(nil); ; {
		if len(body) == cap(body) {
			var err error
			if body, err = enlarge(x, job, body, size); err != nil {
				return nil, err
			}
		}
		n, err := r.Body.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
		switch {
		case len(body) > s.limits.MaxBody:
			return nil, s.limits.Body()
		case x.isDropped.Load():
			return nil, codec.NewProblem(codec.Overloaded, "the body stalled while others waited for memory; send it again without a pause")
		case errors.Is(err, io.EOF):
			return body, nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, codec.NewProblem(codec.SlowRequest, "the body did not arrive within "+s.config.BodyTimeout.String()+" (--body-timeout)")
		case errors.Is(err, io.ErrUnexpectedEOF), errors.As(err, new(*net.OpError)):
			return nil, codec.NewProblem(codec.Cancelled, "the client closed its side of the connection before the body's end")
		case err != nil:
			return nil, codec.NewProblem(codec.MalformedBody, "the body is not in valid chunks")
		}
		job.Moved(n)
	}
}

func enlarge(x *exchange, job *worker.Job, body []byte, size int) ([]byte, error) {
	room, waits := nextRoom(len(body), size), job.Waits
	if err := job.Reserve(room); err != nil {
		return nil, err
	}
	if job.Waits > waits { // that wait was not the client's time
		x.restartBodyTimeout()
	}
	if len(body) > 0 {
		defer job.Release(len(body))
	}
	return append(make([]byte, 0, room), body...), nil
}
