package api

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"
)

const requestIDHeader = "X-Request-Id"

// exchange watches one request's body and its answer.
type exchange struct {
	http.ResponseWriter
	server *Server
	body   watchedBody
	status int
	wrote  bool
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
		requestID(x)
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

// Write moves the deadline on, so that it bounds a lack of progress and not an
// answer's length.
func (x *exchange) Write(p []byte) (int, error) {
	if x.status == 0 {
		x.WriteHeader(http.StatusOK)
	}
	x.wrote = true
	_ = http.NewResponseController(x.ResponseWriter).SetWriteDeadline(time.Now().Add(x.server.config.WriteTimeout))
	return x.ResponseWriter.Write(p)
}

// Unwrap lets an http.ResponseController reach the connection.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

// requestID returns the id that ties an error's answer to its log lines, and
// makes one up when first asked. An id from the client is never used.
func requestID(w http.ResponseWriter) string {
	if w.Header().Get(requestIDHeader) == "" {
		w.Header().Set(requestIDHeader, rand.Text())
	}
	return w.Header().Get(requestIDHeader)
}

// supervise does what every request needs: a 500 for a panic, metrics, a log
// line, and an orderly end to a body that was refused.
func (s *Server) supervise(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		x := &exchange{ResponseWriter: w, server: s, body: watchedBody{r.Body, r.ContentLength != 0}}
		r.Body = &x.body

		complete := s.serveSafely(next, x, r)
		if !x.wrote {
			_, _ = x.Write(nil) // headers need a deadline too
		}

		route, took := cmp.Or(r.Pattern, "none"), time.Since(began)
		s.metrics.countRequest(route, r.Method, x.status, took)
		if level := logLevel(x.status); s.log.Enabled(r.Context(), level) {
			s.log.Log(r.Context(), level, "request",
				"id", requestID(x), "method", methodLabel(r.Method), "route", route, "status", x.status, "seconds", took.Seconds())
		}
		if !complete {
			panic(http.ErrAbortHandler) // half an answer must not pass for a whole one
		}
		if x.body.unread {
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
	p.write(w)
}

func (s *Server) logBug(w http.ResponseWriter, r *http.Request, err error) {
	s.log.ErrorContext(r.Context(), "bug", "id", requestID(w), "error", err)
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
