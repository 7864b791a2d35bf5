package jump

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
)

// distances holds the length of the cheapest route from each landmark to some cell.
type distances [6]int64

// unreached is over twice the length of any route.
const unreached = 1 << 61

// AddLandmarks makes later searches several times faster, and takes about as long as a few
// that cover the whole board. It is for a board that no search has yet.
//
// It keeps every corner's jumps, and its distance from some far-flung ones. No two cells
// are nearer each other than their distances from a third differ (Goldberg and Harrelson, 2005).
func (b *Board) AddLandmarks(m *meter.Meter) {
	if len(b.corners) == 0 {
		return
	}
	for i := range b.corners {
		c := &b.corners[i]
		c.jumps = uint32(len(b.jumps))
		b.jumps = b.scan(m, b.jumps, c.place(), allHeadings)
		c.last = uint32(len(b.jumps))
	}
	b.landmarks = meter.Make[distances](m, len(b.corners))
	s, next := meter.New[Search](m), len(b.corners)/2
	// The first landmark may be in some pocket, and the next is then the first corner outside it.
	for k := range len(distances{}) {
		s.reset(m, b)
		s.explore(m, b, b.corners[next].place(), nil)
		inPocket, farthest, from := 4*len(s.touched) < len(b.corners), int64(0), next
		for id := range b.landmarks {
			d := &b.landmarks[id]
			if d[k] = s.labels[id].length; id == from {
				d[k] = 0
			} else if d[k] == 0 {
				d[k] = unreached
			}
			nearest := d[0]
			for _, distance := range d[:k+1] {
				nearest = min(nearest, distance)
			}
			if nearest > farthest && (nearest < unreached || inPocket) {
				next, farthest = id, nearest
			}
		}
		m.Spend(len(b.corners))
	}
}

// jumpsFrom is scan for a corner. It fills the room that it is given.
func (b *Board) jumpsFrom(m *meter.Meter, room []jump, c *corner, allowed headings) []jump {
	if b.landmarks == nil {
		return b.scan(m, room, c.place(), allowed)
	}
	kept, count := b.jumps[c.jumps:c.last], 0
	room = meter.Grow(m, room, len(kept))[:len(kept)]
	for _, j := range kept {
		room[count] = j
		count += bit.OneIf(j.uses&^allowed == 0)
	}
	return room[:count]
}

// distancesOf returns those of a cell, given its jumps.
func (b *Board) distancesOf(at model.Point, jumps []jump) (least distances) {
	if index := b.cursor(at)[0]; b.landmarks != nil && b.byRow.isStop(index) {
		return b.landmarks[b.cornerAt(index)]
	}
	for k := 0; k < len(least) && b.landmarks != nil; k++ {
		least[k] = unreached
		for _, j := range jumps {
			least[k] = min(least[k], b.landmarks[j.to][k]+j.length)
		}
	}
	return least
}

// bound is a consistent estimate of the length from a corner to the goal.
func (b *Board) bound(id uint32, goal *target) int64 {
	if goal == nil {
		return 0
	}
	bound := b.length(span(b.corners[id].place(), goal.place))
	if b.landmarks != nil {
		for k, distance := range &b.landmarks[id] {
			bound = max(bound, distance-goal.landmarks[k], goal.landmarks[k]-distance)
		}
	}
	return bound
}
