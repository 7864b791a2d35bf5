package solve

import (
	"math"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/goal"
)

// Reach fills in the answer. Its costs are in new memory.
func (s *Solver) Reach(host Host, r *model.Reach) (err error) {
	s.meter.Host = host
	defer s.finish()
	defer meter.Catch(&err)
	board, end := r.Board, r.Ends.At
	if r.AreGoals { // every route is read backwards
		board, end = board.Reversed(), func(i int) model.End { return r.Ends.At(i).Reversed() }
	}
	own := &meter.Meter{Host: host} // for what the solver does not keep
	r.Box = model.EmptyBox
	if r.Ends.Len() == 1 && math.IsInf(r.Within, 1) && hasFastSearch(board) {
		s.coverFrom(own, r, prepareTable(own, board), end(0))
		return nil
	}

	// The general search prepares nothing, so its time goes by what it reaches.
	s.goals = goal.Everywhere(board, func(at model.Point, _ model.Heading, cost float64) {
		if model.AtMost(cost, r.Within) {
			r.Box = r.Box.With(at)
		}
	})
	s.goals.Horizon = math.Nextafter(r.Within*(1+model.Tolerance), math.Inf(1))
	graph, search := astar.NewGraph(own, board), made(&s.meter, &s.general)
	search.Spread(&s.meter, graph, func(yield func(model.End) bool) {
		for i := 0; i < r.Ends.Len() && yield(end(i)); {
			i++
		}
	}, &s.goals)
	rows, cols := r.Box.Size()
	r.Costs = meter.Make[float64](own, rows*cols)[:0]
	for at := range r.Box.Points() {
		cost := search.CostAt(graph, board.Index(at))
		if s.meter.Spend(1); !model.AtMost(cost, r.Within) {
			cost = model.Unreachable
		}
		r.Costs = append(r.Costs, cost)
	}
	return nil
}

// coverFrom has a fast search cover all that one start reaches.
func (s *Solver) coverFrom(own *meter.Meter, r *model.Reach, p Prepared, start model.End) {
	b := p.Board
	costs := meter.Make[float64](own, len(b.Cells))
	for i := range costs {
		costs[i] = model.Unreachable
	}
	s.goals = goal.Everywhere(b, func(at model.Point, _ model.Heading, cost float64) {
		if known := &costs[b.Index(at)]; *known == model.Unreachable {
			*known, r.Box = cost, r.Box.With(at)
		} else {
			*known = min(*known, cost)
		}
	})
	s.searchTable(&p, start)
	r.Costs = costs[:0]
	_, cols := r.Box.Size()
	for at := r.Box.First; at.Row <= r.Box.Last.Row; at.Row++ {
		r.Costs = append(r.Costs, costs[b.Index(at):][:cols]...)
	}
}
