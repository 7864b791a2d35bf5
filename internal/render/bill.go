package render

// What a route on priced ground has paid.

import (
	"fmt"

	"gridsolve/internal/model"
)

// bill adds up a route's cost by cell. The legend accounts for all of it, whether or
// not there is room to write each cell's sum.
type bill struct {
	*picture
	visited []model.Point // each once
	paid    map[model.Point]float64
	usual   float64 // the sum in most of those cells
}

func (p *picture) newBill() *bill {
	b := &bill{picture: p, paid: map[model.Point]float64{}}
	for pass := range p.passes() {
		if !p.board.Contains(pass.Point) {
			continue
		}
		if _, seen := b.paid[pass.Point]; !seen {
			b.visited = append(b.visited, pass.Point)
		}
		b.paid[pass.Point] += pass.Cost
	}
	counts := map[float64]int{}
	for i, at := range b.visited {
		sum := b.paid[at]
		if sum == 0 && (i == 0 || i == len(b.visited)-1) { // an end is often free, whatever the ground
			continue
		}
		if counts[sum]++; counts[sum] > counts[b.usual] || counts[sum] == counts[b.usual] && sum < b.usual {
			b.usual = sum
		}
	}
	if p.board.Table == model.SteerTable {
		b.usual = 0
	}
	return b
}

func (b *bill) isMarked(at model.Point) bool { return b.paid[at] != 0 && b.paid[at] != b.usual }

// tint colours the cells whose sum is not the usual one.
func (b *bill) tint() {
	if b.cell < labelledCell {
		return
	}
	b.printf(`<path class="paid" fill="%s" fill-opacity=".8" stroke="%s" stroke-width="%.3f" d="`, paidTint, paidColour, b.atLeast(0, 1.2))
	for _, at := range b.visited {
		if b.isMarked(at) {
			b.mark(at, square(0.47))
		}
	}
	b.put(`"/>`)
}

// label gives each cell its sum or, where cells are small, a dot.
func (b *bill) label() {
	marked, usual, markedSum := 0, 0, 0.0
	for _, at := range b.visited {
		if b.isMarked(at) {
			marked, markedSum = marked+1, markedSum+b.paid[at]
		} else if b.paid[at] > 0 {
			usual++
		}
	}
	icon := `<rect x="-8" y="-8" width="16" height="16" rx="2" fill="` + paidTint + `" stroke="%s"/>`
	if b.cell < labelledCell {
		icon = `<circle r="5" fill="%s"/>`
		b.drawDots()
	} else {
		b.writeSums()
	}
	if usual > 0 {
		b.explain(fmt.Sprintf("%s at %s: %s", cells(usual), rounded(b.usual), rounded(float64(usual)*b.usual)), `<path d="M-9 0H9" stroke="%s" stroke-width="2.5"/>`, routeColour)
	}
	if marked > 0 {
		b.explain(fmt.Sprintf("%s marked: %s", cells(marked), rounded(markedSum)), icon, paidColour)
	}
}

func cells(count int) string {
	if count == 1 {
		return "1 cell"
	}
	return fmt.Sprint(count, " cells")
}

func (b *bill) drawDots() {
	width := max(b.atLeast(0.4, 7), 2.4*b.lineWidth())
	b.printf(`<path class="paid" stroke="%s" stroke-width="%.3f" d="`, paidColour, width)
	for _, at := range b.visited {
		if b.isMarked(at) {
			b.mark(at, "h0")
		}
	}
	b.put(`"/>`)
}

func (b *bill) writeSums() {
	crossed := b.crossedSides()
	for _, at := range b.visited {
		l, fits := b.beside(crossed[at], rounded(b.paid[at]), b.textSize(0.36))
		if l.at, l.colour, l.class = at, mutedColour, "sum"; b.isMarked(at) {
			l.colour = paidColour
		}
		if (fits || b.isMarked(at)) && b.paid[at] > 0 { // what does not fit is squeezed
			b.write(l)
		}
	}
}

// sides is a set of a cell's sides, by the heading that leads out through each.
type sides uint16

func (s sides) has(h model.Heading) bool { return s&(1<<h) != 0 }

// crossedSides returns the sides of each cell that the route's line crosses.
func (p *picture) crossedSides() map[model.Point]sides {
	crossed := map[model.Point]sides{}
	for pass := range p.passes() {
		crossed[pass.Point] |= 1<<pass.In.Opposite() | 1<<pass.Out
	}
	return crossed
}

// beside places a text in a cell so that it is clear of the route: in a corner, or
// else along a side that the route does not cross. It reports whether the text fits.
func (p *picture) beside(crossed sides, text string, size float64) (label, bool) {
	if textWidth(text, size) > 0.42*p.cell {
		size = max(smallestText, min(size, 0.94*p.cell/textWidth(text, 1)))
	}
	l, length := label{text: text, size: size}, textWidth(text, size)/p.cell
	const offset = 0.33
	switch {
	case length <= 0.42:
		if l.dx, l.dy = min(offset, 0.47-length/2), offset; crossed.has(model.DownRight) {
			l.dx = -l.dx
		}
	case !crossed.has(model.Down):
		l.dy = offset
	case !crossed.has(model.Up):
		l.dy = -offset
	case !crossed.has(model.Right):
		l.dx, l.upright = offset, true
	case !crossed.has(model.Left):
		l.dx, l.upright = -offset, true
	default: // the route crosses itself here, and the halo must do
		l.dy = offset
	}
	return l, length <= 1.05
}
