package solve_test

import (
	"slices"
	"testing"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// soakFleet checks a plan by the reference alone: each route must be legal and finished
// among all the other walkers, whether or not those were routed.
func (s *soaker) soakFleet(d dice) {
	b := d.tickBoard(1+d.IntN(5), 2+d.IntN(6))
	w := &world{board: b}
	if d.IntN(3) == 0 {
		w = d.world(b)
	}
	f, clock, startTime := model.Fleet{Board: b}, w.clock(true), d.IntN(3)
	for range 1 + d.IntN(10) {
		p, ok := d.question(b)
		if ok && p.Goals == nil && !slices.ContainsFunc(f.Cases, func(c model.Case) bool { return c.Start.Point == p.Start.Point || c.Goal.Point == p.Goal.Point }) {
			p.StartTime, p.Clock = startTime, clock
			f.Cases = append(f.Cases, model.Case{Board: b, Question: p.Question})
		}
	}
	if err := s.solver.Plan(workload.Unmetered{}, &f); err != nil {
		s.Fatal(err)
	}
	var trails []trail
	for _, c := range f.Cases {
		t, _, _ := trailOf(b, &model.Walk{Start: c.Start, StartTime: startTime, Moves: c.Route.Moves})
		trails = append(trails, t)
	}
	want := model.Fleet{}
	for i, c := range f.Cases {
		if s.questions++; !c.Route.Reachable() {
			continue
		}
		p, crowd := &puzzle{b, c.Question}, *w
		crowd.trails = slices.Concat(w.trails, trails[:i], trails[i+1:])
		if _, cost := crowd.judge(p, c.Route.Moves); cost != c.Route.Cost {
			s.Fatalf("walker %d of %+v: %s takes %v, and not %v\n%v\n%v", i, f.Cases, c.Route.Moves, cost, c.Route.Cost, w, p)
		}
		want.Total, want.Bound, want.Makespan = want.Total+c.Route.Cost, want.Bound+w.earliest(p), max(want.Makespan, c.Route.Cost)
	}
	if f.Total != want.Total || f.Bound != want.Bound || f.Makespan != want.Makespan {
		s.Fatalf("got %+v, want %+v", f, want)
	}
}

func plan(m workload.Map, starts, goals []model.End) (*model.Fleet, *countingHost) {
	f, clock, host := &model.Fleet{Board: must(m.Rows.Board(gridtext.Spec{Rules: model.Terrain}))}, &model.Clock{Stays: true}, new(countingHost)
	for i := range starts {
		f.Cases = append(f.Cases, model.Case{Board: f.Board, Question: model.Question{Start: starts[i], Goal: goals[i], Clock: clock}})
	}
	if err := new(solve.Solver).Plan(host, f); err != nil {
		panic(err)
	}
	return f, host
}

func TestAnImpossibleFleetIsShortWork(t *testing.T) {
	left, right := model.End{Heading: model.NoHeading}, model.End{Point: model.Point{Col: 99}, Heading: model.NoHeading}
	f, host := plan(workload.Map{Rows: workload.Fill(1, 100, func(int, int) byte { return '.' })}, []model.End{left, right}, []model.End{right, left})
	if f.Cases[0].Route.Reachable() || f.Cases[1].Route.Reachable() || host.pauses > 200 {
		t.Errorf("got %+v after %d pauses", f, host.pauses)
	}
}

func TestACrowdIsRoutedAndNeverMeets(t *testing.T) {
	t.Parallel()
	d := newDice(3, model.Terrain)
	m := workload.Crowded(d.Rand, 16)
	starts, goals := m.Ends(d.Rand, 60, 60)
	f, _ := plan(m, starts, goals)
	w := world{board: f.Board}
	for _, c := range f.Cases {
		if _, cost := w.judge(&puzzle{f.Board, c.Question}, c.Route.Moves); !c.Route.Reachable() || cost != c.Route.Cost {
			t.Fatalf("%+v takes %v", c, cost)
		}
		next, _, _ := trailOf(f.Board, &model.Walk{Start: c.Start, Moves: c.Route.Moves})
		w.trails = append(w.trails, next)
	}
	if f.Total > 1.6*f.Bound {
		t.Errorf("the total is %v, for a bound of %v", f.Total, f.Bound)
	}
}
