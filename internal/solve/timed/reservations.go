package timed

import (
	"slices"
	"sort"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// Reservations is the closures that a fleet's walkers make, which come and go as it is
// planned. No two of them overlap.
type Reservations struct {
	index  []int32          // by cell: its place in tracks, or 0
	tracks [][4]model.Track // of a cell and its midpoints
}

// NewReservations returns none, for a grid.
func NewReservations(m *meter.Meter, g *model.Grid) *Reservations {
	return &Reservations{meter.Make[int32](m, len(g.Cells)), meter.Make[[4]model.Track](m, 1)}
}

// At returns those of a place. Nil reservations have none.
func (r *Reservations) At(place model.Place) model.Track {
	if r == nil {
		return nil
	}
	return r.tracks[r.index[place>>2]][place&3]
}

// Add makes one.
func (r *Reservations) Add(m *meter.Meter, c model.Closure) {
	index := &r.index[c.Place>>2]
	if *index == 0 {
		*index, r.tracks = int32(len(r.tracks)), meter.Append(m, r.tracks, [4]model.Track{})
	}
	track := &r.tracks[*index][c.Place&3]
	*track = slices.Insert(meter.Grow(m, *track, 1), placeIn(*track, c), c)
	m.Spend(4)
}

// Remove undoes Add.
func (r *Reservations) Remove(m *meter.Meter, c model.Closure) {
	track := &r.tracks[r.index[c.Place>>2]][c.Place&3]
	i := placeIn(*track, c)
	*track = slices.Delete(*track, i, i+1)
	m.Spend(4)
}

func placeIn(track model.Track, c model.Closure) int {
	return sort.Search(len(track), func(i int) bool { return track[i].From >= c.From })
}
