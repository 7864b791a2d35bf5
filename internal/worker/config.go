package worker

import (
	"cmp"
	"math"
	"runtime"
	"time"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
)

// Config sizes a [Pool]. Its tags make the fields flags, and give their defaults and ranges.
type Config struct {
	Workers       int           `validate:"min=0" help:"Solves that run at once; 0 means one for each CPU, and at least two."`
	QueueSize     int           `default:"1024" validate:"min=0" help:"Solves that may wait for a worker."`
	MaxMoves      int           `group:"Limits" default:"67108864" validate:"min=1" help:"Moves in the answers to one batch, or to a request with a clock."`
	RequestMemory int           `group:"Limits" validate:"min=0" help:"Bytes that requests share; 0 means 128 MiB for each worker, and at least 256 MiB."`
	QueueTimeout  time.Duration `group:"Deadlines" default:"5s" validate:"gt=0" help:"Wait for memory, and for a worker to begin."`
	SolveTimeout  time.Duration `group:"Deadlines" default:"30s" validate:"gt=0" help:"Time that a request may spend on cores."`

	// LargestRequest is the most memory that one request may use. [Config.Fit] sets it.
	LargestRequest int `kong:"-"`
	// Route stands in for [solve.Solver.Route], so that a test can decide how long a solve takes.
	Route func(*solve.Solver, solve.Host, *solve.Prepared, *model.Question) (model.Route, error) `kong:"-"`
}

const (
	mebibyte      = 1 << 20
	programMemory = 32 * mebibyte
	// keptScratch is the most that a worker's solver holds between requests.
	keptScratch = 32 * mebibyte
	// sharePerWorker fits the largest grid under most rules.
	sharePerWorker = 128 * mebibyte
)

// Needs is the memory that the limits outside the pool call for.
type Needs struct {
	LargestRequest, Connections int
}

// Fit fills in the settings that depend on the machine, so that the process needs
// at most limit bytes; 0 means no limit. It first shrinks the share of a machine
// with many workers, and then has fewer of them.
//
// It returns the most that the process can need, and the factor by which the caller
// must lower its own limits if all that was not enough.
func (c *Config) Fit(limit int, needs Needs) (ceiling int, scale float64) {
	given, limit := *c, cmp.Or(limit, math.MaxInt)
	c.Workers = cmp.Or(given.Workers, max(2, runtime.GOMAXPROCS(0)))
	c.LargestRequest = needs.LargestRequest
	for sharing := c.Workers; ; {
		c.RequestMemory = cmp.Or(given.RequestMemory, min(max(2, sharing), math.MaxInt/sharePerWorker)*sharePerWorker)
		fixed := programMemory + int64(c.Workers)*keptScratch
		scalable := int64(c.RequestMemory) + int64(c.LargestRequest) + int64(needs.Connections)
		switch {
		case fixed+scalable <= int64(limit):
			return int(fixed + scalable), 1
		case sharing > 2:
			sharing--
		case given.Workers == 0 && c.Workers > 2:
			c.Workers--
		default:
			scale = min(1, float64(max(int64(limit)-fixed, int64(limit/4)))/float64(scalable))
			for _, size := range []*int{&c.RequestMemory, &c.LargestRequest, &c.MaxMoves} {
				*size = max(1, int(float64(*size)*scale))
			}
			return limit, scale
		}
	}
}
