package astar

import (
	"cmp"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// link says how the cheapest known route comes to a state: on which heading, and
// which heading it had before that.
type link uint8

const (
	isStart link = 1 << (6 + iota)
	isClosed
)

func newLink(in, before model.Heading) link { return link(in | before<<3) }

func (l link) in() model.Heading     { return model.Heading(l & 7) }
func (l link) before() model.Heading { return model.Heading(l >> 3 & 7) }

// labels holds each state's cost and link, in pages that are made as a search gets
// there. So its time and memory go by what it touches, and not by the board.
type labels struct {
	pages []*page  // by state / pageSize; nil if untouched
	owned []*page  // the first len(used) are in use
	used  []uint32 // their places in pages
}

const pageSize = 256

type page struct {
	costs [pageSize]float64
	links [pageSize]link
}

var blankPage = func() (p page) {
	for i := range p.costs {
		p.costs[i] = model.Forbidden
	}
	return p
}()

func (l *labels) reset(m *meter.Meter, states int) {
	for _, place := range l.used {
		l.pages[place] = nil
	}
	l.used = l.used[:0]
	l.pages = meter.Resize(m, l.pages, states/pageSize+1)
}

// pageOf returns the page that has a state. Until the state is reached, its cost there is [model.Forbidden].
func (l *labels) pageOf(m *meter.Meter, state uint32) *page {
	if p := l.pages[state/pageSize]; p != nil {
		return p
	}
	return l.addPage(m, state)
}

func (p *page) at(state uint32) (*float64, *link) {
	return &p.costs[state%pageSize], &p.links[state%pageSize]
}

// costs returns a copy of all of them, by state.
func (l *labels) costs(m *meter.Meter) []float64 {
	costs := meter.Make[float64](m, len(l.pages)*pageSize)[:0]
	for _, p := range l.pages {
		costs = append(costs, cmp.Or(p, &blankPage).costs[:]...)
		m.Spend(pageSize / 16)
	}
	return costs
}

func (l *labels) addPage(m *meter.Meter, state uint32) *page {
	place := state / pageSize
	if len(l.used) == len(l.owned) {
		l.owned = meter.Append(m, l.owned, meter.New[page](m))
	}
	p := l.owned[len(l.used)]
	l.used = meter.Append(m, l.used, place)
	*p, l.pages[place] = blankPage, p
	return p
}
