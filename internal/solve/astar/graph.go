package astar

import (
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
)

// Graph is a board's states and moves. A state is a cell, with the heading on which it
// was entered if that can change a price. It never changes.
type Graph struct {
	Board *model.Board
	// DearestMove is no less than the price of any move.
	DearestMove float64

	headings    model.Heading // how many there are
	headingBits uint8         // of a state
	offsets     [model.AllHeadings]int
	grounds     [256]*model.Ground
	isWall      [256]bool

	// No step pays less than these, to be taken and to turn a quarter.
	cheapestStep, cheapestTurn float64
}

// NewGraph takes a time that does not depend on the size of the grid.
func NewGraph(m *meter.Meter, b *model.Board) *Graph {
	g := meter.New[Graph](m)
	g.Reset(b)
	return g
}

// Reset makes a graph that nothing else has that of another board.
func (g *Graph) Reset(b *model.Board) {
	*g = Graph{Board: b, headings: b.Headings(), cheapestTurn: model.Forbidden}
	var dearest [3]float64
	for h := range g.headings {
		g.offsets[h] = b.Index(model.Point{}.Next(h))
	}
	leastLeave, leastEnter := float64(model.Forbidden), float64(model.Forbidden)
	for i := range b.Table.Lines() {
		line := &b.Table.Lines()[i]
		if g.grounds[line.Cell], g.isWall[line.Cell] = &line.Ground, line.IsWall(); line.IsWall() {
			continue
		}
		turns, leastTurn := &line.Turn, slices.Min(line.Turn[:g.headings])
		if leastTurn != slices.Max(turns[:g.headings]) {
			g.headingBits = 2 + uint8(bit.OneIf(b.Diagonal != 0))
		}
		for i, prices := range [...]*model.Prices{turns, &line.Leave, &line.Enter} {
			for _, price := range prices[:g.headings] {
				dearest[i] = max(dearest[i], price*float64(bit.OneIf(price < model.Forbidden)))
			}
		}
		leastLeave = min(leastLeave, leastTurn+slices.Min(line.Leave[:g.headings]))
		leastEnter = min(leastEnter, slices.Min(line.Enter[:g.headings]))
		g.cheapestTurn = min(g.cheapestTurn, min(turns[model.LeftTurn], turns[model.RightTurn], model.MaxPrice+leastTurn)-leastTurn, (turns[model.Back]-leastTurn)/2)
	}
	if leastLeave+leastEnter < model.Forbidden {
		g.cheapestStep = leastLeave + leastEnter
	}
	if b.Diagonal != 0 {
		g.cheapestTurn = 0
	}
	if b.Weights != nil {
		dearest[2] = model.MaxPrice
	}
	g.DearestMove = dearest[0] + max(b.Diagonal, 1)*(dearest[1]+dearest[2])
}

// StatesInCell returns how many states a cell has.
func (g *Graph) StatesInCell() int { return 1 << g.headingBits }

// State returns the state of a walker that has entered a cell on some heading.
func (g *Graph) State(cell int, in model.Heading) uint32 {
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
type Moves [model.AllHeadings]Move

// From returns the legal moves from a cell, which is given by its index and its place.
func (g *Graph) From(room *Moves, cell int, at model.Point, in model.Heading) []Move {
	b, count := g.Board, 0
	here, onEdge := g.grounds[b.Cells[cell]], at.Row == 0 || at.Col == 0 || at.Row == b.Rows-1 || at.Col == b.Cols-1
	var walls [model.AllHeadings]model.Corners // 1 for each neighbour that is one
	for out := range min(g.headings, model.AllHeadings) {
		to := cell + g.offsets[out]
		if onEdge && !b.Contains(at.Next(out)) || g.isWall[b.Cells[to]] {
			walls[out] = 1
			continue
		}
		there := g.grounds[b.Cells[to]]
		price := here.Leave[out] + there.Enter[out]
		if there.IsWeighted && !b.IsReversed {
			price += b.Weights[to]
		} else if here.IsWeighted && b.IsReversed {
			price += b.Weights[cell]
		}
		if first, second := out.Sides(); out.IsDiagonal() {
			if walls[first]+walls[second] > b.Corners {
				continue
			}
			price *= b.Diagonal
		}
		price += here.Turn[in.TurnTo(out)&7]
		room[count&7] = Move{price, int32(to), out}
		count += bit.OneIf(price < model.Forbidden)
	}
	return room[:count]
}
