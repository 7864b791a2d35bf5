// Package api is the HTTP service: routes, connections, deadlines, metrics and logs.
// Every solve route is the one handler in solve.go.
package api

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"

	"gridsolve/internal/codec"
	"gridsolve/internal/worker"
)

const (
	// A backend must keep an idle connection longer than its load balancer does, and
	// Google's keeps one for 600 s.
	idleTimeout = 620 * time.Second
	maxHeader   = 16 << 10
	// At shutdown, a connection this long without a request is taken to have no more.
	idleAtShutdown = 100 * time.Millisecond
)

// Server is the service, ready for one call of Serve.
type Server struct {
	config  Config
	limits  codec.Limits
	log     *slog.Logger
	metrics *metrics
	pool    *worker.Pool
	router  *chi.Mux

	draining atomic.Bool
}

// New returns a server. The capacity must have been through [worker.Config.Fit].
func New(config Config, limits codec.Limits, capacity worker.Config, version string, log *slog.Logger) *Server {
	s := &Server{config: config, limits: limits, log: log, metrics: newMetrics(version)}
	s.pool = worker.New(capacity, s.metrics.registry)
	s.router = s.routes()
	return s
}

// Serve answers requests until ctx ends, and then lets those in flight finish.
func (s *Server) Serve(ctx context.Context, socket *net.TCPListener) error {
	all := &listener{
		TCPListener: socket, limit: s.config.MaxConnections, writeTimeout: s.config.WriteTimeout,
		began: time.Now(), open: map[*connection]struct{}{},
	}
	var serving sync.WaitGroup
	server := &http.Server{
		Handler:        s.router,
		ReadTimeout:    s.config.BodyTimeout, // the headers too
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connectionKey{}, conn)
		},
		ConnState: func(conn net.Conn, state http.ConnState) {
			switch c, _ := conn.(*connection); state {
			case http.StateNew:
				serving.Add(1)
			case http.StateIdle:
				c.rest()
			case http.StateClosed:
				serving.Done()
			}
		},
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(all) }()

	var err error
	select {
	case err = <-stopped:
	case <-ctx.Done():
		s.draining.Store(true)
		s.log.InfoContext(ctx, "draining")
		time.Sleep(s.config.ShutdownDelay)
		_ = socket.Close()
		if err = <-stopped; errors.Is(err, net.ErrClosed) {
			err = s.drain(all)
		}
	}
	// Closing a connection cancels its request, so its handler soon ends.
	all.abortAll()
	err = errors.Join(err, server.Close())
	serving.Wait()
	s.pool.Close()
	return err
}

// drain stands in for [http.Server.Shutdown], which would drop a request whose
// headers are still arriving.
func (s *Server) drain(all *listener) error {
	for deadline := time.Now().Add(s.config.DrainTimeout); all.closeIdle(min(idleAtShutdown, s.config.DrainTimeout/2)) > 0; {
		if time.Now().After(deadline) {
			return errors.New("requests were still in flight after --drain-timeout")
		}
		time.Sleep(5 * time.Millisecond)
	}
	return nil
}
