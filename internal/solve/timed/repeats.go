package timed

// Cells that close again and again have endless spans. These rules leave a search only a
// few periods' worth of them, so that "no route" is found, and a long wait takes no long search.
//
// A zone is a connected set of such cells. A stretch is a time in which nothing changes in a
// zone or beside it but what repeats, and a shelter is a cell that is free to the end of the
// stretch. Within a stretch, a way through the zone can be moved by whole periods, with its
// walker waiting in a shelter for the difference. Take a way that sets out from a shelter.
//
//   - If it comes to another shelter or to its goal, it can be moved as early as it will go. So
//     only the first period's ways out of a shelter are needed, and an arrival is needless if
//     an earlier one had the same span, whole periods before, no later within it.
//   - If it is still in the zone when the stretch ends, and has been for over zone.lead, it has
//     been in the same state at two ticks that are whole periods apart. That loop can be cut out,
//     and the walker set out later. So nothing is left out that near to the end.

import (
	"math"
	"slices"

	"gridsolve/internal/model"
)

// MaxRepeats bounds the work that the least common multiple of some periods can make.
var MaxRepeats = model.Limit{
	Max: 1 << 21, Of: "arrivals in cells that close again and again, in one search",
	Advice: "give neighbouring doors and patrols periods that have a smaller common multiple",
}

// repeats is what one search has learnt of the cells that repeat.
type repeats struct {
	zones          map[model.Point]*zone
	earliest       map[phase]arrivalTime
	arrivals, size int
}

type zone struct {
	period, lead int64
	changes      []int64 // where stretches begin, in order
}

// phase is a state, but for whole periods within one stretch.
type phase struct {
	stretch, until int64
	state          uint32
}

type arrivalTime struct{ time, until int64 }

// mapEntrySize is about what either map takes for an entry.
const mapEntrySize = 96

// zoneOf takes a cell that repeats.
func (s *Search) zoneOf(at model.Point) *zone {
	if z, ok := s.repeats.zones[at]; ok {
		return z
	}
	if s.repeats.zones == nil {
		s.repeats.zones, s.repeats.earliest = map[model.Point]*zone{}, map[phase]arrivalTime{}
	}
	b, z, cells := s.graph.Board, &zone{period: 1, changes: []int64{-1, model.Forever}}, int64(0)
	seen := map[model.Point]bool{at: true}
	for open := []model.Point{at}; len(open) > 0; open = open[1:] {
		s.claim(2 * mapEntrySize)
		place := b.PlaceOf(open[0])
		for midpoint := range model.Place(4) {
			s.addChanges(z, s.timetable.at(place+midpoint))
		}
		tracks := s.timetable.at(place)
		if !repeat(tracks) {
			continue
		}
		for _, track := range tracks {
			z.period = commonMultiple(z.period, max(track[0].Every, 1))
		}
		s.repeats.zones[open[0]] = z
		cells++
		for h := range model.AllHeadings {
			if next := open[0].Next(h); b.Contains(next) && !seen[next] {
				seen[next], open = true, append(open, next)
			}
		}
	}
	slices.Sort(z.changes)
	z.changes = slices.Compact(z.changes)
	// At any tick, a walker's state is its cell, its heading, and how much of a step it could have paid.
	states := product(cells*int64(s.graph.StatesInCell()), min(z.period, int64(math.Ceil(s.graph.DearestMove))+1))
	z.lead = product(states+2, z.period)
	return z
}

func (s *Search) addChanges(z *zone, tracks []model.Track) {
	for _, track := range tracks {
		s.meter.Spend(len(track))
		if every := track[0].Every; every != 0 {
			s.claim(16)
			z.changes = append(z.changes, track[0].From/every*every)
			continue
		}
		s.claim(32 * len(track))
		for _, c := range track {
			z.changes = append(z.changes, c.From, c.Until)
		}
	}
}

// claim reserves memory for the maps and zones. They go when a search ends, so the next has their room.
func (s *Search) claim(bytes int) {
	if s.repeats.size += bytes; s.repeats.size > s.claimed {
		s.meter.Reserve(s.repeats.size - s.claimed)
		s.claimed = s.repeats.size
	}
}

func (z *zone) stretchAt(tick int64) (begin, end int64) {
	next, _ := slices.BinarySearch(z.changes, tick+1)
	return z.changes[next-1], z.changes[next]
}

// lastLead returns the tick from which nothing is left out of a stretch.
func (z *zone) lastLead(end int64) int64 {
	if end == model.Forever {
		return end
	}
	return end - z.lead
}

// skip notes whether an arrival in the zone had shelter. It returns the next tick at which the
// step that makes it is of any use, which may be that of the arrival.
func (z *zone) skip(from, a *arrival) int64 {
	begin, end := z.stretchAt(a.time)
	a.hadShelter = end == model.Forever || from.until >= end || from.hadShelter && from.time > begin
	if from.until >= end && a.time-z.period > max(from.time+int64(a.took), begin) {
		return max(a.time, z.lastLead(end))
	}
	return a.time
}

// isRepeat reports whether an earlier arrival makes this one needless, and if not remembers it.
func (s *Search) isRepeat(z *zone, a *arrival, state uint32) bool {
	if s.repeats.arrivals++; s.repeats.arrivals > MaxRepeats.Max {
		s.meter.Stop(MaxRepeats)
	}
	begin, end := z.stretchAt(a.time)
	if a.time == begin || a.until >= z.lastLead(end) || z.period == longPeriod {
		return false
	}
	key := phase{begin, a.until % z.period, state}
	earlier, ok := s.repeats.earliest[key]
	if ok && earlier.until < a.until && earlier.until-earlier.time >= a.until-a.time {
		return true
	}
	if a.hadShelter {
		s.claim(mapEntrySize)
		s.repeats.earliest[key] = arrivalTime{a.time, a.until}
	}
	return false
}
