package api

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"
)

// supervise does what every request needs: a 500 for a panic, metrics, a log
// line, and an orderly end to a body that was refused.
func (s *Server) supervise(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		x := &exchange{ResponseWriter: w, server: s, conn: connectionOf(r.Context()), body: watchedBody{r.Body, r.ContentLength != 0}}
		x.conn.stage.Store(readingBody)
		r.Body = &x.body

		serveSafely(next, x, r)
		x.conn.stage.Store(writing)
		s.record(x, r, time.Since(began))
		if x.isCut {
			x.conn.abort()
			panic(http.ErrAbortHandler) // half an answer must not pass for a whole one
		}
		if x.body.unread {
			x.discardBody()
		}
	})
}

func serveSafely(next http.Handler, x *exchange, r *http.Request) {
	defer func() {
		if value := recover(); value != nil {
			x.fail(fmt.Errorf("panic: %v\n%s", value, debug.Stack()))
		}
	}()
	next.ServeHTTP(x, r)
	if x.status == 0 {
		x.WriteHeader(http.StatusOK)
	}
}

// record counts and logs a request. One whose answer was cut off has the status of
// the cause, and not the 200 that was sent.
func (s *Server) record(x *exchange, r *http.Request, took time.Duration) {
	ctx, route, status := r.Context(), cmp.Or(r.Pattern, "none"), x.status
	if x.problem != nil {
		status = x.problem.Status
	}
	s.metrics.countRequest(route, r.Method, status, took)
	if x.cause != nil {
		s.log.ErrorContext(ctx, "bug", "id", x.id(), "error", x.cause)
	}
	level := logLevel(status)
	if !s.log.Enabled(ctx, level) {
		return
	}
	line := []any{"id", x.id(), "method", methodLabel(r.Method), "route", route, "status", status, "seconds", took.Seconds()}
	if x.problem != nil {
		line = append(line, "code", x.problem.Code)
	}
	if x.isCut {
		line = append(line, "cut", true)
	}
	s.log.Log(ctx, level, "request", line...)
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
