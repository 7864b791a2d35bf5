package render

import (
	"fmt"
	"html"
	"math"
	"strconv"

	"gridsolve/internal/model"
)

// Writing shapes and labels.

// atLeast returns a length in cells that is no less than so many pixels.
func (p *picture) atLeast(cells, pixels float64) float64 { return max(cells, pixels/p.cell) }

// textSize returns the size in pixels of a label that takes some share of a cell.
func (p *picture) textSize(share float64) float64 { return min(15, max(smallestText, share*p.cell)) }

// textWidth estimates how wide a text is.
func textWidth(text string, size float64) float64 { return 0.6 * size * float64(len([]rune(text))) }

// label is a text on the board, centred a little way from a cell's centre.
type label struct {
	text, colour, class string
	at                  model.Point
	dx, dy              float64
	size                float64 // pixels
	upright             bool    // it runs from top to bottom
	onBadge             bool    // it needs no halo
}

func (p *picture) write(l label) {
	if !l.onBadge && !p.shown.Contains(l.at) {
		return
	}
	// Browsers lay out fonts badly at sizes below one unit, hence the scale.
	p.printf(`<text class="%s" transform="translate(%.2f %.2f) scale(%.4g)`, l.class, float64(l.at.Col)+l.dx, float64(l.at.Row)+l.dy, 1/p.cell)
	if l.upright {
		p.put(" rotate(90)")
	}
	p.printf(`" y="%.1f" font-size="%.1f" font-weight="600" text-anchor="middle" fill="%s"`, 0.36*l.size, l.size, l.colour)
	if room := 0.86 * p.cell; !l.onBadge && 1.15*textWidth(l.text, l.size) > room { // in any font
		p.printf(` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, room)
	}
	if !l.onBadge {
		p.printf(` stroke="%s" stroke-width="2.5" paint-order="stroke"`, paperColour)
	}
	p.printf(`>%s</text>`, html.EscapeString(l.text))
}

func (p *picture) printf(format string, args ...any) { _, _ = fmt.Fprintf(p, format, args...) }

func (p *picture) put(text string) { _, _ = p.WriteString(text) }

// putNumber writes a prefix and a number; it is printf for the long loops.
func (p *picture) putNumber(prefix byte, n int) {
	_, _ = p.Write(appendNumber(p.AvailableBuffer(), prefix, n))
}

func appendNumber(text []byte, prefix byte, n int) []byte {
	return strconv.AppendInt(append(text, prefix), int64(n), 10)
}

// moveTo starts a piece of a path at a cell's centre, and continues it with shape.
func (p *picture) moveTo(at model.Point, shape string) {
	p.putNumber('M', at.Col)
	p.putNumber(' ', at.Row)
	p.put(shape)
}

// mark is moveTo for a shape that is of use only where it is shown, and only once in a block.
func (p *picture) mark(at model.Point, shape string) {
	block := model.Point{Row: 1 + at.Row/p.block, Col: 1 + at.Col/p.block}
	if p.shown.Contains(at) && (p.block == 1 || block != p.lastMark) {
		p.lastMark = block
		p.moveTo(at, shape)
	}
}

// clip begins a group that is cut off at the edge of a window.
func (p *picture) clip() {
	if p.shown == p.board.Bounds() {
		p.put("<g>")
	} else {
		p.put(`<g clip-path="url(#window)">`)
	}
}

// square returns a path from a cell's centre around a square.
func square(half float64) string {
	return fmt.Sprintf("m-%.2f -%.2[1]fh%.2[2]fv%.2[2]fh-%.2[2]fz", half, 2*half)
}

func number(cost float64) string { return string(model.AppendCost(nil, cost)) }

// rounded is number for where there is little room.
func rounded(cost float64) string {
	if cost < 0.1 {
		return strconv.FormatFloat(cost, 'g', 2, 64)
	}
	return number(math.Round(cost*100) / 100)
}
