// Package astar is the general search: A* (Hart, Nilsson and Raphael, 1968) over the
// states of any board with a table. Every other search of a table must agree with it.
//
// Its parts are the moves ([Graph]), the bound ([Bound], and landmarks), the rule for stopping
// ([goal.Tracker]) and the queue ([queue.Heap]). It prunes nothing. Costs are float64,
// which is exact for every whole total that the limits allow.
package astar

import (
	"iter"
	"math"
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/goal"
	"gridsolve/internal/solve/queue"
)

// Search holds the scratch of one search after another.
type Search struct {
	// Expanded counts the states that the last search expanded.
	Expanded int

	labels    labels
	queue     queue.Heap
	bound     Bound
	landmarks []landmark
}

// Run searches from a start until the goals are settled. If it is asked for them, it
// returns the moves to the nearest.
func (s *Search) Run(m *meter.Meter, g *Graph, start model.End, goals *goal.Tracker) []byte {
	s.reset(m, g)
	if !goals.SeeksAll() {
		s.bound = g.BoundTo(goals.Box)
	}
	if at, isOnly := goals.OnlyCell(); isOnly && g.landmarks != nil {
		s.landmarks = g.landmarksFor(s.landmarks, start.Point, at)
		defer clear(s.landmarks)
	}
	s.addStart(m, g, start)
	s.explore(m, g, goals)
	if !goals.WantsMoves() {
		return nil
	}
	return s.movesTo(m, g, goals.Nearest.Point, goals.In)
}

// Spread is Run from many starts at once, for a tracker that seeks all. [Search.CostAt] then has the result.
func (s *Search) Spread(m *meter.Meter, g *Graph, starts iter.Seq[model.End], goals *goal.Tracker) {
	s.reset(m, g)
	for start := range starts {
		if m.Spend(1); g.isFloor[g.Board.At(start.Point)] != 0 {
			s.addStart(m, g, start)
		}
	}
	s.explore(m, g, goals)
}

// CostAt returns the cost of the cheapest state that the last search closed in a cell, or [model.Unreachable].
func (s *Search) CostAt(g *Graph, cell int) float64 {
	first, least := g.State(cell, 0), float64(model.Unreachable)
	p := s.labels.pages[first/pageSize]
	for i := first % pageSize; p != nil && i < first%pageSize+uint32(g.StatesInCell()); i++ {
		if p.links[i]&isClosed != 0 && (least == model.Unreachable || p.costs[i] < least) {
			least = p.costs[i]
		}
	}
	return least
}

func (s *Search) reset(m *meter.Meter, g *Graph) {
	s.Expanded, s.bound, s.landmarks = 0, Bound{}, s.landmarks[:0]
	s.labels.reset(m, len(g.Board.Cells)*g.StatesInCell())
	s.queue.Reset(m)
}

func (s *Search) addStart(m *meter.Meter, g *Graph, start model.End) {
	for in := range g.headings {
		if start.Heading != in && start.Heading != model.NoHeading {
			continue
		}
		state := g.State(g.Board.Index(start.Point), in)
		if cost, link := s.labels.pageOf(m, state).at(state); *cost != 0 {
			*cost, *link = 0, newLink(in, in)|isStart
			s.push(m, 0, start.Point, in, state)
		}
	}
}

// push queues a state by its cost and the best of its bounds, unless it has no way to the goal.
func (s *Search) push(m *meter.Meter, cost float64, at model.Point, in model.Heading, state uint32) {
	// Bits are in the order of their values, and whole numbers compare faster.
	bound := int64(math.Float64bits(s.bound.At(at, in)))
	for i := range s.landmarks {
		bound = max(bound, int64(math.Float64bits(s.landmarks[i].goal-s.landmarks[i].costs[state])))
	}
	if key := cost + math.Float64frombits(uint64(bound)); key < model.Forbidden/2 {
		s.queue.Push(m, math.Float64bits(key), state)
	}
}

func (s *Search) explore(m *meter.Meter, g *Graph, goals *goal.Tracker) {
	var room Moves
	for {
		bits, state, ok := s.queue.Pop()
		key := math.Float64frombits(bits)
		if !ok || key >= goals.Horizon {
			return
		}
		known, link := s.labels.pageOf(m, state).at(state)
		if *link&isClosed != 0 {
			continue // it was queued again at a lower cost
		}
		*link |= isClosed
		cost, in, cell := *known, link.in(), g.cell(state)
		at := g.Board.PointAt(cell)
		if goals.Box.Contains(at) {
			goals.Arrive(at, in, cost, key)
		}

		s.Expanded++
		m.Spend(2)
		for i := range g.From(&room, cell, at, in) {
			move := &room[i&7]
			next := g.State(int(move.To), move.Heading)
			// The bound is consistent, so only rounding could improve on a closed state.
			if known, link := s.labels.pageOf(m, next).at(next); cost+move.Price < *known && *link&isClosed == 0 {
				*known, *link = cost+move.Price, newLink(move.Heading, in)
				s.push(m, *known, at.Next(move.Heading), move.Heading, next)
			}
		}
	}
}

// movesTo follows the links back from a closed state.
func (s *Search) movesTo(m *meter.Meter, g *Graph, at model.Point, in model.Heading) []byte {
	moves := m.Moves[:0]
	for {
		state := g.State(g.Board.Index(at), in)
		_, link := s.labels.pageOf(m, state).at(state)
		if *link&isStart != 0 {
			slices.Reverse(moves)
			return moves
		}
		moves = append(m.Pace(moves), link.in().Move())
		at, in = at.Next(link.in().Opposite()), link.before()
	}
}
