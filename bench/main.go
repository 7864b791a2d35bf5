// Command bench measures gridsolve beside its peers, compares their answers,
// and prints the figures of docs/performance.md. Run it from the repository's
// root; it needs g++, and wrk for the request rates.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"

	"github.com/alecthomas/kong"

	"gridsolve/internal/launch"
)

type options struct {
	Sections []string `arg:"" optional:"" enum:"solvers,maps,scenarios,robots,clocks,rates,files,routes,load" help:"Sections to run (${enum}); all but load by default."`
	Seed     uint64   `help:"Seed of the grids; a fresh one by default."`
	Maps     string   `type:"existingdir" help:"Folder of Moving AI .map files; without it, only the generated families run."`
	Warthog  string   `type:"existingfile" help:"Warthog's jps program, the peer in the scenarios section."`
	Rules    string   `help:"Time only this rule set in the solvers section."`
}

// session is what the sections share.
type session struct {
	options
	dir    string // for built programs and input files
	server string // the built service
}

func main() {
	var opts options
	cli := kong.Parse(&opts)
	cli.FatalIfErrorf(run(opts))
}

func run(opts options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "gridsolve-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if opts.Seed == 0 {
		opts.Seed = uint64(rand.Uint32())
	}
	fmt.Printf("Seed %d\n", opts.Seed)
	server, err := launch.Build(ctx, launch.Server, dir)
	if err != nil {
		return err
	}

	s := &session{opts, dir, server}
	for _, section := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"solvers", s.solvers},
		{"maps", s.maps},
		{"scenarios", s.scenarios},
		{"robots", s.robots},
		{"clocks", s.clocks},
		{"rates", s.rates},
		{"files", s.files},
		{"routes", s.routes},
		{"load", s.load},
	} {
		if slices.Contains(opts.Sections, section.name) || len(opts.Sections) == 0 && section.name != "load" {
			if err := section.run(ctx); err != nil {
				return fmt.Errorf("%s: %w", section.name, err)
			}
		}
	}
	return nil
}

// rng returns a generator that depends on the seed alone, not on which sections ran.
func (s *session) rng(stream int) *rand.Rand {
	return rand.New(rand.NewPCG(s.Seed, uint64(stream)))
}
