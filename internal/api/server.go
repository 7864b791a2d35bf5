// Package api is the HTTP service. Every solve route is the one pipeline in
// pipeline.go, with its own decoder and encoder:
//
//	admit → read → decode and validate → worker → encode
package api

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"

	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

const (
	idleTimeout = 2 * time.Minute // longer than load balancers keep an idle connection
	maxHeader   = 16 << 10
)

// Server is the service, ready for one call of Serve.
type Server struct {
	config  Config
	limits  limits
	log     *slog.Logger
	metrics *metrics
	gate    *gate
	pool    *worker.Pool
	router  *chi.Mux

	draining atomic.Bool
}

// limits holds each limit with the words that report it.
type limits struct {
	grid, picture               model.Limits
	body, batchCases, fileCases model.Limit
}

// New returns a server for a config that has been through [Config.Fit].
func New(config Config, version string, log *slog.Logger) *Server {
	s := &Server{config: config, log: log, metrics: newMetrics(version)}
	s.limits = limits{
		grid: model.Limits{
			Cells: model.Limit{Max: config.MaxCells, Of: "cells in a request", Flag: "--max-cells"},
			Side:  model.Limit{Max: config.MaxSide, Of: "rows, or columns", Flag: "--max-side"},
		},
		body:       model.Limit{Max: config.MaxBody, Of: "bytes in a body", Flag: "--max-body"},
		batchCases: model.Limit{Max: config.MaxBatchCases, Of: "cases in a batch", Flag: "--max-batch-cases"},
		fileCases:  model.Limit{Max: config.MaxFileCases, Of: "cases in a file", Flag: "--max-file-cases"},
	}
	s.limits.picture = s.limits.grid
	if config.MaxPictureCells < config.MaxCells {
		s.limits.picture.Cells = model.Limit{Max: config.MaxPictureCells, Of: "cells in a picture", Flag: "--max-picture-cells"}
	}
	s.gate = newGate(config.RequestMemory, config.QueueTimeout)
	s.pool = worker.New(worker.Config{
		Workers:      config.Workers,
		LargeWorkers: config.largeWorkers,
		QueueSize:    config.QueueSize,
		QueueTimeout: config.QueueTimeout,
		SolveTimeout: config.SolveTimeout,
	}, s.metrics.registry)
	s.router = s.routes()
	return s
}

// Serve answers requests until ctx ends, and then lets those in flight finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var connections sync.WaitGroup
	server := &http.Server{
		Handler:        s.router,
		ReadTimeout:    s.config.BodyTimeout, // the headers too; the pipeline adds any wait for memory
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				connections.Add(1)
			case http.StateClosed:
				connections.Done()
			}
		},
	}
	var accepting sync.WaitGroup
	failed := make(chan error, 1)
	accepting.Go(func() { failed <- server.Serve(listener) })

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
		err = s.drain(context.WithoutCancel(ctx), server)
	}
	accepting.Wait()
	// Closing a connection cancels its request, so its handler soon ends.
	err = errors.Join(err, server.Close())
	connections.Wait()
	s.pool.Close()
	s.gate.close()
	return err
}

func (s *Server) drain(ctx context.Context, server *http.Server) error {
	s.draining.Store(true)
	s.log.InfoContext(ctx, "draining")
	time.Sleep(s.config.ShutdownDelay)
	ctx, cancel := context.WithTimeout(ctx, s.config.DrainTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		return fmt.Errorf("requests were still in flight after --drain-timeout: %w", err)
	}
	return nil
}
