// Package solve finds cheapest routes. A board is prepared once, and then asked questions:
//
//	prepared, err := solve.Prepare(host, board, nil)
//	route, err := solver.Route(host, &prepared, question)
//
// Each search has a folder. Package astar answers every question about a table, and the
// others that take tables are faster ways to its costs, for the boards that [Prepare] names.
//
// Each takes time and memory in line with the grid in hand, whatever was solved
// before, and returns the same route every time.
package solve

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/bycell"
	"gridsolve/internal/solve/bytile"
	"gridsolve/internal/solve/goal"
	"gridsolve/internal/solve/jump"
	"gridsolve/internal/solve/ladder"
	"gridsolve/internal/solve/mirror"
	"gridsolve/internal/solve/steer"
	"gridsolve/internal/solve/timed"
)

// Host lends a solver its core and its memory.
type Host = meter.Host

// Solver answers one question at a time. It keeps scratch memory for the next, and
// nothing else. The zero value is ready to use.
type Solver struct {
	// MaxMoves, unless it is 0, bounds the moves of an answer with a clock.
	MaxMoves int

	meter meter.Meter
	goals goal.Tracker
	costs []float64

	ladder ladder.Search
	mirror mirror.Search
	steer  steer.Search
	// These are large, and so are made when first needed.
	jumps   *jump.Search
	tiles   *bytile.Search
	cells   *bycell.Search
	general *astar.Search
	timed   *timed.Search
	graph   *astar.Graph // for a clock on a board that was prepared without one
}

// puzzleSearch finds a question's cost, and then, if there is a route, its moves.
type puzzleSearch interface {
	Cost(m *meter.Meter, b *model.Board, q *model.Question) int64
	AppendMoves(scratch []byte) []byte
}

// Route returns a cheapest route, with no moves if the question asks only for the
// cost. The moves are valid until the next call. An error comes from the host.
func (s *Solver) Route(host Host, p *Prepared, q *model.Question) (route model.Route, err error) {
	s.meter.Host = host
	defer s.finish()
	defer meter.Catch(&err)
	var search puzzleSearch
	switch b := p.Board; {
	case b.Rules.Kind() == model.Ladder:
		search = &s.ladder
	case q.Clock != nil:
		return s.routeByClock(p, q), nil
	case b.Rules == model.Mirror:
		search = &s.mirror
	case b.Table == model.SteerTable:
		search = &s.steer
	default:
		if route = s.routeOnTable(p, q); q.Closest && !route.Reachable() {
			s.goals.SeekClosest(p.Board, q)
			moves := s.searchTable(p, q.Start)
			route = model.Route{Cost: s.goals.Cost, Moves: moves, Goal: s.goals.Nearest, FallsShort: true}
		}
		return route, nil
	}
	route = model.Route{Cost: float64(search.Cost(&s.meter, p.Board, q)), Goal: q.Goal}
	if route.Reachable() && q.Detail != model.CostOnly {
		s.meter.Moves = search.AppendMoves(s.meter.Moves[:0])
		route.Moves = s.meter.Moves
	}
	return route, nil
}

func (s *Solver) routeOnTable(p *Prepared, q *model.Question) model.Route {
	s.goals = goal.Nearest(p.Board, q)
	if b, m := p.Board, &s.meter; p.jumps != nil && q.Goals == nil && !s.goals.IsEmpty() && !b.IsWall(b.At(q.Start.Point)) {
		cost, moves := made(m, &s.jumps).Route(m, p.jumps, q.Start.Point, q.Goal.Point, q.Detail != model.CostOnly)
		return model.Route{Cost: cost, Moves: moves, Goal: q.Goal}
	}
	moves := s.searchTable(p, q.Start)
	if last := s.goals.Nearest.Heading; s.goals.WantsMoves() && p.Board.Rules == model.Steer && last != model.NoHeading {
		moves = meter.Append(&s.meter, moves, last.Move()) // such a route leaves its goal
		s.meter.Moves = moves
	}
	return model.Route{Cost: s.goals.Cost, Moves: moves, Goal: s.goals.Nearest}
}

// searchTable settles s.goals.
func (s *Solver) searchTable(p *Prepared, start model.End) (moves []byte) {
	_, hasOneGoal := s.goals.OnlyCell()
	switch m := &s.meter; {
	case s.goals.IsEmpty() || p.Board.IsWall(p.Board.At(start.Point)):
		return nil
	case p.tiles != nil:
		return made(m, &s.tiles).Run(m, p.tiles, start, &s.goals)
	case p.cells != nil && (p.graph == nil || !p.graph.HasLandmarks() || !hasOneGoal):
		return made(m, &s.cells).Run(m, p.cells, start, &s.goals)
	default:
		return made(m, &s.general).Run(m, p.graph, start, &s.goals)
	}
}

func made[Search any](m *meter.Meter, search **Search) *Search {
	if *search == nil {
		*search = meter.New[Search](m)
	}
	return *search
}

// finish lets go of what belongs to the caller.
func (s *Solver) finish() { s.meter.Host, s.goals = nil, goal.Tracker{} }

// Footprint returns about how many bytes of scratch the solver holds.
func (s *Solver) Footprint() int { return s.meter.Reserved }
