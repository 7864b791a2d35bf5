package jump

import (
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
)

// headings is a set of them.
type headings uint8

const allHeadings headings = 0xff

func (s headings) first() model.Heading { return model.Heading(bits.TrailingZeros8(uint8(s))) & 7 }

// jump is a way to a corner: some diagonal steps, and then some straight ones.
type jump struct {
	length int64
	to     uint32
	in     model.Heading // of the last step, or NoHeading for a corner that is only passed
}

// cursor is a cell's index in each lane.
type cursor [model.StraightHeadings]int

func (b *Board) cursor(at model.Point) cursor {
	right, down := &b.lanes[model.Right], &b.lanes[model.Down]
	byRow, byCol := right.index(at.Row, at.Col), down.index(at.Col, at.Row)
	return cursor{byRow, byCol, len(right.words)<<6 - 1 - byRow, len(down.words)<<6 - 1 - byCol}
}

// scanner lists the jumps from one cell after another.
type scanner struct {
	meter *meter.Meter
	board *Board
	jumps []jump
	// listsPassed adds the corners that a jump passes, and that are no reason to stop.
	listsPassed bool
}

// scan lists the jumps that set out on some headings. It goes along each diagonal, and
// looks straight ahead both ways from every cell on it.
func (s *scanner) scan(from model.Point, allowed headings) {
	b, start := s.board, s.board.cursor(from)
	s.jumps = s.jumps[:0]
	for rest := allowed & 15; rest != 0; rest &= rest - 1 {
		h := rest.first() & 3
		if stop, isCorner := nextStop(b.lanes[h].words, start[h]); isCorner || s.listsPassed {
			s.add(&start, h, 0, h, stop)
		}
	}
	for rest := allowed &^ 15; rest != 0; rest &= rest - 1 {
		s.scanDiagonal(&start, rest.first())
	}
}

func (s *scanner) scanDiagonal(start *cursor, h model.Heading) {
	b := s.board
	first, second := h.Sides()
	firstLane, secondLane := b.lanes[first].words, b.lanes[second].words
	inFirst, inSecond, firstStep, secondStep := start[first], start[second], b.offsets[h&7][first], b.offsets[h&7][second]
	// The step's two sides are the next cells in their lanes.
	isFloor := func(words []word, index int) uint64 { return words[index>>6].floor >> (index & 63) }
	diagonals := 1
	for ; isFloor(firstLane, inFirst+1)&isFloor(secondLane, inSecond+1)&isFloor(firstLane, inFirst+firstStep)&1 != 0; diagonals++ {
		inFirst, inSecond = inFirst+firstStep, inSecond+secondStep
		if stop, isCorner := nextStop(firstLane, inFirst); isCorner || s.listsPassed {
			s.add(start, h, diagonals, first, stop)
		}
		if stop, isCorner := nextStop(secondLane, inSecond); isCorner || s.listsPassed {
			s.add(start, h, diagonals, second, stop)
		}
	}
	s.meter.Spend(diagonals)
}

// add lists what a look has found, which followed some diagonal steps and came to a stop in its lane.
func (s *scanner) add(start *cursor, diagonal model.Heading, diagonals int, h model.Heading, stop int) {
	b, l := s.board, &s.board.lanes[h&3]
	from, byRow := start[h&3]+diagonals*b.offsets[diagonal&7][h&3], start[0]+diagonals*b.offsets[diagonal&7][0]
	list := func(index int, in model.Heading) {
		s.jumps = meter.Append(s.meter, s.jumps, jump{b.length(diagonals, index-from), b.cornerAt(byRow + (index-from)*b.offsets[h&3][0]), in})
	}
	for i := from >> 6; s.listsPassed && i <= stop>>6; i++ {
		for rest := l.corners[i]; rest != 0; rest &= rest - 1 {
			if index := i<<6 + bits.TrailingZeros64(rest); from <= index && index < stop {
				list(index, model.NoHeading)
			}
		}
	}
	if l.isFloor(stop) {
		list(stop, h)
	}
}

// onwards returns the headings on which a route need go on from a corner, after a straight step.
//
// This is the pruning rule of jump point search. A route that turns where it has not just passed
// a wall on that side could have taken a diagonal step sooner, for no more. So some cheapest
// route takes every diagonal step as soon as it can, and turns only so.
func (b *Board) onwards(at model.Point, in model.Heading) headings {
	index := b.byRow.index(at.Row, at.Col)
	right, left, behind := in.Turned(model.RightTurn), in.Turned(model.LeftTurn), index-b.offsets[in&3][0]
	turnsRight, turnsLeft := bit.OneIf(!b.byRow.isFloor(behind+b.offsets[right][0])), bit.OneIf(!b.byRow.isFloor(behind+b.offsets[left][0]))
	// A diagonal heading is numbered by the first of its sides.
	return 1<<in | headings(turnsRight)*(1<<right|1<<(model.DownRight+in)) | headings(turnsLeft)*(1<<left|1<<(model.DownRight+left))
}

// isDirect reports whether the diagonal steps between two cells, and then the straight ones, are
// all legal, and begin on one of some headings.
func (b *Board) isDirect(from, to model.Point, allowed headings) bool {
	diagonal, straight := headingsBetween(from, to)
	diagonals, straights := span(from, to)
	if diagonals > 0 && allowed>>diagonal&1 == 0 {
		return false
	}
	side, _ := diagonal.Sides()
	at, step, beside := b.byRow.index(from.Row, from.Col), b.offsets[diagonal][0], b.offsets[side][0]
	for ; diagonals > 0 && b.byRow.isFloor(at+step) && b.byRow.isFloor(at+beside) && b.byRow.isFloor(at+step-beside); diagonals-- {
		at += step
	}
	for step = b.offsets[straight][0]; diagonals == 0 && straights > 0 && b.byRow.isFloor(at+step); straights-- {
		at += step
	}
	return diagonals+straights == 0
}

func headingsBetween(from, to model.Point) (diagonal, straight model.Heading) {
	sideways, upright := model.Right, model.Down
	if to.Col < from.Col {
		sideways = model.Left
	}
	if to.Row < from.Row {
		upright = model.Up
	}
	if diagonal = model.DownRight + sideways; upright != sideways+1 {
		diagonal = model.DownRight + upright
	}
	if max(to.Col-from.Col, from.Col-to.Col) > max(to.Row-from.Row, from.Row-to.Row) {
		return diagonal, sideways
	}
	return diagonal, upright
}
