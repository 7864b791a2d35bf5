package solve

// The mirror search.
//
// Light is reversible, so a cell is not four states but two undirected arcs,
// each joining two of its four sides. Arcs link up into beams, which are closed
// loops or run from wall to wall, and travel along a beam is free. Changing a
// cell leads from one of its arcs to either end of the other, for 1. So this is
// a breadth-first search over beams: trace every beam of one cost, and note the
// cells on them whose other arc is untraced. Those are the seeds of the beams
// that cost one more.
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

import (
	"context"
	"math/bits"
	"slices"

	"gridsolve/internal/model"
)

// The bits of a cell.
const (
	deflectionBits = 0b11 // model.Deflection

	// Which side has traced an arc of this cell. A cell that cannot be changed
	// has both bits from the outset, so it is neither a seed nor a meeting.
	startSide = 1 << 2
	goalSide  = 1 << 3
	sideBits  = startSide | goalSide

	// Bit 4+h is set if the way back to the seed leaves the cell heading h. A
	// seed's own arc has the bits of both its ends, and a wall has all four.
	wayBackShift = 4
	mirrorWall   = 0xff
)

var mirrorCells = func() (cells [256]byte) {
	for symbol := range cells {
		cells[symbol] = byte(model.Deflection(byte(symbol)))
		if !model.Changeable(byte(symbol)) {
			cells[symbol] |= sideBits
		}
	}
	cells[model.Wall] = mirrorWall
	return cells
}()

func deflection(cell byte) model.Heading { return model.Heading(cell & deflectionBits) }

func wayBack(h model.Heading) byte { return 1 << wayBackShift << (h & 3) }

func firstWayBack(cell byte) model.Heading {
	return model.Heading(bits.TrailingZeros8(cell >> wayBackShift))
}

// arc returns the way-back bits of both ends of the arc that a beam takes
// through a cell.
func arc(cell byte, in model.Heading) byte { return arcs[in&3][cell&deflectionBits] }

var arcs = func() (arcs [4][4]byte) {
	for in := range model.NoHeading {
		for turn := range model.NoHeading {
			arcs[in][turn] = wayBack(in.Opposite()) | wayBack(in^turn)
		}
	}
	return arcs
}()

// A ray is a beam's entry into a cell: cell<<2 | heading.
type ray int

// noRay would enter the padding's first cell, which no beam reaches.
const noRay = 0

func newRay(at int, in model.Heading) ray { return ray(at)<<2 | ray(in) }

// effect is what a ray does to a cell: the cell's new value, perhaps with
// seedsCell, or else one of the two ways to end.
type effect uint16

const (
	seedsCell effect = 1 << (8 + iota)
	stops
	meets
)

// effectTable is indexed by cell<<2 | heading.
type effectTable [256 * 4]effect

var startEffects, goalEffects = newEffectTable(startSide), newEffectTable(goalSide)

func newEffectTable(side byte) *effectTable {
	var table effectTable
	for i := range table {
		switch cell, in := byte(i>>2), model.Heading(i&3); {
		case cell&arc(cell, in) != 0:
			table[i] = stops
		case cell&sideBits == side^sideBits:
			table[i] = meets
		default:
			table[i] = effect(cell|side|wayBack(in.Opposite())) | seedsCell*effect(oneIf(cell&sideBits == 0))
		}
	}
	return &table
}

type mirrorSide struct {
	effects *effectTable
	cost    int64
	seeds   []uint32 // of the beams of the next cost
}

type mirrorSearch struct {
	padding
	turn  [16]ray // by deflection<<2 | heading: what to add to a ray for the next cell
	cells []byte
	seeds []uint32 // of both sides; a cell is a seed at most once
	found int      // how many seeds there are
	trail []byte
	pacer pacer

	// Where the sides met, and how each leads back from there.
	meeting         int
	toStart, toGoal model.Heading
}

func (s *mirrorSearch) cost(ctx context.Context, p *model.Puzzle) (int64, error) {
	if p.Start.Point == p.Goal.Point && p.Start.Heading == p.Goal.Heading.Opposite() {
		return model.Unreachable, nil
	}
	if err := s.load(ctx, &p.Grid); err != nil {
		return 0, err
	}
	start, goal := s.index(p.Start.Point), s.index(p.Goal.Point)
	if s.cells[start] == mirrorWall || s.cells[goal] == mirrorWall {
		return model.Unreachable, nil
	}

	fromStart, fromGoal := mirrorSide{effects: startEffects}, mirrorSide{effects: goalEffects}
	over := s.trace(ctx, &fromStart, newRay(start, p.Start.Heading), noRay)
	fromStart.seeds = s.seeds[:s.found]
	// The two ends of the goal's arc, as headings that leave the cell.
	outer := p.Goal.Heading
	inner := outer.Opposite() ^ deflection(s.cells[goal])
	if s.cells[goal]&wayBack(inner) != 0 {
		s.meeting, s.toStart, s.toGoal = goal, inner, outer
		return 0, ctx.Err()
	}
	over = over || s.trace(ctx, &fromGoal, newRay(goal, outer.Opposite()), noRay)
	fromGoal.seeds = s.seeds[len(fromStart.seeds):s.found]

	for !over {
		side := &fromStart
		if len(fromGoal.seeds) < len(fromStart.seeds) {
			side = &fromGoal
		}
		if len(side.seeds) == 0 {
			return model.Unreachable, nil
		}
		over = s.grow(ctx, side)
	}
	return fromStart.cost + fromGoal.cost + 1, ctx.Err()
}

func (s *mirrorSearch) load(ctx context.Context, g *model.Grid) error {
	s.padding, s.cells = pad(g, s.cells, mirrorWall)
	s.seeds, s.found = resize(s.seeds, len(s.cells)), 0
	for i := range s.turn {
		in, out := model.Heading(i&3), model.Heading(i&3^i>>2)
		s.turn[i] = newRay(s.step[out], out) - ray(in)
	}
	for row := range g.Rows {
		if s.pacer.cancelled(ctx, g.Cols/8+1) {
			return ctx.Err()
		}
		symbols := g.Row(row)
		cells := s.cells[s.index(model.Point{Row: row}):][:len(symbols)]
		for i, symbol := range symbols {
			cells[i] = mirrorCells[symbol]
		}
	}
	return nil
}

// grow traces the beams of a side's next cost. Like trace, it reports whether
// the search is over: the sides have met, or the context has ended.
func (s *mirrorSearch) grow(ctx context.Context, side *mirrorSide) bool {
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
		if s.trace(ctx, side, newRay(at+s.step[one&3], one), newRay(at+s.step[other&3], other)) {
			return true
		}
	}
	side.seeds = s.seeds[first:s.found]
	return false
}

// trace follows one or two rays until each comes to a wall or a traced arc. Each
// step waits for the one before, so two rays in turn take little longer than one.
func (s *mirrorSearch) trace(ctx context.Context, side *mirrorSide, one, other ray) bool {
	for {
		var steps int
		one, other, steps = s.advance(side.effects, one, other)
		if s.pacer.cancelled(ctx, steps) {
			return true
		}
		switch {
		case one == noRay:
			return false
		case steps < checkEvery:
			s.meet(side, one)
			return true
		}
	}
}

// advance takes up to checkEvery steps. It stops sooner when no ray is left, or
// with the first ray at a cell of the other side.
func (s *mirrorSearch) advance(effects *effectTable, one, other ray) (_, _ ray, steps int) {
	cells, seeds, found := s.cells, s.seeds, s.found
	for ; steps < checkEvery; steps++ {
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

func (s *mirrorSearch) moves(ctx context.Context) ([]byte, error) {
	s.trail = s.trail[:0]
	s.walkBack(ctx, s.toStart, &backwardMoves)
	s.trail = s.trail[:len(s.trail)-1] // entering the grid is no move
	slices.Reverse(s.trail)
	s.walkBack(ctx, s.toGoal, &forwardMoves)
	return slices.Clone(s.trail), ctx.Err()
}

// walkBack adds to the trail a letter for each step from the meeting to the border.
func (s *mirrorSearch) walkBack(ctx context.Context, heading model.Heading, letters *[4]byte) {
	cells, trail := s.cells, s.trail
	for at := s.meeting; ; {
		trail = append(trail, letters[heading&3])
		at += s.step[heading&3]
		cell := cells[at]
		if cell == mirrorWall || len(trail)%checkEvery == 0 && ctx.Err() != nil {
			break
		}
		if cell&wayBack(heading.Opposite()) != 0 { // this beam's seed
			heading = firstWayBack(cell &^ arc(cell, heading))
		} else {
			heading ^= deflection(cell)
		}
	}
	s.trail = trail
}
