package model

import (
	"bytes"
	"fmt"
	"slices"
)

// Attempt is someone's own solution: changes under the mirror rules, and otherwise moves.
type Attempt struct {
	Moves   []byte // in upper case
	Changes []Change
}

// Verdict is what an attempt amounts to.
type Verdict uint8

// The verdicts.
const (
	Optimal Verdict = iota
	Longer
	Unfinished
	Illegal
)

func (v Verdict) String() string {
	return [...]string{Optimal: "optimal", Longer: "longer", Unfinished: "unfinished", Illegal: "illegal"}[v]
}

// Judgement is the verdict on an attempt, with its reasons.
type Judgement struct {
	Verdict Verdict
	Cost    float64 // of all before the fault
	Place   Point   // the last cell stood on, or the cell of an illegal change
	Index   int     // how many moves or changes are legal, which is the index of the fault
	Detail  string  // how an illegal attempt breaks the rules, or where a beam goes astray
	Goal    End     // the goal that a finished attempt ends at
}

// pauseEvery is how many moves of an attempt are judged between two pauses.
const pauseEvery = 1 << 14

// Judge replays a question's attempt, and compares it with the least cost. It
// calls pause now and then, and gives up with the first error from that.
func (b *Board) Judge(q *Question, least float64, pause func() error) (*Judgement, error) {
	j := &Judgement{Verdict: Unfinished, Goal: End{Point{Nowhere, Nowhere}, NoHeading}}
	judge := b.judgeMoves
	if b.Rules == Mirror {
		judge = b.judgeChanges
	}
	finished, err := judge(q, j, pause)
	switch {
	case !finished:
	case AtMost(j.Cost, least):
		j.Verdict = Optimal
	default:
		j.Verdict = Longer
	}
	return j, err
}

func (b *Board) judgeMoves(q *Question, j *Judgement, pause func() error) (finished bool, err error) {
	moves := q.Attempt.Moves
	w := b.Walker(q, moves, q.Goal)
	j.Place = w.Point
	for i, move := range moves {
		toll, foul := b.Step(q, &w, move)
		if foul != Legal {
			j.Verdict, j.Detail = Illegal, fmt.Sprintf("move %d: %s", i, foul.explain(&w, HeadingOf(move)))
			return false, nil
		}
		j.Cost, j.Index = j.Cost+toll.Leaving+toll.Entering, i+1
		if w.Action != Departed {
			j.Place = w.Point
		}
		if j.Index%pauseEvery == 0 {
			if err := pause(); err != nil {
				return false, err
			}
		}
	}

	cheapest, hasSteps := float64(Forbidden), len(bytes.TrimLeft(moves, string(WaitMove))) > 0
	for goal := range q.GoalsAt(w.Point) {
		if !hasSteps {
			w.Heading = b.Walker(q, nil, goal).Heading
		}
		if price, ends := b.Finish(&w, goal); ends && price < cheapest {
			cheapest, j.Goal, j.Place = price, goal, goal.Point
		}
	}
	if cheapest == Forbidden {
		return false, nil
	}
	j.Cost += cheapest
	return true, nil
}

// explain says how a move breaks the rules, in words that a game can show its player.
func (f Foul) explain(w *Walker, out Heading) string {
	way := ""
	if out != NoHeading {
		way = [...]string{
			Right: "to the right", Down: "below", Left: "to the left", Up: "above",
			DownRight: "below right", DownLeft: "below left", UpLeft: "above left", UpRight: "above right",
		}[out]
	}
	switch f {
	case leavesGrid:
		return "the grid ends here, so there is no cell " + way
	case hitsWall:
		return "the cell " + way + " is a wall"
	case startsOnWall:
		return "the start is on a wall"
	case waits:
		return "these rules allow no waiting"
	case meetsHere:
		return w.met.explain("this cell")
	case meetsThere:
		return w.met.explain("the cell " + way)
	case meetsBetween:
		return fmt.Sprintf("another walker, others[%d], crosses this step at tick %d", w.met.Source, w.met.From)
	case goesDiagonally:
		return "these rules allow no diagonal steps"
	case passesCorner:
		return "a wall's corner is in the way of the cell " + way
	case ladderLiesAcross:
		lies := [...]string{"up and down", "left and right"}[out&1]
		return fmt.Sprintf("the ladder %s lies %s at minute %d; wait a minute", way, lies, w.Time)
	case landsOffGrid:
		return "the ladder " + way + " leads off the grid"
	case landsOnWall:
		return "the ladder " + way + " leads into a wall"
	case landsOnLadder:
		return "the ladder " + way + " leads onto another ladder, and nobody stands on one"
	case turnForbidden:
		turning := [...]string{Straight: "going straight", RightTurn: "turning right", Back: "turning back", LeftTurn: "turning left"}
		return turning[w.Heading.TurnTo(out)] + " is not allowed in this cell"
	case leavingForbidden:
		return "this cell cannot be left heading " + out.String()
	case enteringForbidden:
		return "the cell " + way + " cannot be entered heading " + out.String()
	default:
		return "the route has already left by its goal"
	}
}

func (b *Board) judgeChanges(q *Question, j *Judgement, pause func() error) (finished bool, err error) {
	changed := b.Changed(nil)
	for i, change := range q.Attempt.Changes {
		if reason := b.faultOfChange(change, changed); reason != "" {
			j.Verdict, j.Place, j.Detail = Illegal, change.Point, fmt.Sprintf("change %d: %s", i, reason)
			return false, nil
		}
		changed.Row(change.Row)[change.Col] = change.To
		j.Cost, j.Index = float64(i+1), i+1
	}
	w := b.Walker(q, nil, q.Goal)
	for steps := 1; changed.Shine(q, &w); steps++ {
		if steps%pauseEvery == 0 {
			if err := pause(); err != nil {
				return false, err
			}
		}
	}
	if _, finished = b.Finish(&w, q.Goal); finished {
		j.Goal = q.Goal
	} else {
		j.Detail = changed.whereBeamEnds(&w)
	}
	return finished, nil
}

func (b *Board) whereBeamEnds(beam *Walker) string {
	out := beam.Heading ^ Deflection(b.At(beam.Point))
	next := beam.Next(out)
	if b.IsWall(b.At(beam.Point)) {
		next = beam.Point
	}
	if b.Contains(next) {
		return fmt.Sprintf("the beam hits the wall at row %d, col %d", next.Row, next.Col)
	}
	return fmt.Sprintf("the beam leaves the grid at row %d, col %d, heading %s, which is not the goal's way out", beam.Row, beam.Col, out)
}

func (b *Board) faultOfChange(change Change, changed *Board) string {
	if !b.Contains(change.Point) {
		return "the cell " + b.FaultOfEnd(End{Point: change.Point}, InList)
	}
	switch cell := b.At(change.Point); {
	case cell == Wall:
		return "a wall cannot be changed"
	case !Changeable(cell):
		return "a fixed cell cannot be changed"
	case changed.At(change.Point) != cell:
		return "the cell has already been changed"
	case change.From != 0 && change.From != cell:
		return fmt.Sprintf("the cell is %c, not %c", cell, change.From)
	case change.To == cell:
		return fmt.Sprintf("the cell is %c already", cell)
	default:
		return ""
	}
}

// Changed returns a copy of a mirror board with some legal changes made.
func (b *Board) Changed(changes []Change) *Board {
	changed := *b
	changed.Cells = slices.Clone(b.Cells)
	for _, change := range changes {
		changed.Row(change.Row)[change.Col] = change.To
	}
	return &changed
}

// Shine moves a beam through one cell of a mirror board, and reports whether it
// could. A beam that came in across the border cannot go round for ever.
func (b *Board) Shine(q *Question, beam *Walker) bool {
	if beam.Action == Departed {
		return false
	}
	_, foul := b.Step(q, beam, (beam.Heading ^ Deflection(b.At(beam.Point))).Move())
	return foul == Legal
}
