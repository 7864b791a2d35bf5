package model

import (
	"bytes"
	"fmt"
	"iter"
)

// Walk is the way of a walker that others must keep clear of. It stands on its start until
// its StartTime, and on its last cell for ever, unless it Repeats its moves.
type Walk struct {
	Start     End
	StartTime int
	Moves     []byte
	Repeats   bool
}

// Visit is a walker's entry into a cell.
type Visit struct {
	End              // with the heading of the step
	Time, Took int64 // when the step ends, and how long it is
}

// Claims returns what a walker keeps others from on one visit and its step to the next: the
// cell until the step ends, and the midpoint at that tick.
func (g *Grid) Claims(from, to *Visit, source int) [2]Closure {
	return [2]Closure{
		{From: from.Time, Until: to.Time, Place: g.PlaceOf(from.Point), Source: int32(source)},
		{From: to.Time, Until: to.Time + 1, Place: g.Midpoint(from.Point, to.Point), Source: int32(source)},
	}
}

// Parks returns what a walker keeps others from on its last visit.
func (g *Grid) Parks(last *Visit, source int) Closure {
	return Closure{From: last.Time, Until: Forever, Place: g.PlaceOf(last.Point), Source: int32(source)}
}

// Steps returns how many steps the moves have.
func (k *Walk) Steps() int { return len(k.Moves) - bytes.Count(k.Moves, []byte{WaitMove}) }

func (b *Board) walkerOn(k *Walk) (*Question, Walker) {
	q := &Question{Start: k.Start, StartTime: k.StartTime, Clock: new(Clock)}
	return q, b.Walker(q, k.Moves, End{Heading: NoHeading})
}

// FaultOfWalk says why a walk's moves cannot be made, in words that follow their name.
// It returns "" if they can.
func (b *Board) FaultOfWalk(k *Walk) string {
	q, w := b.walkerOn(k)
	for _, round := range []string{"", " of the second round"} {
		for i, move := range k.Moves {
			if _, foul := b.stepOrWait(q, &w, HeadingOf(move)); foul != Legal {
				return fmt.Sprintf("breaks the rules at move %d%s: %s", i, round, foul.explain(&w, HeadingOf(move)))
			}
		}
		if !k.Repeats {
			break
		}
		if w.Point != k.Start.Point {
			return fmt.Sprintf("must end where it begins, to repeat; it ends at row %d, col %d", w.Row, w.Col)
		}
	}
	return ""
}

// Visits yields the start of a walk that has no fault, at tick 0, and then each step. If
// the walk repeats, there is no last.
func (b *Board) Visits(k *Walk) iter.Seq[Visit] {
	return func(yield func(Visit) bool) {
		q, w := b.walkerOn(k)
		for more := yield(Visit{End: End{w.Point, w.Heading}}) && k.Steps() > 0; more; more = k.Repeats {
			for _, move := range k.Moves {
				began := w.Time
				if b.stepOrWait(q, &w, HeadingOf(move)); move != WaitMove && !yield(Visit{End{w.Point, w.Heading}, w.Time, w.Time - began}) {
					return
				}
			}
		}
	}
}

// ClosuresOf yields what some walks keep others from.
func (b *Board) ClosuresOf(walks []Walk) iter.Seq[Closure] {
	return func(yield func(Closure) bool) {
		var visits []Visit
		for source := range walks {
			// One that repeats has a first round of its own, since that may begin on another heading.
			steps, wanted := walks[source].Steps(), walks[source].Steps()
			if walks[source].Repeats {
				wanted *= 2
			}
			visits = visits[:0]
			for visit := range b.Visits(&walks[source]) {
				if visits = append(visits, visit); len(visits) > wanted {
					break
				}
			}
			if !b.yieldClaims(visits, steps, source, yield) {
				return
			}
		}
	}
}

// yieldClaims takes any visits after the first round's steps to repeat. With none, the walker parks.
func (b *Board) yieldClaims(visits []Visit, steps, source int, yield func(Closure) bool) bool {
	last := len(visits) - 1
	for i := range last {
		for _, c := range b.Claims(&visits[i], &visits[i+1], source) {
			if i >= steps {
				c.Every = visits[last].Time - visits[steps].Time
			}
			if !yield(c) {
				return false
			}
		}
	}
	return last > steps || yield(b.Parks(&visits[last], source))
}
