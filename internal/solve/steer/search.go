// Package steer is the search for the steer rules, without a table of costs.
//
// A state is an arrival: a cell, and the heading on which it is entered. From
// each, one move is free and two cost 1. So the arrivals fall into levels, one
// for each cost, and a level is made in two steps: take every paid move from the
// level before, then follow free moves until they lead nowhere new.
//
//	→ A A B    Level 0 runs along the top row, and B turns it left, off the grid.
//	  A A B    Level 1 pays to turn down in each of those cells. It comes into the
//	           lower B heading down, and turns left there for free, which is out.
//
// Both steps work on whole tiles (see package tile), with a set for each heading.
//
// A route read backwards is a route with B and C swapped, so the same code grows
// a second side from the goal. Once the start's side has shown that no route is
// free, the side with the smaller last level grows by one. The search ends when
// both have arrived in one cell on different headings, since one move joins those.
// That move costs 1 and the route is a cheapest one: otherwise two earlier levels
// would have met.
package steer

import (
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/tile"
)

// tileState is what one side knows about one tile.
type tileState struct {
	search int   // the last one that used the tile; until then the rest is out of date
	cost   int32 // of its latest arrival
	active bool  // whether it is listed as having a front

	straight, left, right uint64 // the cells in which that move is free

	// These are by heading.
	front   [4]uint64 // the arrivals whose free move is still to be taken
	arrived [4]uint64
	open    [4]uint64 // the cells that have not been left that way
	// The cells that were left that way by a paid move, as the two bits of a place in paidTurns.
	paid [4][2]uint64
}

var paidTurns = [4]model.Turn{1: model.RightTurn, 2: model.Straight, 3: model.LeftTurn}

type sideState struct {
	tiles   []tileState
	reached []uint64    // by tile: the cells with an arrival on any heading
	origins []model.End // the arrivals from which it sets out
	room    [4]model.End
	cost    int32
	level   []uint32      // the tiles that have arrivals of that cost
	met     model.Heading // on which it arrived where the sides met
}

// Search holds the scratch of one search after another.
type Search struct {
	meter               *meter.Meter
	grid                model.Grid
	tiling              tile.Tiling
	search              int
	fromStart, fromGoal sideState

	// The tiles that have a front, in a ring whose length is a power of two.
	active     []uint32
	head, tail int

	meeting model.Point
	stays   bool // the start is the goal, and the route has no moves
}

// Cost returns the least cost, or [model.Unreachable].
func (s *Search) Cost(m *meter.Meter, b *model.Board, q *model.Question) int64 {
	if s.stays = q.Goal == (model.End{Point: q.Start.Point, Heading: model.NoHeading}); s.stays && b.At(q.Goal.Point) != model.Wall {
		return 0
	}
	s.reset(m, b, q)
	defer func() { s.grid.Cells = nil }()
	start, goal := &s.fromStart, &s.fromGoal
	s.begin(start, goal)
	if s.hasFreeRoute() {
		return 0
	}
	for met := s.begin(goal, start); !met; {
		side, other := start, goal
		if len(goal.level) < len(start.level) {
			side, other = goal, start
		}
		if len(side.level) == 0 {
			return model.Unreachable
		}
		s.takePaidMoves(side)
		met = s.takeFreeMoves(side, other)
	}
	return int64(start.cost + goal.cost + 1)
}

func (s *Search) reset(m *meter.Meter, b *model.Board, q *model.Question) {
	s.meter, s.grid, s.tiling = m, b.Grid, tile.NewTiling(&b.Grid)
	s.search++
	s.active, s.head, s.tail = meter.Resize(m, s.active, 1<<bits.Len(uint(s.tiling.Count()))), 0, 0
	start, goal := &s.fromStart, &s.fromGoal
	for _, side := range [...]*sideState{start, goal} {
		side.origins, side.cost, side.level = side.room[:0], 0, meter.Resize(m, side.level, s.tiling.Count())[:0]
		side.tiles, side.reached = meter.Resize(m, side.tiles, s.tiling.Count()), meter.Resize(m, side.reached, s.tiling.Count())
		clear(side.reached)
	}
	for h := range model.StraightHeadings {
		if q.Start.Heading == h || q.Start.Heading == model.NoHeading {
			start.origins = append(start.origins, model.End{Point: q.Start.Point, Heading: h})
		}
		if q.Goal.Heading == h.Opposite() {
			goal.origins = append(goal.origins, model.End{Point: q.Goal.Point, Heading: h})
		} else if beside := q.Goal.Next(h); q.Goal.Heading == model.NoHeading && b.Contains(beside) {
			goal.origins = append(goal.origins, model.End{Point: beside, Heading: h})
		}
	}
}

// load reads a tile from the grid, when a side first needs it.
func (s *Search) load(side *sideState, index int) {
	var text tile.Text
	t, corner := &side.tiles[index], s.tiling.Corner(index)
	text.Read(&s.grid, corner)
	// A, B and C end in the bits 01, 10 and 11.
	bit0, bit1, _ := text.LowBits()
	ground := text.EqualTo(model.Wall) ^ text.Inside
	*t = tileState{}
	t.search, t.cost = s.search, -1
	t.straight, t.left, t.right = ground&^bit1, ground&^bit0, ground&bit0&bit1
	if side == &s.fromGoal {
		t.left, t.right = t.right, t.left
	}
	// No move leaves the outermost tiles, so no step checks for an edge.
	closed := func(edge uint64, isOutermost bool) uint64 { return ground &^ (edge & -uint64(bit.OneIf(isOutermost))) }
	t.open[model.Right], t.open[model.Left] = closed(tile.RightColumn, corner.Col+8 >= s.grid.Cols), closed(tile.LeftColumn, corner.Col == 0)
	t.open[model.Down], t.open[model.Up] = closed(tile.BottomRow, corner.Row+8 >= s.grid.Rows), closed(tile.TopRow, corner.Row == 0)
}

// enter adds arrivals to a tile's front.
func (s *Search) enter(side *sideState, index int, h model.Heading, cells uint64) {
	t := &side.tiles[index]
	if t.search != s.search {
		s.load(side, index)
	}
	t.front[h&3] |= cells
	s.activate(t, index)
}

func (s *Search) activate(t *tileState, index int) {
	s.active[s.tail&(len(s.active)-1)] = uint32(index)
	s.tail += bit.OneIf(!t.active)
	t.active = true
}

// begin makes a side's level 0, and reports whether the sides have met.
func (s *Search) begin(side, other *sideState) bool {
	for _, origin := range side.origins {
		s.enter(side, s.tiling.Of(origin.Point), origin.Heading, tile.Bit(origin.Point))
	}
	return s.takeFreeMoves(side, other)
}

// freeTurn returns the turn that is free in one cell.
func (t *tileState) freeTurn(cell uint64) model.Turn {
	return model.Turn(bit.OneIf(t.right&cell != 0))*model.RightTurn + model.Turn(bit.OneIf(t.left&cell != 0))*model.LeftTurn
}

// hasFreeRoute reports whether the start's level 0 has a free move to the goal.
func (s *Search) hasFreeRoute() bool {
	for _, origin := range s.fromGoal.origins {
		index, cell := s.tiling.Of(origin.Point), tile.Bit(origin.Point)
		t := &s.fromStart.tiles[index]
		if in := origin.Heading.Opposite().Turned(-t.freeTurn(cell)); s.fromStart.reached[index]&t.arrived[in]&cell != 0 {
			s.meeting, s.fromStart.met, s.fromGoal.met = origin.Point, in, origin.Heading
			return true
		}
	}
	return false
}

// takePaidMoves starts a side's next level.
func (s *Search) takePaidMoves(side *sideState) {
	for _, index := range side.level {
		t := &side.tiles[index]
		// A cell is left on each heading only once: the first time is on the cheapest level,
		// and all that follows depends only on that heading.
		leave := func(out model.Heading) uint64 {
			open := t.open[out]
			straight, left := t.arrived[out]&open, t.arrived[(out+1)&3]&open
			all := straight | left | t.arrived[(out+3)&3]&open
			t.open[out] = open ^ all
			t.paid[out][0] |= all ^ straight
			t.paid[out][1] |= straight | left
			return all
		}
		right, down, left, up := leave(model.Right), leave(model.Down), leave(model.Left), leave(model.Up)
		if right|down|left|up == 0 {
			continue
		}
		t.front[model.Right] |= right << 8
		t.front[model.Down] |= down << 1 &^ tile.TopRow
		t.front[model.Left] |= left >> 8
		t.front[model.Up] |= up >> 1 &^ tile.BottomRow
		s.activate(t, int(index))
		s.cross(side, int(index), right, down, left, up)
		s.meter.Spend(4)
	}
	side.cost, side.level = side.cost+1, side.level[:0]
}

// cross hands the moves that leave a tile to its neighbours.
func (s *Search) cross(side *sideState, index int, right, down, left, up uint64) {
	if right >>= 56; right != 0 {
		s.enter(side, index+1, model.Right, right)
	}
	if down &= tile.BottomRow; down != 0 {
		s.enter(side, index+s.tiling.Cols, model.Down, down>>7)
	}
	if left <<= 56; left != 0 {
		s.enter(side, index-1, model.Left, left)
	}
	if up &= tile.TopRow; up != 0 {
		s.enter(side, index-s.tiling.Cols, model.Up, up<<7)
	}
}

// takeFreeMoves completes a side's level, and reports whether the sides have met.
func (s *Search) takeFreeMoves(side, other *sideState) bool {
	for ; s.head < s.tail; s.head++ {
		index := int(s.active[s.head&(len(s.active)-1)])
		t := &side.tiles[index]
		right, down, left, up := t.open[model.Right], t.open[model.Down], t.open[model.Left], t.open[model.Up]
		t.flood()
		reached := (t.arrived[0] | t.arrived[1] | t.arrived[2] | t.arrived[3]) & (t.straight | t.left | t.right)
		if side.reached[index] = reached; reached&other.reached[index] != 0 && s.meet(index, reached) {
			return true
		}
		if t.cost != side.cost {
			t.cost, side.level = side.cost, append(side.level, uint32(index))
		}
		s.cross(side, index, right^t.open[model.Right], down^t.open[model.Down], left^t.open[model.Left], up^t.open[model.Up])
		s.meter.Spend(8)
	}
	return false
}

// flood follows the free moves from a tile's front for as long as they stay in it.
func (t *tileState) flood() {
	right, down, left, up := t.front[model.Right], t.front[model.Down], t.front[model.Left], t.front[model.Up]
	t.front, t.active = [4]uint64{}, false
	for {
		t.arrived[model.Right] |= right
		t.arrived[model.Down] |= down
		t.arrived[model.Left] |= left
		t.arrived[model.Up] |= up
		leave := func(out model.Heading, ahead, turningLeft, turningRight uint64) uint64 {
			cells := (ahead&t.straight | turningLeft&t.left | turningRight&t.right) & t.open[out]
			t.open[out] ^= cells
			return cells
		}
		right, down, left, up = leave(model.Right, right, down, up)<<8, leave(model.Down, down, left, right)<<1&^tile.TopRow,
			leave(model.Left, left, up, down)>>8, leave(model.Up, up, right, left)>>1&^tile.BottomRow
		if right|down|left|up == 0 {
			return
		}
	}
}

// meet looks among some cells of a tile for one in which a single move joins the two sides.
func (s *Search) meet(index int, cells uint64) bool {
	for ours, here := range s.fromStart.tiles[index].arrived {
		for theirs, there := range s.fromGoal.tiles[index].arrived {
			if both := here & there & cells; both != 0 && ours != theirs {
				s.meeting, s.fromStart.met, s.fromGoal.met = s.tiling.Place(index, both), model.Heading(ours), model.Heading(theirs)
				return true
			}
		}
	}
	return false
}
