package model

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"gridsolve/internal/meter"
)

// Forever is a tick after all others.
const Forever = 1 << 61

// Place is a cell, or the midpoint of a step. It is four times the index of the cell, or of
// the top left one of the step's two or four, plus 1 for a midpoint to its right and 2 for one below.
type Place int32

// PlaceOf returns the place of a cell.
func (g *Grid) PlaceOf(at Point) Place { return Place(g.Index(at) << 2) }

// Midpoint returns the place between two neighbours, or of a cell that is given twice.
func (g *Grid) Midpoint(a, b Point) Place {
	return Place(g.Index(Point{min(a.Row, b.Row), min(a.Col, b.Col)})<<2 | (a.Row^b.Row)&1<<1 | (a.Col^b.Col)&1)
}

// Closure keeps walkers from a place, from one tick up to but not including another.
type Closure struct {
	From, Until int64
	Every       int64 // if it is not 0, it is more than Until − From, and the closure comes again that much later
	Place       Place
	Source      int32 // what makes it, as an index into some list
}

// Track is some closures of one place, with From and Until both rising. They have one
// period. If that is not 0, they lie between a multiple of it and the next.
type Track []Closure

// Search returns the index of the first closure that ends after some tick, ignoring any period.
func (t Track) Search(tick int64) (first int) {
	// Without the library's call for each comparison, or a branch that cannot be predicted.
	for count := len(t); count > 0; count /= 2 {
		isBefore := int((t[first+(count-1)/2].Until - tick - 1) >> 63)
		first += isBefore & ((count + 1) / 2)
	}
	return first
}

// Next returns the first closure that ends after some tick. If there is none, its From is [Forever].
func (t Track) Next(tick int64) Closure {
	shift, every := int64(0), t[0].Every
	if every != 0 && tick > t[0].From {
		shift = (tick - t[0].From) / every * every
	}
	first := t.Search(tick - shift)
	if first == len(t) {
		if every == 0 {
			return Closure{From: Forever, Until: Forever}
		}
		first, shift = 0, shift+every
	}
	c := t[first]
	c.From, c.Until = c.From+shift, c.Until+shift
	return c
}

// Schedule holds closures by place. It never changes, so many questions can share it.
type Schedule struct {
	// Repeats says that some closure has a period.
	Repeats bool
	// Walks is those that make the closures, if walkers do.
	Walks []Walk

	places map[Place]int32 // an index into ranges
	ranges [][2]int32      // of tracks
	tracks []Track
}

// placeSize covers a place's entry in the map.
const placeSize = 32

// NewSchedule goes through the closures twice.
func NewSchedule(m *meter.Meter, closures iter.Seq[Closure]) *Schedule {
	s := meter.New[Schedule](m)
	s.places = map[Place]int32{}
	var owners, counts []int32 // the first by closure, and the second by place
	for c := range withinPeriods(closures) {
		place, ok := s.places[c.Place]
		if !ok {
			m.Reserve(placeSize)
			place, counts = int32(len(counts)), meter.Append(m, counts, 0)
			s.places[c.Place] = place
		}
		owners, s.Repeats = meter.Append(m, owners, place), s.Repeats || c.Every != 0
		counts[place]++
		m.Spend(4)
	}
	all, total := meter.Make[Closure](m, len(owners)), int32(0)
	for place, count := range counts {
		counts[place], total = total, total+count
	}
	for c := range withinPeriods(closures) {
		all[counts[owners[0]]] = c
		counts[owners[0]]++
		owners = owners[1:]
		m.Spend(2)
	}
	s.ranges, s.tracks, total = meter.Make[[2]int32](m, len(counts)), meter.Make[Track](m, len(counts))[:0], 0
	for place, end := range counts {
		first := len(s.tracks)
		s.addTracks(m, all[total:end])
		s.ranges[place], total = [2]int32{int32(first), int32(len(s.tracks))}, end
	}
	return s
}

// withinPeriods cuts each closure in two that runs across a multiple of its period.
func withinPeriods(closures iter.Seq[Closure]) iter.Seq[Closure] {
	return func(yield func(Closure) bool) {
		for c := range closures {
			if c.Every != 0 && c.From/c.Every != (c.Until-1)/c.Every {
				first := c
				c.From = (c.Until - 1) / c.Every * c.Every
				if first.Until = c.From; !yield(first) {
					return
				}
			}
			if !yield(c) {
				return
			}
		}
	}
}

// addTracks sorts one place's closures into tracks, and drops each that lies within another.
func (s *Schedule) addTracks(m *meter.Meter, closures []Closure) {
	slices.SortFunc(closures, func(a, b Closure) int {
		m.Spend(1)
		return cmp.Or(cmp.Compare(a.Every, b.Every), cmp.Compare(a.From, b.From), cmp.Compare(a.Source, b.Source))
	})
	for len(closures) > 0 {
		track, used := Track(closures[:1]), 1
		for every := track[0].Every; used < len(closures); used++ {
			c := closures[used]
			if c.Every != every || every != 0 && c.From/every != track[0].From/every {
				break
			}
			if c.Until > track[len(track)-1].Until {
				track = append(track, c)
			}
		}
		s.tracks, closures = meter.Append(m, s.tracks, track), closures[used:]
	}
}

// Len returns how many places have closures. A nil schedule has none.
func (s *Schedule) Len() int {
	if s == nil {
		return 0
	}
	return len(s.places)
}

// Cells returns the cells that have closures, in reading order.
func (s *Schedule) Cells(g *Grid) (cells []Point) {
	for _, place := range slices.Sorted(maps.Keys(s.places)) {
		if place&3 == 0 {
			cells = append(cells, g.PointAt(int(place>>2)))
		}
	}
	return cells
}

// At returns the tracks of a place. A nil schedule has none.
func (s *Schedule) At(place Place) []Track {
	if s == nil {
		return nil
	}
	if i, ok := s.places[place]; ok {
		return s.tracks[s.ranges[i][0]:s.ranges[i][1]]
	}
	return nil
}

// Next returns the closure of a place that is the first to hold at some tick or later, cut
// so that it begins no earlier. If there is none, its From is [Forever].
func (s *Schedule) Next(place Place, tick int64) Closure {
	first := Closure{From: Forever, Until: Forever}
	for _, track := range s.At(place) {
		if c := track.Next(tick); max(c.From, tick) < first.From {
			c.From = max(c.From, tick)
			first = c
		}
	}
	return first
}
