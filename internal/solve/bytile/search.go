// Package bytile is the fast search for a plain table (see [reduced.Table]) whose
// ground comes in patches. It moves 64 cells at once, by the reduced prices of package reduced.
//
// A lane is one tile's cells on one heading. An exit is a step out of a cell, on
// some heading. The queue holds sets of exits from one lane, each due when it has
// been paid for, and the search goes round in two stages:
//
//   - gather takes all the exits that are due, drops those that were taken before,
//     and steps the rest into the fronts of their lanes.
//
//   - expand takes a front, slides it on over the cells that cost nothing to leave,
//     and queues every other exit from the cells that it has covered.
//
//     → . . #    The goal is far to the right and below. One expand slides the front
//     . . . .    to the wall, and queues one entry to turn down from all three cells.
//     . . . .    When that is due, one more expand covers the rest of those columns.
//
// An exit is first taken at its least key, so nothing stores a distance. It keeps
// only the turn that led to it.
package bytile

import (
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/goal"
	"gridsolve/internal/solve/queue"
	"gridsolve/internal/solve/reduced"
	"gridsolve/internal/solve/tile"
)

type lane struct {
	front  uint64    // entered now, and not yet expanded
	open   uint64    // the exits that have not been taken
	free   uint64    // the exits that are charged nothing, unless they need a turn
	turned [2]uint64 // the turn before each exit that has been taken, as its two bits

	// The bound adds nothing to a step in its favour, twice its price to a step
	// against it, and its price to any other. In most tiles a lane is all of one kind.
	surcharge         uint32
	favoured, opposed uint64 // only in a tile that is in line with the bound's box
}

type tileState struct {
	// The last search that used the tile. Until the present one does, the rest is
	// out of date, so a short route on a large board costs little.
	search  int
	reached uint64 // on any heading
	done    uint64 // where one more arrival could add nothing
	goals   uint64
	inLine  bool // it shares rows or columns with the bound's box
	patches patchRange
	patch   patch // the first of those, which for most tiles saves two loads
	lanes   [4]lane
	flooded uint64    // see pocket
	lines   [2]uint64 // if in line: the cells in the box's rows, and those in its columns
}

// entry's state is lane<<2 | turn, and a lane's index is tile<<2 | heading.
type entry = queue.Entry[uint64]

const (
	// An expand stops after so many fronts, or when so many entries wait to be queued.
	frontsInExpand = 256
	// One front adds at most an entry for each exit from each of its cells.
	entriesInExpand = 2 * 4 * 64
)

// Search holds the scratch of one search after another.
type Search struct {
	meter  *meter.Meter
	board  *Board
	query  reduced.Query
	skip   shortcuts
	queue  queue.Ring[uint64]
	tiles  []tileState
	search int
	pocket pocket
	// By whether a tile is right of the bound's box, and below it: each lane's surcharge.
	quadrants [2][2][4]uint32

	active []uint32 // a stack of the lanes that have a front
	top    int
	next   [entriesInExpand]entry // to be queued
	count  int
}

// Run searches from a start until the goals are settled. If it is asked for them, it
// returns the moves to the nearest.
func (s *Search) Run(m *meter.Meter, b *Board, start model.End, goals *goal.Tracker) []byte {
	s.meter, s.board, s.query = m, b, reduced.NewQuery(b.table, start, goals)
	defer func() { s.board, s.query = nil, reduced.Query{} }()
	s.reset()
	s.explore()
	return s.query.Moves(m, s.runBack)
}

func (s *Search) reset() {
	s.queue.Reset()
	s.top, s.count, s.search = 0, 0, s.search+1
	s.tiles = meter.Resize(s.meter, s.tiles, s.board.tiling.Count())
	s.active = meter.Resize(s.meter, s.active, 4*len(s.tiles)+1)
	s.skip = findShortcuts(s.board.table, &s.query)
	s.query.Offset += int64(s.skip.aim)
	s.weighQuadrants()
	s.pocket.reset(s)
}

func (s *Search) explore() {
	start := s.query.Start.Point
	index := s.board.tiling.Of(start)
	s.touch(index)
	for in := range model.StraightHeadings {
		if s.query.IsStart(start, in) {
			s.enter(index<<2|int(in), tile.Bit(start))
			s.charge(index<<2|int(in), tile.Bit(start), model.Back, s.board.table.Turn[model.Back])
		}
	}
	for !s.expand() {
		s.queue.Push(s.meter, s.next[:s.count])
		if s.count = 0; s.top == 0 {
			if !s.queue.Advance(s.meter) || s.query.IsOver(s.queue.Now) {
				return
			}
			s.gather()
		}
	}
}

// enter adds cells to a lane's front.
func (s *Search) enter(index int, cells uint64) {
	l := &s.tiles[index>>2].lanes[index&3]
	s.active[s.top] = uint32(index)
	s.top += bit.OneIf(l.front == 0) & bit.OneIf(cells != 0)
	l.front |= cells
}

func (s *Search) gather() {
	for due := s.queue.Pop(); len(due) > 0; due = s.queue.Pop() {
		for _, e := range due {
			s.leave(e.Cells, e.State)
		}
	}
}

// leave takes some exits, unless they have been taken before.
func (s *Search) leave(cells uint64, state uint32) {
	index := int(state >> 2)
	t := &s.tiles[index>>2]
	l := &t.lanes[index&3]
	if !t.inLine {
		// A quarter turn from these cells is paid for, so any later arrival is late (rule 3).
		t.done |= cells & -uint64(state&1) & s.skip.laterTurns
	}
	cells &= l.open
	l.open ^= cells
	l.turned[0] |= cells & -uint64(state&1)
	l.turned[1] |= cells & -uint64(state>>1&1)
	within, beyond := tile.Shifts[index&3].Move(cells)
	s.enter(index, within&^t.done)
	if beyond != 0 {
		s.cross(index, beyond)
	}
}

// cross adds cells to the front of the next tile on a lane's heading.
func (s *Search) cross(index int, cells uint64) {
	index += 4 * s.board.tiling.Step[index&3]
	t := &s.tiles[index>>2]
	if t.search != s.search {
		s.touch(index >> 2)
	}
	s.enter(index, cells&^t.done)
}

// expand reports whether the search is over.
func (s *Search) expand() bool {
	now, quarter, fronts := s.queue.After(0), uint32(s.skip.turn[model.LeftTurn]), 0
	for ; s.top > 0 && s.count < entriesInExpand/2 && fronts < frontsInExpand; fronts++ {
		s.top--
		index := int(s.active[s.top])
		t, in := &s.tiles[index>>2], index&3
		l, shift := &t.lanes[in], &tile.Shifts[in]
		arrived, free := l.front&^t.done, l.open&l.free
		slid := shift.Slide(arrived&free, free)
		l.front, l.open = 0, l.open^slid
		within, beyond := shift.Move(slid)
		if beyond != 0 {
			s.cross(index, beyond)
		}
		if arrived |= within; arrived&t.goals != 0 && s.arriveAll(index, arrived&t.goals) {
			return true
		}
		turned := t.reached & s.skip.laterTurns
		if t.inLine && s.skip.aim != 0 { // here keys are not in the order of costs
			turned &^= t.lines[0] | t.lines[1]
		}
		turning := arrived &^ turned
		t.reached |= arrived
		t.done |= arrived & s.skip.laterMoves

		if t.inLine || s.skip.laterTurns == 0 {
			s.charge(index, arrived, model.Straight, 0)
			for turn := model.RightTurn; turn <= model.LeftTurn && turning != 0; turn++ {
				s.charge(index, turning, turn, s.skip.turn[turn])
			}
			continue
		}
		// For the usual tile, this is charge for three turns at once. It also leaves out
		// each step that is charged as much as a quarter turn, into a cell that has been
		// reached, since that arrival would be late (rule 3).
		rightState, leftState := turnState(index, model.RightTurn), turnState(index, model.LeftTurn)
		rightLane, leftLane := &t.lanes[(in+1)&3], &t.lanes[(in+3)&3]
		straight, needless := arrived&l.open, shift.Back(t.reached)
		right := turning & rightLane.open &^ tile.Shifts[(in+1)&3].Back(t.reached)
		left := turning & leftLane.open &^ tile.Shifts[(in+3)&3].Back(t.reached)
		if quarter == 0 { // going on at once, and so depth first, finds the goal sooner
			right, left = s.leaveFree(right, rightLane, rightState), s.leaveFree(left, leftLane, leftState)
		}
		count := s.count
		for p, next := t.patch, t.patches.first+1; ; p, next = s.board.patches[next], next+1 {
			delay := p.extra + l.surcharge
			count = s.add(count, straight&p.cells&^(needless&-uint64(bit.OneIf(delay >= quarter))), uint32(index)<<2, now+delay)
			count = s.add(count, right&p.cells, rightState, now+quarter+p.extra+rightLane.surcharge)
			count = s.add(count, left&p.cells, leftState, now+quarter+p.extra+leftLane.surcharge)
			if next >= t.patches.end {
				break
			}
		}
		s.count = count
	}
	s.meter.Spend(4 * fronts)
	return s.pocket.isClosed(s, fronts)
}

// turnState returns the state of the exits that follow a turn from a lane.
func turnState(index int, turn model.Turn) uint32 {
	return uint32(index&^3|(index+int(turn))&3)<<2 | uint32(turn)
}

// leaveFree takes those of some exits that are charged nothing, and returns the rest.
func (s *Search) leaveFree(cells uint64, l *lane, state uint32) uint64 {
	if cells&l.free != 0 {
		s.leave(cells&l.free, state)
	}
	return cells &^ l.free
}

func (s *Search) arriveAll(index int, goals uint64) bool {
	for ; goals != 0; goals &= goals - 1 {
		if s.query.Arrive(s.board.tiling.Place(index>>2, goals), model.Heading(index&3), s.queue.Now) {
			return true
		}
	}
	return false
}

// add lists exits to be queued, if there are any, after so many others. It returns the new count.
func (s *Search) add(count int, cells uint64, state, due uint32) int {
	s.next[count&(entriesInExpand-1)] = entry{Cells: cells, State: state, Due: due}
	return count + bit.OneIf(cells != 0)
}

// runBack returns how many steps in a row, up to the tile's edge, the route took to
// leave a cell heading out, and the heading that it had before those.
func (s *Search) runBack(at model.Point, out model.Heading) (steps int, in model.Heading) {
	l, shift := &s.tiles[s.board.tiling.Of(at)].lanes[out&3], &tile.Shifts[out&3]
	stops := l.turned[0] | l.turned[1] | shift.Entry
	if (at.Row^s.query.Start.Row)|(at.Col^s.query.Start.Col) < 8 {
		stops |= tile.Bit(s.query.Start.Point)
	}
	cell := tile.Bit(at)
	for steps = 1; cell&stops == 0; steps++ {
		cell = bits.RotateLeft64(cell, -shift.Within)
	}
	return steps, out.Turned(-model.Turn(bit.OneIf(l.turned[0]&cell != 0) + 2*bit.OneIf(l.turned[1]&cell != 0)))
}
