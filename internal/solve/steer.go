package solve

// The steer search, which serves every cost table.
//
// The states are exits: a cell and the heading on which it is left. Settling an
// exit is an arrival in the next cell. From there a free move is followed at
// once, which needs no queue, and the arrival itself is queued for its paid
// moves: one entry, which stands for the moves of one price, a tier, and comes
// back for the next tier only if that still has an unsettled exit. Exits settle
// in order of cost, so nothing stores a distance; a cell's marks say only which
// exits are settled, and from which arrival.
//
// A route read backwards is a route under the table with left and right
// swapped, so the same code grows a second side from the goal. The sides meet
// where one leaves a cell by a way through which the other has arrived.
//
//   - With several prices, only the start side grows, and it meets the goal's
//     own arrival on settling an exit: plain Dijkstra.
//   - With one price besides zero, costs rise in equal steps. Once the start
//     side has shown that no route is free, the sides take turns, a whole cost
//     at a time and the shorter queue first, and stop as soon as an arrival has
//     any move to an arrival of the other side. That is a cheapest route: a
//     cheaper one would have joined two costs that were both complete.

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"gridsolve/internal/model"
)

// marks is what one side knows about a cell.
//
//	bits 0–3   the settled exits, by heading
//	bits 4–7   the ways through which it has arrived, by the heading that leaves through them
//	bits 8–15  for each settled exit, the heading of the arrival that it came from
type marks uint16

const (
	arrivalShift = 4
	parentShift  = 8
)

// The marks are looked up because a shift by a variable is slow without BMI2.
var exitMarks, arrivalMarks = func() (exits [4][4]marks, arrivals [4]marks) {
	for in := range model.NoHeading {
		arrivals[in] = 1 << arrivalShift << in.Opposite()
		for out := range model.NoHeading {
			exits[in][out] = 1<<out | marks(in)<<(parentShift+2*out)
		}
	}
	return exits, arrivals
}()

// An entry is a queued arrival: cell<<4 | heading<<2 | tier.
type entry uint32

func newEntry(at int, in model.Heading) entry { return entry(at)<<4 | entry(in)<<2 }

func (e entry) cell() int              { return int(e >> 4) }
func (e entry) heading() model.Heading { return model.Heading(e >> 2 & 3) }

type steerSide struct {
	index int // into a cell's marks
	end   model.End
	table moveTable
	queue laneQueue
}

type steerSearch struct {
	padding
	symbols []byte
	marks   [][2]marks
	sides   [2]steerSide
	eager   bool // an arrival may meet the other side by a paid move
	trail   []byte

	// Arrivals wait here, because most have no unsettled exit left by the time
	// that they would be queued.
	pending     [checkEvery]entry
	pendingSize int

	// The cell where the sides met, and the heading on which each arrived.
	meeting  int
	arrivals [2]model.Heading
}

func (s *steerSearch) cost(ctx context.Context, p *model.Puzzle) (int64, error) {
	if err := s.load(ctx, p); err != nil {
		return 0, err
	}
	fromStart, fromGoal := &s.sides[0], &s.sides[1]
	if p.Goal.Heading == model.NoHeading && p.Start.Point == p.Goal.Point {
		return 0, nil
	}

	s.eager = false
	for at, in := range s.origins(fromGoal) {
		s.marks[at][fromGoal.index] |= arrivalMarks[in]
	}
	over := s.begin(ctx, fromStart)
	paid := int64(0)
	if !over && fromStart.table.onlyPrice > 0 {
		s.eager, paid = true, fromStart.table.onlyPrice
		over = s.begin(ctx, fromGoal)
	}
	for !over {
		side := fromStart
		if s.eager && fromGoal.queue.size < fromStart.queue.size {
			side = fromGoal
		}
		if !side.queue.advance() {
			return model.Unreachable, nil
		}
		over = s.grow(ctx, side)
	}
	return fromStart.queue.now + fromGoal.queue.now + paid, ctx.Err()
}

func (s *steerSearch) load(ctx context.Context, p *model.Puzzle) error {
	s.symbols = s.fit(&p.Grid, s.symbols, outside)
	s.marks = resize(s.marks, len(s.symbols))
	for row := range p.Rows {
		copy(s.symbols[s.index(model.Point{Row: row}):], p.Row(row))
	}
	for part := range slices.Chunk(s.marks, 256*checkEvery) {
		if err := ctx.Err(); err != nil {
			return err
		}
		clear(part)
	}
	s.pendingSize = 0
	for i, end := range [2]model.End{p.Start, p.Goal} {
		side := &s.sides[i]
		side.index, side.end = i, end
		side.table.compile(p.Costs, i == 1)
		side.queue.reset(side.table.delays)
	}
	return nil
}

// origins yields the arrivals from which a side sets out.
func (s *steerSearch) origins(side *steerSide) iter.Seq2[int, model.Heading] {
	return func(yield func(int, model.Heading) bool) {
		for h := range model.NoHeading {
			if at, ok := s.origin(side, h); ok && !yield(at, h) {
				return
			}
		}
	}
}

// origin returns the cell, if any, where a side sets out by arriving on that heading.
func (s *steerSearch) origin(side *steerSide, in model.Heading) (int, bool) {
	at := s.index(side.end.Point)
	switch {
	case side.index == 0:
		return at, side.end.Heading == model.NoHeading || side.end.Heading == in
	case side.end.Heading == model.NoHeading: // the route's last move leaves a neighbour
		return at + s.step[in&3], true
	default:
		return at, side.end.Heading == in.Opposite()
	}
}

// begin settles all that a side reaches for nothing. Like grow and follow, it
// reports whether the search is over: the sides have met, or the context has ended.
func (s *steerSearch) begin(ctx context.Context, side *steerSide) bool {
	for at, in := range s.origins(side) {
		if s.follow(ctx, side, at, in) {
			return true
		}
	}
	return s.grow(ctx, side)
}

// grow settles every exit of a side's current cost.
func (s *steerSearch) grow(ctx context.Context, side *steerSide) bool {
	for {
		due := side.queue.pop()
		if due == nil {
			if s.pendingSize == 0 {
				return false
			}
			if s.flush(ctx, side) {
				return true
			}
		}
		for _, e := range due {
			at, in := e.cell(), e.heading()
			tier := side.table.tier(s.symbols[at], e)
			if tier.later != 0 && s.postpone(ctx, side, e+1) {
				return true
			}
			for {
				open := tier.exits &^ uint8(s.marks[at][side.index&1])
				if open == 0 {
					break
				}
				out := lowestHeading[open&15]
				if s.settle(side, at, in, out) || s.follow(ctx, side, at+s.step[out&3], out) {
					return true
				}
			}
		}
	}
}

var lowestHeading = func() (headings [16]model.Heading) {
	for set := range headings {
		headings[set] = model.Heading(bits.TrailingZeros(uint(set)))
	}
	return headings
}()

// settle marks an exit, and reports whether the other side has arrived through it.
func (s *steerSearch) settle(side *steerSide, at int, in, out model.Heading) bool {
	cell := &s.marks[at]
	cell[side.index&1] |= exitMarks[in&3][out&3]
	if cell[^side.index&1]&arrivalMarks[out.Opposite()&3] == 0 {
		return false
	}
	s.meet(side, at, in, out)
	return true
}

// follow arrives in a cell and takes free moves until one is already settled.
func (s *steerSearch) follow(ctx context.Context, side *steerSide, at int, in model.Heading) bool {
	own, other := side.index&1, ^side.index&1
	for {
		cell := &s.marks[at]
		moves := side.table.from(s.symbols[at], in)
		if joins := uint8(cell[other]>>arrivalShift) & moves.allowed; joins != 0 {
			if s.eager || joins&moves.freeExit != 0 {
				if !s.eager {
					joins = moves.freeExit
				}
				s.meet(side, at, in, lowestHeading[joins&15])
				return true
			}
		}
		known := cell[own] | arrivalMarks[in&3]
		if s.postpone(ctx, side, newEntry(at, in)) {
			return true
		}
		if moves.freeExit&^uint8(known) == 0 {
			cell[own] = known
			return false
		}
		cell[own] = known | exitMarks[in&3][moves.free&3]
		in = moves.free
		at += s.step[in&3]
	}
}

func (s *steerSearch) postpone(ctx context.Context, side *steerSide, e entry) bool {
	s.pending[s.pendingSize%checkEvery] = e
	s.pendingSize++
	return s.pendingSize == checkEvery && s.flush(ctx, side)
}

// flush queues the pending arrivals that can still settle an exit.
func (s *steerSearch) flush(ctx context.Context, side *steerSide) bool {
	pending, live := s.pending[:s.pendingSize], 0
	for _, e := range pending {
		tier := side.table.tier(s.symbols[e.cell()], e)
		pending[live] = e
		live += oneIf((tier.exits|tier.later)&^uint8(s.marks[e.cell()][side.index&1]) != 0)
	}
	for _, e := range pending[:live] {
		side.queue.push(side.table.tier(s.symbols[e.cell()], e).lane, e)
	}
	s.pendingSize = 0
	return ctx.Err() != nil
}

func (s *steerSearch) meet(side *steerSide, at int, in, out model.Heading) {
	s.meeting = at
	s.arrivals[side.index], s.arrivals[1-side.index] = in, out.Opposite()
}

func (s *steerSearch) moves(ctx context.Context) ([]byte, error) {
	fromStart, fromGoal := &s.sides[0], &s.sides[1]
	if fromGoal.end.Heading == model.NoHeading && fromStart.end.Point == fromGoal.end.Point {
		return nil, nil
	}
	s.trail = s.trail[:0]
	s.walkBack(ctx, fromStart, &forwardMoves)
	s.trail = s.trail[:len(s.trail)-1] // entering the first cell is no move
	slices.Reverse(s.trail)
	s.walkBack(ctx, fromGoal, &backwardMoves)
	return slices.Clone(s.trail), ctx.Err()
}

// walkBack adds to the trail a letter for each of a side's arrivals, from the
// meeting to its origin.
func (s *steerSearch) walkBack(ctx context.Context, side *steerSide, letters *[4]byte) {
	origins := [4]int{-1, -1, -1, -1}
	for at, in := range s.origins(side) {
		origins[in] = at
	}
	trail := s.trail
	for at, in := s.meeting, s.arrivals[side.index]; ; {
		trail = append(trail, letters[in&3])
		if origins[in&3] == at || len(trail)%checkEvery == 0 && ctx.Err() != nil {
			break
		}
		at -= s.step[in&3]
		in = model.Heading(s.marks[at][side.index&1] >> parentShift >> (in & 3 * 2) & 3)
	}
	s.trail = trail
}
