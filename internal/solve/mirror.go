package solve

// The mirror search.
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

import "gridsolve/internal/model"

// A ray is a beam's entry into a cell: cell<<2 | heading.
type ray int

// noRay would enter the padding's first cell, which no beam reaches.
const noRay = 0

func newRay(at int, in model.Heading) ray { return ray(at)<<2 | ray(in) }

type mirrorSide struct {
	effects *effectTable
	cost    int64
	seeds   []uint32 // of the beams of the next cost
}

type mirrorSearch struct {
	*meter
	padding
	turn  [16]ray // by deflection<<2 | heading: what to add to a ray for the next cell
	cells []byte
	seeds []uint32 // of both sides; a cell is a seed at most once
	found int      // how many seeds there are

	// Where the sides met, and how each leads back from there.
	meeting         int
	toStart, toGoal model.Heading
}

func (s *mirrorSearch) cost(m *meter, b *model.Board, q *model.Question) (int64, model.End) {
	if q.Start.Point == q.Goal.Point && q.Start.Heading == q.Goal.Heading.Opposite() {
		return model.Unreachable, q.Goal
	}
	s.meter = m
	s.load(&b.Grid)
	start, goal := s.index(q.Start.Point), s.index(q.Goal.Point)
	if s.cells[start] == mirrorWall || s.cells[goal] == mirrorWall {
		return model.Unreachable, q.Goal
	}

	fromStart, fromGoal := mirrorSide{effects: startEffects}, mirrorSide{effects: goalEffects}
	s.trace(&fromStart, newRay(start, q.Start.Heading), noRay)
	fromStart.seeds = s.seeds[:s.found]
	// The two ends of the goal's arc, as headings that leave the cell.
	outer := q.Goal.Heading
	inner := outer.Opposite() ^ deflection(s.cells[goal])
	if s.cells[goal]&wayBack(inner) != 0 {
		s.meeting, s.toStart, s.toGoal = goal, inner, outer
		return 0, q.Goal
	}
	met := s.trace(&fromGoal, newRay(goal, outer.Opposite()), noRay)
	fromGoal.seeds = s.seeds[len(fromStart.seeds):s.found]

	for !met {
		side := &fromStart
		if len(fromGoal.seeds) < len(fromStart.seeds) {
			side = &fromGoal
		}
		if len(side.seeds) == 0 {
			return model.Unreachable, q.Goal
		}
		met = s.grow(side)
	}
	return fromStart.cost + fromGoal.cost + 1, q.Goal
}

func (s *mirrorSearch) load(g *model.Grid) {
	s.padding, s.cells = pad(s.meter, g, s.cells, mirrorWall)
	s.seeds, s.found = resize(s.meter, s.seeds, len(s.cells)), 0
	for i := range s.turn {
		in, out := model.Heading(i&3), model.Heading(i&3^i>>2)
		s.turn[i] = newRay(s.step[out], out) - ray(in)
	}
	for row := range g.Rows {
		s.spend(g.Cols/8 + 1)
		symbols := g.Row(row)
		cells := s.cells[s.index(model.Point{Row: row}):][:len(symbols)]
		for i, symbol := range symbols {
			cells[i] = mirrorCells[symbol]
		}
	}
}

// grow traces the beams of a side's next cost. Like trace, it reports whether
// the sides have met.
func (s *mirrorSearch) grow(side *mirrorSide) bool {
	side.cost++
	first := s.found
	for _, seed := range side.seeds {
		at := int(seed)
		cell := s.cells[at]
		ways := cell >> wayBackShift
		if ways&(ways-1) != 0 {
			continue // its other arc has been traced since
		}
		untraced := ^arc(cell, firstWayBack(cell).Opposite()) &^ (1<<wayBackShift - 1)
		s.cells[at] = cell | untraced
		one := firstWayBack(untraced)
		other := one.Opposite() ^ deflection(cell)
		if s.trace(side, newRay(at+s.step[one&3], one), newRay(at+s.step[other&3], other)) {
			return true
		}
	}
	side.seeds = s.seeds[first:s.found]
	return false
}

// trace follows one or two rays until each comes to a wall or a traced arc. Each
// step waits for the one before, so taking two rays in turn lets their loads overlap.
func (s *mirrorSearch) trace(side *mirrorSide, one, other ray) bool {
	for {
		var steps int
		one, other, steps = s.advance(side.effects, one, other)
		s.spend(steps)
		switch {
		case one == noRay:
			return false
		case steps < pauseEvery:
			s.meet(side, one)
			return true
		}
	}
}

// advance takes up to pauseEvery steps. It stops sooner when no ray is left, or
// with the first ray at a cell of the other side.
func (s *mirrorSearch) advance(effects *effectTable, one, other ray) (_, _ ray, steps int) {
	cells, seeds, found := s.cells, s.seeds, s.found
	for ; steps < pauseEvery; steps++ {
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
		one += s.turn[(cell<<2|in)&15]
		if other != noRay {
			one, other = other, one
		}
	}
	s.found = found
	return one, other, steps
}

func (s *mirrorSearch) meet(side *mirrorSide, r ray) {
	s.meeting, s.toStart, s.toGoal = int(r>>2), model.Heading(r&3).Opposite(), firstWayBack(s.cells[r>>2])
	if side.effects == goalEffects {
		s.toStart, s.toGoal = s.toGoal, s.toStart
	}
}
