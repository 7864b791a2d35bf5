package main

import (
	"errors"
	"math"
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"gridsolve/internal/api"
	"gridsolve/internal/worker"
)

// memoryLimit returns the container's memory, or else the machine's, or else 0. An
// error says that one of them could not be read.
func memoryLimit() (int, error) {
	return leastOf(memlimit.FromCgroup, memlimit.FromSystem)
}

func leastOf(providers ...memlimit.Provider) (limit int, failures error) {
	for _, provide := range providers {
		switch bytes, err := provide(); {
		case errors.Is(err, memlimit.ErrNoLimit), errors.Is(err, memlimit.ErrNoCgroup), errors.Is(err, memlimit.ErrCgroupsNotSupported):
		case err != nil:
			failures = errors.Join(failures, err)
		case limit == 0 || bytes < uint64(limit):
			limit = int(min(bytes, math.MaxInt)) // which is less on a 32-bit machine
		}
	}
	return limit, failures
}

// fit sizes the settings to some memory. It returns the most that the process can
// then need, and whether it had to lower the limits on a request.
func (s *settings) fit(limit int, http *api.Config) (ceiling int, isLowered bool) {
	ceiling, scale := s.Capacity.Fit(limit, worker.Needs{LargestRequest: s.Limits.LargestRequest(), Connections: http.ConnectionMemory()})
	s.Limits.Scale(scale)
	http.MaxConnections = max(1, int(float64(http.MaxConnections)*scale))
	return ceiling, scale < 1
}

// tuneCollector has garbage collected before it counts against the ceiling, and
// returns ballast for the caller to keep alive.
//
// The collector runs when the heap doubles, and a heap of small requests is tiny. The
// ballast, whose pages are never touched, raises that floor: 15% more requests a second.
func tuneCollector(ceiling int) (ballast []byte) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(ceiling) / 5 * 4)
	}
	return make([]byte, min(ceiling/32, 32<<20))
}
