package astar

import (
	"math/bits"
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
	factors     [model.AllHeadings]float64 // on the prices of leaving and entering
	isFloor     [256]uint8                 // 1 or 0
	pastCorners [16]uint8                  // by the straight headings that are open: those that corners allow

	// No step pays less than these, to be taken and to turn a quarter.
	cheapestStep, cheapestTurn float64
	landmarks                  [][]float64 // each one's cost, by state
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
		g.offsets[h], g.factors[h] = b.Index(model.Point{}.Next(h)), 1
		if h.IsDiagonal() {
			g.factors[h] = b.Diagonal
		}
		first, second := h.Sides()
		for open := range g.pastCorners {
			walls := 2 - open>>first&1 - open>>second&1
			g.pastCorners[open] |= uint8(bit.OneIf(!h.IsDiagonal() || walls <= int(b.Corners))) << h
		}
	}
	leastLeave, leastEnter := float64(model.Forbidden), float64(model.Forbidden)
	for i := range b.Table.Lines() {
		line := &b.Table.Lines()[i]
		if g.grounds[line.Cell] = &line.Ground; line.IsWall() {
			continue
		}
		g.isFloor[line.Cell] = 1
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
	b, cells := g.Board, g.Board.Cells
	here, count := g.grounds[cells[cell]], 0
	for open := g.openFrom(cell, at); open != 0; open &= open - 1 {
		out := model.Heading(bits.TrailingZeros8(open)) & 7
		to := cell + g.offsets[out]
		there := g.grounds[cells[to]]
		price := here.Leave[out] + there.Enter[out]
		if b.Weights != nil {
			price += g.weight(cell, to)
		}
		if price = price*g.factors[out] + here.Turn[in.TurnTo(out)&7]; price < model.Forbidden {
			move := &room[count&7]
			move.Price, move.To, move.Heading, count = price, int32(to), out, count+1
		}
	}
	return room[:count]
}

// openFrom returns a bit for each heading on which no edge, wall or corner is in the way.
func (g *Graph) openFrom(cell int, at model.Point) (open uint8) {
	b := g.Board
	if uint(at.Row-1) >= uint(b.Rows-2) || uint(at.Col-1) >= uint(b.Cols-2) || min(b.Rows, b.Cols) < 2 {
		for out := range g.headings {
			if next := at.Next(out); b.Contains(next) {
				open |= g.isFloor[b.At(next)] << out
			}
		}
		return open & g.pastCorners[open&15]
	}
	above, row, below := b.Cells[cell-b.Cols-1:][:3], b.Cells[cell-1:][:3], b.Cells[cell+b.Cols-1:][:3]
	floor := &g.isFloor
	open = floor[row[2]]<<model.Right | floor[below[1]]<<model.Down | floor[row[0]]<<model.Left | floor[above[1]]<<model.Up
	if b.Diagonal != 0 {
		open |= floor[below[2]]<<model.DownRight | floor[below[0]]<<model.DownLeft | floor[above[0]]<<model.UpLeft | floor[above[2]]<<model.UpRight
	}
	return open & g.pastCorners[open&15]
}

// weight returns what a step pays on top of its table's prices.
func (g *Graph) weight(from, to int) float64 {
	if g.Board.IsReversed {
		to = from
	}
	if g.grounds[g.Board.Cells[to]].IsWeighted {
		return g.Board.Weights[to]
	}
	return 0
}
