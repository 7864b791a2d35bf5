package model

// The rules of a map with a clock, on which prices are ticks.

import (
	"fmt"
)

// Clock is what a walker must keep clear of as time passes.
type Clock struct {
	Closed, Others *Schedule // either may be nil
	// Stays says that the walker then stands on its goal for ever.
	Stays bool
}

// Ticks returns how long a price takes, on a board that has no [Board.FaultOfTicks].
func Ticks(price float64) int64 { return int64(price + 0.5) }

// meeting is when and where a walker would meet a closure, or another walker.
type meeting struct {
	Closure
	isOther bool
}

// firstMeeting looks at a place from one tick up to but not including another.
func (c *Clock) firstMeeting(place Place, from, until int64) (meeting, bool) {
	first := meeting{Closure: c.Closed.Next(place, from)}
	if other := c.Others.Next(place, from); other.From < first.From {
		first = meeting{other, true}
	}
	return first, first.From < until
}

// IsFree reports whether a walker may be in a place at some tick.
func (c *Clock) IsFree(place Place, tick int64) bool {
	_, meets := c.firstMeeting(place, tick, tick+1)
	return !meets
}

func (b *Board) stepByClock(q *Question, w *Walker, out Heading) (Toll, Foul) {
	next := *w
	toll, foul := b.stepOrWait(q, &next, out)
	if foul != Legal {
		return toll, foul
	}
	var meets bool
	if w.met, meets = w.clock.firstMeeting(b.PlaceOf(w.Point), w.Time, next.Time); meets {
		return Toll{}, meetsHere
	}
	if w.met, meets = w.clock.firstMeeting(b.PlaceOf(next.Point), next.Time, next.Time+1); meets && out == NoHeading {
		return Toll{}, meetsHere
	} else if meets {
		return Toll{}, meetsThere
	}
	if w.met, meets = w.clock.firstMeeting(b.Midpoint(w.Point, next.Point), next.Time, next.Time+1); meets {
		return Toll{}, meetsBetween
	}
	*w = next
	return toll, Legal
}

// stepOrWait is a move on a board with a table that takes time, but heeds no closure.
func (b *Board) stepOrWait(q *Question, w *Walker, out Heading) (Toll, Foul) {
	if out == NoHeading && w.clock != nil {
		w.Time, w.Action = w.Time+1, Waited
		return Toll{Leaving: 1}, Legal
	}
	toll, foul := b.stepByPrices(q, w, out)
	w.Time += Ticks(toll.Leaving + toll.Entering)
	return toll, foul
}

// canFinish reports whether a walker's cell is free through a last turn and, if it stays, for ever.
func (b *Board) canFinish(w *Walker, turn float64) bool {
	if w.clock == nil {
		return true
	}
	until := w.Time + Ticks(turn) + 1
	if w.clock.Stays {
		until = Forever
	}
	_, meets := w.clock.firstMeeting(b.PlaceOf(w.Point), w.Time, until)
	return !meets
}

func (m *meeting) explain(cell string) string {
	if m.isOther {
		return fmt.Sprintf("another walker, others[%d], is in %s at tick %d", m.Source, cell, m.From)
	}
	return fmt.Sprintf("%s is closed at tick %d, by closed[%d]", cell, m.From, m.Source)
}
