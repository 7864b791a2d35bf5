package solve

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/timed"
)

func (s *Solver) routeByClock(p *Prepared, q *model.Question) model.Route {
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
