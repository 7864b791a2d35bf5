// Package mirror is the search for the mirror rules.
//
// Light is reversible, so a cell is not four states but two undirected arcs,
// each joining two of its four sides. Arcs link up into beams, which are closed
// loops or run from wall to wall, and travel along a beam is free. Changing a
// cell leads from one of its arcs to either end of the other, for 1. So this is
// a breadth-first search over beams: trace every beam of one cost, and note the
// cells on them whose other arc is untraced. Each such cell is called a seed,
// because a beam that costs one more is traced from it.
//
//	→ C B    The start's beam turns up at C and leaves the grid. The goal's beam runs
//	  A A →  back along the lower row. They share no cell, so one change is too few.
//	         Changing C leads to the beam that runs down the first column, which
//	         crosses the goal's in the lower A. Changing that too joins them, for 2.
//
// Two such searches grow, from the start and from the goal, a whole cost at a
// time and the one with fewer seeds first. Invariants:
//
//   - A beam is traced once, by one side, outward from its seed.
//   - Until the sides meet, no changeable cell has an arc of each. So the first
//     one that does lies on a cheapest route: a cheaper one would have made two
//     beams touch that were both complete.
//
// A cheapest route takes each beam once, from its seed on, so it passes a changed
// cell once: the changes never disagree with each other or with a free pass.
package mirror

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/padded"
)

// A ray is a beam's entry into a cell: cell<<2 | heading.
type ray int

// noRay would enter the padding's first cell, which no beam reaches.
const noRay = 0

func newRay(at int, in model.Heading) ray { return ray(at)<<2 | ray(in) }

type sideState struct {
	effects *effectTable
	cost    int64
	seeds   []uint32 // of the beams of the next cost
}

// Search holds the scratch of one search after another.
type Search struct {
	meter     *meter.Meter
	layout    padded.Layout
	advanceBy [16]ray // by deflection<<2 | heading: what to add to a ray for the next cell
	cells     []byte
	seeds     []uint32 // of both sides; a cell is a seed at most once
	found     int      // how many seeds there are

	// Where the sides met, and how each leads back from there.
	meeting         int
	toStart, toGoal model.Heading
}

// Cost returns the least cost, or [model.Unreachable].
func (s *Search) Cost(m *meter.Meter, b *model.Board, q *model.Question) int64 {
	// Light is reversible, so a beam that came back out the way it went in would have
	// had to turn back somewhere, which no cell does.
	if q.Start.Point == q.Goal.Point && q.Start.Heading == q.Goal.Heading.Opposite() {
		return model.Unreachable
	}
	s.meter = m
	s.load(&b.Grid)
	start, goal := s.layout.Index(q.Start.Point), s.layout.Index(q.Goal.Point)
	if s.cells[start] == wall || s.cells[goal] == wall {
		return model.Unreachable
	}

	fromStart, fromGoal := sideState{effects: startEffects}, sideState{effects: goalEffects}
	s.trace(&fromStart, newRay(start, q.Start.Heading), noRay)
	fromStart.seeds = s.seeds[:s.found]
	// The two ends of the goal's arc, as headings that leave the cell.
	outer := q.Goal.Heading
	inner := outer.Opposite() ^ deflection(s.cells[goal])
	if s.cells[goal]&wayBack(inner) != 0 {
		s.meeting, s.toStart, s.toGoal = goal, inner, outer
		return 0
	}
	met := s.trace(&fromGoal, newRay(goal, outer.Opposite()), noRay)
	fromGoal.seeds = s.seeds[len(fromStart.seeds):s.found]

	for !met {
		side := &fromStart
		if len(fromGoal.seeds) < len(fromStart.seeds) {
			side = &fromGoal
		}
		if len(side.seeds) == 0 {
			return model.Unreachable
		}
		met = s.grow(side)
	}
	return fromStart.cost + fromGoal.cost + 1
}

func (s *Search) load(g *model.Grid) {
	s.layout = padded.New(g)
	s.cells = meter.Resize(s.meter, s.cells, s.layout.Len())
	padded.WallIn(&s.layout, s.cells, 0, g.Rows, wall)
	s.seeds, s.found = meter.Resize(s.meter, s.seeds, len(s.cells)), 0
	for i := range s.advanceBy {
		in, out := model.Heading(i&3), model.Heading(i&3^i>>2)
		s.advanceBy[i] = newRay(s.layout.Step[out], out) - ray(in)
	}
	for row := range g.Rows {
		s.meter.Spend(g.Cols/8 + 1)
		symbols := g.Row(row)
		cells := s.cells[s.layout.Index(model.Point{Row: row}):][:len(symbols)]
		// Four at a time, or this loop's speed halves with where the linker puts it.
		for ; len(symbols) >= 4 && len(cells) >= 4; symbols, cells = symbols[4:], cells[4:] {
			cells[0], cells[1], cells[2], cells[3] = blankCells[symbols[0]], blankCells[symbols[1]], blankCells[symbols[2]], blankCells[symbols[3]]
		}
		for i, symbol := range symbols {
			cells[i] = blankCells[symbol]
		}
	}
}

// grow traces the beams of a side's next cost. Like trace, it reports whether
// the sides have met.
func (s *Search) grow(side *sideState) bool {
	side.cost++
	first := s.found
	for _, seed := range side.seeds {
		at := int(seed)
		cell := s.cells[at]
		ways := cell >> wayBackShift
		if ways&(ways-1) != 0 {
			continue // its other arc has been traced since, for no more than this cost
		}
		untraced := ^arc(cell, firstWayBack(cell).Opposite()) &^ (1<<wayBackShift - 1)
		s.cells[at] = cell | untraced
		one := firstWayBack(untraced)
		other := one.Opposite() ^ deflection(cell)
		if s.trace(side, newRay(at+s.layout.Step[one&3], one), newRay(at+s.layout.Step[other&3], other)) {
			return true
		}
	}
	side.seeds = s.seeds[first:s.found]
	return false
}

// trace follows one or two rays until each comes to a wall or a traced arc. Each
// step waits for the one before, so taking two rays in turn lets their loads overlap.
func (s *Search) trace(side *sideState, one, other ray) bool {
	for {
		var steps int
		one, other, steps = s.advance(side.effects, one, other)
		s.meter.Spend(steps)
		switch {
		case one == noRay:
			return false
		case steps < meter.PauseEvery:
			s.meet(side, one)
			return true
		}
	}
}

// advance takes up to meter.PauseEvery steps. It stops sooner when no ray is left, or
// with the first ray at a cell of the other side.
func (s *Search) advance(effects *effectTable, one, other ray) (_, _ ray, steps int) {
	cells, seeds, found := s.cells, s.seeds, s.found
	for ; steps < meter.PauseEvery; steps++ {
		at, in := one>>2, one&3
		cell := ray(cells[at])
		effect := effects[cell<<2|in]
		if effect >= stops {
			if effect == meets {
				break
			}
			if one, other = other, noRay; one == noRay {
				break
			}
			continue
		}
		cells[at] = byte(effect)
		seeds[found] = uint32(at)
		found += int(effect / seedsCell)
		one += s.advanceBy[(cell<<2|in)&15]
		if other != noRay {
			one, other = other, one
		}
	}
	s.found = found
	return one, other, steps
}

func (s *Search) meet(side *sideState, r ray) {
	s.meeting, s.toStart, s.toGoal = int(r>>2), model.Heading(r&3).Opposite(), firstWayBack(s.cells[r>>2])
	if side.effects == goalEffects {
		s.toStart, s.toGoal = s.toGoal, s.toStart
	}
}
