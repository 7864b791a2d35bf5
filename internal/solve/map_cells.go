package solve

// The cell frontier of the map search, for any prices.
//
// A state is an arrival: a cell, and the heading on which it was entered. An
// arrival is closed when it first falls due, which is at its least time, so
// nothing stores a distance. It keeps only the heading of the arrival before it.
//
//	S 3 1    With these prices to enter, S queues its right neighbour for time 3 and
//	1 1 1    its lower one for time 1. The lower one queues the next for time 2, and so
//	         on. A second arrival in the 3, from below, falls due at 5.
//
// The queue hands over many arrivals at once. Each loop below writes a result for
// every one, and counts only the results that it wants, so that no branch depends
// on the grid.

import "gridsolve/internal/model"

// spot is all that the search knows about a cell, in one word so that it is one load:
//
//	bits 0–3    the arrivals that are closed or forbidden, by heading
//	bit  4      whether a goal is here
//	bits 5–12   for each closed arrival, the heading of the one before it
//	bit  13     whether any arrival has been closed
//	bits 16–23  the cell's line in the table
//
// On a weighted chart headings do not matter. Bits 5 and 6 then hold the heading of
// the first arrival, and the bits from 8 up the cell's weight.
type spot uint32

const (
	allHeadings   spot = 0b1111
	goalHere      spot = 1 << 4
	previousShift      = 5
	reachedShift       = 13
	weightShift        = 8
	lineShift          = 16
)

// quarterTurns holds the headings that cross a sideways one, and an upright one.
var quarterTurns = [2]spot{1<<model.Down | 1<<model.Up, 1<<model.Right | 1<<model.Left}

// A weight, which adds up two prices, must fit. This does not compile unless it does.
const _ spot = 2 * model.MaxPrice << weightShift

// cellEntry's state is cell<<4 | heading<<2 | the heading of the arrival before.
type cellEntry = entry[struct{}]

type cellFrontier struct {
	*mapSearch
	padding
	queue queue[struct{}]
	spots []spot
	// The spots are as this chart has them, apart from those from first to last.
	loaded      *Chart
	first, last int

	fresh [4 * blockSize]uint32
	next  [4 * blockSize]cellEntry
}

func (f *cellFrontier) run(s *mapSearch) {
	f.reset(s)
	start, count := uint32(f.index(f.start.Point)), 0
	for in := range model.NoHeading {
		f.next[count] = cellEntry{state: start<<4 | uint32(in)<<2}
		count += oneIf(f.isStart(f.start.Point, in))
	}
	if f.queue.sift == nil {
		f.queue.sift = f.dropClosed
	}
	expand := f.expand
	if f.chart.weighted {
		expand = f.spread
		f.spots[start] |= allHeadings
		if f.weigh(append(f.fresh[:0], f.next[0].state)) {
			return
		}
	} else {
		for _, e := range f.next[:count] { // the start need not be a cell that may be entered
			f.spots[start] &^= 1 << (e.state >> 2 & 3)
		}
		f.queue.push(f.meter, f.next[:count])
	}
	for f.queue.advance(f.meter) && f.queue.now < f.targets.horizon {
		for due := f.queue.pop(); len(due) > 0; due = f.queue.pop() {
			if expand(due) {
				return
			}
			f.spend(len(due))
			f.queue.sweep(f.meter)
		}
	}
}

// reset loads the rows that the last search has marked, or all if the board is new.
func (f *cellFrontier) reset(s *mapSearch) {
	f.mapSearch = s
	f.queue.reset()
	b, blank := f.chart.board, &f.chart.blank
	firstRow, lastRow := 0, b.Rows-1
	if f.loaded == f.chart {
		firstRow, lastRow = max(firstRow, f.point(f.first).Row), min(lastRow, f.point(f.last).Row)
	} else {
		f.loaded = nil
		f.padding, f.spots = pad(f.meter, &b.Grid, f.spots, allHeadings)
	}
	for row := firstRow; row <= lastRow; row++ {
		cells := b.Row(row)
		spots := f.spots[f.index(model.Point{Row: row}):][:len(cells)]
		for col, cell := range cells {
			spots[col] = blank[cell]
		}
		f.spend(len(cells)/16 + 1)
	}

	start := f.index(f.start.Point)
	f.loaded, f.first, f.last = f.chart, min(start, f.index(f.targets.box.first)), max(start, f.index(f.targets.box.last))
	for _, goal := range f.targets.ends {
		if !b.IsWall(b.At(goal.Point)) {
			f.spots[f.index(goal.Point)] |= goalHere
		}
	}
}

// dropClosed removes the arrivals that an earlier entry has closed. With many
// different prices that is most of them, and their loads overlap here.
func (f *cellFrontier) dropClosed(entries []cellEntry) []cellEntry {
	if f.chart.weighted { // which closes a cell as it queues it
		return entries
	}
	count := 0
	for _, e := range entries {
		entries[count] = e
		count += int(^f.spots[e.state>>4] >> (e.state >> 2 & 3) & 1)
	}
	return entries[:count]
}

// expand closes the arrivals that are due, and queues those that follow them. It
// reports whether the search is over.
func (f *cellFrontier) expand(due []cellEntry) bool {
	spots, prices := f.spots, f.chart.prices
	count, first, last := 0, f.first, f.last
	for _, e := range due {
		at, in := int(e.state>>4), e.state>>2&3
		known := spots[at]
		open := ^known >> in & 1
		spots[at] = known | open*(prices[known>>lineShift].closes[in]|1<<reachedShift|spot(e.state&3)<<(previousShift+2*in))
		f.fresh[count&(len(f.fresh)-1)] = e.state&^3 | uint32(known>>reachedShift&1) // the low bit: not the first here
		count += int(open)
		first, last = min(first, at), max(last, at)
	}
	f.first, f.last = first, last

	fresh, now, start := f.fresh[:count], f.queue.after(0), f.index(f.start.Point)
	takesAll := !f.chart.simpleTurns || f.targets.headed
	count = 0
	for _, state := range fresh {
		at, in := int(state>>4), state>>2&3
		place, known := f.point(at), spots[at]
		if known&goalHere != 0 && f.arrive(place, model.Heading(in), f.queue.now) {
			return true
		}
		leave, surcharges := &prices[known>>lineShift].leave[in], f.bound.surcharges(place)
		// With simple turns, going back is of no use. A quarter turn is of use only to a
		// cell's first arrival, and only into a cell that has not been reached.
		intoAny, intoNew := spot(1)<<in, quarterTurns[in&1]*spot(^state&1)
		if takesAll || at == start {
			intoAny = allHeadings
		}
		step := func(out model.Heading, to int) {
			beyond := spots[to]
			price := leave[out] + prices[beyond>>lineShift].enter[out] + surcharges[out]
			f.next[count&(len(f.next)-1)] = cellEntry{state: uint32(to)<<4 | uint32(out)<<2 | in, due: now + uint32(price)}
			isNew := ^beyond >> reachedShift & 1
			useful := (intoAny | intoNew*isNew) &^ beyond // less the arrivals that are closed
			count += oneIf(leave[out] < model.Forbidden) & int(useful>>out)
		}
		step(model.Right, at+1)
		step(model.Down, at+f.stride)
		step(model.Left, at-1)
		step(model.Up, at-f.stride)
	}
	f.queue.push(f.meter, f.next[:count])
	return false
}

// spread is expand for a weighted chart, on which an entry is a cell whose weight
// has been paid. The first step into a neighbour is then the cheapest, so each cell
// is queued only once.
func (f *cellFrontier) spread(due []cellEntry) bool {
	spots, stride, count := f.spots, uint32(f.stride), 0
	step := func(out model.Heading, to uint32) {
		known := spots[to]
		spots[to] = known | allHeadings
		f.fresh[count&(len(f.fresh)-1)] = to<<4 | uint32(out)<<2
		count += int(^known & 1)
	}
	for _, e := range due {
		at := e.state >> 4
		step(model.Right, at+1)
		step(model.Down, at+stride)
		step(model.Left, at-1)
		step(model.Up, at-stride)
	}
	return f.weigh(f.fresh[:count])
}

// weigh queues cells that have just been reached, until their weight is paid.
func (f *cellFrontier) weigh(fresh []uint32) (over bool) {
	spots, next, now := f.spots, f.next[:len(fresh)], f.queue.after(0)
	first, last := uint32(f.first), uint32(f.last)
	var all spot
	for i, state := range fresh {
		at := state >> 4
		known := spots[at]
		spots[at] = known | spot(state>>2&3)<<previousShift
		next[i] = cellEntry{state: state, due: now + uint32(known>>weightShift)}
		all, first, last = all|known, min(first, at), max(last, at)
	}
	f.first, f.last = int(first), int(last)
	for i := 0; all&goalHere != 0 && i < len(fresh) && !over; i++ {
		if at := int(fresh[i] >> 4); spots[at]&goalHere != 0 {
			over = f.arrive(f.point(at), model.Heading(fresh[i]>>2&3), f.queue.now)
		}
	}
	f.queue.push(f.meter, next)
	return over
}

// runBack returns one step, and the heading on which the route entered a cell that
// it left heading out.
func (f *cellFrontier) runBack(at model.Point, out model.Heading) (steps int, in model.Heading) {
	index := f.index(at)
	if f.chart.weighted {
		return 1, model.Heading(f.spots[index] >> previousShift & 3)
	}
	return 1, model.Heading(f.spots[index+f.step[out&3]] >> (previousShift + 2*out) & 3)
}
