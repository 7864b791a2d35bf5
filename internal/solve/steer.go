package solve

// The steer search.
//
// A state is an arrival: a cell, and the heading on which it is entered. From
// each, one move is free and two cost 1. So the arrivals fall into levels, one
// for each cost, and a level is made in two steps: take every paid move from the
// level before, then follow free moves until they lead nowhere new.
//
//	→ A A B    Level 0 runs along the top row, and B turns it up, off the grid.
//	  C A A    Level 1 sets out downwards from all three cells, and C turns one
//	           of those to the walker's right.
//
// Both steps work on whole tiles (see tiles.go), with a set for each heading.
//
// A route read backwards is a route with B and C swapped, so the same code grows
// a second side from the goal. Once the start's side has shown that no route is
// free, the side with the smaller last level grows by one. The search ends when
// both have arrived in one cell on different headings, since one move joins those.
// That move costs 1 and the route is a cheapest one: otherwise two earlier levels
// would have met.

import (
	"math/bits"

	"gridsolve/internal/model"
)

type steerTile struct {
	search int       // the last one that used the tile; until then the rest is out of date
	front  [4]uint64 // by heading: the arrivals whose free move is still to be taken
	active bool      // whether the tile is listed for that
	ground uint64
	sides  [2]steerCells
}

// steerCells is what one side knows about one tile.
type steerCells struct {
	free    [4]uint64 // by turn: the cells in which it is free
	arrived [4]uint64 // by heading
	reached uint64    // on any heading
	level   int64     // of the latest arrival
	open    [4]uint64 // by heading: the cells that have not been left that way
	// By heading, the cells that were left that way by a paid move, as the two
	// bits of a place in paidTurns.
	paid [4][2]uint64
}

var paidTurns = [4]model.Turn{1: model.RightTurn, 2: model.Straight, 3: model.LeftTurn}

const (
	fromStart = iota
	fromGoal
)

type steerSide struct {
	origins []model.End // the arrivals from which it sets out
	room    [4]model.End
	cost    int64
	level   []uint32 // the tiles that have arrivals of that cost
}

type steerSearch struct {
	*meter
	board *model.Board
	tiling
	tiles  []steerTile
	search int
	sides  [2]steerSide

	// The tiles that have a front, in a ring whose length is a power of two.
	active     []uint32
	head, tail int

	// Where the sides met, and the heading on which each arrived there.
	meeting  model.Point
	headings [2]model.Heading
	stays    bool // the start is the goal, and the route has no moves
}

func (s *steerSearch) cost(m *meter, b *model.Board, q *model.Question) (int64, model.End) {
	if s.stays = q.Goal == (model.End{Point: q.Start.Point, Heading: model.NoHeading}); s.stays && b.At(q.Goal.Point) != model.Wall {
		return 0, q.Goal
	}
	s.reset(m, b, q)
	s.begin(fromStart)
	if s.hasFreeRoute() {
		return 0, q.Goal
	}
	start, goal := &s.sides[fromStart], &s.sides[fromGoal]
	for met := s.begin(fromGoal); !met; {
		side := oneIf(len(goal.level) < len(start.level))
		if len(s.sides[side].level) == 0 {
			return model.Unreachable, q.Goal
		}
		s.takePaidMoves(side)
		met = s.takeFreeMoves(side)
	}
	return start.cost + goal.cost + 1, q.Goal
}

func (s *steerSearch) reset(m *meter, b *model.Board, q *model.Question) {
	s.meter, s.board, s.tiling = m, b, newTiling(&b.Grid)
	s.search++
	s.tiles = resize(m, s.tiles, s.count())
	s.active, s.head, s.tail = resize(m, s.active, 1<<bits.Len(uint(s.count()))), 0, 0
	start, goal := &s.sides[fromStart], &s.sides[fromGoal]
	for _, side := range [...]*steerSide{start, goal} {
		side.origins, side.cost, side.level = side.room[:0], 0, resize(m, side.level, s.count())[:0]
	}
	for h := range model.NoHeading {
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

// tile returns a tile, which it reads from the grid when the search first needs it.
func (s *steerSearch) tile(index int) *steerTile {
	t := &s.tiles[index]
	if t.search != s.search {
		s.load(t, s.corner(index))
	}
	return t
}

func (s *steerSearch) load(t *steerTile, corner model.Point) {
	var text tileText
	text.read(&s.board.Grid, corner)
	// A, B and C end in the bits 01, 10 and 11.
	bit0, bit1, _ := text.lowBits()
	ground := text.inside &^ text.equalTo(model.Wall)
	a, b, c := ground&^bit1, ground&^bit0, ground&bit0&bit1

	// No move leaves the outermost tiles, so no step checks for an edge.
	open := [4]uint64{ground, ground, ground, ground}
	for h := range model.NoHeading {
		step := model.Point{}.Next(h)
		if !s.board.Contains(model.Point{Row: corner.Row + 8*step.Row, Col: corner.Col + 8*step.Col}) {
			open[h] &^= strides[h].exit
		}
	}
	*t = steerTile{search: s.search, ground: ground}
	for side := range t.sides {
		cells := &t.sides[side]
		cells.free[model.Straight], cells.free[model.LeftTurn], cells.free[model.RightTurn] = a, b, c
		cells.open, cells.level, b, c = open, -1, c, b
	}
}

// enter adds arrivals to a tile's front.
func (s *steerSearch) enter(index int, h model.Heading, cells uint64) {
	t := s.tile(index)
	t.front[h&3] |= cells
	s.activate(t, index)
}

func (s *steerSearch) activate(t *steerTile, index int) {
	s.active[s.tail&(len(s.active)-1)] = uint32(index)
	s.tail += oneIf(!t.active)
	t.active = true
}

// begin makes a side's level 0, and reports whether the sides have met.
func (s *steerSearch) begin(side int) bool {
	for _, origin := range s.sides[side].origins {
		s.enter(s.tileOf(origin.Point), origin.Heading, bitOf(origin.Point))
	}
	return s.takeFreeMoves(side)
}

// hasFreeRoute reports whether the start's level 0 has a free move to the goal.
func (s *steerSearch) hasFreeRoute() bool {
	for _, origin := range s.sides[fromGoal].origins {
		cells, bit := &s.tile(s.tileOf(origin.Point)).sides[fromStart], bitOf(origin.Point)
		for in := range model.NoHeading {
			if cells.arrived[in]&cells.free[in.TurnTo(origin.Heading.Opposite())]&bit != 0 {
				s.meeting, s.headings = origin.Point, [2]model.Heading{in, origin.Heading}
				return true
			}
		}
	}
	return false
}

// takePaidMoves starts a side's next level.
func (s *steerSearch) takePaidMoves(side int) {
	level := s.sides[side].level
	for _, index := range level {
		t := &s.tiles[index]
		cells := &t.sides[side&1]
		// Of the moves that leave a cell on one heading, one is recorded.
		leave := func(out model.Heading) uint64 {
			open := cells.open[out]
			straight, left := cells.arrived[out]&open, cells.arrived[(out+1)&3]&open
			all := straight | left | cells.arrived[(out+3)&3]&open
			cells.open[out] = open ^ all
			cells.paid[out][0] |= all ^ straight
			cells.paid[out][1] |= straight | left
			return all
		}
		right, down, left, up := leave(model.Right), leave(model.Down), leave(model.Left), leave(model.Up)
		if right|down|left|up == 0 {
			continue
		}
		t.front[model.Right] |= right << 8
		t.front[model.Down] |= down << 1 &^ topRow
		t.front[model.Left] |= left >> 8
		t.front[model.Up] |= up >> 1 &^ bottomRow
		s.activate(t, int(index))
		s.cross(int(index), right, down, left, up)
	}
	s.sides[side].cost++
	s.sides[side].level = level[:0]
	s.spend(4 * len(level))
}

// cross hands the moves that leave a tile to its neighbours.
func (s *steerSearch) cross(index int, right, down, left, up uint64) {
	if right >>= 56; right != 0 {
		s.enter(index+1, model.Right, right)
	}
	if down &= bottomRow; down != 0 {
		s.enter(index+s.cols, model.Down, down>>7)
	}
	if left <<= 56; left != 0 {
		s.enter(index-1, model.Left, left)
	}
	if up &= topRow; up != 0 {
		s.enter(index-s.cols, model.Up, up<<7)
	}
}

// takeFreeMoves completes a side's level, and reports whether the sides have met.
func (s *steerSearch) takeFreeMoves(side int) bool {
	growing := &s.sides[side]
	for ; s.head < s.tail; s.head++ {
		index := int(s.active[s.head&(len(s.active)-1)])
		t := &s.tiles[index]
		cells := &t.sides[side&1]
		before := cells.open
		cells.flood(&t.front)
		t.front, t.active = [4]uint64{}, false
		cells.reached = (cells.arrived[0] | cells.arrived[1] | cells.arrived[2] | cells.arrived[3]) & t.ground
		if cells.reached&t.sides[^side&1].reached != 0 && s.meet(t, index) {
			return true
		}
		if cells.level != growing.cost {
			cells.level, growing.level = growing.cost, append(growing.level, uint32(index))
		}
		s.cross(index, before[0]^cells.open[0], before[1]^cells.open[1], before[2]^cells.open[2], before[3]^cells.open[3])
		s.spend(8)
	}
	return false
}

// flood follows the free moves from a front for as long as they stay in the tile.
func (c *steerCells) flood(front *[4]uint64) {
	right, down, left, up := front[model.Right], front[model.Down], front[model.Left], front[model.Up]
	for {
		c.arrived[model.Right] |= right
		c.arrived[model.Down] |= down
		c.arrived[model.Left] |= left
		c.arrived[model.Up] |= up
		leave := func(out model.Heading, ahead, turningLeft, turningRight uint64) uint64 {
			cells := (ahead&c.free[model.Straight] | turningLeft&c.free[model.LeftTurn] | turningRight&c.free[model.RightTurn]) & c.open[out]
			c.open[out] ^= cells
			return cells
		}
		right, down, left, up = leave(model.Right, right, down, up)<<8, leave(model.Down, down, left, right)<<1&^topRow,
			leave(model.Left, left, up, down)>>8, leave(model.Up, up, right, left)>>1&^bottomRow
		if right|down|left|up == 0 {
			return
		}
	}
}

// meet looks in a tile for a cell in which one move joins the two sides.
func (s *steerSearch) meet(t *steerTile, index int) bool {
	for ours := range model.NoHeading {
		for theirs := range model.NoHeading {
			if both := t.sides[fromStart].arrived[ours] & t.sides[fromGoal].arrived[theirs] & t.ground; both != 0 && ours != theirs {
				s.meeting, s.headings = s.place(index, both), [2]model.Heading{ours, theirs}
				return true
			}
		}
	}
	return false
}
