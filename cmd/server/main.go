// Command server runs gridsolve.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/alecthomas/kong"

	"gridsolve/internal/api"
)

// version is set by the linker for a release.
var version string

type flags struct {
	Addr     string           `default:"127.0.0.1:8080" help:"Address to listen on."`
	LogLevel slog.Level       `default:"info" help:"debug (every request), info (refused requests), warn or error."`
	Probe    bool             `help:"Check the health of the server at --addr, and exit."`
	Version  kong.VersionFlag `env:"-" help:"Print the version, and exit."`
	Config   api.Config       `embed:""`
}

func (f *flags) Validate() error { return f.Config.Validate() }

func main() {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	var f flags
	cli := kong.Parse(&f, kong.Name("gridsolve"), kong.Description("Solves ladder and turns grids over HTTP."),
		kong.DefaultEnvars("GRIDSOLVE"), kong.Vars{"version": version})
	if f.Probe {
		cli.FatalIfErrorf(probe(f.Addr))
		return
	}
	cli.FatalIfErrorf(serve(&f))
}

func serve(f *flags) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	log := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: f.LogLevel}))

	containerLimit, _ := memlimit.FromCgroup() // 0 outside a container
	config := f.Config
	memory := config.Fit(int(containerLimit))
	if config.MaxCells < f.Config.MaxCells {
		log.Warn("lowered the limits to fit the container's memory",
			"max_cells", config.MaxCells, "max_body", config.MaxBody, "max_file_cases", config.MaxFileCases)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(memory) / 5 * 4) // collect garbage before it counts
	}

	// The collector runs when the heap doubles, and a heap of small requests is
	// tiny. These pages raise that floor, and are never touched.
	ballast := make([]byte, min(memory/32, 32<<20))
	defer runtime.KeepAlive(ballast)

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Addr)
	if err != nil {
		return err
	}
	log.Info("listening", "addr", listener.Addr().String(), "version", version,
		"workers", config.Workers, "large_workers", config.LargeWorkers(), "memory_mib", memory>>20)
	return api.New(config, version, log).Serve(ctx, listener)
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
