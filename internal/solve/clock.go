package solve

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/fleet"
	"gridsolve/internal/solve/timed"
)

func (s *Solver) routeByClock(p *Prepared, q *model.Question) model.Route {
	if p.graph == nil || p.jumps != nil { // a fast search takes a small part of the time
		if route, isEarliest := s.routeIgnoringClock(p, q); isEarliest {
			return route
		}
	}
	graph := p.graph
	if graph == nil {
		graph = made(&s.meter, &s.graph)
		graph.Reset(p.Board)
		defer func() { *graph = astar.Graph{} }()
	}
	result := made(&s.meter, &s.timed).Run(&s.meter, graph, q, nil)
	s.meter.Moves = meter.Grow(&s.meter, s.meter.Moves[:0], s.countMoves(q.Detail, result))
	return routeOf(&s.meter, &result, q.Detail, s.meter.Moves)
}

// routeIgnoringClock also reports whether its answer holds with the clock: there is no
// route even so, or the route happens to meet nothing.
func (s *Solver) routeIgnoringClock(p *Prepared, q *model.Question) (model.Route, bool) {
	trial := *q
	trial.Detail = model.WithMoves
	route := s.routeOnTable(p, &trial)
	if !route.Reachable() {
		return route, true
	}
	trial.Attempt = &model.Attempt{Moves: route.Moves}
	verdict, err := p.Board.Judge(&trial, route.Cost, s.meter.Host.Pause)
	if err != nil {
		s.meter.Stop(err)
	}
	if route.Cost, route.Goal = float64(model.Ticks(verdict.Cost)), verdict.Goal; q.Detail == model.CostOnly {
		route.Moves = nil
	}
	return route, verdict.Verdict == model.Optimal
}

// Plan fills in a fleet's answer. Its moves are in new memory.
func (s *Solver) Plan(host Host, f *model.Fleet) (err error) {
	s.meter.Host = host
	defer s.finish()
	defer meter.Catch(&err)
	own := &meter.Meter{Host: host} // for what the solver does not keep
	walkers := fleet.Plan(own, astar.NewGraph(own, f.Board), meter.New[timed.Search](own), f.Cases)
	routes := meter.Make[timed.Result](own, len(walkers))
	for i := range walkers {
		if routes[i] = walkers[i].Route; routes[i].Visits != nil {
			cost := float64(routes[i].Cost)
			f.Total, f.Bound, f.Makespan = f.Total+cost, f.Bound+float64(walkers[i].Alone.Cost), max(f.Makespan, cost)
		}
	}
	if len(routes) == 0 {
		return nil
	}
	room := meter.Make[byte](own, s.countMoves(f.Cases[0].Detail, routes...))
	for i := range routes {
		f.Cases[i].Route = routeOf(own, &routes[i], f.Cases[i].Detail, room[:0])
		room = room[len(f.Cases[i].Route.Moves):]
	}
	return nil
}

// countMoves stops the solver if they are too many, since a wait can be far longer than a grid.
func (s *Solver) countMoves(detail model.Detail, results ...timed.Result) int {
	count := int64(0)
	for i := 0; i < len(results) && detail != model.CostOnly; i++ {
		count += results[i].MoveCount()
	}
	if s.MaxMoves > 0 && count > int64(s.MaxMoves) {
		s.meter.Stop(model.Limit{Max: s.MaxMoves, Of: "moves in an answer, waits included", Flag: "--max-moves", Advice: "ask for detail=cost"})
	}
	return int(count)
}

// routeOf takes room for the moves.
func routeOf(m *meter.Meter, result *timed.Result, detail model.Detail, room []byte) model.Route {
	route := model.Route{Cost: float64(result.Cost), Goal: result.Goal}
	if result.Visits == nil {
		route.Cost = model.Unreachable
	} else if detail != model.CostOnly {
		route.Moves = result.AppendMoves(m, room)
	}
	return route
}
