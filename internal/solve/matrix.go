package solve

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/goal"
)

// PreparedMatrix is a matrix as it is searched: once from each end of its shorter
// list. If those are the goals, every route is read backwards.
type PreparedMatrix struct {
	prepared    Prepared
	from, to    *model.Ends
	isBackwards bool
	costs       []float64
}

// PrepareMatrix prepares the board of a matrix that has room for its costs.
func PrepareMatrix(host Host, m *model.Matrix) (*PreparedMatrix, error) {
	p, board := &PreparedMatrix{from: m.Starts, to: m.Goals, costs: m.Costs}, m.Board
	if m.Goals.Len() < m.Starts.Len() {
		p.from, p.to, p.isBackwards, board = m.Goals, m.Starts, true, board.Reversed()
	}
	var err error
	p.prepared, err = Prepare(host, board, nil)
	return p, err
}

// Fill runs one of a matrix's searches, and reports whether it found any route. Solvers
// may run different ones at once.
func (s *Solver) Fill(host Host, p *PreparedMatrix, search int) (reachable bool, err error) {
	s.meter.Host = host
	defer s.finish()
	defer meter.Catch(&err)
	start, first, step := p.from.At(search), search*p.to.Len(), 1
	if p.isBackwards {
		start, first, step = start.Reversed(), search, p.from.Len()
	}
	s.costs = meter.Resize(&s.meter, s.costs, p.to.Len())
	s.goals = goal.Each(p.prepared.Board, p.to, p.isBackwards, s.costs)
	if b, jumps := p.prepared.Board, p.prepared.jumps; jumps == nil || !jumps.BeatsFlooding(p.to.Len()) {
		s.searchTable(&p.prepared, start)
	} else if !b.IsWall(b.At(start.Point)) {
		for i := range s.costs {
			if to := p.to.At(i).Point; !b.IsWall(b.At(to)) {
				s.costs[i], _ = made(&s.meter, &s.jumps).Route(&s.meter, jumps, start.Point, to, false)
			}
		}
	}
	for i, cost := range s.costs {
		p.costs[first+i*step] = cost
		reachable = reachable || cost != model.Unreachable
	}
	return reachable, nil
}
