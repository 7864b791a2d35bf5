package render

// The marks of a ladder route.

import (
	"fmt"
	"iter"
	"strconv"

	"gridsolve/internal/model"
)

// crossings yields where each crossing of a ladder begins, and the minute after it.
func (p *picture) crossings() iter.Seq2[model.Point, model.Minute] {
	return func(yield func(model.Point, model.Minute) bool) {
		from := p.question.Start.Point
		for w := range p.minutes() {
			if w.Action == model.Crossed && !yield(from, w) {
				return
			}
			from = w.Point
		}
	}
}

// drawCrossings puts a band under each crossing.
func (p *picture) drawCrossings() {
	if p.cell >= drawnCell {
		p.drawCrossedLadders()
	}
	p.explain("crossing", `<path d="M-5 0H5" stroke="%s" stroke-width="10" stroke-linecap="round"/><path d="M-9 0H9" stroke="%s" stroke-width="2.5"/>`,
		crossColour, routeColour)
	p.printf(`<path stroke="%s" stroke-opacity=".6" stroke-width="%.3f" d="`, crossColour, p.atLeast(0.26, 7))
	for from, w := range p.crossings() {
		if rows, cols := p.shown.Gap(from); rows+cols <= 2 {
			p.moveTo(from, "")
			p.lineTo(from, w.Point)
		}
	}
	p.put(`"/>`)
}

// drawCrossedLadders covers each ladder that is crossed with one that lies as it then
// did. That is for the still image, and goes once the ladders turn.
func (p *picture) drawCrossedLadders() {
	p.printf(`<g id="crossed" transform="translate(-.5 -.5)"><set attributeName="visibility" to="hidden" begin="%s"/>`, stillUntil)
	for _, angle := range []int{90, 0} {
		paint := p.pattern(fmt.Sprint("crossed", angle), fmt.Sprintf(`%s<g transform="rotate(%d)">%s</g>`, background(floorColour), angle, p.ladderShape()))
		p.printf(`<path fill="%s" d="`, paint)
		for from, w := range p.crossings() {
			if (from.Row == w.Row) == (angle == 90) {
				p.mark(model.Point{Row: (from.Row + w.Row) / 2, Col: (from.Col + w.Col) / 2}, "m.03.03h.94v.94h-.94z")
			}
		}
		p.put(`"/>`)
	}
	p.put("</g>")
}

// drawMinutes rings each cell where the route waits, and gives each cell the last
// minute at which the route is there.
func (p *picture) drawMinutes() {
	radius, waits := p.atLeast(0.33, 5), 0
	ring := fmt.Sprintf("m-%.2f 0a%.2[1]f %.2[1]f 0 0 0 %.2[2]f 0a%.2[1]f %.2[1]f 0 0 0 -%.2[2]f 0", radius, 2*radius)
	width := p.atLeast(0.06, 2)
	if p.cell < linedCell {
		ring, width = "h0", p.atLeast(0, 8)
	}
	p.printf(`<path class="waits" stroke="%s" stroke-width="%.3f" d="`, paidColour, width)
	for w := range p.minutes() {
		if w.Action == model.Waited {
			p.mark(w.Point, ring)
			waits++
		}
	}
	p.put(`"/>`)
	if waits > 0 {
		p.explain("wait", `<circle r="6" stroke="%s" stroke-width="2.5"/>`, paidColour)
	}

	if p.cell < labelledCell {
		return
	}
	p.explain("minutes passed", `<text x="-4" y="5" font-size="13" font-weight="600" fill="%s">3</text>`, routeColour)
	last, size := map[model.Point]int{}, p.textSize(0.3)
	for w := range p.minutes() {
		if p.shown.Contains(w.Point) {
			last[w.Point] = w.Time
		}
	}
	for w := range p.minutes() {
		if text := strconv.Itoa(w.Time - p.question.StartTime); last[w.Point] == w.Time {
			dx := min(0.32, 0.46-0.57*textWidth(text, size)/p.cell)
			p.write(label{text: text, colour: routeColour, class: "minute", at: w.Point, dx: dx, dy: 0.33, size: size})
		}
	}
}
