package solve_test

// The soak asks many questions of small crowded boards, which is where a pruning rule
// goes wrong. Every search that can take a board must agree with the reference.

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/workload"
)

var (
	soakTime = flag.Duration("soak", 0, "run the soak for this long, with fresh seeds")
	soakSeed = flag.Uint64("seed", 0, "run the soak on this seed's board alone")
)

const seededBoards = 2400

func TestSoak(t *testing.T) {
	t.Parallel()
	var seeds, questions atomic.Uint64
	first, deadline := *soakSeed, time.Now().Add(*soakTime)
	if *soakTime > 0 {
		first = rand.Uint64() >> 1
	}
	next := func() (seed uint64, ok bool) {
		taken := seeds.Add(1) - 1
		return first + taken, time.Now().Before(deadline) || taken == 0 || first == 0 && taken < seededBoards
	}
	t.Cleanup(func() { t.Logf("%d questions, from seed %d", questions.Load(), first) })
	for range runtime.GOMAXPROCS(0) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			s := soaker{T: t}
			defer func() {
				if questions.Add(s.questions); t.Failed() {
					t.Logf("to repeat this, add -seed %d", s.seed)
				}
			}()
			for seed, ok := next(); ok; seed, ok = next() {
				s.soak(seed)
			}
		})
	}
}

type soaker struct {
	*testing.T
	solver          solve.Solver
	seed, questions uint64
}

func (s *soaker) soak(seed uint64) {
	s.seed = seed
	d := newDice(seed, 0)
	switch seed % 16 {
	case 1, 3, 5, 7, 9, 11:
		s.soakClock(d)
		return
	case 0, 8:
		s.soakTurns(d)
		return
	case 13:
		s.soakFleet(d)
		return
	}
	rules := oneOf(d, model.Terrain, model.Terrain, model.Terrain, model.Terrain, model.Steer, model.Rules(d.IntN(int(model.Terrain))))
	b := d.crowdedBoard(rules)
	if rules == model.Terrain && d.IntN(4) == 0 {
		b = d.diagonalBoard()
	}
	searches := solve.EverySearch(workload.Unmetered{}, b)
	for range 8 {
		from, ok := d.question(b)
		if !ok {
			return
		}
		costs := from.referenceCosts()
		if rules == model.Terrain {
			from.Goal, _ = d.end(b, model.InList)
			s.askClosest(searches, from, costs)
		}
		for range 16 {
			if p, ok := d.question(b); ok {
				p.Start, p.StartTime = from.Start, from.StartTime
				s.ask(searches, p, p.leastOf(costs))
			}
		}
	}
	if rules == model.Terrain {
		s.askMatrix(b, d.ends(b), d.ends(b))
		s.askReach(b, d.ends(b)[:1], math.Inf(1), false)
		s.askReach(b, d.ends(b), oneOf(d, 0, 3, d.price(30), d.price(3000), math.Inf(1)), len(b.Cells) < 50)
		s.askReach(b, d.ends(b)[:1], math.Inf(1), len(b.Cells) < 50)
	}
}

// soakTurns goes where the most is pruned, which is even ground on which a turn is worth a
// few steps. A wrong rule shows in very few pairs, so it asks the cost to every cell.
func (s *soaker) soakTurns(d dice) {
	spec, walls := gridtext.Spec{Rules: model.Terrain, Turn: model.QuarterTurns(2 + d.price(20))}, 0.25+0.1*d.Float64()
	b := must(workload.Fill(8+d.IntN(14), 8+d.IntN(14), func(int, int) byte { return ".#"[bit.OneIf(d.Float64() < walls)] }).Board(spec))
	prepared := must(solve.Prepare(workload.Unmetered{}, b, nil))
	for range 12 {
		start, _ := d.end(b, model.InList)
		p := &puzzle{b, model.Question{Start: start, Detail: model.CostOnly}}
		costs := p.referenceCosts()
		for at := range b.Bounds().Points() {
			p.Goal, s.questions = model.End{Point: at, Heading: model.NoHeading}, s.questions+1
			if route, want := must(s.solver.Route(workload.Unmetered{}, &prepared, &p.Question)), p.leastOf(costs); route.Cost != want {
				s.Fatalf("cost %v, want %v\n%v", route.Cost, want, p)
			}
		}
	}
}

func (s *soaker) ask(searches map[string]*solve.Prepared, p *puzzle, want float64) {
	s.questions++
	for name, prepared := range searches {
		route := must(s.solver.Route(workload.Unmetered{}, prepared, &p.Question))
		if err := p.verify(&route, want); err != nil {
			s.Fatalf("%s search: %v", name, err)
		}
	}
}

// askMatrix is given lists of random lengths, so it has either orientation.
func (s *soaker) askMatrix(b *model.Board, starts, goals []model.End) {
	got := must(workload.Costs(&s.solver, b, starts, goals))
	for i, start := range starts {
		p := &puzzle{b, model.Question{Start: start}}
		costs := p.referenceCosts()
		for k, goal := range goals {
			s.questions++
			if p.Goal = goal; !same(got[i*len(goals)+k], p.leastOf(costs)) {
				s.Fatalf("a %d×%d matrix has %v, want %v\n%v", len(starts), len(goals), got[i*len(goals)+k], p.leastOf(costs), p)
			}
		}
	}
}

func (s *soaker) askClosest(searches map[string]*solve.Prepared, p *puzzle, costs map[arrival]float64) {
	asked, short := *p, *p
	asked.Goals, asked.Closest, short.Goals = nil, true, nil
	if asked.leastOf(costs) != model.Unreachable {
		return
	}
	s.questions++
	want, least, leastCost := model.End{}, math.Inf(1), math.Inf(1)
	for at := range p.Bounds().Points() {
		short.Goal = model.End{Point: at, Heading: model.NoHeading}
		distance, cost := math.Hypot(float64(at.Row-p.Goal.Row), float64(at.Col-p.Goal.Col)), short.leastOf(costs)
		if cost != model.Unreachable && (distance < least-1e-9 || distance < least+1e-9 && cost < leastCost*(1-1e-9)) {
			want, least, leastCost = short.Goal, distance, cost
		}
	}
	short.Goal = want
	for name, prepared := range searches {
		route := must(s.solver.Route(workload.Unmetered{}, prepared, &asked.Question))
		if !route.FallsShort || route.Goal != want {
			s.Fatalf("%s search: %+v, want the closest cell %v\n%v", name, route, want, &asked)
		}
		route.FallsShort = false
		if err := short.verify(&route, leastCost); err != nil {
			s.Fatalf("%s search, for the closest cell: %v", name, err)
		}
	}
}

// askReach takes a reference search from every cell if the ends are goals.
func (s *soaker) askReach(b *model.Board, ends []model.End, within float64, areGoals bool) {
	got := model.Reach{Board: b, Ends: workload.List(b, ends...), AreGoals: areGoals, Within: within}
	if err := s.solver.Reach(workload.Unmetered{}, &got); err != nil {
		s.Fatal(err)
	}
	var fromEnds []map[arrival]float64
	for _, start := range ends {
		fromEnds = append(fromEnds, (&puzzle{b, model.Question{Start: start}}).referenceCosts())
	}
	box := model.EmptyBox
	for at := range b.Bounds().Points() {
		cell, want, searches := model.End{Point: at, Heading: model.NoHeading}, float64(model.Unreachable), fromEnds
		p := &puzzle{b, model.Question{Goal: cell}}
		if areGoals {
			p.Question = model.Question{Start: cell, Goals: got.Ends}
			searches = []map[arrival]float64{p.referenceCosts()}
		}
		for _, costs := range searches {
			if cost := p.leastOf(costs); cost >= 0 && (cost <= within || same(cost, within)) && (want < 0 || cost < want) {
				want, box = cost, box.With(at)
			}
		}
		if !same(got.CostAt(at), want) {
			s.Fatalf("a reach of %v within %v has %v at %v, want %v\n%v", ends, within, got.CostAt(at), at, want, p)
		}
	}
	if s.questions++; got.Box != box {
		s.Fatalf("a reach has the box %v, want %v", got.Box, box)
	}
}

// crowdedBoard has a quarter to a third of its cells as walls, and often only one kind of floor.
func (d dice) crowdedBoard(rules model.Rules) *model.Board {
	side := func() int { return 3 + d.IntN(oneOf(d, 4, 12, 18, 18)) }
	if rules != model.Terrain && rules != model.Steer || d.IntN(8) == 0 {
		return d.board(rules, side(), side())
	}
	if rules == model.Terrain && d.IntN(25) == 0 {
		return d.raster()
	}
	spec, floors, walls := gridtext.Spec{Rules: rules}, oneOf(d, "A", "A", "AAAB", "ABC", "ABCDEFGHIJ"), 0.2+0.15*d.Float64()
	spec.Legend, spec.Turn = d.legend(rules, "ABCDEFGHIJ")
	if rules == model.Terrain && d.IntN(2) == 0 { // the most is pruned where a turn is worth a few steps
		spec.Turn = model.QuarterTurns(1 + d.price(12))
		for _, symbol := range slices.Sorted(maps.Keys(spec.Legend)) {
			spec.Legend[symbol] = model.Ground{Enter: model.Everywhere(oneOf(d, 1.0, 1, 1, 2, 0))}
		}
	}
	return must(workload.Fill(side(), side(), func(int, int) byte {
		if d.Float64() < walls {
			return model.Wall
		}
		return floors[d.IntN(len(floors))]
	}).Board(spec))
}

// diagonalBoard is often even ground, and then often wider or taller than a word has bits.
func (d dice) diagonalBoard() *model.Board {
	spec, floors, rows, cols := gridtext.Spec{Rules: model.Terrain}, oneOf(d, "A", "AAAB", "ABC"), 2+d.IntN(14), 2+d.IntN(14)
	spec.Legend, _ = d.legend(model.Terrain, "ABC")
	spec.Turn = model.QuarterTurns(oneOf(d, 0, 0, 1, 2, 7, 0.3))
	corners := model.Corners(d.IntN(3))
	if d.IntN(2) == 0 {
		spec.Legend, spec.Turn, floors, corners = nil, model.Prices{}, oneOf(d, ".", ".", ".1", "3"), 0
		if long := oneOf(d, 0, 0, 0, 0, 55, 56, 63, 64, 65, 130); long > 0 {
			rows, cols = 1+d.IntN(6), long
		}
		if d.IntN(2) == 0 {
			rows, cols = cols, rows
		}
	}
	walls := oneOf(d, 0.02, 0.1, 0.2, 0.3)
	b := must(workload.Fill(rows, cols, func(int, int) byte {
		if d.Float64() < walls {
			return model.Wall
		}
		return floors[d.IntN(len(floors))]
	}).Board(spec))
	b.Diagonal, b.Corners = oneOf(d, math.Sqrt2, math.Sqrt2, 1, 1.5, 2, 1+d.Float64()), corners
	return b
}

// raster has more symbols than a byte can tell apart: weights, or ids with a few prices.
func (d dice) raster() *model.Board {
	spec, scale := gridtext.Spec{Rules: model.Terrain}, oneOf(d, 1.0, 100)
	if spec.Legend, spec.Turn = d.legend(model.Terrain, "AB"); d.IntN(2) == 0 {
		spec.Legend[model.OtherSymbols] = model.Ground{IsWeighted: true}
	} else {
		spec.Legend[model.OtherSymbols] = model.Ground{Enter: model.Everywhere(2)}
	}
	rows := make(workload.Rows, 24)
	for r := range rows {
		for range 24 {
			weight := fmt.Sprint(d.price(5000) / scale)
			rows[r] = append(rows[r], oneOf(d, weight, weight, weight, weight, weight, weight, "inf", oneOf(d, "A", "B"))+","...)
		}
	}
	return must(rows.Board(spec))
}
