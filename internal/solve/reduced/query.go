// Package reduced is what the two fast searches of a table share, bytile and bycell.
//
// Each is A* over (cell, heading), done as Dijkstra's algorithm on reduced prices.
// Let c be the price of the cheapest step. A step towards the goal is charged c
// less than its price, and a step away c more:
//
//	S . . G    with every step at 1, the direct route is charged 0 + 0 + 0,
//	. . . .    and the one through the lower row 2 + 0 + 0 + 0 + 0.
//
// All routes to the goal are shifted by the same amount, so the cheapest stays the
// cheapest, but it is found before any detour has begun. The sum of the charges is
// a state's key in the queue.
//
// For the costs to many goals, the bound is turned round: steps away from the
// start are the cheap ones. That favours no goal, but makes most steps free.
package reduced

import (
	"encoding/binary"
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/goal"
	"gridsolve/internal/solve/tile"
)

// Query is one search's ends, and how its keys stand for costs.
type Query struct {
	Start  model.End
	Goals  *goal.Tracker
	Bound  Bound
	Offset int64 // from a key to its cost, apart from the bound at the cell reached

	table *Table
	// leastToFinish is no more than any goal charges for entering it and turning there.
	leastToFinish int32
}

// NewQuery needs a start and at least one goal that are not on walls.
func NewQuery(t *Table, start model.End, goals *goal.Tracker) Query {
	q := Query{Start: start, Goals: goals, Bound: Bound{goals.Box, t.CheapestStep}, table: t}
	if goals.SeeksAll() {
		q.Bound = Bound{model.Box{First: start.Point, Last: start.Point}, -t.CheapestStep}
	} else if at, isOnly := goals.OnlyCell(); isOnly {
		q.leastToFinish = t.Unpaid[t.Board.At(at)]
	}
	q.Offset = q.Bound.at(start.Point) - int64(t.Unpaid[t.Board.At(start.Point)])
	return q
}

// IsStart reports whether a route can begin with some arrival.
func (q *Query) IsStart(at model.Point, in model.Heading) bool {
	return at == q.Start.Point && (in == q.Start.Heading || q.Start.Heading == model.NoHeading)
}

// Arrive notes an arrival in a cell with goals on it, and reports whether the search is over.
func (q *Query) Arrive(at model.Point, in model.Heading, key int64) bool {
	unpaid := q.table.Unpaid[q.table.Board.At(at)]
	cost, beatenBefore := key+q.Offset-q.Bound.at(at)+int64(unpaid), key
	if !q.Goals.SeeksAll() { // a later arrival at another goal may have less to pay
		beatenBefore += int64(unpaid - q.leastToFinish)
	}
	q.Goals.Arrive(at, in, float64(cost), float64(beatenBefore))
	return q.IsOver(key)
}

// IsOver reports whether no state with some key can improve on what has been found.
func (q *Query) IsOver(key int64) bool { return float64(key) >= q.Goals.Horizon }

// Moves returns the route to the nearest goal, if that is wanted. Given a cell and the
// heading on which the route left it, runBack returns how many steps in a row, up to
// eight, the route took on that heading, and the heading that it had before.
func (q *Query) Moves(m *meter.Meter, runBack func(model.Point, model.Heading) (int, model.Heading)) []byte {
	if !q.Goals.WantsMoves() {
		return nil
	}
	moves := m.Moves[:0]
	for at, in := q.Goals.Nearest.Point, q.Goals.In; !q.IsStart(at, in); {
		back := model.Point{}.Next(in.Opposite())
		steps, before := runBack(at.Next(in.Opposite()), in)
		// Write eight letters, and keep as many as the run has.
		moves = binary.LittleEndian.AppendUint64(meter.Grow(m, moves, 8), tile.TopRow*uint64(in.Move()))[:len(moves)+steps]
		m.Spend(1)
		at, in = model.Point{Row: at.Row + steps*back.Row, Col: at.Col + steps*back.Col}, before
	}
	slices.Reverse(moves)
	m.Moves = moves
	return moves
}

// Bound lowers the charge for a step towards a box by some price, and raises it
// for a step away. A negative price turns that round.
type Bound struct {
	Box   model.Box
	Price int32
}

// Magnitude returns the price without its sign.
func (b *Bound) Magnitude() int32 { return max(b.Price, -b.Price) }

// at returns how far the key of an arrival in a cell is ahead of its cost, up to a constant.
func (b *Bound) at(p model.Point) int64 {
	rows, cols := b.Box.Gap(p)
	return int64(b.Price) * int64(rows+cols)
}

// Surcharges returns what the bound adds to a step from a cell, by heading.
func (b *Bound) Surcharges(p model.Point) Prices {
	forwards := func(x, first, last int) int32 { return b.Price * int32(bit.OneIf(x >= last)-bit.OneIf(x < first)) }
	first, last := &b.Box.First, &b.Box.Last
	return Prices{
		model.Right: forwards(p.Col, first.Col, last.Col), model.Left: forwards(-p.Col, -last.Col, -first.Col),
		model.Down: forwards(p.Row, first.Row, last.Row), model.Up: forwards(-p.Row, -last.Row, -first.Row),
	}
}
