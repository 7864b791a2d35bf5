package model

import "iter"

// Route is the answer to a puzzle.
type Route struct {
	// Cost is Unreachable if there is no route. At most MaxPrice for each of
	// four passes through each cell, it fits 64 bits.
	Cost int64
	// Moves has a letter for each minute of a ladder route, and for each exit
	// from a cell of a turns route.
	Moves []byte
}

// Unreachable is the cost of a puzzle that has no route.
const Unreachable = -1

// Reachable reports whether there is a route.
func (r Route) Reachable() bool { return r.Cost != Unreachable }

// Detail is how much of a route an answer tells.
type Detail uint8

// The details, from most to least.
const (
	WithPath Detail = iota
	WithMoves
	CostOnly
)

// Action is what was done in one minute of a ladder route.
type Action uint8

// The actions.
const (
	Started Action = iota
	Walked
	Crossed
	Waited
)

func (a Action) String() string {
	return [...]string{Started: "start", Walked: "walk", Crossed: "cross", Waited: "wait"}[a]
}

// Minute says where a ladder route is at one time, and how it came there.
type Minute struct {
	Point
	Time   int
	Action Action
}

// Minutes replays the moves of a ladder route.
func (p *Puzzle) Minutes(moves []byte) iter.Seq[Minute] {
	return func(yield func(Minute) bool) {
		now := Minute{p.Start.Point, p.StartTime, Started}
		for i := 0; yield(now) && i < len(moves); i++ {
			now.Point, now.Action = p.LadderMove(now.Point, HeadingOf(moves[i]), now.Time)
			now.Time++
		}
	}
}

// LadderMove returns where a move that leaves at the given time ends. The
// neighbour in that direction must be inside the grid.
func (p *Puzzle) LadderMove(from Point, h Heading, time int) (Point, Action) {
	if h == NoHeading {
		return from, Waited
	}
	next := from.Step(h)
	aligned := [2]byte{Across, Upright}[(int(h)^time)&1]
	if p.At(next) == aligned {
		return next.Step(h), Crossed
	}
	return next, Walked
}

// Pass is one pass of a turns route through a cell.
type Pass struct {
	Point
	In, Out Heading // Out is NoHeading where the route ends on entering
	Cost    int32
}

// Passes replays the moves of a turns route.
func (p *Puzzle) Passes(moves []byte) iter.Seq[Pass] {
	return func(yield func(Pass) bool) {
		at, in := p.Start.Point, p.StartHeading(moves)
		for _, move := range moves {
			out := HeadingOf(move)
			if !yield(Pass{at, in, out, p.price(p.At(at), in, out)}) {
				return
			}
			at, in = at.Step(out), out
		}
		if p.Goal.Heading == NoHeading {
			yield(Pass{at, in, NoHeading, 0})
		}
	}
}

// price returns the cost of one pass. Under mirror, the pass must be possible.
func (p *Puzzle) price(symbol byte, in, out Heading) int32 {
	if p.Rules == Steer {
		return p.Costs.Prices(symbol)[in.TurnTo(out)]
	}
	return int32(min(in^Deflection(symbol)^out, 1))
}

// StartHeading returns the heading on which a turns route enters its first
// cell: the given one, or else the one that makes its first move cheapest.
func (p *Puzzle) StartHeading(moves []byte) Heading {
	if p.Start.Heading != NoHeading {
		return p.Start.Heading
	}
	if len(moves) == 0 {
		return Right
	}
	symbol, out := p.At(p.Start.Point), HeadingOf(moves[0])
	best := out
	for in := range NoHeading {
		// Unsigned, Forbidden is the highest price.
		if uint32(p.price(symbol, in, out)) < uint32(p.price(symbol, best, out)) {
			best = in
		}
	}
	return best
}

// Change is a cell that a mirror route needs to be of another type.
type Change struct {
	Point
	From, To byte
}

// Changes replays the moves of a mirror route for the cells that it changes.
func (p *Puzzle) Changes(moves []byte) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		for pass := range p.Passes(moves) {
			if pass.Cost > 0 && !yield(p.ChangeFor(pass)) {
				return
			}
		}
	}
}

// ChangeFor returns the change that a paid pass of a mirror route needs.
func (p *Puzzle) ChangeFor(pass Pass) Change {
	typeWithDeflection := [4]byte{0: TypeA, 1: TypeB, 3: TypeC}
	return Change{pass.Point, p.At(pass.Point), typeWithDeflection[pass.In^pass.Out]}
}
