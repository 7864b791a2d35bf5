package api

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
)

const requestIDHeader = "X-Request-Id"

// requestIDs are a random prefix for the process, and a count. An id from the
// client is never used, so none can be forged.
type requestIDs struct {
	prefix string
	count  atomic.Uint64
}

func (ids *requestIDs) seed() { ids.prefix = rand.Text()[:8] + "-" }

func (ids *requestIDs) next() string {
	return string(strconv.AppendUint(append(make([]byte, 0, 32), ids.prefix...), ids.count.Add(1), 10))
}

// exchange watches one request's body and its answer.
type exchange struct {
	http.ResponseWriter
	body   watchedBody
	status int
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
	if x.body.unread {
		// Answer now, and let supervise take the rest of the body afterwards.
		x.Header().Set("Connection", "close")
		_ = http.NewResponseController(x).EnableFullDuplex()
	}
	x.ResponseWriter.WriteHeader(status)
}

// Unwrap lets an http.ResponseController reach the connection.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

// supervise does what every request needs: an id, a 500 for a panic, metrics, a
// log line, and an orderly end to a body that was refused.
func (s *Server) supervise(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, id := time.Now(), s.ids.next()
		x := &exchange{ResponseWriter: w, body: watchedBody{r.Body, r.ContentLength != 0}}
		r.Body = &x.body
		w.Header()[requestIDHeader] = []string{id}
		if s.draining.Load() {
			// Clients move on now, and no request of theirs races with the listener's close.
			w.Header().Set("Connection", "close")
		}

		complete := s.serveSafely(next, x, r)

		route, status := cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "none"), cmp.Or(x.status, http.StatusOK)
		took := time.Since(began)
		s.metrics.countRequest(route, r.Method, status, took)
		if level := logLevel(status); s.log.Enabled(r.Context(), level) {
			s.log.Log(r.Context(), level, "request",
				"id", id, "method", methodLabel(r.Method), "route", route, "status", status, "seconds", took.Seconds())
		}
		if !complete {
			panic(http.ErrAbortHandler) // half an answer must not pass for a whole one
		}
		if x.body.unread && x.status != 0 {
			// A client that sends its whole body before it reads would otherwise
			// see a broken pipe and not the answer. The read deadline bounds this.
			_ = http.NewResponseController(w).Flush()
			_, _ = io.Copy(io.Discard, x.body.ReadCloser)
		}
	})
}

// serveSafely turns a panic into a 500, and reports whether the client has had
// a whole answer.
func (s *Server) serveSafely(next http.Handler, x *exchange, r *http.Request) (complete bool) {
	defer func() {
		if value := recover(); value != nil {
			err := fmt.Errorf("panic: %v\n%s", value, debug.Stack())
			if complete = x.status == 0; complete {
				s.fail(x, r, err)
			} else {
				x.status = http.StatusInternalServerError
				s.logBug(x, r, err)
			}
		}
	}()
	next.ServeHTTP(x, r)
	return true
}

// fail answers with the problem that err stands for.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	p := problemFor(err)
	if p.Code == internal.code {
		s.logBug(w, r, err)
	}
	s.extendWriteDeadline(w)
	p.write(w)
}

func (s *Server) logBug(w http.ResponseWriter, r *http.Request, err error) {
	s.log.ErrorContext(r.Context(), "bug", "id", w.Header().Get(requestIDHeader), "error", err)
}

func (s *Server) extendWriteDeadline(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.config.WriteTimeout))
}

func logLevel(status int) slog.Level {
	switch {
	case status >= http.StatusInternalServerError:
		return slog.LevelWarn
	case status >= http.StatusBadRequest:
		return slog.LevelInfo
	default:
		return slog.LevelDebug
	}
}
