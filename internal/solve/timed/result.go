package timed

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// Result is a route. Its visits are valid until the next search.
type Result struct {
	Visits []model.Visit // nil if there is no route
	Goal   model.End
	Cost   int64
}

// MoveCount returns how many moves the route has, waits included.
func (r *Result) MoveCount() (count int64) {
	for i := 1; i < len(r.Visits); i++ {
		count += r.Visits[i].Time - r.Visits[i-1].Time - r.Visits[i].Took + 1
	}
	return count
}

// AppendMoves spells them out.
func (r *Result) AppendMoves(m *meter.Meter, moves []byte) []byte {
	for i := 1; i < len(r.Visits); i++ {
		for range r.Visits[i].Time - r.Visits[i-1].Time - r.Visits[i].Took {
			moves = append(moves, model.WaitMove)
			m.Spend(1)
		}
		moves = append(moves, r.Visits[i].Heading.Move())
	}
	return moves
}
