package solve_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

var allRules = []model.Rules{model.Wait, model.StepOn, model.Mirror, model.Steer}

func mustRead(tb testing.TB, grid workload.Rows, spec model.Spec) *model.Puzzle {
	tb.Helper()
	p, err := grid.Puzzle(spec)
	if err != nil {
		tb.Fatalf("%v\n%s", err, grid)
	}
	return &p
}

// check solves p and compares the route with the reference.
func check(t *testing.T, solver *solve.Solver, p *model.Puzzle) model.Route {
	t.Helper()
	route, err := solver.Route(t.Context(), p)
	if want := referenceCost(p); err == nil && route.Cost != want {
		err = fmt.Errorf("want cost %d", want)
	}
	if err == nil && route.Reachable() {
		err = replay(p, route)
	}
	if err != nil {
		t.Fatalf("cost %d, moves %s: %v\n%s from %v at minute %d to %v, costs %v\n%s", route.Cost, route.Moves, err,
			p.Rules, p.Start, p.StartTime, p.Goal, p.Costs, workload.Rows(slices.Collect(slices.Chunk(p.Cells, p.Cols))))
	}
	return route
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
				check(t, &solver, mustRead(t, grid, model.Spec{Rules: rules}))
			}
		}
	})
}

func TestEveryTinySteerGrid(t *testing.T) {
	t.Parallel()
	var solver solve.Solver
	everyGrid("ABC#", 6, func(grid workload.Rows) {
		check(t, &solver, mustRead(t, grid, model.Spec{Rules: model.Steer}))
	})
}

func TestEveryTinyMirrorGridAgainstEverySetOfChanges(t *testing.T) {
	t.Parallel()
	var solver solve.Solver
	compare := func(grid workload.Rows) {
		p := mustRead(t, grid, model.Spec{Rules: model.Mirror})
		if got, want := check(t, &solver, p).Cost, fewestChanges(p, slices.Clone(p.Cells), 0); got != want {
			t.Fatalf("cost %d, want %d\n%s", got, want, grid)
		}
	}
	everyGrid("ABC", 6, compare)
	everyGrid(`ABC#.\/`, 4, compare)
}

// TestRandomPuzzles also shows that a used solver answers as a new one does.
func TestRandomPuzzles(t *testing.T) {
	t.Parallel()
	for _, rules := range allRules {
		t.Run(rules.String(), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, uint64(rules)))
			var used solve.Solver
			const runs = 2500
			reachable := 0
			for range runs {
				p := randomPuzzle(rng, rules)
				route := check(t, &used, p)
				if fresh, _ := new(solve.Solver).Route(t.Context(), p); !bytes.Equal(fresh.Moves, route.Moves) {
					t.Fatalf("a new solver moves %s, a used one %s", fresh.Moves, route.Moves)
				}
				if route.Reachable() {
					reachable++
				}
			}
			if reachable < runs/4 || reachable > runs*19/20 {
				t.Errorf("%d of %d puzzles have a route; the test needs both kinds", reachable, runs)
			}
		})
	}
}

func randomPuzzle(rng *rand.Rand, rules model.Rules) *model.Puzzle {
	sides := []int{1, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 25, 33}
	for {
		rows, cols := sides[rng.IntN(len(sides))], sides[rng.IntN(len(sides))]
		randomEnd := func() *model.End {
			return &model.End{Point: model.Point{Row: rng.IntN(rows), Col: rng.IntN(cols)}, Heading: model.NoHeading}
		}
		spec := model.Spec{Rules: rules, Start: randomEnd(), Goal: randomEnd()}
		symbols := "..*#|-"
		if rules.Kind() == model.Ladder {
			spec.StartTime = rng.IntN(4)
		} else {
			spec.Start.Heading, spec.Goal.Heading = model.Heading(rng.IntN(5)), model.Heading(rng.IntN(5))
			symbols = "AABBCC#"
		}
		if rules == model.Mirror {
			symbols += `.\/`
		}
		if rules == model.Steer && rng.IntN(4) > 0 {
			spec.Costs = randomCosts(rng, "ABC")
		}
		// A few symbols, some of them twice, give every density.
		palette := make([]byte, 1+rng.IntN(12))
		for i := range palette {
			palette[i] = symbols[rng.IntN(len(symbols))]
		}
		for !endsFitRules(&spec, rows, cols) {
			spec.Start.Point, spec.Goal.Point = randomEnd().Point, randomEnd().Point
			spec.Start.Heading, spec.Goal.Heading = model.Heading(rng.IntN(4)), model.Heading(rng.IntN(4))
		}
		grid := workload.Fill(rows, cols, func(int, int) byte { return palette[rng.IntN(len(palette))] })
		if p, err := grid.Puzzle(spec); err == nil {
			return &p
		}
	}
}

// endsFitRules keeps the mirror rules from thinning out the larger grids.
func endsFitRules(spec *model.Spec, rows, cols int) bool {
	bounds := model.Grid{Rows: rows, Cols: cols}
	return spec.Rules != model.Mirror ||
		!bounds.Contains(spec.Start.Step(spec.Start.Heading.Opposite())) && !bounds.Contains(spec.Goal.Step(spec.Goal.Heading))
}

func randomCosts(rng *rand.Rand, symbols string) *model.CostTable {
	menus := [][]int32{
		{0},
		{0, 7},
		{0, 0, 0, 1},
		{5},
		{0, 1, 2, 3},
		{0, 1, model.MaxPrice, model.MaxPrice - 1},
		{rng.Int32N(50), rng.Int32N(1000), rng.Int32N(model.MaxPrice), rng.Int32N(model.MaxPrice)},
	}
	menu := menus[rng.IntN(len(menus))]
	lines := make([]model.PricedSymbol, len(symbols))
	for i := range lines {
		lines[i].Symbol = symbols[i]
		for turn := range lines[i].Prices {
			lines[i].Prices[turn] = menu[rng.IntN(len(menu))]
			if rng.IntN(5) == 0 {
				lines[i].Prices[turn] = model.Forbidden
			}
		}
	}
	return model.NewCostTable(lines)
}

// TestLargerGrids fills and reuses the queues, and has rows long enough to be padded.
func TestLargerGrids(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(2, 0))
	var solver solve.Solver
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			check(t, &solver, mustRead(t, family.Make(rng, 130, 121), model.Spec{Rules: rules}))
			check(t, &solver, mustRead(t, family.Make(rng, 21, 256+rng.IntN(200)), model.Spec{Rules: rules}))
		}
	}
	const symbols = "0123456789abcdefghij"
	for range 12 {
		grid := workload.Fill(90, 110, func(int, int) byte { return symbols[rng.IntN(len(symbols))] })
		check(t, &solver, mustRead(t, grid, model.Spec{Rules: model.Steer, Costs: randomCosts(rng, symbols)}))
	}
}

func TestCostsPass32Bits(t *testing.T) {
	t.Parallel()
	const cols = 10_000
	grid := workload.Fill(2, cols, func(int, int) byte { return 'x' })
	for _, turn := range []int32{model.MaxPrice, model.MaxPrice - 1} {
		costs := model.NewCostTable([]model.PricedSymbol{{Symbol: 'x', Prices: model.Prices{model.MaxPrice, turn, model.Forbidden, turn}}})
		route := check(t, new(solve.Solver), mustRead(t, grid, model.Spec{Rules: model.Steer, Costs: costs}))
		if route.Cost <= math.MaxUint32 {
			t.Errorf("cost %d fits 32 bits", route.Cost)
		}
	}
}

// endingContext ends at its nth look, and so counts work rather than time.
type endingContext struct {
	context.Context
	looksLeft int
}

func (c *endingContext) Err() error {
	if c.looksLeft--; c.looksLeft < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsEveryStageAndLeavesTheSolverSound(t *testing.T) {
	t.Parallel()
	for _, rules := range allRules {
		grid := workload.Serpentine(301, 301)
		if rules.Kind() == model.Turns {
			grid = workload.Fill(1, 50_000, func(int, int) byte { return 'A' })
		}
		p := mustRead(t, grid, model.Spec{Rules: rules})
		var solver solve.Solver
		want := check(t, &solver, p)
		for looks := 0; ; looks++ {
			route, err := solver.Route(&endingContext{t.Context(), looks}, p)
			if errors.Is(err, context.Canceled) {
				continue
			}
			// Searching and recovering 45,000 steps each need ten looks.
			if looks < 20 || !bytes.Equal(route.Moves, want.Moves) {
				t.Errorf("%s: after %d looks at the context: cost %d, error %v", rules, looks, route.Cost, err)
			}
			break
		}
	}
}

func TestAUsedSolverAllocatesOnlyTheMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	var solver solve.Solver
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			p := mustRead(t, family.Make(rng, 40, 40), model.Spec{Rules: rules})
			if allocs := testing.AllocsPerRun(5, func() { _, _ = solver.Route(t.Context(), p) }); allocs > 1 {
				t.Errorf("%s, %s: %v allocations", rules, family.Name, allocs)
			}
		}
	}
}

// BenchmarkRoute is for profiling; ../../bench compares with other solvers.
func BenchmarkRoute(b *testing.B) {
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			for _, size := range []struct{ side, grids int }{{20, 2000}, {447, 8}, {2048, 2}} {
				b.Run(fmt.Sprintf("%s/%s/%d", rules, family.Name, size.side), func(b *testing.B) {
					rng := rand.New(rand.NewPCG(4, 0))
					puzzles := make([]*model.Puzzle, size.grids)
					for i := range puzzles {
						puzzles[i] = mustRead(b, family.Make(rng, size.side, size.side), model.Spec{Rules: rules})
					}
					var solver solve.Solver
					for b.Loop() {
						for _, p := range puzzles {
							if _, err := solver.Route(context.Background(), p); err != nil {
								b.Fatal(err)
							}
						}
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*size.grids*size.side*size.side), "ns/cell")
				})
			}
		}
	}
}
