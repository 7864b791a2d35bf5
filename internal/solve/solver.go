// Package solve finds cheapest routes.
//
// Each search is Dijkstra's algorithm with a frontier that suits its costs:
//
//	ladder.go     the ladder puzzle
//	mirror.go     the mirror rules
//	steer.go      the steer rules
//	map_tiles.go  maps and cost tables whose ground comes in patches
//	map_cells.go  all other maps and cost tables
//
// Each takes time and memory in line with the grid in hand, whatever was solved
// before, and returns the same route every time.
package solve

import "gridsolve/internal/model"

// MaxCells is the largest grid that a Solver can index. Padding at most
// triples it, and a queue entry keeps a cell's index in 28 bits.
const MaxCells = 1 << 26

// Solver solves one question at a time, and keeps its scratch memory for the
// next. The zero value is ready to use.
//
// It also keeps what it prepared from the last board, which it knows by address.
// Call [Solver.Forget] before that memory holds another board.
type Solver struct {
	meter  meter
	ladder ladderSearch
	mirror mirrorSearch
	steer  steerSearch
	maps   *mapSearch // made when first needed, because it is large
}

// A search finds a question's cost, and then, if there is a route, its moves.
type search interface {
	cost(m *meter, b *model.Board, q *model.Question) (int64, model.End)
	// appendMoves appends to the empty scratch that it is given.
	appendMoves(trail []byte) []byte
}

// Route returns a cheapest route, with no moves if the question asks only for the
// cost. The moves are valid until the next call. An error comes from the host.
func (s *Solver) Route(host Host, b *model.Board, q *model.Question) (route model.Route, err error) {
	defer s.meter.attend(host).catch(&err)
	var search search
	switch {
	case b.Rules.Kind() == model.Ladder:
		search = &s.ladder
	case b.Rules == model.Mirror:
		search = &s.mirror
	case b.Table == model.SteerTable:
		search = &s.steer
	default:
		search = s.mapSearch()
	}
	route.Cost, route.Goal = search.cost(&s.meter, b, q)
	if route.Reachable() && q.Detail != model.CostOnly {
		s.meter.trail = search.appendMoves(s.meter.trail[:0])
		route.Moves = s.meter.trail
	}
	return route, nil
}

// Costs finds the cost from one start on a map to each of some goals, and reports
// them in order. Calls in a row that pass the same slice share its preparation.
func (s *Solver) Costs(host Host, b *model.Board, start model.End, goals []model.End) (costs []int64, err error) {
	defer s.meter.attend(host).catch(&err)
	return s.mapSearch().costs(&s.meter, b, start, goals), nil
}

// Chart prepares a board once for several solvers, which take it by [Solver.Use].
// It returns nil for a board that has nothing to share.
func (s *Solver) Chart(host Host, b *model.Board) (chart *Chart, err error) {
	if b.Table == nil || b.Table == model.SteerTable {
		return nil, nil
	}
	defer s.meter.attend(host).catch(&err)
	footprint := s.meter.footprint
	defer func() { s.meter.footprint = footprint }() // the chart is the caller's
	chart = new(Chart)
	chart.draw(&s.meter, b)
	return chart, nil
}

// Use makes the solver take the chart for questions about its board.
func (s *Solver) Use(chart *Chart) {
	if chart != nil {
		s.mapSearch().chart = chart
	}
}

// Forget lets go of every board and question, and keeps the scratch memory.
func (s *Solver) Forget() {
	s.meter.host, s.ladder.board, s.steer.board = nil, nil, nil
	if s.maps != nil {
		s.maps.forget()
	}
}

// Footprint returns about how many bytes of scratch the solver holds.
func (s *Solver) Footprint() int { return s.meter.footprint }

func (s *Solver) mapSearch() *mapSearch {
	if s.maps == nil {
		s.maps = new(mapSearch)
	}
	return s.maps
}

// oneIf compiles to a flag-setting instruction. The searches add it to the
// tail of a queue in place of a branch that the processor could not predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
