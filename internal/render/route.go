package render

import (
	"fmt"
	"iter"

	"gridsolve/internal/model"
)

const (
	minuteSeconds = 0.6 // of a ladder route
	passSeconds   = 0.3 // of a turns route,
	turnsSeconds  = 30  // unless that would take longer than this in all
	maxArrows     = 600
)

// places yields the route's cell at each step.
func (p *picture) places() iter.Seq[model.Point] {
	return func(yield func(model.Point) bool) {
		if p.puzzle.Rules.Kind() == model.Ladder {
			p.puzzle.Minutes(p.route.Moves)(func(m model.Minute) bool { return yield(m.Point) })
		} else {
			p.puzzle.Passes(p.route.Moves)(func(pass model.Pass) bool { return yield(pass.Point) })
		}
	}
}

func (p *picture) drawRoute() {
	p.explain("route", `<path d="M-9 0H9M-2-4l4 4-4 4" stroke="%s" stroke-width="2.5" stroke-linecap="round"/>`, routeColour)
	p.put(`<g stroke-linecap="round" stroke-linejoin="round">`)
	switch p.puzzle.Rules {
	case model.Mirror:
		p.drawChanges()
		p.drawLine()
	case model.Steer:
		p.drawLine()
		p.drawPayments()
	default:
		p.drawCrossings()
		p.drawLine()
		p.drawWaits()
	}
	p.put("</g>")
}

func (p *picture) lineWidth() float64 {
	if len(p.route.Moves) > 20*(p.puzzle.Rows+p.puzzle.Cols) { // a thick line would fill the board
		return p.atLeast(0.1, 1)
	}
	return p.atLeast(0.1, 2.5)
}

// drawLine draws the route, with arrows for its direction.
func (p *picture) drawLine() {
	p.printf(`<path stroke="%s" stroke-width="%.3f" d="`, routeColour, p.lineWidth())
	corner, last := p.puzzle.Start.Point, p.puzzle.Start.Point
	p.moveTo(corner, "")
	for at := range p.places() {
		if sign(at, last) != sign(last, corner) && at != last {
			p.lineTo(corner, last)
			corner = last
		}
		last = at
	}
	p.lineTo(corner, last)

	every, step := max(1, 2*labelledCell/p.cell, len(p.route.Moves)/maxArrows), 0
	arrows := p.arrows()
	last = p.puzzle.Start.Point
	for at := range p.places() {
		for h := range model.NoHeading {
			if step%every == every/2 && at == last.Step(h) {
				p.moveTo(last, arrows[h])
			}
		}
		last, step = at, step+1
	}
	p.put(`"/>`)
}

func sign(a, b model.Point) model.Point {
	return model.Point{Row: max(-1, min(1, a.Row-b.Row)), Col: max(-1, min(1, a.Col-b.Col))}
}

func (p *picture) lineTo(from, to model.Point) {
	if from.Row == to.Row {
		p.putNumber('h', to.Col-from.Col)
	} else {
		p.putNumber('v', to.Row-from.Row)
	}
}

// arrows returns, by heading, an arrowhead on a cell's edge as a path from its centre.
func (p *picture) arrows() (shapes [4]string) {
	for h := range model.NoHeading {
		shapes[h] = p.arrowhead(h, 0.5+p.atLeast(0.05, 2))
	}
	return shapes
}

// arrowhead returns a path from some point to an arrowhead whose tip is ahead of it.
func (p *picture) arrowhead(h model.Heading, ahead float64) string {
	step, size := model.Point{}.Step(h), p.atLeast(0.11, 4)
	x, y := float64(step.Col), float64(step.Row)
	return fmt.Sprintf("m%.2f %.2fl%.2f %.2f %.2f %.2f",
		x*(ahead-size)-y*size, y*(ahead-size)-x*size, (x+y)*size, (x+y)*size, (y-x)*size, (x-y)*size)
}

// drawEnds draws a ladder route's ends as badges. A turns end that has a heading
// is an arrow, with the badge on its outer end, clear of the cell's own marks.
func (p *picture) drawEnds() {
	radius := p.atLeast(0.3, 8)
	if p.puzzle.Rules.Kind() == model.Turns {
		radius = p.atLeast(0, 9)
	}
	for _, end := range []struct {
		model.End
		letter, colour string
		outward        float64
		corner         float64
	}{{p.puzzle.Start, "S", startColour, -1, radius}, {p.puzzle.Goal, "T", goalColour, 1, radius / 4}} {
		var dx, dy float64
		if end.Heading != model.NoHeading {
			step, reach := model.Point{}.Step(end.Heading), end.outward*(0.5+p.atLeast(0, 19))
			dx, dy = float64(step.Col)*reach, float64(step.Row)*reach
			colour := mutedColour
			if p.route.Reachable() {
				colour = routeColour
			}
			p.printf(`<path stroke="%s" stroke-width="%.3f" stroke-linecap="round" stroke-linejoin="round" d="`, colour, p.atLeast(0.1, 2.5))
			p.moveTo(end.Point, fmt.Sprintf("l%.2f %.2f", dx, dy))
			p.moveTo(end.Point, p.arrowhead(end.Heading, end.outward*0.5+p.atLeast(0, 4)))
			p.put(`"/>`)
		}
		p.printf(`<rect x="%.2f" y="%.2f" width="%.2f" height="%[3]f" rx="%.2f" fill="%s" stroke="%s" stroke-width="%.3f"/>`,
			float64(end.Col)+dx-radius, float64(end.Row)+dy-radius, 2*radius, end.corner, end.colour, paperColour, p.atLeast(0, 1.5))
		p.label(end.Point, dx, dy, int(1.2*radius*float64(p.cell)+1), paperColour, end.letter)
	}
}

// drawWalker plays the route, a step at a time and again and again. It is hidden
// until it plays, so a still picture does not have it.
func (p *picture) drawWalker() {
	steps, last := -1, model.Point{}
	for last = range p.places() {
		steps++
	}
	seconds := minuteSeconds
	if p.puzzle.Rules.Kind() == model.Turns {
		seconds = min(passSeconds, turnsSeconds/float64(steps))
	}
	rest := 2 + steps%2 // an even total keeps the ladders in time
	p.printf(`<circle id="walker" r="%.2f" stroke="%s" stroke-width="%.3f" fill="%s" fill-opacity=".55" visibility="hidden" data-steps="%d" data-step-seconds="%g">`,
		p.atLeast(0.2, 5), inkColour, p.atLeast(0.05, 2), paperColour, steps, seconds)
	p.printf(`<set attributeName="visibility" to="visible"/><animateMotion calcMode="linear" repeatCount="indefinite" dur="%.6fs" values="`,
		seconds*float64(steps+rest))
	separator := byte(' ')
	place := func(at model.Point) {
		p.putNumber(separator, at.Col)
		p.putNumber(',', at.Row)
		separator = ';'
	}
	for at := range p.places() {
		place(at)
	}
	for range rest {
		place(last)
	}
	p.put(`"/></circle>`)
}
