package solve_test

import (
	"bytes"
	"slices"
	"sync"
	"testing"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/workload"
)

func TestSolversShareAPreparedBoard(t *testing.T) {
	t.Parallel()
	d := newDice(7, model.Terrain)
	for range 30 {
		b := d.board(model.Terrain, 40, 50)
		prepared := must(solve.Prepare(workload.Unmetered{}, b, nil))
		var solvers sync.WaitGroup
		for range 3 {
			p, ok := d.question(b)
			if !ok {
				continue
			}
			want := check(t, new(solve.Solver), p)
			solvers.Go(func() {
				var solver solve.Solver
				if got := must(solver.Route(workload.Unmetered{}, &prepared, &p.Question)); !bytes.Equal(got.Moves, want.Moves) {
					t.Errorf("got %s, want %s", got.Moves, want.Moves)
				}
			})
		}
		solvers.Wait()
	}
}

func openMap(side int, cell func(row, col int) byte) *model.Board {
	return must(workload.Fill(side, side, cell).Board(gridtext.Spec{Rules: model.Terrain, Turn: model.QuarterTurns(3)}))
}

func TestGoingBackCanBeTheOnlyWayToTurn(t *testing.T) {
	turn := model.Prices{model.LeftTurn: forbidden, model.RightTurn: 1, model.Back: 1}
	b := must(workload.Rows{[]byte("#.#"), []byte("...")}.Board(gridtext.Spec{Rules: model.Terrain, Turn: turn}))
	start, goal := model.End{Point: model.Point{Row: 1}}, model.End{Point: model.Point{Col: 1}, Heading: model.NoHeading}
	if route := check(t, new(solve.Solver), &puzzle{b, model.Question{Start: start, Goal: goal}}); string(route.Moves) != "RRLU" {
		t.Errorf("got %s", route.Moves)
	}
}

// TestShortWorkOnALargeSharedBoard counts pauses, which measure work and not time.
func TestShortWorkOnALargeSharedBoard(t *testing.T) {
	t.Parallel()
	const side = 1024
	at := func(row, col int) model.End {
		return model.End{Point: model.Point{Row: row, Col: col}, Heading: model.NoHeading}
	}
	open := openMap(side, func(r, c int) byte { return ".#"[bit.OneIf(max(r, c) == 30)] })
	rough := openMap(side, func(r, c int) byte { return '1' + byte(r*c+r)%9 })
	ladder := must(workload.Fill(side, side, func(int, int) byte { return '.' }).Board(gridtext.Spec{}))
	for name, p := range map[string]*puzzle{
		"walled in":      {open, model.Question{Start: at(900, 40), Goal: at(3, 3)}},
		"in the open":    {open, model.Question{Start: at(900, 40), Goal: at(40, 1000)}},
		"among stations": {rough, model.Question{Start: at(500, 500), Goals: workload.List(rough, at(0, 0), at(502, 503), at(1000, 1000))}},
		"past ladders":   {ladder, model.Question{Start: at(500, 500), Goal: at(502, 503)}},
	} {
		host, prepared := &countingHost{}, must(solve.Prepare(workload.Unmetered{}, p.Board, nil))
		if route := must(new(solve.Solver).Route(host, &prepared, &p.Question)); route.Reachable() == (name == "walled in") || host.pauses > 3 {
			t.Errorf("%s: cost %v after %d pauses", name, route.Cost, host.pauses)
		}
	}
}

func TestTheGeneralSearchTouchesOnlyWhatItNeeds(t *testing.T) {
	b := must(workload.Fill(2048, 2048, func(int, int) byte { return '.' }).Board(gridtext.Spec{Rules: model.Terrain}))
	q := model.Question{Start: model.End{Point: model.Point{Row: 900, Col: 40}}, Goal: model.End{Point: model.Point{Row: 930, Col: 60}}}
	var solver solve.Solver
	route := must(solver.Route(workload.Unmetered{}, solve.EverySearch(workload.Unmetered{}, b)["general"], &q))
	if route.Cost != 50 || solver.Expanded() != 51 || solver.Footprint() > 1<<19 {
		t.Errorf("cost %v after %d states, in %d bytes", route.Cost, solver.Expanded(), solver.Footprint())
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

func TestALongBatchGetsLandmarks(t *testing.T) {
	t.Parallel()
	d := newDice(9, model.Terrain)
	b := must(workload.Fill(100, 100, func(int, int) byte { return '1' + byte(d.IntN(9)) }).Board(gridtext.Spec{Rules: model.Terrain}))
	p := &puzzle{b, model.Question{Start: model.End{Point: model.Point{Row: 20, Col: 20}}, Goal: model.End{Point: model.Point{Row: 70, Col: 80}}}}
	var solver solve.Solver
	prepared := must(solve.Prepare(workload.Unmetered{}, b, slices.Repeat([]model.Case{{Question: p.Question}}, 500)))
	route := must(solver.Route(workload.Unmetered{}, &prepared, &p.Question))
	if err := p.verify(&route, p.referenceCost()); err != nil || solver.Expanded() > 1500 {
		t.Errorf("%d states were expanded: %v", solver.Expanded(), err)
	}
}
