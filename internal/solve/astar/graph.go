package astar

import (
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/goal"
)

// Graph is a board's states and moves. A state is a cell, with the heading on which it
// was entered if that can change a price. It never changes.
type Graph struct {
	Board *model.Board

	headings     model.Heading // how many there are
	headingBits  uint8         // of a state
	grounds      [256]*model.Ground
	cheapestStep float64
}

// NewGraph takes a time that does not depend on the size of the grid.
func NewGraph(m *meter.Meter, b *model.Board) *Graph {
	g := meter.New[Graph](m)
	g.Board, g.headings = b, model.NoHeading
	leastLeave, leastEnter := float64(model.Forbidden), float64(model.Forbidden)
	for i := range b.Table.Lines() {
		line := &b.Table.Lines()[i]
		g.grounds[line.Cell] = &line.Ground
		if line.Turn != model.Everywhere(line.Turn[model.Straight]) {
			g.headingBits = 2
		}
		leastLeave = min(leastLeave, slices.Min(line.Turn[:])+slices.Min(line.Leave[:]))
		leastEnter = min(leastEnter, slices.Min(line.Enter[:]))
	}
	if leastLeave+leastEnter < model.Forbidden {
		g.cheapestStep = leastLeave + leastEnter
	}
	return g
}

func (g *Graph) states() int { return len(g.Board.Cells) << g.headingBits }

func (g *Graph) state(cell int, in model.Heading) uint32 {
	bits := g.headingBits & 3
	return uint32(cell)<<bits | uint32(in)&(1<<bits-1)
}

func (g *Graph) cell(state uint32) int { return int(state >> (g.headingBits & 3)) }

// Move is a step to a neighbouring cell, with the turn before it.
type Move struct {
	Price   float64
	To      int32
	Heading model.Heading
}

// Moves is room for the moves from one state.
type Moves [model.NoHeading]Move

// From returns the legal moves from a cell, which is given by its index and its place.
func (g *Graph) From(room *Moves, cell int, at model.Point, in model.Heading) []Move {
	b, here, moves := g.Board, g.grounds[g.Board.Cells[cell]], room[:0]
	for out := range g.headings {
		if next := at.Next(out); b.Contains(next) {
			to := b.Index(next)
			there := g.grounds[b.Cells[to]]
			price := here.Turn[in.TurnTo(out)] + here.Leave[out] + there.Enter[out]
			if there.IsWeighted && !b.IsReversed {
				price += b.Weights[to]
			} else if here.IsWeighted && b.IsReversed {
				price += b.Weights[cell]
			}
			if price < model.Forbidden {
				moves = append(moves, Move{price, int32(to), out})
			}
		}
	}
	return moves
}

// Bound is a consistent estimate of what a route still has to pay: the fewest steps to
// the box around its goals, each at the least price.
type Bound struct {
	box  model.Box
	step float64
}

func (g *Graph) boundTo(goals *goal.Tracker) Bound {
	if goals.SeeksAll() {
		return Bound{}
	}
	return Bound{goals.Box, g.cheapestStep}
}

// At returns the estimate for a state in some cell.
func (b *Bound) At(at model.Point, _ uint32) float64 {
	rows, cols := b.box.Gap(at)
	return b.step * float64(rows+cols)
}
