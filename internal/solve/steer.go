package solve

// The steer search, which serves every cost table.
//
// The states are exits: a cell and the heading on which it is left. Settling an
// exit is an arrival in the next cell. From there a free move needs no priority
// queue, and the arrival itself is queued for its paid moves: one entry, which
// stands for the moves of one price, a tier, and comes back for the next tier
// only if that still has an unsettled exit. Exits settle in order of cost, so
// nothing stores a distance; a cell's marks say only which exits are settled, and
// from which arrival.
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
	"math/bits"
	"slices"

	"gridsolve/internal/model"
)

// arrivalsHeld is how many arrivals are queued together: few enough that their
// cells are still in the cache.
const arrivalsHeld = 512

type steerSide struct {
	end   model.End
	table moveTable
	queue laneQueue
}

type steerSearch struct {
	padding
	symbols             []byte
	marks               []marks
	fromStart, fromGoal steerSide
	eager               bool // an arrival meets the other side by any move, not only by a settled one
	trail               []byte
	pacer               pacer

	// The arrivals of the current cost. Those before head have taken their free
	// move and wait to be queued. Those after it number at most four for each
	// entry of one batch, so they fit behind arrivalsHeld others.
	arrivals   [2*arrivalsHeld + 4]entry
	head, tail int

	// Each side's arrival in the cell where they met.
	startArrival, goalArrival entry
}

func (s *steerSearch) cost(ctx context.Context, p *model.Puzzle) (int64, error) {
	if err := s.load(ctx, p); err != nil {
		return 0, err
	}
	fromStart, fromGoal := &s.fromStart, &s.fromGoal
	if s.endsAtOnce() {
		return 0, nil
	}
	for _, origin := range s.origins(fromGoal) {
		if origin != noOrigin {
			s.marks[origin.cell()] |= fromGoal.table.arrivalMark(origin.heading())
		}
	}

	over, lastMove := s.begin(ctx, fromStart), int64(0)
	if price := fromStart.table.onlyPrice; price > 0 && !over {
		s.eager, lastMove = true, price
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
	return fromStart.queue.now + lastMove + fromGoal.queue.now, ctx.Err()
}

func (s *steerSearch) endsAtOnce() bool {
	return s.fromGoal.end == model.End{Point: s.fromStart.end.Point, Heading: model.NoHeading}
}

func (s *steerSearch) load(ctx context.Context, p *model.Puzzle) error {
	s.padding, s.symbols = pad(&p.Grid, s.symbols, outside)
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
	s.head, s.tail, s.eager = 0, 0, false
	s.fromStart.end, s.fromGoal.end = p.Start, p.Goal
	for _, side := range []*steerSide{&s.fromStart, &s.fromGoal} {
		side.table.prepare(p.Costs, side == &s.fromGoal, s.padding)
		side.queue.reset(side.table.delays)
	}
	return nil
}

// noOrigin is no arrival that a search can make.
const noOrigin = ^entry(0)

// origins returns, by heading, the arrivals from which a side sets out.
func (s *steerSearch) origins(side *steerSide) (origins [4]entry) {
	at, given := s.index(side.end.Point), side.end.Heading
	for in := range model.NoHeading {
		switch {
		case side == &s.fromStart && (given == in || given == model.NoHeading),
			side == &s.fromGoal && given != model.NoHeading && given == in.Opposite():
			origins[in] = newEntry(at, in)
		case given == model.NoHeading: // the route's last move leaves a neighbour of the goal
			origins[in] = newEntry(at+s.step[in], in)
		default:
			origins[in] = noOrigin
		}
	}
	return origins
}

// begin settles all that a side reaches for nothing. Like the methods that it
// calls, it reports whether the search is over: the sides have met, or the
// context has ended.
func (s *steerSearch) begin(ctx context.Context, side *steerSide) bool {
	for _, origin := range s.origins(side) {
		s.arrivals[s.tail] = origin
		s.tail += oneIf(origin != noOrigin)
	}
	return s.grow(ctx, side)
}

// grow settles every exit of a side's current cost.
func (s *steerSearch) grow(ctx context.Context, side *steerSide) bool {
	for {
		if s.takeFreeMoves(side) {
			return true
		}
		if s.head < arrivalsHeld {
			if due := side.queue.pop(); due != nil {
				if s.takePaidMoves(side, due) || s.pacer.cancelled(ctx, len(due)) {
					return true
				}
				if side.table.tiered {
					s.queueNextTiers(side, due)
				}
				continue
			}
		}
		if s.head == 0 {
			return false
		}
		if s.pacer.cancelled(ctx, s.head) {
			return true
		}
		s.queueArrivals(side)
	}
}

// takeFreeMoves works through the arrivals, which it adds to. It moves many
// runs a step each, rather than one to its end, so that their loads overlap and
// no branch depends on where a run ends.
func (s *steerSearch) takeFreeMoves(side *steerSide) bool {
	symbols, cells, table := s.symbols, s.marks[:len(s.symbols)], &side.table
	head, tail := s.head, s.tail
	for ; head < tail && head < arrivalsHeld; head++ {
		e := s.arrivals[head&(arrivalsHeld-1)]
		at := e.cell()
		known, move := cells[at], table.freeMove(symbols[at], e)
		if known&move.meets != 0 {
			if others := known & move.meetsWhen(s.eager); others != 0 {
				s.meet(side, e, others)
				return true
			}
		}
		s.arrivals[tail&(2*arrivalsHeld-1)] = e + move.step
		open := oneIf(known|move.exit != known)
		cells[at] = known | move.arrival | move.settle*marks(open)
		tail += open
	}
	s.head, s.tail = head, tail
	return false
}

// takePaidMoves settles the open exits of the tiers that have fallen due.
func (s *steerSearch) takePaidMoves(side *steerSide, due []entry) bool {
	symbols, cells, table := s.symbols, s.marks[:len(s.symbols)], &side.table
	tail := s.tail
	for _, e := range due {
		at := e.cell()
		known, tier := cells[at], table.tier(symbols[at], e)
		if known&tier.meets != 0 {
			s.meet(side, e, known&tier.meets)
			return true
		}
		// Write four arrivals, and keep as many as there are open exits.
		open := tier.exits &^ known
		exits, here := &table.exits[(open|open>>sideShift)&15], uint64(e&^15)*(1<<32+1)
		cells[at] = known | exits.marks[e.heading()]
		to := s.arrivals[tail&(2*arrivalsHeld-1):][:4]
		first, second := here+exits.steps[0], here+exits.steps[1]
		to[0], to[1], to[2], to[3] = entry(first), entry(first>>32), entry(second), entry(second>>32)
		tail += exits.count
	}
	s.tail = tail
	return false
}

// queueNextTiers queues again the entries that have an open exit in a dearer tier.
func (s *steerSearch) queueNextTiers(side *steerSide, due []entry) {
	for _, e := range due {
		if tier := side.table.tier(s.symbols[e.cell()], e); tier.later&^s.marks[e.cell()] != 0 {
			side.queue.push(tier.nextLane, e+1)
		}
	}
}

// queueArrivals queues the arrivals before head for their first tier. By now
// most have no open exit left, and those are dropped.
func (s *steerSearch) queueArrivals(side *steerSide) {
	symbols, cells, table := s.symbols, s.marks[:len(s.symbols)], &side.table
	live := 0
	for _, e := range s.arrivals[:s.head] {
		s.arrivals[live&(arrivalsHeld-1)] = e
		at := e.cell()
		live += oneIf(table.freeMove(symbols[at], e).paid&^cells[at] != 0)
	}
	if len(table.delays) == 1 {
		side.queue.pushAll(0, s.arrivals[:live])
	} else {
		for _, e := range s.arrivals[:live] {
			side.queue.push(table.freeMove(symbols[e.cell()], e).firstLane, e)
		}
	}
	s.head, s.tail = 0, copy(s.arrivals[:], s.arrivals[s.head:s.tail])
}

// meet records that an arrival has a move to the given arrivals of the other side.
func (s *steerSearch) meet(side *steerSide, e entry, others marks) {
	out := model.Heading(bits.TrailingZeros32(uint32(others)) & 3)
	s.startArrival, s.goalArrival = e&^3, newEntry(e.cell(), out.Opposite())
	if side == &s.fromGoal {
		s.startArrival, s.goalArrival = s.goalArrival, s.startArrival
	}
}
