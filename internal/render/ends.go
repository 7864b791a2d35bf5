package render

// The ends of a route, and the numbers of the rows and columns.

import (
	"fmt"
	"strconv"

	"gridsolve/internal/model"
)

// maxBadges is how many ends of a list get a badge of their own.
const maxBadges = 16

// badge is how one kind of end looks.
type badge struct {
	class, letter, colour string
	roundness             float64
	outward               int // 1 if the end's heading points away from the route, else -1
}

var (
	startBadge = badge{"start", "S", startColour, 1, -1}
	goalBadge  = badge{"goal", "T", goalColour, 0.25, 1}
)

// drawEnds marks the start with a disc and each goal with a square.
func (p *picture) drawEnds() {
	q := p.question
	outside := map[model.Point]bool{p.drawEnd(q.Start, &startBadge): true}
	if q.Goals == nil {
		outside[p.drawEnd(q.Goal, &goalBadge)] = true
	} else if p.drawList(q.Goals, &goalBadge, outside); q.Goals.Len() > maxBadges && p.route != nil && p.board.Contains(p.route.Goal.Point) {
		p.drawEnd(p.route.Goal, &goalBadge)
	}
	p.drawNumbers(outside)
}

// drawList gives each end a badge or, if there are many, a dot. It notes the cells that badges cover.
func (p *picture) drawList(ends *model.Ends, look *badge, covered map[model.Point]bool) {
	if ends.Len() <= maxBadges {
		for end := range ends.All() {
			covered[p.drawEnd(end, look)] = true
		}
		return
	}
	p.explain(look.class, `<rect x="-4" y="-4" width="8" height="8" fill="%s"/>`, look.colour)
	p.printf(`<path fill="%s" fill-opacity=".7" d="`, look.colour)
	isDrawn, shape := map[model.Point]bool{}, square(p.atLeast(0.15, 1.5))
	for end := range ends.All() {
		if block := (model.Point{Row: end.Row / p.block, Col: end.Col / p.block}); p.shown.Contains(end.Point) && !isDrawn[block] {
			isDrawn[block] = true
			p.moveTo(end.Point, shape)
		}
	}
	p.put(`"/>`)
}

// drawEnd draws a badge, and an arrow if the end has a heading. It returns the cell
// that the badge covers, which is outside the grid where a route crosses the border.
func (p *picture) drawEnd(end model.End, look *badge) model.Point {
	if !p.shown.Contains(end.Point) {
		return end.Point
	}
	p.printf(`<g class="%s" data-row="%d" data-col="%d" stroke-linecap="round" stroke-linejoin="round">`, look.class, end.Row, end.Col)
	radius, covered := p.atLeast(0.22, 8), end.Point
	var dx, dy float64
	if p.cell < labelledCell { // the badge stands aside like a pin, so as to hide no mark
		dx, dy = -14/p.cell, -14/p.cell
	}
	if end.Heading != model.NoHeading {
		step, outward := model.Point{}.Next(end.Heading), float64(look.outward)
		beyond := model.Point{Row: end.Row + step.Row*look.outward, Col: end.Col + step.Col*look.outward}
		reach, tip := outward*p.atLeast(0.48, 14), outward*(radius+p.atLeast(0, 6))+p.atLeast(0, 4)
		if p.board.Rules == model.Terrain { // the walker stands in the cell, and faces that way
			reach = p.atLeast(0.44, 15)
			tip = reach
		} else if !p.board.Contains(beyond) {
			reach, tip, radius, covered = outward*(0.5+22/p.cell), outward*0.5+4/p.cell, 10/p.cell, beyond
			dx, dy = float64(step.Col)*reach, float64(step.Row)*reach
		}
		p.printf(`<path stroke="%s" stroke-width="%.3f" d="`, look.colour, p.atLeast(0.07, 2.5))
		x, y := direction(end.Heading)
		from := 0.0
		if look == &goalBadge && covered != end.Point && (p.route == nil || p.route.Goal.Point != end.Point) {
			from = 0.5 // a route that only passes through the cell must not seem to join its goal
		}
		p.moveTo(end.Point, fmt.Sprintf("m%.2f %.2fl%.2f %.2f", x*from, y*from, x*(reach-from), y*(reach-from)))
		p.moveTo(end.Point, p.arrowhead(end.Heading, tip))
		p.put(`"/>`)
	}
	if covered == end.Point && dx != 0 {
		p.printf(`<path stroke="%s" stroke-width="%.3f" d="`, look.colour, 2/p.cell)
		p.moveTo(end.Point, fmt.Sprintf(`l%.2f %.2f"/>`, dx, dy))
	}
	p.printf(`<rect x="%.2f" y="%.2f" width="%.2f" height="%.2[3]f" rx="%.2f" fill="%s" stroke="%s" stroke-width="%.3f"/>`,
		float64(end.Col)+dx-radius, float64(end.Row)+dy-radius, 2*radius, look.roundness*radius, look.colour, paperColour, 1.5/p.cell)
	p.write(label{text: look.letter, colour: paperColour, class: "letter", at: end.Point, dx: dx, dy: dy, size: max(smallestText, 1.3*radius*p.cell), onBadge: true})
	p.put("</g>")
	return covered
}

// drawNumbers numbers the rows and columns, apart from where a badge stands.
func (p *picture) drawNumbers(taken map[model.Point]bool) {
	if p.cell < labelledCell {
		return
	}
	number := label{colour: mutedColour, class: "index", size: p.textSize(0.25), onBadge: true}
	first, last := p.shown.First, p.shown.Last
	number.dx = 0.5 - max(12, 4+textWidth(strconv.Itoa(last.Row), number.size)/2)/p.cell
	for row := first.Row; row <= last.Row; row++ {
		if number.text, number.at = strconv.Itoa(row), (model.Point{Row: row, Col: first.Col - 1}); !taken[number.at] {
			p.write(number)
		}
	}
	number.dx, number.dy = 0, 0.5-12/p.cell
	every := 1 + int((3+1.15*textWidth(strconv.Itoa(last.Col), number.size))/p.cell)
	for col := first.Col; col <= last.Col; col++ {
		if number.text, number.at = strconv.Itoa(col), (model.Point{Row: first.Row - 1, Col: col}); col%every == 0 && !taken[number.at] {
			p.write(number)
		}
	}
}
