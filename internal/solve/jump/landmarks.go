package jump

import (
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// distances holds the length of the cheapest route from each landmark to some cell.
type distances [6]int64

// unreached is over twice the length of any route.
const unreached = 1 << 61

// RepaysLandmarks tries a few of some routes, to tell whether all of them are work enough.
// It counts corners and not time, so the same request gets the same answer.
func (b *Board) RepaysLandmarks(m *meter.Meter, routes [][2]model.Point) bool {
	// A landmark takes about as long as expanding each corner three times, and together they save two thirds of the work.
	const tried, cornersFactor = 8, 5 * len(distances{})
	if len(routes) < 4*tried {
		return false
	}
	s := meter.New[Search](m)
	for i := range tried {
		route := routes[(2*i+1)*len(routes)/(2*tried)]
		s.Route(m, b, route[0], route[1], false)
	}
	return float64(s.Expanded)/tried*float64(len(routes)) > float64(cornersFactor*len(b.corners))
}

// AddLandmarks keeps every corner's jumps, and its distance from some far-flung ones. No two cells are nearer
// each other than their distances from a third differ (Goldberg and Harrelson, 2005). It is for
// a board that no search has yet.
func (b *Board) AddLandmarks(m *meter.Meter) {
	if len(b.corners) == 0 {
		return
	}
	landmarks, s, next := meter.Make[distances](m, len(b.corners)), meter.New[Search](m), len(b.corners)/2
	for k := range len(distances{}) {
		for id := range landmarks {
			landmarks[id][k] = unreached
		}
		landmarks[next][k] = 0
		s.reset(m, b)
		s.explore(m, b.corners[next].place(), nil, func(id uint32, length int64) { landmarks[id][k] = min(landmarks[id][k], length) })

		// The next is the farthest from all so far or, if this one is in a pocket, the first outside it.
		inPocket, farthest := 16*len(s.touched) < len(b.corners), int64(0)
		for id := range landmarks {
			if nearest := slices.Min(landmarks[id][:k+1]); nearest > farthest && (nearest < unreached || inPocket) {
				next, farthest = id, nearest
			}
		}
		m.Spend(len(b.corners))
	}
	b.landmarks = landmarks
	b.keepJumps(m)
}

func (b *Board) keepJumps(m *meter.Meter) {
	s := scanner{meter: m, board: b}
	b.keptFrom = meter.Make[uint32](m, 4*len(b.corners)+1)[:1]
	for _, c := range b.corners {
		for h, index := range b.cursor(c.place()) {
			if b.lanes[h].words[index>>6].stops>>(index&63)&1 != 0 {
				s.scan(c.place(), b.onwards(c.place(), model.Heading(h)))
				b.kept = append(meter.Grow(m, b.kept, len(s.jumps)), s.jumps...)
			}
			b.keptFrom = append(b.keptFrom, uint32(len(b.kept)))
		}
	}
}

// distancesOf returns those of a cell. A cheapest route from it begins with a jump, or a part of one.
func (s *Search) distancesOf(at model.Point) (least distances) {
	b := s.scanner.board
	if b.landmarks == nil {
		return least
	}
	if index := b.cursor(at)[0]; b.byRow.isCorner(index) {
		return b.landmarks[b.cornerAt(index)]
	}
	for k := range least {
		least[k] = unreached
	}
	s.scanner.listsPassed = true
	s.scanner.scan(at, allHeadings)
	for _, j := range s.scanner.jumps {
		for k, distance := range &b.landmarks[j.to] {
			least[k] = min(least[k], distance+j.length)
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
