package fleet

import (
	"slices"

	"gridsolve/internal/solve/timed"
)

type score struct {
	stuck        int // of those that have a route alone
	total, bound int64
}

func (p *planner) score() (s score) {
	for i := range p.walkers {
		if w := &p.walkers[i]; !w.isStuck {
			s.total, s.bound = s.total+w.Route.Cost, s.bound+w.Alone.Cost
		} else if w.Alone.Visits != nil {
			s.stuck++
		}
	}
	return s
}

func (s score) isGoodEnough() bool {
	return s.stuck == 0 && float64(s.total) <= goodEnough*float64(s.bound)
}

func (s score) beats(other score) bool {
	return s.stuck < other.stuck || s.stuck == other.stuck && s.total-s.bound < other.total-other.bound
}

func (w *Walker) delay() int64 {
	if w.isStuck {
		return 0
	}
	return w.Route.Cost - w.Alone.Cost
}

// groupSize is how many walkers are planned again at once.
const groupSize = 4

// improve plans delayed walkers again, each before a few that are in its way, and keeps what gains.
func (p *planner) improve(work int) {
	limit, s := p.search.Expanded+work, p.score()
	s.stuck = 0 // which this cannot help
	// It also ends once each walker has had a few tries in vain.
	for inVain := 0; inVain < 16*len(p.walkers) && p.search.Expanded < limit && !s.isGoodEnough(); inVain++ {
		first := p.random.IntN(len(p.walkers))
		for range 3 { // the most delayed of a few
			if other := p.random.IntN(len(p.walkers)); p.walkers[other].delay() > p.walkers[first].delay() {
				first = other
			}
		}
		if p.meter.Spend(4); p.walkers[first].delay() == 0 {
			continue
		}
		if gain := p.replan(p.groupOf(first)); gain > 0 {
			s.total, inVain = s.total-gain, 0
		}
	}
}

// groupOf returns a walker, and some that it would meet on the route that it has alone.
func (p *planner) groupOf(first int) []int {
	var met []int
	visits := p.walkers[first].Alone.Visits
	for k, visit := range visits {
		for _, c := range p.reserved.At(p.graph.Board.PlaceOf(visit.Point)) {
			meets := c.Until > visit.Time && (k == len(visits)-1 || c.From <= visits[k+1].Time)
			if other := int(c.Source); meets && other != first && !p.walkers[other].isStuck {
				met = append(met, other)
			}
			p.meter.Spend(1)
		}
	}
	slices.Sort(met)
	met = slices.Compact(met)
	p.random.Shuffle(len(met), func(i, k int) { met[i], met[k] = met[k], met[i] })
	return append([]int{first}, met[:min(len(met), groupSize-1)]...)
}

// replan returns how much less a group's routes cost. If they would cost more, they stay as they were.
func (p *planner) replan(group []int) (gain int64) {
	var before [groupSize]timed.Result
	for k, i := range group {
		gain += p.walkers[i].delay()
		before[k] = p.lift(i)
	}
	isRouted := true
	for _, i := range group {
		if isRouted = isRouted && gain >= 0 && p.route(i); isRouted {
			gain -= p.walkers[i].delay()
		}
	}
	if isRouted && gain >= 0 {
		return gain
	}
	for _, i := range group {
		p.lift(i)
	}
	for k, i := range group {
		p.place(i, before[k])
	}
	return 0
}
