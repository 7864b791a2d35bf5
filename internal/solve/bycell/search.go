// Package bycell is the fast search for any table of whole prices with straight
// steps. It goes a cell at a time, by the reduced prices of package reduced.
//
// A state is an arrival: a cell, and the heading on which it was entered. An
// arrival is closed when it first falls due, which is at its least key, so
// nothing stores a distance. It keeps only the heading of the arrival before it.
//
//	S 3 1    With these prices to enter, S queues its right neighbour for key 3 and
//	1 1 1    its lower one for key 1. The lower one queues the next for key 2, and so
//	         on. A second arrival in the 3, from below, falls due at 5.
//
// The queue hands over many arrivals at once. Each loop below writes a result for
// every one, and counts only the results that it wants, so that no branch depends
// on the grid.
package bycell

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/goal"
	"gridsolve/internal/solve/padded"
	"gridsolve/internal/solve/queue"
	"gridsolve/internal/solve/reduced"
)

// cellState is all that the search knows about a cell, in one word so that it is one load:
//
//	bits 0–3    the arrivals that are closed or forbidden, by heading
//	bit  4      whether a goal is here
//	bits 5–12   for each closed arrival, the heading of the one before it
//	bit  13     whether any arrival has been closed
//	bits 16–23  the cell's line in the table
//
// On a weighted board headings do not matter. Bits 5 and 6 then hold the heading of
// the first arrival, and the bits from 8 up the cell's weight.
type cellState uint32

const (
	allHeadings   cellState = 0b1111
	goalHere      cellState = 1 << 4
	previousShift           = 5
	reachedShift            = 13
	weightShift             = 8
	lineShift               = 16
)

// quarterTurns holds the headings that cross a sideways one, and an upright one.
var quarterTurns = [2]cellState{1<<model.Down | 1<<model.Up, 1<<model.Right | 1<<model.Left}

// A weight, which adds up two prices, must fit. This does not compile unless it does.
const _ cellState = 2 * model.MaxPrice << weightShift

// entry's state is cell<<4 | heading<<2 | the heading of the arrival before.
type entry = queue.Entry[struct{}]

// Search holds the scratch of one search after another.
type Search struct {
	meter  *meter.Meter
	board  *Board
	query  reduced.Query
	queue  queue.Ring[struct{}]
	layout padded.Layout
	cells  []cellState
	loaded loadedRows

	fresh [4 * queue.BlockSize]uint32
	next  [4 * queue.BlockSize]entry
}

// Run searches from a start until the goals are settled. If it is asked for them, it
// returns the moves to the nearest.
func (s *Search) Run(m *meter.Meter, b *Board, start model.End, goals *goal.Tracker) []byte {
	s.meter, s.board, s.query = m, b, reduced.NewQuery(b.table, start, goals)
	defer func() { s.board, s.query = nil, reduced.Query{} }()
	if s.queue.Reset(); s.queue.Sift == nil {
		s.queue.Sift = s.dropClosed
	}
	s.layOut()
	s.explore()
	return s.query.Moves(m, s.runBack)
}

func (s *Search) explore() {
	start, count := uint32(s.layout.Index(s.query.Start.Point)), 0
	for in := range model.StraightHeadings {
		s.next[count] = entry{State: start<<4 | uint32(in)<<2}
		count += bit.OneIf(s.query.IsStart(s.query.Start.Point, in))
	}
	expand := s.expand
	if s.board.table.Weighted {
		expand = s.spread
		s.cells[start] |= allHeadings
		if s.weigh(append(s.fresh[:0], s.next[0].State)) {
			return
		}
	} else {
		for _, e := range s.next[:count] { // the start need not be a cell that may be entered
			s.cells[start] &^= 1 << (e.State >> 2 & 3)
		}
		s.queue.Push(s.meter, s.next[:count])
	}
	for s.queue.Advance(s.meter) && !s.query.IsOver(s.queue.Now) {
		for due := s.queue.Pop(); len(due) > 0; due = s.queue.Pop() {
			if expand(due) {
				return
			}
			s.meter.Spend(len(due))
			s.queue.Sweep(s.meter)
		}
	}
}

// dropClosed removes the arrivals that an earlier entry has closed. With many
// different prices that is most of them, and their loads overlap here.
func (s *Search) dropClosed(entries []entry) []entry {
	if s.board.table.Weighted { // which closes a cell as it queues it
		return entries
	}
	count := 0
	for _, e := range entries {
		entries[count] = e
		count += int(^s.cells[e.State>>4] >> (e.State >> 2 & 3) & 1)
	}
	return entries[:count]
}

// expand closes the arrivals that are due, and queues those that follow them. It
// reports whether the search is over.
func (s *Search) expand(due []entry) bool {
	cells, prices := s.cells, s.board.prices
	count, first, last := 0, s.loaded.firstSafe, s.loaded.lastSafe
	for _, e := range due {
		at, in := int(e.State>>4), e.State>>2&3
		known := cells[at]
		open := ^known >> in & 1
		cells[at] = known | open*(prices[known>>lineShift].closes[in]|1<<reachedShift|cellState(e.State&3)<<(previousShift+2*in))
		s.fresh[count&(len(s.fresh)-1)] = e.State&^3 | uint32(known>>reachedShift&1) // the low bit: not the first here
		count += int(open)
		first, last = min(first, at), max(last, at)
	}
	s.loadAround(first, last)

	fresh, now, start := s.fresh[:count], s.queue.After(0), s.layout.Index(s.query.Start.Point)
	takesAll := !s.board.table.SimpleTurns || s.query.Goals.Headed
	count = 0
	for _, state := range fresh {
		at, in := int(state>>4), state>>2&3
		place, known := s.layout.Point(at), cells[at]
		if known&goalHere != 0 && s.query.Arrive(place, model.Heading(in), s.queue.Now) {
			return true
		}
		leave, surcharges := &prices[known>>lineShift].leave[in], s.query.Bound.Surcharges(place)
		// By the rules of simple turns, only the start goes back (1), only a first arrival
		// turns (2), and never into a cell that has been reached, where it would be late (3).
		intoAny, intoNew := cellState(1)<<in, quarterTurns[in&1]*cellState(^state&1)
		if takesAll || at == start {
			intoAny = allHeadings
		}
		step := func(out model.Heading, to int) {
			beyond := cells[to]
			price := leave[out] + prices[beyond>>lineShift].enter[out] + surcharges[out]
			s.next[count&(len(s.next)-1)] = entry{State: uint32(to)<<4 | uint32(out)<<2 | in, Due: now + uint32(price)}
			isNew := ^beyond >> reachedShift & 1
			useful := (intoAny | intoNew*isNew) &^ beyond // less the arrivals that are closed
			count += bit.OneIf(leave[out] < reduced.Forbidden) & int(useful>>out)
		}
		step(model.Right, at+1)
		step(model.Down, at+s.layout.Stride)
		step(model.Left, at-1)
		step(model.Up, at-s.layout.Stride)
	}
	s.queue.Push(s.meter, s.next[:count])
	return false
}

// spread is expand for a weighted board, on which an entry is a cell whose weight
// has been paid. The first step into a neighbour is then the cheapest, so each cell
// is queued only once.
func (s *Search) spread(due []entry) bool {
	cells, stride, count := s.cells, uint32(s.layout.Stride), 0
	step := func(out model.Heading, to uint32) {
		known := cells[to]
		cells[to] = known | allHeadings
		s.fresh[count&(len(s.fresh)-1)] = to<<4 | uint32(out)<<2
		count += int(^known & 1)
	}
	for _, e := range due {
		at := e.State >> 4
		step(model.Right, at+1)
		step(model.Down, at+stride)
		step(model.Left, at-1)
		step(model.Up, at-stride)
	}
	return s.weigh(s.fresh[:count])
}

// weigh queues cells that have just been reached, until their weight is paid.
func (s *Search) weigh(fresh []uint32) (over bool) {
	cells, next, now := s.cells, s.next[:len(fresh)], s.queue.After(0)
	first, last := uint32(s.loaded.firstSafe), uint32(s.loaded.lastSafe)
	var all cellState
	for i, state := range fresh {
		at := state >> 4
		known := cells[at]
		cells[at] = known | cellState(state>>2&3)<<previousShift
		next[i] = entry{State: state, Due: now + uint32(known>>weightShift)}
		all, first, last = all|known, min(first, at), max(last, at)
	}
	s.loadAround(int(first), int(last))
	for i := 0; all&goalHere != 0 && i < len(fresh) && !over; i++ {
		if at := int(fresh[i] >> 4); cells[at]&goalHere != 0 {
			over = s.query.Arrive(s.layout.Point(at), model.Heading(fresh[i]>>2&3), s.queue.Now)
		}
	}
	s.queue.Push(s.meter, next)
	return over
}

// runBack returns one step, and the heading on which the route entered a cell that
// it left heading out.
func (s *Search) runBack(at model.Point, out model.Heading) (steps int, in model.Heading) {
	index := s.layout.Index(at)
	if s.board.table.Weighted {
		return 1, model.Heading(s.cells[index] >> previousShift & 3)
	}
	return 1, model.Heading(s.cells[index+s.layout.Step[out&3]] >> (previousShift + 2*out) & 3)
}
