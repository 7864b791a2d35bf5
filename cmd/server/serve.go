package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"gridsolve/internal/api"
)

type serveCommand struct {
	Addr     string     `default:"${addr}" help:"Address to listen on."`
	LogLevel slog.Level `default:"info" help:"debug (every request), info (refused requests), warn or error."`
	Probe    bool       `help:"Check the health of the server at --addr, and exit."`
	HTTP     api.Config `embed:""`
}

// defaultAddr follows PORT only in the image. On someone's own machine, that variable
// may well be meant for another program.
func defaultAddr() string {
	if os.Getenv("GRIDSOLVE_IN_IMAGE") == "" {
		return "127.0.0.1:8080"
	}
	return ":" + cmp.Or(strings.TrimSpace(os.Getenv("PORT")), "8080")
}

func (c *serveCommand) Validate() error {
	if strings.TrimSpace(c.Addr) == "" {
		return errors.New("--addr is empty; give HOST:PORT, or :PORT for every interface")
	}
	return c.HTTP.Validate()
}

func (c *serveCommand) Run(s *settings) error {
	if c.Probe {
		return probe(c.Addr)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	log := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: c.LogLevel}))

	limit, limitErr := memoryLimit()
	ceiling, isLowered := s.fit(limit, &c.HTTP)
	defer runtime.KeepAlive(tuneCollector(ceiling))
	listener, err := api.Listen(ctx, c.Addr)
	if err != nil {
		return err
	}
	log.Info("listening", "playground", playgroundURL(listener.Addr()), "addr", listener.Addr().String(), "version", version,
		"workers", s.Capacity.Workers, "memory_ceiling_mib", ceiling>>20)
	if limitErr != nil {
		log.Warn("could not read how much memory there is", "error", limitErr)
	}
	if isLowered {
		log.Warn("lowered the limits to fit the memory", "max_cells", s.Limits.MaxCells, "max_body", s.Limits.MaxBody,
			"max_matrix_entries", s.Limits.MaxMatrixEntries, "max_moves", s.Capacity.MaxMoves, "max_connections", c.HTTP.MaxConnections)
	}
	return api.New(c.HTTP, s.Limits, s.Capacity, version, log).Serve(ctx, listener)
}

func playgroundURL(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/", tcp.Port)
	}
	return "http://" + addr.String() + "/"
}

// probe stands in for curl, which the image does not have. An address with no
// host, such as ":8080", dials this machine.
func probe(addr string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr+"/healthz", nil)
	if err != nil {
		return err
	}
	response, err := new(http.Transport).RoundTrip(request) // never through a proxy
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/healthz answered %s", response.Status)
	}
	return nil
}
