package model

import "bytes"

// Walker is where a route has got to.
type Walker struct {
	Point
	Heading Heading // of its last move, or else the one that it started with
	Time    int64   // the minute, or the tick, of its next move
	Action  Action  // what it did last

	ground *Ground // under it, as it is for its heading; nil on ladders
	clock  *Clock
	met    meeting // by a move that was not legal for that
}

// Action is what a walker did in one move.
type Action uint8

// The actions.
const (
	Started Action = iota
	Walked
	Crossed
	Waited
	Departed // out of a turns route's goal, to where it cannot stand
)

func (a Action) String() string {
	return [...]string{Started: "start", Walked: "walk", Crossed: "cross", Waited: "wait", Departed: "depart"}[a]
}

// Toll is what one move costs, by where it is paid.
type Toll struct {
	Leaving  float64 // in the cell that it leaves, any turn included
	Entering float64 // in the cell that it enters
}

// Foul is the rule that a move breaks.
type Foul uint8

// The fouls.
const (
	Legal Foul = iota
	leavesGrid
	hitsWall
	startsOnWall
	waits
	ladderLiesAcross
	landsOffGrid
	landsOnWall
	landsOnLadder
	turnForbidden
	leavingForbidden
	enteringForbidden
	goesDiagonally
	passesCorner
	meetsHere
	meetsThere
	meetsBetween
	followsDeparture
)

// Walker returns a walker at the question's start. If that has no heading, the
// walker gets the one that makes the first step cheapest or, with no
// steps, the goal's.
func (b *Board) Walker(q *Question, moves []byte, goal End) Walker {
	w := Walker{Point: q.Start.Point, Heading: q.Start.Heading, Time: int64(q.StartTime), clock: q.Clock}
	if b.Rules.Kind() == Ladder {
		return w
	}
	if w.ground = b.groundAt(w.Point, w.Heading); w.Heading != NoHeading {
		return w
	}
	out := goal.Heading & 7
	if steps := bytes.TrimLeft(moves, string(WaitMove)); len(steps) > 0 {
		out = HeadingOf(steps[0]) & 7
	}
	turns := &w.ground.Turn
	w.Heading = out
	for in := range b.Headings() {
		if turns[in.TurnTo(out)] < turns[w.Heading.TurnTo(out)] {
			w.Heading = in
		}
	}
	return w
}

// Step makes one move, which is [WaitMove] or one of the [MoveLetters]. If the move
// is not legal, the walker stays where it is.
func (b *Board) Step(q *Question, w *Walker, move byte) (Toll, Foul) {
	if b.Rules.Kind() == Ladder {
		return Toll{Leaving: 1}, b.stepByLadders(w, HeadingOf(move))
	}
	if q.Clock != nil {
		return b.stepByClock(q, w, HeadingOf(move))
	}
	return b.stepByPrices(q, w, HeadingOf(move))
}

func (b *Board) stepByPrices(q *Question, w *Walker, out Heading) (Toll, Foul) {
	switch {
	case w.Action == Departed:
		return Toll{}, followsDeparture
	case out == NoHeading:
		return Toll{}, waits
	case out.IsDiagonal() && b.Diagonal == 0:
		return Toll{}, goesDiagonally
	}
	here, next, there := w.ground, w.Next(out), &WallGround
	if b.Contains(next) {
		there = b.groundAt(next, out)
	}
	toll, action := Toll{here.Leave[out&7], there.Enter[out&7]}, Walked
	if there.IsWeighted {
		toll.Entering += b.Weights[b.Index(next)]
	}
	if out.IsDiagonal() && toll.Leaving+toll.Entering < Forbidden {
		if b.wallsBeside(w.Point, out) > b.Corners {
			return Toll{}, passesCorner
		}
		toll = Toll{toll.Leaving * b.Diagonal, toll.Entering * b.Diagonal}
	}
	toll.Leaving += here.Turn[w.Heading.TurnTo(out)&7]
	if toll.Entering == Forbidden && b.Rules != Terrain && q.Goal == (End{w.Point, out}) {
		toll.Entering, action = 0, Departed
	}
	if toll.Leaving+toll.Entering >= Forbidden {
		return Toll{}, b.foulOf(here, w, out)
	}
	w.Point, w.Heading, w.Action, w.ground = next, out, action, there
	return toll, Legal
}

// wallsBeside is for a diagonal step that stays on the grid.
func (b *Board) wallsBeside(at Point, out Heading) (walls Corners) {
	first, second := out.Sides()
	for _, side := range [...]Heading{first, second} {
		if b.IsWall(b.At(at.Next(side))) {
			walls++
		}
	}
	return walls
}

func (b *Board) groundAt(at Point, in Heading) *Ground {
	if b.Table == nil {
		return mirrorGrounds[in&1][b.At(at)]
	}
	return b.Table.Ground(b.At(at))
}

// foulOf says which part of a forbidden move is to blame.
func (b *Board) foulOf(here *Ground, w *Walker, out Heading) Foul {
	switch next := w.Next(out); {
	case here.IsWall():
		return startsOnWall
	case here.Leave[out] == Forbidden:
		return leavingForbidden
	case here.Turn[w.Heading.TurnTo(out)] == Forbidden:
		return turnForbidden
	case !b.Contains(next):
		return leavesGrid
	case b.IsWall(b.At(next)):
		return hitsWall
	default:
		return enteringForbidden
	}
}

func (b *Board) stepByLadders(w *Walker, out Heading) Foul {
	if out == NoHeading {
		if b.Rules != Wait {
			return waits
		}
		w.Time, w.Action = w.Time+1, Waited
		return Legal
	}
	if out.IsDiagonal() {
		return goesDiagonally
	}
	next, action := w.Next(out), Walked
	if !b.Contains(next) {
		return leavesGrid
	}
	if cell := b.At(next); cell != Floor {
		onWall, onLadder := hitsWall, ladderLiesAcross
		if cell == LadderAt([2]byte{Across, Upright}[out&1], int(w.Time&1)) {
			if next = next.Next(out); !b.Contains(next) {
				return landsOffGrid
			}
			cell, action, onWall, onLadder = b.At(next), Crossed, landsOnWall, landsOnLadder
		}
		switch {
		case cell == Floor:
		case !IsLadder(cell):
			return onWall
		case b.Rules == Wait:
			return onLadder
		}
	}
	w.Point, w.Heading, w.Time, w.Action = next, out, w.Time+1, action
	return Legal
}

// Finish returns what a walker still has to pay to end its route at a goal, and
// whether it can end there. Only a turn to a map goal's heading has a price.
func (b *Board) Finish(w *Walker, goal End) (float64, bool) {
	switch {
	case goal.Heading == NoHeading:
		return 0, w.Point == goal.Point && !b.IsWall(b.At(w.Point)) && b.canFinish(w, 0)
	case b.Rules != Terrain: // the last move must have left the goal
		return 0, w.Action != Started && w.Heading == goal.Heading && w.Point == goal.Next(goal.Heading)
	case w.Point != goal.Point:
		return 0, false
	}
	price := b.LastTurn(goal, w.Heading)
	return price, price != Forbidden && b.canFinish(w, price)
}

// LastTurn returns the price of turning to a goal's heading, on a board with a table.
func (b *Board) LastTurn(goal End, in Heading) float64 {
	if goal.Heading == NoHeading {
		return 0
	}
	return b.Table.Ground(b.At(goal.Point)).Turn[in.TurnTo(goal.Heading)]
}
