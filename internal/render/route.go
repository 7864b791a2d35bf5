package render

import (
	"fmt"
	"iter"
	"math"

	"gridsolve/internal/model"
)

const (
	minuteSeconds = 0.6 // of a ladder route
	passSeconds   = 0.3 // of any other,
	turnsSeconds  = 30  // unless that would take longer than this in all
	maxArrows     = 600
)

// stillUntil is when a picture begins to play. Before that it is a still image.
const stillUntil = "0.01s"

// places yields the route's cell at each step.
func (p *picture) places() iter.Seq[model.Point] {
	return func(yield func(model.Point) bool) {
		if p.board.Rules.Kind() == model.Ladder {
			p.minutes()(func(w model.Minute) bool { return yield(w.Point) })
		} else {
			p.passes()(func(pass model.Pass) bool { return yield(pass.Point) })
		}
	}
}

func (p *picture) minutes() iter.Seq[model.Minute] { return p.board.Minutes(p.question, p.route) }

func (p *picture) passes() iter.Seq[model.Pass] { return p.through.Passes(p.question, p.route) }

// drawRoute draws the route with its marks and its ends. What tells the cost comes
// last, so that nothing hides it.
func (p *picture) drawRoute() {
	p.explain("route", `<path d="M-9 0H9M-2-4l4 4-4 4" stroke="%s" stroke-width="2.5" stroke-linecap="round"/>`, routeColour)
	p.put(`<g stroke-linecap="round" stroke-linejoin="round">`)
	var under, over func()
	isMarked := stepsOf(p.route) <= maxMarkedSteps
	switch {
	case !isMarked:
		under, over = func() {}, func() {}
	case p.board.Table != nil:
		bill := p.newBill()
		under, over = bill.tint, bill.label
	case p.board.Rules != model.Mirror:
		under, over = p.drawCrossings, p.drawMinutes
	case p.cell < linedCell: // the line would hide the marks
		under, over = func() {}, p.drawChanges
	default:
		under, over = p.drawChanges, p.labelChanges
	}
	p.clip()
	under()
	p.drawLine()
	if p.time == nil && isMarked {
		p.drawWalker()
	}
	p.put("</g>")
	p.drawEnds()
	over()
	if p.time != nil {
		p.clip()
		p.drawMover("walker", routeColour, p.visitsOf(p.question, p.route), false)
		p.put("</g>")
	}
	p.put("</g>")
}

func stepsOf(route *model.Route) int { return (&model.Walk{Moves: route.Moves}).Steps() }

func (p *picture) lineWidth() float64 {
	if p.cell < labelledCell && stepsOf(p.route) > 20*(p.board.Rows+p.board.Cols) { // a thick line would fill the board
		return p.atLeast(0.1, 1)
	}
	return p.atLeast(0.1, 3)
}

// drawLine draws the route, with arrows for its direction. Outside a window it keeps to
// the cells just beyond the edge, which are cut off, and when scaled down to one cell of each block.
func (p *picture) drawLine() {
	drawn := func(at model.Point) model.Point {
		snap := func(at, first, last int) int { return max(first-3, min(at/p.block*p.block, last+3)) }
		return model.Point{Row: snap(at.Row, p.shown.First.Row, p.shown.Last.Row), Col: snap(at.Col, p.shown.First.Col, p.shown.Last.Col)}
	}
	p.printf(`<g stroke="%s" stroke-width="%.3f"><path d="`, routeColour, p.lineWidth())
	corner, corners, shownSteps := drawn(p.question.Start.Point), 0, 0
	last := corner
	p.moveTo(corner, "")
	for place := range p.places() {
		at := drawn(place)
		if sign(at, last) != sign(last, corner) && at != last {
			p.lineTo(corner, last)
			corner = last
			if corners++; corners%piecesInPath == 0 {
				p.put(nextPath)
				p.moveTo(corner, "")
			}
		}
		if last = at; p.shown.Contains(place) {
			shownSteps++
		}
	}
	p.lineTo(corner, last)
	p.put(`"/><path class="arrows" d="`)

	every, step := max(1, int(96/p.cell), shownSteps/maxArrows), 0
	arrows := p.arrows()
	last = p.question.Start.Point
	for at := range p.places() {
		for h := range p.board.Headings() {
			if step%every == every/2 && at == last.Next(h) {
				p.mark(last, arrows[h])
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
	switch rows, cols := to.Row-from.Row, to.Col-from.Col; {
	case rows == 0:
		p.putNumber('h', cols)
	case cols == 0:
		p.putNumber('v', rows)
	default:
		p.putNumber('l', cols)
		p.putNumber(' ', rows)
	}
}

// direction returns a step of length 1 on some heading.
func direction(h model.Heading) (x, y float64) {
	step := model.Point{}.Next(h)
	length := math.Hypot(float64(step.Col), float64(step.Row))
	return float64(step.Col) / length, float64(step.Row) / length
}

// arrows returns, by heading, an arrowhead on a cell's edge as a path from its centre.
func (p *picture) arrows() (shapes [model.AllHeadings]string) {
	for h := range p.board.Headings() {
		shapes[h] = p.arrowhead(h, 0.5+p.atLeast(0.05, 2))
	}
	return shapes
}

// arrowhead returns a path from some point to an arrowhead whose tip is ahead of it.
func (p *picture) arrowhead(h model.Heading, ahead float64) string {
	x, y := direction(h)
	size := 1.3 * p.atLeast(0.1, 3.5)
	return fmt.Sprintf("m%.2f %.2fl%.2f %.2f %.2f %.2f",
		x*(ahead-size)+y*size, y*(ahead-size)-x*size, (x-y)*size, (x+y)*size, (-x-y)*size, (x-y)*size)
}

// drawWalker plays the route, a step at a time and again and again. It is hidden
// until it plays, so a still picture does not have it.
func (p *picture) drawWalker() {
	steps, last := -1, model.Point{}
	for last = range p.places() {
		steps++
	}
	seconds := minuteSeconds
	if p.board.Rules.Kind() != model.Ladder {
		seconds = min(passSeconds, turnsSeconds/float64(max(steps, 1)))
	}
	rest := 2 + steps%2 // an even total keeps the ladders in time
	p.printf(`<circle id="walker" r="%.2f" stroke="%s" stroke-width="%.3f" fill="%s" fill-opacity=".55" visibility="hidden" data-steps="%d" data-step-seconds="%g" data-rest="%d">`,
		p.atLeast(0.31, 5), inkColour, p.atLeast(0.05, 2), paperColour, steps, seconds, rest)
	p.printf(`<set attributeName="visibility" to="visible" begin="%s"/><animateMotion calcMode="linear" repeatCount="indefinite" dur="%.6fs" values="`,
		stillUntil, seconds*float64(steps+rest))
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
