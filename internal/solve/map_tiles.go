package solve

// The tile frontier of the map search, for a plain table (see [Chart]).
//
// A lane is one tile's cells on one heading. An exit is a step out of a cell, on
// some heading. The queue holds sets of exits from one lane, each due when it has
// been paid for, and the search goes round in two stages:
//
//   - gather takes all the exits that are due, drops those that were taken before,
//     and steps the rest into the fronts of their lanes.
//   - expand takes a front, slides it on over the cells that cost nothing to leave,
//     and queues every other exit from the cells that it has covered.
//
//	→ . . #    The goal is far to the right and below. One expand slides the front
//	. . . .    to the wall, and queues one entry to turn down from all three cells.
//	. . . .    When that is due, one more expand covers the rest of those columns.
//
// Cells that cost nothing to leave are called ice.
//
// An exit is first taken at its least time, so nothing stores a distance. It keeps
// only the turn that led to it.

import (
	"math/bits"

	"gridsolve/internal/model"
)

type lane struct {
	front  uint64    // entered now, and not yet expanded
	open   uint64    // the exits that have not been taken
	ice    uint64    // the exits that are charged nothing, unless they need a turn
	turned [2]uint64 // the turn before each exit that has been taken, as its two bits

	// The bound adds nothing to a step in its favour, twice its price to a step
	// against it, and its price to any other. In most tiles a lane is all of one kind.
	surcharge         uint32
	favoured, opposed uint64 // only in a tile that is level with the bound's box
}

type tileState struct {
	// The last search that used the tile. Until the present one does, the rest is
	// out of date, so a short route on a large board costs little.
	search  int
	reached uint64 // on any heading
	done    uint64 // reached so long ago that one more arrival could add nothing
	goals   uint64
	level   bool // it shares rows or columns with the bound's box
	patches patchRange
	patch   patch // the first of those, which for most tiles saves two loads
	lanes   [4]lane
	flooded uint64    // see pocket
	lines   [2]uint64 // if level: the cells in the box's rows, and those in its columns
}

// tileEntry's state is lane<<2 | turn, and a lane's index is tile<<2 | heading.
type tileEntry = entry[uint64]

const (
	// An expand stops after so many fronts, or when so many entries wait to be queued.
	frontsInExpand = 256
	// One front adds at most an entry for each exit from each of its cells.
	entriesInExpand = 2 * 4 * 64
)

type tileFrontier struct {
	*mapSearch
	queue  queue[uint64]
	tiles  []tileState
	search int
	pocket pocket
	shortcuts
	// By whether a tile is right of the bound's box, and below it: each lane's surcharge.
	quadrants [2][2][4]uint32

	active []uint32 // a stack of the lanes that have a front
	top    int
	next   [entriesInExpand]tileEntry // to be queued
	count  int
}

func (f *tileFrontier) run(s *mapSearch) {
	f.reset(s)
	tile, start := f.chart.tileOf(f.start.Point), bitOf(f.start.Point)
	f.touch(tile)
	for in := range model.NoHeading {
		if f.isStart(f.start.Point, in) {
			f.enter(tile<<2|int(in), start)
			f.charge(tile<<2|int(in), start, model.Back, f.chart.turn[model.Back])
		}
	}
	for !f.expand() {
		f.queue.push(f.meter, f.next[:f.count])
		if f.count = 0; f.top == 0 {
			if !f.queue.advance(f.meter) || f.queue.now >= f.targets.horizon {
				return
			}
			f.gather()
		}
	}
}

func (f *tileFrontier) reset(s *mapSearch) {
	f.queue.reset()
	f.mapSearch, f.top, f.count, f.search = s, 0, 0, f.search+1
	f.tiles = resize(f.meter, f.tiles, f.chart.count())
	f.active = resize(f.meter, f.active, 4*len(f.tiles)+1)
	f.shortcuts = s.findShortcuts()
	s.offset += int64(f.aim)
	f.weighQuadrants()
	f.pocket.reset(f)
}

// enter adds cells to a lane's front.
func (f *tileFrontier) enter(index int, cells uint64) {
	l := &f.tiles[index>>2].lanes[index&3]
	f.active[f.top] = uint32(index)
	f.top += oneIf(l.front == 0) & oneIf(cells != 0)
	l.front |= cells
}

func (f *tileFrontier) gather() {
	for due := f.queue.pop(); len(due) > 0; due = f.queue.pop() {
		for _, e := range due {
			f.leave(e.cells, e.state)
		}
	}
}

// leave takes some exits, unless they have been taken before.
func (f *tileFrontier) leave(cells uint64, state uint32) {
	index := int(state >> 2)
	t := &f.tiles[index>>2]
	l := &t.lanes[index&3]
	if !t.level {
		// A quarter turn from these cells is paid for, so they have nothing more to offer.
		t.done |= cells & -uint64(state&1) & f.firstTurns
	}
	cells &= l.open
	l.open ^= cells
	l.turned[0] |= cells & -uint64(state&1)
	l.turned[1] |= cells & -uint64(state>>1&1)
	within, beyond := strides[index&3].move(cells)
	f.enter(index, within&^t.done)
	if beyond != 0 {
		f.cross(index, beyond)
	}
}

// cross adds cells to the front of the next tile on a lane's heading.
func (f *tileFrontier) cross(index int, cells uint64) {
	index += 4 * f.chart.step[index&3]
	t := &f.tiles[index>>2]
	if t.search != f.search {
		f.touch(index >> 2)
	}
	f.enter(index, cells&^t.done)
}

// expand reports whether the search is over.
func (f *tileFrontier) expand() bool {
	now, quarter, fronts := f.queue.after(0), uint32(f.turn[model.LeftTurn]), 0
	for ; f.top > 0 && f.count < entriesInExpand/2 && fronts < frontsInExpand; fronts++ {
		f.top--
		index := int(f.active[f.top])
		t, in := &f.tiles[index>>2], index&3
		l, stride := &t.lanes[in], &strides[in]
		arrived, ice := l.front&^t.done, l.open&l.ice
		slid := stride.slide(arrived&ice, ice)
		l.front, l.open = 0, l.open^slid
		within, beyond := stride.move(slid)
		if beyond != 0 {
			f.cross(index, beyond)
		}
		if arrived |= within; arrived&t.goals != 0 && f.arriveAll(index, arrived&t.goals) {
			return true
		}
		turned := t.reached & f.firstTurns
		if t.level && f.aim != 0 { // here a dearer arrival that faces the goal can come first
			turned &^= t.lines[0] | t.lines[1]
		}
		turning := arrived &^ turned
		t.reached |= arrived
		t.done |= arrived & f.firstMoves

		if t.level || f.firstTurns == 0 {
			f.charge(index, arrived, model.Straight, 0)
			for turn := model.RightTurn; turn <= model.LeftTurn && turning != 0; turn++ {
				f.charge(index, turning, turn, f.turn[turn])
			}
			continue
		}
		// For the usual tile, this is charge for three turns at once. It also leaves out
		// each step that takes as long as a quarter turn, into a cell that has been
		// reached: that cell's own turn is as good.
		rightState, leftState := turnState(index, model.RightTurn), turnState(index, model.LeftTurn)
		rightLane, leftLane := &t.lanes[(in+1)&3], &t.lanes[(in+3)&3]
		straight, needless := arrived&l.open, stride.back(t.reached)
		right := turning & rightLane.open &^ strides[(in+1)&3].back(t.reached)
		left := turning & leftLane.open &^ strides[(in+3)&3].back(t.reached)
		if quarter == 0 { // going on at once, and so depth first, finds the goal sooner
			right, left = f.leaveByIce(right, rightLane, rightState), f.leaveByIce(left, leftLane, leftState)
		}
		count := f.count
		for p, next := t.patch, t.patches.first+1; ; p, next = f.chart.patches[next], next+1 {
			delay := p.extra + l.surcharge
			count = f.add(count, straight&p.cells&^(needless&-uint64(oneIf(delay >= quarter))), uint32(index)<<2, now+delay)
			count = f.add(count, right&p.cells, rightState, now+quarter+p.extra+rightLane.surcharge)
			count = f.add(count, left&p.cells, leftState, now+quarter+p.extra+leftLane.surcharge)
			if next >= t.patches.end {
				break
			}
		}
		f.count = count
	}
	f.spend(4 * fronts)
	return f.pocket.isClosed(f, fronts)
}

// turnState returns the state of the exits that follow a turn from a lane.
func turnState(index int, turn model.Turn) uint32 {
	return uint32(index&^3|(index+int(turn))&3)<<2 | uint32(turn)
}

// leaveByIce takes those of some exits that are charged nothing, and returns the rest.
func (f *tileFrontier) leaveByIce(cells uint64, l *lane, state uint32) uint64 {
	if cells&l.ice != 0 {
		f.leave(cells&l.ice, state)
	}
	return cells &^ l.ice
}

func (f *tileFrontier) arriveAll(index int, goals uint64) bool {
	for ; goals != 0; goals &= goals - 1 {
		if f.arrive(f.chart.place(index>>2, goals), model.Heading(index&3), f.queue.now) {
			return true
		}
	}
	return false
}

// add lists exits to be queued, if there are any, after so many others. It returns the new count.
func (f *tileFrontier) add(count int, cells uint64, state, due uint32) int {
	f.next[count&(entriesInExpand-1)] = tileEntry{cells, state, due}
	return count + oneIf(cells != 0)
}

// runBack returns how many steps in a row, up to the tile's edge, the route took to
// leave a cell heading out, and the heading that it had before those.
func (f *tileFrontier) runBack(at model.Point, out model.Heading) (steps int, in model.Heading) {
	l, stride := &f.tiles[f.chart.tileOf(at)].lanes[out&3], &strides[out&3]
	stops := l.turned[0] | l.turned[1] | stride.entry
	if (at.Row^f.start.Row)|(at.Col^f.start.Col) < 8 {
		stops |= bitOf(f.start.Point)
	}
	cell := bitOf(at)
	for steps = 1; cell&stops == 0; steps++ {
		cell = bits.RotateLeft64(cell, -stride.within)
	}
	return steps, out.Turned(-model.Turn(oneIf(l.turned[0]&cell != 0) + 2*oneIf(l.turned[1]&cell != 0)))
}
