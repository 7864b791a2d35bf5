package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// The robot pays 1 for a step, 4 for a turn and a step, and 7 to go back.
var (
	robotPrices = model.Prices{model.Straight: 1, model.LeftTurn: 4, model.RightTurn: 4, model.Back: 7}
	robotCosts  = model.NewCostTable([]model.PricedSymbol{
		{Symbol: '.', Prices: robotPrices}, {Symbol: '@', Prices: model.Impassable}, {Symbol: 'T', Prices: model.Impassable},
	})
	robotJSON = object{".": object{"straight": 1, "left": 4, "right": 4, "back": 7}, "@": object{}, "T": object{}}
)

type namedMap struct {
	name string
	grid workload.Rows
}

// maps compares the cost-table search with gonum's Dijkstra.
func (s *session) maps(ctx context.Context) error {
	maps, err := s.loadMaps()
	if err != nil {
		return err
	}
	table("Cost tables on maps", "Map", "Cost", "gridsolve", "gonum", "Ratio", "Bytes a cell", "Over HTTP, with the path")
	return s.withServer(ctx, func(server *launch.Process) error {
		for _, m := range maps {
			if err := raceMap(ctx, server, m); err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
		}
		return nil
	})
}

func (s *session) loadMaps() ([]namedMap, error) {
	if s.Maps == "" {
		rng := s.rng(0)
		blocks := workload.Fill(64, 64, func(int, int) byte { return "....@"[rng.IntN(5)] })
		return []namedMap{{"generated", workload.Fill(1024, 1024, func(r, c int) byte { return blocks[r/16][c/16] })}}, nil
	}
	names, err := filepath.Glob(filepath.Join(s.Maps, "*.map"))
	maps := make([]namedMap, len(names))
	for i, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		_, rows, _ := bytes.Cut(text, []byte("\nmap"))
		maps[i] = namedMap{filepath.Base(name), bytes.Fields(rows)}
	}
	return maps, err
}

// crossing returns the ends of a route across a map: the first and the last
// cell of the largest region of floor.
func crossing(grid workload.Rows) (start, goal model.Point) {
	bounds, largest := model.Grid{Rows: len(grid), Cols: len(grid[0])}, 0
	seen := workload.Fill(bounds.Rows, bounds.Cols, func(r, c int) byte { return grid[r][c] })
	for i := range bounds.Rows * bounds.Cols {
		first := model.Point{Row: i / bounds.Cols, Col: i % bounds.Cols}
		last, size := first, 0
		for stack := []model.Point{first}; len(stack) > 0; {
			at := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; !bounds.Contains(at) || seen[at.Row][at.Col] != '.' {
				continue
			}
			seen[at.Row][at.Col], size = 0, size+1
			if at.Row+at.Col > last.Row+last.Col {
				last = at
			}
			stack = append(stack, at.Step(model.Right), at.Step(model.Down), at.Step(model.Left), at.Step(model.Up))
		}
		if size > largest {
			start, goal, largest = first, last, size
		}
	}
	return start, goal
}

func raceMap(ctx context.Context, server *launch.Process, m namedMap) error {
	start, goal := crossing(m.grid)
	puzzle, err := m.grid.Puzzle(model.Spec{
		Rules: model.Steer, Costs: robotCosts,
		Start: &model.End{Point: start, Heading: model.Right}, Goal: &model.End{Point: goal, Heading: model.NoHeading},
	})
	if err != nil {
		return err
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	solver := new(solve.Solver)
	route, err := solver.Route(ctx, &puzzle)
	if err != nil {
		return err
	}
	runtime.ReadMemStats(&after)
	ours, err := bestOf(func() error {
		_, err := solver.Route(ctx, &puzzle)
		return err
	})
	if err != nil {
		return err
	}

	want, theirs := gonumCost(&puzzle)
	if route.Cost != want {
		return fmt.Errorf("our cost is %d, gonum's %d", route.Cost, want)
	}
	served, err := bestCall(ctx, server.URL+"/solve/turns", toJSON(object{
		"grid": m.grid.Strings(), "costs": robotJSON,
		"start": object{"row": start.Row, "col": start.Col, "heading": "right"}, "goal": object{"row": goal.Row, "col": goal.Col},
	}), repeats)
	row(m.name, fmt.Sprint(route.Cost), millis(ours), millis(theirs), times(float64(theirs)/float64(ours)),
		fmt.Sprintf("%.1f", float64(after.TotalAlloc-before.TotalAlloc)/float64(len(puzzle.Cells))), millis(served.took))
	return err
}

// gonumCost times gonum's search over (cell, heading), which stops at the goal.
// Building its graph is not timed.
func gonumCost(p *model.Puzzle) (int64, time.Duration) {
	const finish = simple.Node(-1)
	state := func(at model.Point, h model.Heading) simple.Node {
		if at == p.Goal.Point {
			return finish
		}
		return simple.Node((at.Row*p.Cols+at.Col)*4 + int(h))
	}
	states := simple.NewWeightedDirectedGraph(0, 0)
	for i, symbol := range p.Cells {
		at := model.Point{Row: i / p.Cols, Col: i % p.Cols}
		for out := range model.NoHeading {
			if next := at.Step(out); !p.IsWall(symbol) && at != p.Goal.Point && p.Contains(next) && !p.IsWall(p.At(next)) {
				for in := range model.NoHeading {
					states.SetWeightedEdge(simple.WeightedEdge{F: state(at, in), T: state(next, out), W: float64(robotPrices[in.TurnTo(out)])})
				}
			}
		}
	}
	runtime.GC()
	began := time.Now()
	_, cost := path.DijkstraFromTo(state(p.Start.Point, p.Start.Heading), finish, states)
	return int64(cost), time.Since(began)
}
