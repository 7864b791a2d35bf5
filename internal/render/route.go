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
		if p.cell < linedCell { // the line would hide the marks
			p.drawLine()
			p.drawChanges()
		} else {
			p.drawChanges()
			p.drawLine()
		}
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
	return p.atLeast(0.1, 3)
}

// drawLine draws the route, with arrows for its direction.
func (p *picture) drawLine() {
	p.printf(`<g stroke="%s" stroke-width="%.3f"><path d="`, routeColour, p.lineWidth())
	corner, last, corners := p.puzzle.Start.Point, p.puzzle.Start.Point, 0
	p.moveTo(corner, "")
	for at := range p.places() {
		if sign(at, last) != sign(last, corner) && at != last {
			p.lineTo(corner, last)
			corner = last
			if corners++; corners%piecesInPath == 0 {
				p.put(nextPath)
				p.moveTo(corner, "")
			}
		}
		last = at
	}
	p.lineTo(corner, last)
	p.put(nextPath)

	every, step := max(1, 3*labelledCell/p.cell, len(p.route.Moves)/maxArrows), 0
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
	p.put(`"/></g>`)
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
	step, size := model.Point{}.Step(h), 1.3*p.atLeast(0.1, 3.5)
	x, y := float64(step.Col), float64(step.Row)
	return fmt.Sprintf("m%.2f %.2fl%.2f %.2f %.2f %.2f",
		x*(ahead-size)-y*size, y*(ahead-size)-x*size, (x+y)*size, (x+y)*size, (y-x)*size, (x-y)*size)
}

// drawEnds marks the start with a disc and the goal with a square.
func (p *picture) drawEnds() {
	p.drawEnd(p.puzzle.Start, -1, "S", startColour, 1)
	p.drawEnd(p.puzzle.Goal, 1, "T", goalColour, 0.25)
}

// drawEnd draws a badge, and an arrow if the end has a heading. Outward is 1 if
// that heading points away from the route. Where the arrow crosses the border, the
// badge sits on its outer end, clear of the cell's own marks.
func (p *picture) drawEnd(end model.End, outward float64, letter, colour string, roundness float64) {
	radius, dx, dy := p.atLeast(0.27, 9), 0.0, 0.0
	if end.Heading != model.NoHeading {
		step, reach := model.Point{}.Step(end.Heading), outward*(0.5+p.atLeast(0, 20))
		x, y, tip := float64(step.Col)*reach, float64(step.Row)*reach, outward*(radius+p.atLeast(0, 7))+p.atLeast(0, 4)
		beyond := model.Point{Row: end.Row + step.Row*int(outward), Col: end.Col + step.Col*int(outward)}
		if !p.puzzle.Contains(beyond) {
			radius, dx, dy, tip = p.atLeast(0, 10), x, y, outward*0.5+p.atLeast(0, 4)
		}
		p.printf(`<path stroke="%s" stroke-width="%.3f" stroke-linecap="round" stroke-linejoin="round" d="`, routeColour, p.atLeast(0.1, 2.5))
		p.moveTo(end.Point, fmt.Sprintf("l%.2f %.2f", x, y))
		p.moveTo(end.Point, p.arrowhead(end.Heading, tip))
		p.put(`"/>`)
	}
	p.printf(`<rect x="%.2f" y="%.2f" width="%.2f" height="%.2[3]f" rx="%.2f" fill="%s" stroke="%s" stroke-width="%.3f"/>`,
		float64(end.Col)+dx-radius, float64(end.Row)+dy-radius, 2*radius, roundness*radius, colour, paperColour, p.atLeast(0, 1.5))
	p.label(end.Point, dx, dy, int(1.2*radius*float64(p.cell)+1), paperColour, letter)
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
