// Package goal is the rule for stopping that every search of a table shares.
package goal

import (
	"math"

	"gridsolve/internal/model"
	"gridsolve/internal/solve/tile"
)

// Tracker is a search's goals, and what has been found out about them. Goals on walls
// are left out.
type Tracker struct {
	Box    model.Box // around the goals
	Headed bool      // some goal has a heading
	// Horizon is the key from which no arrival can improve on what has been found.
	Horizon float64

	// Nearest is the nearest goal so far, with its Cost and the heading In which the route enters it.
	Nearest model.End
	Cost    float64
	In      model.Heading

	board      *model.Board
	one        model.End
	list       *model.Ends // in place of one
	isReversed bool        // each heading in the list stands for its opposite
	wantsMoves bool

	visit func(at model.Point, in model.Heading, cost float64) // in place of goals

	costs   []float64 // by goal, when all are sought
	missing int       // how many have no cost yet
	settled float64   // the key from which no cost that was found can fall
}

// Nearest returns a tracker for the goal of a question, or for the nearest of its goals.
func Nearest(b *model.Board, q *model.Question) Tracker {
	t := Tracker{Horizon: math.Inf(1), Cost: model.Unreachable, board: b, one: q.Goal, list: q.Goals, wantsMoves: q.Detail != model.CostOnly}
	if t.list != nil {
		t.Box, t.Headed, t.missing = t.list.Box, t.list.Headed, t.list.Standing
	} else if !b.IsWall(b.At(q.Goal.Point)) {
		t.Box, t.Headed, t.missing = model.Box{First: q.Goal.Point, Last: q.Goal.Point}, q.Goal.Heading != model.NoHeading, 1
	}
	return t
}

// Each returns a tracker that fills in the cost of every goal in a list.
func Each(b *model.Board, goals *model.Ends, isReversed bool, costs []float64) Tracker {
	for i := range costs {
		costs[i] = model.Unreachable
	}
	t := Nearest(b, &model.Question{Goals: goals, Detail: model.CostOnly})
	t.isReversed, t.costs = isReversed, costs
	return t
}

// Everywhere returns a tracker that has a search cover all that it can reach. It calls
// visit for arrivals in no set order, and the cheapest in each cell is among them.
func Everywhere(b *model.Board, visit func(at model.Point, in model.Heading, cost float64)) Tracker {
	return Tracker{Box: b.Bounds(), Horizon: math.Inf(1), Cost: model.Unreachable, board: b, visit: visit, missing: 1}
}

// SeekClosest makes a tracker for a question's goal take the cell that is closest to it in a
// straight line. Ties go to the cheaper cell, and then to the first in reading order.
func (t *Tracker) SeekClosest(b *model.Board, q *model.Question) {
	least := int64(math.MaxInt64)
	*t = Everywhere(b, func(at model.Point, in model.Heading, cost float64) {
		rows, cols := int64(at.Row-q.Goal.Row), int64(at.Col-q.Goal.Col)
		switch distance := rows*rows + cols*cols; {
		case distance > least:
		case distance < least, !model.AtMost(t.Cost, cost), model.AtMost(cost, t.Cost) && b.Index(at) < b.Index(t.Nearest.Point):
			least, t.Nearest, t.Cost, t.In = distance, model.End{Point: at, Heading: model.NoHeading}, cost, in
		}
	})
	t.wantsMoves = q.Detail != model.CostOnly
}

// IsEmpty reports whether there is no goal to look for.
func (t *Tracker) IsEmpty() bool { return t.missing == 0 }

// SeeksAll reports whether every goal's cost is wanted, and not the nearest's.
func (t *Tracker) SeeksAll() bool { return t.costs != nil || t.visit != nil }

// OnlyCell returns the cell where the search is bound, if there is just one.
func (t *Tracker) OnlyCell() (model.Point, bool) {
	return t.Box.First, !t.SeeksAll() && t.Box.First == t.Box.Last
}

// WantsMoves reports whether a route has been found whose moves are wanted.
func (t *Tracker) WantsMoves() bool { return t.wantsMoves && t.Cost != model.Unreachable }

// InTile returns the goals in the tile that holds a cell.
func (t *Tracker) InTile(at model.Point) uint64 {
	if t.list != nil {
		return t.list.InTile(at)
	}
	if t.visit != nil {
		return tile.FirstRows(t.board.Rows-at.Row&^7) & tile.FirstColumns(t.board.Cols-at.Col&^7)
	}
	if (at.Row^t.one.Row)|(at.Col^t.one.Col) < 8 {
		return tile.Bit(t.one.Point)
	}
	return 0
}

// Arrive notes that the search has come to a cell within Box, at some cost and key.
//
// Keys rise as costs do, and the bound is the same for all arrivals at goals that
// compete. So a cost with a last turn t can be beaten only before key + t.
func (t *Tracker) Arrive(at model.Point, in model.Heading, cost, key float64) {
	if t.visit != nil {
		t.visit(at, in, cost)
		return
	}
	if t.list == nil {
		t.offer(0, t.one, in, cost, key)
		return
	}
	for i := t.list.FirstOn(at); i >= 0; i = t.list.NextOn(i) {
		goal := model.End{Point: at, Heading: t.list.Heading(i)}
		if t.isReversed {
			goal = goal.Reversed()
		}
		t.offer(i, goal, in, cost, key)
	}
}

func (t *Tracker) offer(index int, goal model.End, in model.Heading, cost, key float64) {
	turn := t.board.LastTurn(goal, in)
	switch total := cost + turn; {
	case turn == model.Forbidden:
	case t.costs == nil:
		if t.Cost == model.Unreachable || total < t.Cost {
			t.Nearest, t.Cost, t.In, t.Horizon = goal, total, in, key+turn
		}
	case t.costs[index] != model.Unreachable:
		t.costs[index] = min(t.costs[index], total)
	default:
		t.costs[index], t.settled = total, max(t.settled, key+turn)
		if t.missing--; t.missing == 0 {
			t.Horizon = t.settled
		}
	}
}
