package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// scenarios checks each Moving AI scenario file against its published lengths, and compares
// the time with Warthog's. Ours includes preparing the grid and recovering the moves, and
// the peer's is the sum of its own search times.
func (s *session) scenarios(ctx context.Context) error {
	files, _ := filepath.Glob(filepath.Join(s.Maps, "*.map.scen"))
	if s.Maps == "" || s.Warthog == "" {
		fmt.Println("\nThe scenarios section needs --maps and --warthog.")
		return nil
	}
	table("Diagonal steps", "File", "Routes", "Ours, in all", "To `jps2`", "To `jps2+`")
	var ratios [2][]float64
	for _, file := range files {
		sc, err := readScenario(file, strings.TrimSuffix(file, ".scen"))
		if err != nil {
			return err
		}
		ours, err := sc.time()
		cells := []string{strings.TrimSuffix(filepath.Base(file), ".map.scen"), strconv.Itoa(len(sc.lengths)), millis(ours)}
		for i, search := range []string{"jps2", "jps2+"} {
			var theirs time.Duration
			if err == nil {
				theirs, err = s.warthog(ctx, search, file)
			}
			ratios[i] = append(ratios[i], float64(theirs)/float64(ours))
			cells = append(cells, times(float64(theirs)/float64(ours)))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		row(cells...)
	}
	row("geometric mean", "", "", times(geometricMean(ratios[0])), times(geometricMean(ratios[1])))
	return nil
}

type scenario struct {
	board         *model.Board
	starts, goals []model.End
	lengths       []float64
}

func readScenario(file, mapFile string) (*scenario, error) {
	lines, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	sc := new(scenario)
	for line := range strings.Lines(string(lines)) {
		var skipped string
		var length float64
		start, goal := model.End{Heading: model.NoHeading}, model.End{Heading: model.NoHeading}
		if _, err := fmt.Sscan(line, &skipped, &skipped, &skipped, &skipped, &start.Col, &start.Row, &goal.Col, &goal.Row, &length); err == nil {
			sc.starts, sc.goals, sc.lengths = append(sc.starts, start), append(sc.goals, goal), append(sc.lengths, length)
		}
	}
	grid, err := os.ReadFile(mapFile)
	if err == nil {
		sc.board, err = workload.Rows(bytes.Split(grid, []byte("\n"))).Board(gridtext.Spec{Rules: model.Terrain})
		sc.board.Diagonal = math.Sqrt2
	}
	return sc, err
}

func (sc *scenario) time() (time.Duration, error) {
	var solver solve.Solver
	var costs []float64
	took, err := bestOf(func() (err error) {
		costs, err = solveRoutes(&solver, sc.board, sc.starts, sc.goals, costs[:0])
		return err
	})
	for i, cost := range costs {
		if math.Abs(cost-sc.lengths[i]) > 0.01 {
			return 0, fmt.Errorf("route %d costs %v, and not %v", i+1, cost, sc.lengths[i])
		}
	}
	return took, err
}

// warthog returns the best of a few runs' totals.
func (s *session) warthog(ctx context.Context, search, file string) (time.Duration, error) {
	const nanosColumn = 7
	best := time.Duration(math.MaxInt64)
	for range repeats {
		report, err := launch.Output(exec.CommandContext(ctx, s.Warthog, "--alg", search, "--map", strings.TrimSuffix(file, ".scen"), "--scen", file))
		if err != nil {
			return 0, err
		}
		var total time.Duration
		for line := range strings.Lines(report) {
			if fields := strings.Fields(line); len(fields) > nanosColumn {
				nanos, _ := strconv.Atoi(fields[nanosColumn]) // 0 in the header
				total += time.Duration(nanos)
			}
		}
		best = min(best, total)
	}
	return best, nil
}
