// Package timed is the general search for a map with a clock: safe-interval path planning
// (Phillips and Likhachev, 2011), with the moves and the bound of package astar.
//
// A state is a cell, a heading, and one of the spans of time in which the cell is free. The
// earliest arrival in it is the best, since a walker can wait there. Most cells have one span.
//
//	S . D . G    The door D is closed for ticks 0 to 3 of every 6. The cell before it has one
//	             state, which leads to D's span from 4, and once that is due to the one from 10.
package timed

import (
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
)

// Search holds the scratch of one search after another.
type Search struct {
	// Expanded counts the arrivals that all searches have expanded.
	Expanded int

	meter     *meter.Meter
	graph     *astar.Graph
	question  *model.Question
	timetable timetable
	repeats   repeats
	bound     astar.Bound

	arrivals []arrival // the first is not used, so 0 ends a list
	latest   []uint32  // by cell: the list of its arrivals, from the last span to the first
	queue    agenda
	visits   []model.Visit
	claimed  int // bytes, for repeats
}

type arrival struct {
	time, until  int64 // the span ends at until
	took         int32 // the step from parent
	cell         int32
	parent, next uint32
	heading      model.Heading
	isBeaten     bool // by an earlier one in the same state
	hadShelter   bool // see repeats
}

// Run finds the earliest route. Given a fleet's reservations, it keeps clear of them too,
// and takes the first route that it finds, which can be later by a last turn.
func (s *Search) Run(m *meter.Meter, g *astar.Graph, q *model.Question, fleet *Reservations) Result {
	s.meter, s.graph, s.question = m, g, q
	s.timetable.reset(q.Clock, fleet)
	defer s.letGo()
	// If there is no route even without what repeats, that is quick to find, whatever the periods.
	if s.timetable.hasRepeats && s.explore().Visits == nil {
		return Result{}
	}
	s.timetable.heedsRepeats = s.timetable.hasRepeats
	return s.explore()
}

func (s *Search) letGo() {
	s.timetable.reset(&model.Clock{}, nil)
	s.graph, s.question, s.repeats = nil, nil, repeats{}
}

func (s *Search) explore() Result {
	s.reset()
	s.addStart()
	best, last := Result{Cost: model.Forever}, uint32(0)
	var room astar.Moves
	for startTime := int64(s.question.StartTime); last == 0 || s.timetable.fleet == nil; {
		end, index, ok := s.queue.pop()
		if !ok || end-startTime >= best.Cost {
			break
		}
		a := s.arrivals[index]
		at := s.graph.Board.PointAt(int(a.cell))
		if a.parent != 0 && a.until < model.Forever { // the same step, into the cell's next span
			s.offer(a.parent, at, astar.Move{Price: float64(a.took), To: a.cell, Heading: a.heading}, a.until)
		}
		if a.isBeaten {
			continue
		}
		if goal, end := s.finish(&a, at); end-startTime < best.Cost && end < model.Forever {
			best.Goal, best.Cost, last = goal, end-startTime, index
		}
		s.Expanded++
		s.meter.Spend(16)
		for _, move := range s.graph.From(&room, int(a.cell), at, a.heading) {
			if s.mayTurn(&a, move.Heading) {
				s.offer(index, at.Next(move.Heading), move, 0)
			}
		}
	}
	if last == 0 {
		return Result{}
	}
	best.Visits = s.visitsTo(last)
	return best
}

func (s *Search) reset() {
	for _, a := range s.arrivals[min(1, len(s.arrivals)):] {
		s.latest[a.cell] = 0
	}
	s.arrivals = meter.Append(s.meter, s.arrivals[:0], arrival{})
	s.latest = meter.Resize(s.meter, s.latest, len(s.graph.Board.Cells))
}

func (s *Search) addStart() {
	b, q, now := s.graph.Board, s.question, int64(s.question.StartTime)
	soonest := now
	if q.Goals != nil {
		s.bound = s.graph.BoundTo(q.Goals.Box)
	} else {
		s.bound = s.graph.BoundTo(model.Box{First: q.Goal.Point, Last: q.Goal.Point})
		soonest = s.timetable.firstHeld(s.meter, b.PlaceOf(q.Goal.Point), now, q.Clock.Stays)
	}
	s.queue.reset(s.meter, soonest)
	from, until := freeSpan(s.meter, s.timetable.at(b.PlaceOf(q.Start.Point)), now)
	for in := range b.Headings() {
		if from == now && soonest < model.Forever && (in == q.Start.Heading || q.Start.Heading == model.NoHeading) {
			s.add(arrival{time: now, until: until, cell: int32(b.Index(q.Start.Point)), heading: in}, q.Start.Point, nil)
		}
	}
}

// mayTurn is false for a start with no heading, which has an arrival on each and spends no time turning.
func (s *Search) mayTurn(a *arrival, out model.Heading) bool {
	return a.parent != 0 || out == a.heading || out == model.NoHeading || s.question.Start.Heading != model.NoHeading || s.graph.StatesInCell() == 1
}

// offer queues the first arrival by some move, from a tick on, that is of any use.
func (s *Search) offer(parent uint32, to model.Point, move astar.Move, tick int64) {
	b, from := s.graph.Board, s.arrivals[parent]
	a := arrival{took: int32(model.Ticks(move.Price)), cell: move.To, parent: parent, heading: move.Heading}
	// The walker is in the old cell up to the tick before the step ends.
	for tick = max(tick, from.time+int64(a.took)); tick <= from.until && tick < model.Forever; tick = a.until {
		tracks := s.timetable.at(b.PlaceOf(to))
		isRepeating := s.timetable.heedsRepeats && repeat(tracks)
		if a.time, a.until = freeSpan(s.meter, tracks, tick); a.time > from.until || a.time == model.Forever {
			return
		}
		var z *zone
		if isRepeating {
			z = s.zoneOf(to)
			if resume := z.skip(&from, &a); resume > a.time {
				a.until = resume
				continue
			}
		}
		// A walker that comes the other way would end this span as the step ends.
		if a.time == from.until || move.Heading.IsDiagonal() {
			if free, _ := freeSpan(s.meter, s.timetable.at(b.Midpoint(to.Next(move.Heading.Opposite()), to)), a.time); free != a.time {
				a.until = free
				continue
			}
		}
		if s.add(a, to, z) {
			return
		}
	}
}

// add queues an arrival, unless another is as good. It takes the cell's zone, if there is one.
func (s *Search) add(a arrival, at model.Point, z *zone) bool {
	s.arrivals = meter.Grow(s.meter, s.arrivals, 1) // so that the links do not move
	link, state := &s.latest[a.cell], s.graph.State(int(a.cell), a.heading)
	var rival *arrival
	for ; *link != 0 && s.arrivals[*link].until >= a.until; link = &s.arrivals[*link].next {
		if other := &s.arrivals[*link]; other.until == a.until && s.graph.State(int(a.cell), other.heading) == state {
			rival = other
			break
		}
		s.meter.Spend(1)
	}
	if rival != nil && (rival.time < a.time || rival.time == a.time && (rival.hadShelter || !a.hadShelter)) || z != nil && s.isRepeat(z, &a, state) {
		return false
	}
	if a.next = *link; rival != nil {
		rival.isBeaten, a.next = true, rival.next
	}
	*link, s.arrivals = uint32(len(s.arrivals)), append(s.arrivals, a)
	// The bound is a whole number but for rounding, or else may be rounded down.
	s.queue.push(s.meter, *link, a.time+int64(s.bound.At(at, a.heading)+1e-6), s.bound.Steps(at))
	return true
}

// finish returns the goal at which an arrival's route can end first, and when.
func (s *Search) finish(a *arrival, at model.Point) (best model.End, end int64) {
	if end = model.Forever; s.bound.Steps(at) > 0 || s.question.Clock.Stays && a.until < model.Forever {
		return best, end
	}
	for goal := range s.question.GoalsAt(at) {
		if turn := s.graph.Board.LastTurn(goal, a.heading); turn != model.Forbidden && s.mayTurn(a, goal.Heading) && a.time+model.Ticks(turn) < min(a.until, end) {
			best, end = goal, a.time+model.Ticks(turn)
		}
	}
	return best, end
}

func (s *Search) visitsTo(last uint32) []model.Visit {
	for s.visits = s.visits[:0]; last != 0; last = s.arrivals[last].parent {
		a := &s.arrivals[last]
		end := model.End{Point: s.graph.Board.PointAt(int(a.cell)), Heading: a.heading}
		s.visits = meter.Append(s.meter, s.visits, model.Visit{End: end, Time: a.time, Took: int64(a.took)})
		s.meter.Spend(1)
	}
	slices.Reverse(s.visits)
	return s.visits
}
