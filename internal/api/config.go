package api

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"time"

	"gridsolve/internal/solve"
)

// Config is the server's settings. Its tags make them flags and give their defaults.
type Config struct {
	Workers    int      `help:"Solver workers; 0 means one for each CPU, and at least two."`
	QueueSize  int      `default:"1024" help:"Requests that may wait for a worker."`
	CORSOrigin []string `name:"cors-origin" help:"Origin that browsers may call from, or *; may be repeated."`
	Pprof      bool     `help:"Serve profiles under /debug/pprof/."`

	MaxCells        int `group:"Limits" default:"16777216" help:"Cells in one request."`
	MaxSide         int `group:"Limits" default:"1048576" help:"Rows, or columns, of a grid."`
	MaxBody         int `group:"Limits" default:"67108864" help:"Bytes in a body."`
	MaxBatchCases   int `group:"Limits" default:"10000" help:"Cases in a batch."`
	MaxFileCases    int `group:"Limits" default:"1000000" help:"Cases in a contest file."`
	MaxPictureCells int `group:"Limits" default:"262144" help:"Cells in a picture."`
	RequestMemory   int `group:"Limits" help:"Bytes for requests in flight; 0 means 256 MiB, and 96 MiB for each worker that takes large grids."`

	QueueTimeout  time.Duration `group:"Deadlines" default:"5s" help:"Wait for memory, and for a worker."`
	SolveTimeout  time.Duration `group:"Deadlines" default:"30s" help:"Time to solve a request."`
	BodyTimeout   time.Duration `group:"Deadlines" default:"30s" help:"Time to send a body."`
	WriteTimeout  time.Duration `group:"Deadlines" default:"30s" help:"Time without progress in reading an answer."`
	ShutdownDelay time.Duration `group:"Deadlines" default:"0s" help:"Time to go on serving after /readyz starts to fail."`
	DrainTimeout  time.Duration `group:"Deadlines" default:"25s" help:"Time for requests in flight to finish at shutdown."`

	largeWorkers int
}

// Validate reports settings that no server could run with.
func (c *Config) Validate() error {
	switch {
	case min(c.Workers, c.QueueSize, c.RequestMemory) < 0 || c.ShutdownDelay < 0:
		return errors.New("--workers, --queue-size, --request-memory and --shutdown-delay must not be negative")
	case min(c.MaxCells, c.MaxSide, c.MaxBody, c.MaxBatchCases, c.MaxFileCases, c.MaxPictureCells) < 1:
		return errors.New("every --max-… must be at least 1")
	case min(c.QueueTimeout, c.SolveTimeout, c.BodyTimeout, c.WriteTimeout, c.DrainTimeout) <= 0:
		return errors.New("every --…-timeout must be more than 0")
	case c.MaxCells > solve.MaxCells:
		return fmt.Errorf("--max-cells must be at most %d", solve.MaxCells)
	default:
		return nil
	}
}

const (
	mebibyte     = 1 << 20
	baseMemory   = 64 * mebibyte // the program, the runtime and connections
	workerMemory = 32 * mebibyte // the scratch of all three searches, for small grids of any shape
)

// Fit fills in the settings that depend on the machine, so that the process
// needs at most memoryLimit bytes; 0 means no limit. To that end it first lets
// fewer workers take large grids, then has fewer workers, and last lowers the
// limits on a request. It returns the most memory that the process can need.
func (c *Config) Fit(memoryLimit int) int {
	given := *c
	c.Workers = cmp.Or(given.Workers, max(2, runtime.GOMAXPROCS(0)))
	// One worker is kept for small grids, so that large ones never hold them up.
	c.largeWorkers = max(1, c.Workers-1)
	for {
		c.RequestMemory = cmp.Or(given.RequestMemory, (256+96*c.largeWorkers)*mebibyte)
		fixed := baseMemory + c.Workers*workerMemory
		scalable := c.RequestMemory + c.largeWorkers*c.MaxCells*solve.ScratchPerCell
		switch {
		case memoryLimit == 0 || fixed+scalable <= memoryLimit:
			return fixed + scalable
		case c.largeWorkers > 1:
			c.largeWorkers--
		case given.Workers == 0 && c.Workers > 2:
			c.Workers--
		default:
			scale := min(1, float64(max(memoryLimit-fixed, memoryLimit/4))/float64(scalable))
			for _, limit := range []*int{&c.MaxCells, &c.MaxBody, &c.MaxFileCases, &c.RequestMemory} {
				*limit = max(1, int(float64(*limit)*scale))
			}
			return memoryLimit
		}
	}
}

// LargeWorkers returns how many workers [Config.Fit] lets take large grids.
func (c *Config) LargeWorkers() int { return c.largeWorkers }
