package solve_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// withDefaultEnds returns a grid's puzzle under some rules.
func withDefaultEnds(grid workload.Rows, rules model.Rules) *puzzle {
	c := must(grid.Case(rules))
	return &puzzle{c.Board, c.Question}
}

// everyGrid calls visit with each grid of the given symbols that has at most
// maxCells cells.
func everyGrid(symbols string, maxCells int, visit func(workload.Rows)) {
	for rows := 1; rows <= maxCells; rows++ {
		for cols := 1; rows*cols <= maxCells; cols++ {
			for number := range int(math.Pow(float64(len(symbols)), float64(rows*cols))) {
				visit(workload.Fill(rows, cols, func(int, int) byte {
					digit := number % len(symbols)
					number /= len(symbols)
					return symbols[digit]
				}))
			}
		}
	}
}

func TestEveryTinyLadderGrid(t *testing.T) {
	t.Parallel()
	var solver solve.Solver
	everyGrid(".*|-ST", 6, func(grid workload.Rows) {
		if text := grid.String(); strings.Count(text, "S") == 1 && strings.Count(text, "T") == 1 {
			for _, rules := range model.Ladder.RuleSets() {
				check(t, &solver, withDefaultEnds(grid, rules))
			}
		}
	})
}

func TestEveryTinySteerGrid(t *testing.T) {
	t.Parallel()
	var solver solve.Solver
	everyGrid("ABC#", 6, func(grid workload.Rows) { check(t, &solver, withDefaultEnds(grid, model.Steer)) })
}

func TestEveryTinyMirrorGridAgainstEverySetOfChanges(t *testing.T) {
	t.Parallel()
	var solver solve.Solver
	compare := func(grid workload.Rows) {
		p := withDefaultEnds(grid, model.Mirror)
		if got, want := check(t, &solver, p).Cost, p.fewestChanges(slices.Clone(p.Cells), 0); got != want {
			t.Fatalf("cost %v, want %v\n%s", got, want, grid)
		}
	}
	everyGrid("ABC", 6, compare)
	everyGrid(`ABC#.\/`, 4, compare)
}

// TestRandomPuzzles asks two questions of each board, and also shows that a used
// solver answers as a new one does.
func TestRandomPuzzles(t *testing.T) {
	t.Parallel()
	for rules := range model.RulesCount {
		t.Run(rules.String(), func(t *testing.T) {
			t.Parallel()
			d, runs, reachable := newDice(1, rules), 0, 0
			var used solve.Solver
			for runs < 4000 {
				first := d.puzzle(rules)
				second, ok := d.question(first.Board)
				if !ok {
					continue
				}
				for _, p := range []*puzzle{first, second} {
					route := check(t, &used, p)
					if fresh := must(workload.Solve(new(solve.Solver), p.Board, &p.Question)); !bytes.Equal(fresh.Moves, route.Moves) {
						t.Fatalf("a new solver moves %s, a used one %s", fresh.Moves, route.Moves)
					}
					if runs++; route.Reachable() {
						reachable++
					}
				}
			}
			if reachable < runs/4 || reachable > runs*19/20 {
				t.Errorf("%d of %d puzzles have a route; the test needs both kinds", reachable, runs)
			}
		})
	}
}

// TestLargerGrids fills and reuses the queues, and has rows long enough to be padded.
func TestLargerGrids(t *testing.T) {
	t.Parallel()
	d := newDice(2, 0)
	var solver solve.Solver
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			check(t, &solver, withDefaultEnds(family.Make(d.Rand, 21, 256+d.IntN(200)), rules))
			p := withDefaultEnds(family.Make(d.Rand, 130, 121), rules)
			check(t, &solver, p)
			// A short route leaves most of the board as the next one needs it.
			near, _ := d.question(p.Board)
			near.Goal = near.Start
			if near.Goal.Point = near.Start.Next(model.Right); p.FaultOfEnd(near.Goal, model.AsGoal) == "" {
				check(t, &solver, near)
				check(t, &solver, p)
			}
		}
	}
}

func TestCostsPass32Bits(t *testing.T) {
	t.Parallel()
	grid := workload.Fill(2, 10_000, func(int, int) byte { return 'x' })
	symbol, _ := model.SymbolOf('x')
	for _, turn := range []float64{model.MaxPrice, model.MaxPrice - 1} {
		legend := model.Legend{symbol: {Turn: model.Prices{model.MaxPrice, turn, forbidden, turn}}}
		b := must(grid.Board(gridtext.Spec{Rules: model.Steer, Legend: legend}))
		if route := check(t, new(solve.Solver), &puzzle{b, must(b.DefaultQuestion())}); route.Cost <= math.MaxUint32 {
			t.Errorf("cost %v fits 32 bits", route.Cost)
		}
	}
}

// countingHost ends a solve at its nth call, and so counts work rather than time.
type countingHost struct {
	pauses, calls, reserved int
	stopAt                  int
}

var errStopped = errors.New("stopped")

func (h *countingHost) Pause() error {
	h.pauses++
	return h.Reserve(0)
}

func (h *countingHost) Reserve(bytes int) error {
	if h.calls++; h.calls == h.stopAt {
		return errStopped
	}
	h.reserved += bytes
	return nil
}

func TestStoppingAtAnyStageLeavesTheSolverSound(t *testing.T) {
	t.Parallel()
	row := workload.Fill(1, 50_000, func(int, int) byte { return 'A' })
	puzzles := []*puzzle{
		withDefaultEnds(workload.Serpentine(301, 301), model.Wait), withDefaultEnds(row, model.Mirror), withDefaultEnds(row, model.Steer),
	}
	d := newDice(9, model.Terrain)
	for _, cells := range []string{".....#", "123456789"} {
		for _, turn := range []float64{0, 70} {
			grid := workload.Fill(400, 400, func(r, c int) byte { return cells[d.IntN(len(cells))*min(r*c%399, 1)] })
			b := must(grid.Board(gridtext.Spec{Rules: model.Terrain, Turn: model.QuarterTurns(turn)}))
			goals := []model.End{{Point: model.Point{Row: 399}, Heading: model.NoHeading}, {Point: model.Point{Col: 399}, Heading: model.NoHeading}}
			puzzles = append(puzzles, &puzzle{b, model.Question{Start: model.End{Point: model.Point{Row: 120, Col: 0}}, Goals: workload.List(b, goals...)}})
		}
	}
	for _, p := range puzzles {
		for _, prepared := range solve.EverySearch(workload.Unmetered{}, p.Board) {
			stopAtEveryStage(t, prepared, &p.Question)
		}
	}
}

func stopAtEveryStage(t *testing.T, prepared *solve.Prepared, q *model.Question) {
	t.Helper()
	host, rules := &countingHost{}, prepared.Board.Rules
	var first solve.Solver
	want := must(first.Route(host, prepared, q))
	if host.pauses == 0 || host.reserved != first.Footprint() {
		t.Errorf("%s: %+v, with a footprint of %d", rules, host, first.Footprint())
	}
	for stopAt := 1; stopAt <= host.calls; stopAt += 1 + stopAt/2 {
		var solver solve.Solver
		if _, err := solver.Route(&countingHost{stopAt: stopAt}, prepared, q); !errors.Is(err, errStopped) {
			t.Fatalf("%s: call %d gave %v", rules, stopAt, err)
		}
		if got := must(solver.Route(workload.Unmetered{}, prepared, q)); !bytes.Equal(got.Moves, want.Moves) {
			t.Fatalf("%s: after a stop at call %d, the cost is %v and not %v", rules, stopAt, got.Cost, want.Cost)
		}
	}
}

func TestAUsedSolverAllocatesNothing(t *testing.T) {
	var solver solve.Solver
	for rules := range model.RulesCount {
		d := newDice(3, rules)
		for range 20 {
			p := d.puzzle(rules)
			prepared := must(solve.Prepare(workload.Unmetered{}, p.Board, nil))
			if allocs := testing.AllocsPerRun(3, func() { must(solver.Route(workload.Unmetered{}, &prepared, &p.Question)) }); allocs > 0 {
				t.Errorf("%v allocations for %v", allocs, p)
			}
		}
	}
}

// BenchmarkRoute is for profiling; ../../bench compares with other solvers.
func BenchmarkRoute(b *testing.B) {
	run := func(name string, draw func(*rand.Rand) []*puzzle) {
		b.Run(name, func(b *testing.B) {
			puzzles := draw(rand.New(rand.NewPCG(4, 0)))
			var solver solve.Solver
			for b.Loop() {
				var prepared solve.Prepared
				for _, p := range puzzles {
					if prepared.Board != p.Board {
						prepared = must(solve.Prepare(workload.Unmetered{}, p.Board, nil))
					}
					must(solver.Route(workload.Unmetered{}, &prepared, &p.Question))
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(puzzles)*len(puzzles[0].Cells)), "ns/cell")
		})
	}
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			for _, size := range []struct{ side, grids int }{{20, 2000}, {447, 8}, {2048, 2}} {
				run(fmt.Sprintf("%s/%s/%d", rules, family.Name, size.side), func(rng *rand.Rand) (puzzles []*puzzle) {
					for range size.grids {
						puzzles = append(puzzles, withDefaultEnds(family.Make(rng, size.side, size.side), rules))
					}
					return puzzles
				})
			}
		}
	}
	for _, family := range workload.MapFamilies {
		if family.File != "" {
			continue
		}
		run("terrain/"+family.Name, func(rng *rand.Rand) (puzzles []*puzzle) {
			m := must(family.Make(rng, ""))
			board := must(m.Board())
			starts, goals := m.Ends(rng, 100, 100)
			for i := range starts {
				puzzles = append(puzzles, &puzzle{board, model.Question{Start: starts[i], Goal: goals[i]}})
			}
			return puzzles
		})
	}
}
