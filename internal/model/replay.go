package model

import "iter"

// Minutes replays a ladder route, from its start and then a minute at a time.
// Like the other replays, it takes its own half of [Board.Step], and stops before an
// illegal move.
func (b *Board) Minutes(q *Question, route *Route) iter.Seq[Walker] {
	return func(yield func(Walker) bool) {
		w, moves := b.Walker(q, route.Moves, route.Goal), route.Moves
		for i := 0; yield(w) && i < len(moves); i++ {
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
	Cost    int32
}

// Passes replays a turns route or a map route.
func (b *Board) Passes(q *Question, route *Route) iter.Seq[Pass] {
	return func(yield func(Pass) bool) {
		w, entering := b.Walker(q, route.Moves, route.Goal), int32(0)
		for _, move := range route.Moves {
			at, in := w.Point, w.Heading
			toll, foul := b.stepByPrices(q, &w, HeadingOf(move))
			if foul != Legal {
				break
			}
			if !yield(Pass{at, in, w.Heading, entering + toll.Leaving}) {
				return
			}
			entering = toll.Entering
		}
		last := Pass{w.Point, w.Heading, NoHeading, entering}
		if turning, ends := b.Finish(&w, route.Goal); ends && route.Goal.Heading != NoHeading {
			if b.Rules != Terrain {
				return // the route has left its goal
			}
			last.Out, last.Cost = route.Goal.Heading, entering+turning
		}
		yield(last)
	}
}

// Change turns a cell into another type under the mirror rules.
type Change struct {
	Point
	From, To byte // in an attempt, From is 0 unless it is given
}

// ChangeFor returns the change that a paid pass of a mirror route needs.
func (b *Board) ChangeFor(pass Pass) Change {
	typeWithDeflection := [4]byte{0: TypeA, 1: TypeB, 3: TypeC}
	return Change{pass.Point, b.At(pass.Point), typeWithDeflection[(pass.In^pass.Out)&3]}
}

// Changes replays a mirror route for the cells that it changes.
func (b *Board) Changes(q *Question, route *Route) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		for pass := range b.Passes(q, route) {
			if pass.Cost > 0 && !yield(b.ChangeFor(pass)) {
				return
			}
		}
	}
}
