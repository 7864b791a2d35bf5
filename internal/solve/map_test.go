package solve_test

import (
	"bytes"
	"slices"
	"sync"
	"testing"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// TestEachCostIsItsSingleSearch also reads every route backwards, as a matrix may.
func TestEachCostIsItsSingleSearch(t *testing.T) {
	t.Parallel()
	d := newDice(6, model.Terrain)
	var solver solve.Solver
	for range 1500 {
		b := d.board(model.Terrain, d.side(), d.side())
		backwards, goals := *b, d.ends(b)
		backwards.Table = b.Table.Reversed()
		for _, start := range d.ends(b)[:1] {
			costs := slices.Clone(must(solver.Costs(workload.Unmetered{}, b, start, goals)))
			for i, goal := range goals {
				p := &puzzle{b, model.Question{Start: start, Goal: goal}}
				back := must(solver.Costs(workload.Unmetered{}, &backwards, goal.Reversed(), []model.End{start.Reversed()}))[0]
				if want := p.referenceCost(); costs[i] != want || back != want {
					t.Fatalf("got %d, and %d backwards, want %d\n%v", costs[i], back, want, p)
				}
			}
		}
	}
}

func TestSolversShareAChart(t *testing.T) {
	t.Parallel()
	d := newDice(7, model.Terrain)
	for range 30 {
		b := d.board(model.Terrain, 40, 50)
		chart := must(new(solve.Solver).Chart(workload.Unmetered{}, b))
		var solvers sync.WaitGroup
		for range 3 {
			p, ok := d.question(b)
			if !ok {
				continue
			}
			want := check(t, new(solve.Solver), p)
			solvers.Go(func() {
				var solver solve.Solver
				solver.Use(chart)
				if got := must(solver.Route(workload.Unmetered{}, b, &p.Question)); !bytes.Equal(got.Moves, want.Moves) {
					t.Errorf("got %s, want %s", got.Moves, want.Moves)
				}
			})
		}
		solvers.Wait()
	}
}

func openMap(side int, cell func(row, col int) byte) *model.Board {
	return must(workload.Fill(side, side, cell).Board(model.Spec{Rules: model.Terrain, Turn: model.QuarterTurns(3)}))
}

func TestGoingBackCanBeTheOnlyWayToTurn(t *testing.T) {
	turn := model.Prices{model.LeftTurn: forbidden, model.RightTurn: 1, model.Back: 1}
	b := must(workload.Rows{[]byte("#.#"), []byte("...")}.Board(model.Spec{Rules: model.Terrain, Turn: turn}))
	start, goal := model.End{Point: model.Point{Row: 1}}, model.End{Point: model.Point{Col: 1}, Heading: model.NoHeading}
	if route := check(t, new(solve.Solver), &puzzle{b, model.Question{Start: start, Goal: goal}}); string(route.Moves) != "RRLU" {
		t.Errorf("got %s", route.Moves)
	}
}

// TestShortWorkOnALargeSharedBoard counts pauses, which measure work and not time.
func TestShortWorkOnALargeSharedBoard(t *testing.T) {
	t.Parallel()
	const side = 1024
	b := openMap(side, func(r, c int) byte {
		if max(r, c) == 30 {
			return '#'
		}
		return '.'
	})
	var solver solve.Solver
	solver.Use(must(solver.Chart(workload.Unmetered{}, b)))
	for name, goal := range map[string]model.Point{"walled in": {Row: 3, Col: 3}, "in the open": {Row: 40, Col: 1000}} {
		host := &countingHost{}
		q := &model.Question{Start: model.End{Point: model.Point{Row: 900, Col: 40}}, Goal: model.End{Point: goal, Heading: model.NoHeading}}
		if route := must(solver.Route(host, b, q)); route.Reachable() != (name == "in the open") || host.pauses > 3 {
			t.Errorf("%s: cost %d after %d pauses", name, route.Cost, host.pauses)
		}
	}
}

func TestLargerMaps(t *testing.T) {
	t.Parallel()
	d := newDice(8, model.Terrain)
	var solver solve.Solver
	for range 40 {
		b := d.board(oneOf(d, model.Terrain, model.Steer), oneOf(d, 20, 70), oneOf(d, 90, 270))
		for range 2 {
			if p, ok := d.question(b); ok {
				check(t, &solver, p)
			}
		}
	}
}
