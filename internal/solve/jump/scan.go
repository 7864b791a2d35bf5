package jump

import (
	"math"
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
)

// headings is a set of them.
type headings uint8

const allHeadings headings = 0xff

func (s headings) has(h model.Heading) bool { return s>>(h&7)&1 != 0 }

func (s headings) first() model.Heading { return model.Heading(bits.TrailingZeros8(uint8(s))) & 7 }

// jump is a way to a corner on a diagonal heading and a straight one beside it, or on one
// alone. It passes no wall or other corner, in whichever order its steps are taken.
type jump struct {
	length  int64
	to      uint32
	uses    headings
	onwards headings // how a route can go on from there
}

// cursor is a cell's index in byRow, and in byCol.
type cursor [2]int

func (b *Board) cursor(at model.Point) cursor {
	return cursor{b.byRow.index(at.Row, at.Col), b.byCol.index(at.Col, at.Row)}
}

// scan appends the jumps from a cell that use only some headings.
//
// It goes along each diagonal, and looks straight ahead from every cell on it. It looks
// less far than it has found any stop, for what lies beyond is no jump away.
func (b *Board) scan(m *meter.Meter, jumps []jump, from model.Point, allowed headings) []jump {
	add := func(to, diagonals, straights int, uses headings) {
		if b.byRow.isFloor(to) {
			jumps = meter.Append(m, jumps, jump{b.length(diagonals, straights), b.cornerAt(to), uses, b.onwards(to, uses)})
		}
	}
	start := b.cursor(from)
	var limits [model.StraightHeadings]int
	for rest := allowed & 15; rest != 0; rest &= rest - 1 {
		h := rest.first()
		steps := [2]*plane{&b.byRow, &b.byCol}[h&1].toStop(start[h&1], h < model.Left, math.MaxInt32)
		add(start[0]+steps*b.offsets[h][0], 0, steps, 1<<h)
		limits[h&3] = steps - 1
	}
	for rest := allowed &^ 15; rest != 0; rest &= rest - 1 {
		h := rest.first()
		sideways, upright := h.Sides()
		if sideways&1 != 0 {
			sideways, upright = upright, sideways
		}
		inRow, inCol, step, across := start[0], start[1], b.offsets[h], b.offsets[sideways][0]
		rowLimit, colLimit, diagonals := limits[sideways], limits[upright], 1
		for ; (rowLimit > 0 || b.byRow.isFloor(inRow+across)) && (colLimit > 0 || b.byRow.isFloor(inRow+step[0]-across)); diagonals++ {
			if inRow, inCol = inRow+step[0], inCol+step[1]; b.byRow.isStop(inRow) {
				add(inRow, diagonals, 0, 1<<h)
				break
			}
			if steps := b.byRow.toStop(inRow, sideways == model.Right, rowLimit); steps <= rowLimit {
				add(inRow+steps*across, diagonals, steps, 1<<h|1<<sideways)
				rowLimit = steps - 1
			}
			if steps := b.byCol.toStop(inCol, upright == model.Down, colLimit); steps <= colLimit {
				add(inRow+steps*(step[0]-across), diagonals, steps, 1<<h|1<<upright)
				colLimit = steps - 1
			}
		}
		m.Spend(diagonals)
	}
	return jumps
}

// isDirect reports whether the diagonal steps between two cells, and then the straight ones, are all legal.
func (b *Board) isDirect(m *meter.Meter, from, to model.Point) bool {
	diagonal, straight := headingsBetween(from, to)
	diagonals, straights := span(from, to)
	side, _ := diagonal.Sides()
	at, step, beside := b.cursor(from)[0], b.offsets[diagonal][0], b.offsets[side][0]
	for ; diagonals > 0 && b.byRow.isFloor(at+step) && b.byRow.isFloor(at+beside) && b.byRow.isFloor(at+step-beside); diagonals-- {
		at += step
	}
	for step = b.offsets[straight][0]; diagonals == 0 && straights > 0 && b.byRow.isFloor(at+step); straights-- {
		at += step
	}
	m.Spend(1)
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

// onwards returns the headings on which a cheapest route can go on from a corner, after
// a jump that could have ended on any of some headings.
//
// This is the search's one pruning rule. Two steps that are more than an eighth of a turn
// apart have a strictly shorter way round, unless both are straight and a wall is between
// them. So no cheapest route is lost, whichever of several that tie came here first.
func (b *Board) onwards(index int, uses headings) headings {
	rule := &onwardRules[uses]
	allowed := rule.gentle
	for rest := rule.sharp; rest != 0; rest &= rest - 1 {
		out := rest.first()
		allowed |= headings(bit.OneIf(!b.byRow.isFloor(index+b.offsets[out][0]-b.offsets[rule.straight&3][0]))) << out
	}
	return allowed
}

type onwardRule struct {
	gentle   headings
	sharp    headings // a quarter turn from straight, and so allowed only round a wall
	straight model.Heading
}

var onwardRules = func() (rules [256]onwardRule) {
	for uses := range rules {
		rule := onwardRule{gentle: allHeadings, sharp: allHeadings}
		for in := range model.AllHeadings {
			if !headings(uses).has(in) {
				continue
			}
			if !in.IsDiagonal() {
				rule.straight = in
			}
			for out := range model.AllHeadings {
				if eighths := in.TurnTo(out).Eighths(); eighths > 2 || eighths == 2 && in.IsDiagonal() {
					rule.gentle, rule.sharp = rule.gentle&^(1<<out), rule.sharp&^(1<<out)
				} else if eighths == 2 {
					rule.gentle &^= 1 << out
				}
			}
		}
		rule.sharp &^= rule.gentle
		rules[uses] = rule
	}
	return rules
}()
