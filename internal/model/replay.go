package model

import "iter"

// Minute says where a ladder route is at one time, and how it came there.
type Minute struct {
	Point
	Time   int
	Action Action
}

// Minutes replays a ladder route, from its start and then a minute at a time.
// Like the other replays, it takes its own half of [Board.Step], and stops before an
// illegal move.
func (b *Board) Minutes(q *Question, route *Route) iter.Seq[Minute] {
	return func(yield func(Minute) bool) {
		w, moves := b.Walker(q, route.Moves, route.Goal), route.Moves
		for i := 0; yield(Minute{w.Point, int(w.Time), w.Action}) && i < len(moves); i++ {
			if b.stepByLadders(&w, HeadingOf(moves[i])) != Legal {
				return
			}
		}
	}
}

// Pass is one pass of a route through a cell, with all that it pays there.
type Pass struct {
	Point
	In, Out Heading // Out is NoHeading where the route ends with no heading
	Cost    float64 // with any waiting
	Time    int64   // with a clock, the tick of entering
}

// Passes replays a turns route or a map route.
func (b *Board) Passes(q *Question, route *Route) iter.Seq[Pass] {
	return func(yield func(Pass) bool) {
		w := b.Walker(q, route.Moves, route.Goal)
		pass := Pass{w.Point, w.Heading, NoHeading, 0, w.Time}
		for _, move := range route.Moves {
			toll, foul := b.stepOrWait(q, &w, HeadingOf(move))
			if foul != Legal {
				break
			}
			if pass.Cost += toll.Leaving; move == WaitMove {
				continue
			}
			if pass.Out = w.Heading; !yield(pass) {
				return
			}
			pass = Pass{w.Point, w.Heading, NoHeading, toll.Entering, w.Time}
		}
		if turning, ends := b.Finish(&w, route.Goal); ends && route.Goal.Heading != NoHeading {
			if b.Rules != Terrain {
				return // the route has left its goal
			}
			pass.Out, pass.Cost = route.Goal.Heading, pass.Cost+turning
		}
		yield(pass)
	}
}

// Change turns a cell into another type under the mirror rules.
type Change struct {
	Point
	From, To byte // in an attempt, From is 0 unless it is given
}

var typeWithDeflection = [4]byte{0: TypeA, 1: TypeB, 3: TypeC}

// Changes returns the cells that a solver's mirror route changes.
func (b *Board) Changes(q *Question, route *Route) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		// A beam needs a change wherever it does not go the way that the cell sends it.
		at, in := q.Start.Point, q.Start.Heading
		for _, move := range route.Moves {
			out, cell := HeadingOf(move), b.At(at)
			if in^Deflection(cell) != out && !yield(Change{at, cell, typeWithDeflection[(in^out)&3]}) {
				return
			}
			at, in = at.Next(out), out
		}
	}
}
