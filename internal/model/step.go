package model

// Walker is where a route has got to.
type Walker struct {
	Point
	Heading Heading // of its last move, or else the one that it started with
	Time    int     // ladder: the minute of its next move
	Action  Action  // what it did last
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
	Leaving  int32 // in the cell that it leaves, any turn included
	Entering int32 // in the cell that it enters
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
	followsDeparture
)

// Walker returns a walker at the question's start. If that has no heading, the
// walker gets the one that makes the first of the moves cheapest or, with no
// moves, the goal's.
func (b *Board) Walker(q *Question, moves []byte, goal End) Walker {
	w := Walker{Point: q.Start.Point, Heading: q.Start.Heading, Time: q.StartTime}
	if w.Heading != NoHeading || b.Table == nil {
		return w
	}
	out := goal.Heading & 3
	if len(moves) > 0 {
		out = HeadingOf(moves[0]) & 3
	}
	turns := &b.Table.Ground(b.At(w.Point)).Turn
	w.Heading = out
	for in := range NoHeading {
		if turns[in.TurnTo(out)] < turns[w.Heading.TurnTo(out)] {
			w.Heading = in
		}
	}
	return w
}

// Step makes one move, which is one of the letters U, D, L, R and W. If the move
// is not legal, the walker stays where it is.
func (b *Board) Step(q *Question, w *Walker, move byte) (Toll, Foul) {
	out := HeadingOf(move)
	switch {
	case b.Rules.Kind() == Ladder:
		return Toll{Leaving: 1}, b.stepByLadders(w, out)
	case w.Action == Departed:
		return Toll{}, followsDeparture
	case out == NoHeading:
		return Toll{}, waits
	}

	var toll Toll
	foul, next := Legal, w.Next(out)
	if toll.Leaving, foul = b.priceOfLeaving(b.At(w.Point), w.Heading, out); foul != Legal {
		return Toll{}, foul
	}
	action := Walked
	if toll.Entering, foul = b.priceOfEntering(next, out); foul != Legal {
		if b.Rules == Terrain || q.Goal != (End{w.Point, out}) {
			return Toll{}, foul
		}
		action = Departed
	}
	w.Point, w.Heading, w.Action = next, out, action
	return toll, Legal
}

func (b *Board) priceOfLeaving(cell byte, in, out Heading) (int32, Foul) {
	if b.Rules == Mirror {
		switch {
		case cell == Wall:
			return 0, startsOnWall
		case in^Deflection(cell) == out:
			return 0, Legal
		case Changeable(cell) && in.TurnTo(out) != Back:
			return 1, Legal
		default:
			return 0, turnForbidden
		}
	}
	ground := b.Table.Ground(cell)
	switch price := ground.Turn[in.TurnTo(out)] + ground.Leave[out&3]; {
	case price < Forbidden:
		return price, Legal
	case ground.IsWall():
		return 0, startsOnWall
	case ground.Leave[out&3] == Forbidden:
		return 0, leavingForbidden
	default:
		return 0, turnForbidden
	}
}

func (b *Board) priceOfEntering(at Point, in Heading) (int32, Foul) {
	if !b.Contains(at) {
		return 0, leavesGrid
	}
	cell, price := b.At(at), int32(0)
	if b.Table != nil {
		price = b.Table.Ground(cell).Enter[in&3]
	} else if cell == Wall {
		price = Forbidden
	}
	switch {
	case price != Forbidden:
		return price, Legal
	case b.IsWall(cell):
		return 0, hitsWall
	default:
		return 0, enteringForbidden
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
	next, action := w.Next(out), Walked
	offGrid, onWall, onLadder := leavesGrid, hitsWall, ladderLiesAcross
	if aligned := LadderAt([2]byte{Across, Upright}[out&1], w.Time); b.Contains(next) && b.At(next) == aligned {
		next, action = next.Next(out), Crossed
		offGrid, onWall, onLadder = landsOffGrid, landsOnWall, landsOnLadder
	}
	if !b.Contains(next) {
		return offGrid
	}
	switch cell := b.At(next); {
	case cell == Floor:
	case !IsLadder(cell):
		return onWall
	case b.Rules == Wait:
		return onLadder
	}
	w.Point, w.Heading, w.Time, w.Action = next, out, w.Time+1, action
	return Legal
}

// Finish returns what a walker still has to pay to end its route at a goal, and
// whether it can end there. Only a turn to a map goal's heading has a price.
func (b *Board) Finish(w *Walker, goal End) (int32, bool) {
	switch {
	case goal.Heading == NoHeading:
		return 0, w.Point == goal.Point && !b.IsWall(b.At(w.Point))
	case b.Rules != Terrain: // the last move must have left the goal
		return 0, w.Action != Started && w.Heading == goal.Heading && w.Point == goal.Next(goal.Heading)
	case w.Point != goal.Point:
		return 0, false
	}
	price := b.Table.Ground(b.At(w.Point)).Turn[w.Heading.TurnTo(goal.Heading)]
	return price, price != Forbidden
}
