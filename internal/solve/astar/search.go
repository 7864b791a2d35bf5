// Package astar is the general search: A* (Hart, Nilsson and Raphael, 1968) over the
// states of any board with a table. Every other search of a table must agree with it.
//
// Its parts are the moves ([Graph]), the bound ([Bound]), the rule for stopping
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

	labels labels
	queue  queue.Heap
}

// Run searches from a start until the goals are settled. If it is asked for them, it
// returns the moves to the nearest.
func (s *Search) Run(m *meter.Meter, g *Graph, start model.End, goals *goal.Tracker) []byte {
	var bound Bound
	if !goals.SeeksAll() {
		bound = g.BoundTo(goals.Box)
	}
	s.reset(m, g)
	s.addStart(m, g, &bound, start)
	s.explore(m, g, &bound, goals)
	if !goals.WantsMoves() {
		return nil
	}
	return s.movesTo(m, g, goals.Nearest.Point, goals.In)
}

// Spread is Run from many starts at once, for a tracker that seeks all. [Search.CostAt] then has the result.
func (s *Search) Spread(m *meter.Meter, g *Graph, starts iter.Seq[model.End], goals *goal.Tracker) {
	var none Bound
	s.reset(m, g)
	for start := range starts {
		if m.Spend(1); !g.isWall[g.Board.At(start.Point)] {
			s.addStart(m, g, &none, start)
		}
	}
	s.explore(m, g, &none, goals)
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
	s.Expanded = 0
	s.labels.reset(m, len(g.Board.Cells)*g.StatesInCell())
	s.queue.Reset(m)
}

func (s *Search) addStart(m *meter.Meter, g *Graph, bound *Bound, start model.End) {
	for in := range g.headings {
		if start.Heading != in && start.Heading != model.NoHeading {
			continue
		}
		state := g.State(g.Board.Index(start.Point), in)
		if cost, link := s.labels.at(m, state); *cost != 0 {
			*cost, *link = 0, newLink(in, in)|isStart
			s.queue.Push(m, math.Float64bits(bound.At(start.Point, in)), state)
		}
	}
}

func (s *Search) explore(m *meter.Meter, g *Graph, bound *Bound, goals *goal.Tracker) {
	var moves Moves
	for {
		bits, state, ok := s.queue.Pop()
		key := math.Float64frombits(bits) // which are in the order of its value
		if !ok || key >= goals.Horizon {
			return
		}
		known, link := s.labels.at(m, state)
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
		for _, move := range g.From(&moves, cell, at, in) {
			next := g.State(int(move.To), move.Heading)
			// The bound is consistent, so only rounding could improve on a closed state.
			if known, link := s.labels.at(m, next); cost+move.Price < *known && *link&isClosed == 0 {
				*known, *link = cost+move.Price, newLink(move.Heading, in)
				s.queue.Push(m, math.Float64bits(*known+bound.At(at.Next(move.Heading), move.Heading)), next)
			}
		}
	}
}

// movesTo follows the links back from a closed state.
func (s *Search) movesTo(m *meter.Meter, g *Graph, at model.Point, in model.Heading) []byte {
	moves := m.Moves[:0]
	for {
		_, link := s.labels.at(m, g.State(g.Board.Index(at), in))
		if *link&isStart != 0 {
			slices.Reverse(moves)
			return moves
		}
		moves = append(m.Pace(moves), link.in().Move())
		at, in = at.Next(link.in().Opposite()), link.before()
	}
}
