// Package fleet plans routes that never meet. The best plan is out of reach for a large
// fleet, so it plans one walker at a time, each clear of those before (Erdmann and
// Lozano-Pérez, 1987), and then plans a few at a time again (Li and others, 2021).
//
// A route is reserved only if it was found clear of all that is reserved, so no two meet,
// whatever else fails. Work is counted in arrivals that searches expand, and never timed,
// so the same fleet gets the same plan.
package fleet

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/timed"
)

// Walker is one of a fleet, with its routes.
type Walker struct {
	// Route has no visits if none was found. Alone is the best without the rest of the fleet.
	Route, Alone timed.Result

	question *model.Question
	failures int
	isStuck  bool // it stands on its start for ever
}

type planner struct {
	meter    *meter.Meter
	graph    *astar.Graph
	search   *timed.Search
	reserved *timed.Reservations
	random   *rand.Rand

	walkers []Walker
	waiting []int // a stack of those that have yet to be planned
}

const (
	// A walker that has found no route so many times is given up.
	maxFailures = 40
	// The first plan may take firstWork, and firstFactor times as much as the walkers took alone.
	firstWork, firstFactor = 1 << 21, 40
	// Each try at a better one may take betterWork.
	betterWork = 1 << 18
	// A fleet is a crowd if it has fewer cells than this for each walker.
	crowdedCells = 6
	// A plan is good enough if its total is no more than this many times the bound.
	goodEnough = 1.015
)

// Plan takes cases that have one board, one clock in which they stay, and different starts and goals.
func Plan(m *meter.Meter, graph *astar.Graph, search *timed.Search, cases []model.Case) []Walker {
	p := &planner{m, graph, search, timed.NewReservations(m, &graph.Board.Grid), rand.New(rand.NewPCG(1, 1)), meter.Make[Walker](m, len(cases)), nil}
	began, order := search.Expanded, meter.Make[int](m, len(cases))
	for i := range cases {
		w := &p.walkers[i]
		order[i], w.question = i, &cases[i].Question
		p.keep(&w.Alone, search.Run(m, graph, w.question, nil))
	}

	// Short trips first is far better where there is room, and long ones first in a crowd.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.walkers[b].Alone.Cost, p.walkers[a].Alone.Cost) })
	if len(cases)*crowdedCells > len(graph.Board.Cells) {
		slices.Reverse(order)
	}
	p.planAll(order, firstWork+firstFactor*(search.Expanded-began))
	if first := p.score(); !first.isGoodEnough() {
		routes := p.liftAll()
		slices.Reverse(order)
		if p.planAll(order, betterWork/2); !p.score().beats(first) {
			p.liftAll()
			p.restore(routes)
		}
	}
	p.improve(betterWork)
	return p.walkers
}

// planAll begins with the last of an order. Once its work is used up it lifts no more
// walkers, and after twice as much it gives up the rest.
func (p *planner) planAll(order []int, work int) {
	limit := p.search.Expanded + work
	p.waiting = append(meter.Grow(p.meter, p.waiting, len(order)), order...)
	for _, i := range order {
		if p.walkers[i].failures = 0; p.walkers[i].Alone.Visits == nil {
			p.giveUp(i)
		}
	}
	for len(p.waiting) > 0 {
		i := p.waiting[len(p.waiting)-1]
		p.waiting = p.waiting[:len(p.waiting)-1]
		for w := &p.walkers[i]; !w.isStuck; w.failures++ {
			before := p.search.Expanded
			if before < limit+work && p.route(i) {
				break
			}
			if w.failures >= maxFailures || p.search.Expanded > limit || !p.makeWay(w, p.search.Expanded-before) {
				p.giveUp(i)
			}
		}
	}
}

// route finds and reserves a route for one walker.
func (p *planner) route(i int) bool {
	w := &p.walkers[i]
	p.keep(&w.Route, p.search.Run(p.meter, p.graph, w.question, p.reserved))
	p.eachClaim(i, p.reserved.Add)
	return w.Route.Visits != nil
}

// keep copies a result out of the search's scratch.
func (p *planner) keep(to *timed.Result, result timed.Result) {
	if *to = result; result.Visits != nil {
		to.Visits = meter.Make[model.Visit](p.meter, len(result.Visits))
		copy(to.Visits, result.Visits)
	}
}

func (p *planner) eachClaim(i int, do func(*meter.Meter, model.Closure)) {
	b, w := p.graph.Board, &p.walkers[i]
	visits := w.Route.Visits
	if w.isStuck {
		visits = []model.Visit{{End: w.question.Start}}
	}
	for k := range visits {
		if k == len(visits)-1 {
			do(p.meter, b.Parks(&visits[k], i))
			return
		}
		for _, c := range b.Claims(&visits[k], &visits[k+1], i) {
			do(p.meter, c)
		}
	}
}

// lift takes a walker out of the plan, and returns the route that it had.
func (p *planner) lift(i int) timed.Result {
	p.eachClaim(i, p.reserved.Remove)
	w := &p.walkers[i]
	route := w.Route
	w.Route, w.isStuck = timed.Result{}, false
	return route
}

// place undoes lift.
func (p *planner) place(i int, route timed.Result) {
	p.walkers[i].Route, p.walkers[i].isStuck = route, route.Visits == nil
	p.eachClaim(i, p.reserved.Add)
}

func (p *planner) liftAll() []timed.Result {
	routes := meter.Make[timed.Result](p.meter, len(p.walkers))
	for i := range routes {
		routes[i] = p.lift(i)
	}
	return routes
}

func (p *planner) restore(routes []timed.Result) {
	for i, route := range routes {
		p.place(i, route)
	}
}

// postpone lifts a walker, to be planned next.
func (p *planner) postpone(i int) {
	p.lift(i)
	p.waiting = meter.Append(p.meter, p.waiting, i)
}

// giveUp has a walker stand on its start, and so postpones all that would pass there.
func (p *planner) giveUp(i int) {
	start := p.walkers[i].question.Start.Point
	for place := p.graph.Board.PlaceOf(start); len(p.reserved.At(place)) > 0; {
		p.postpone(int(p.reserved.At(place)[0].Source))
	}
	p.place(i, timed.Result{})
}

// makeWay postpones one walker that is in the way of another, whose search has failed after
// some work. If that was little, it was trapped near its start. If not, parked walkers block it.
func (p *planner) makeWay(w *Walker, work int) bool {
	const trappedWork = 64
	var near, parked []int
	for k := range w.Alone.Visits {
		visit := &w.Alone.Visits[k]
		track := p.reserved.At(p.graph.Board.PlaceOf(visit.Point))
		if len(track) == 0 || p.walkers[track[0].Source].isStuck {
			continue
		}
		if last := track[len(track)-1]; last.Until == model.Forever {
			parked = append(parked, int(last.Source))
		}
		if next := track.Next(visit.Time); next.From < model.Forever && len(near) <= w.failures {
			near = append(near, int(next.Source))
		}
	}
	p.meter.Spend(len(w.Alone.Visits))
	if len(parked) == 0 || work < trappedWork && len(near) > 0 {
		parked = near
	}
	if len(parked) > 0 {
		p.postpone(parked[p.random.IntN(len(parked))])
	}
	return len(parked) > 0
}
