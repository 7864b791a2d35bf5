// Package render draws a puzzle and its route as SVG.
//
// A picture has no script and no style sheet, and moves by SMIL alone, so it
// can be placed in a page under a strict Content-Security-Policy, and paused and
// stepped there. On the board one unit is one cell, and the cell at (row, col)
// has its centre at x = col, y = row.
package render

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"gridsolve/internal/model"
)

// The accents are from Okabe and Ito's colour-blind safe palette, and each goes
// with a shape of its own.
const (
	routeColour  = "#0072b2"
	paidColour   = "#d55e00"
	ladderColour = "#a86a00"
	startColour  = "#00805e"
	goalColour   = "#a8457c"
	crossColour  = "#f0e442"

	paperColour    = "#fff"
	floorColour    = "#f5f7fa"
	lineColour     = "#dce2ea"
	wallColour     = "#3b4658"
	paleWallColour = "#a3aebe" // for small cells, among which a dark wall would hide the route
	inkColour      = "#17202e"
	mutedColour    = "#5c697c"
	paidTint       = "#fde5d2"
)

// Sizes in pixels.
const (
	boardSize    = 1040 // the board's longer side, where its cells allow
	smallestCell = 2
	largestCell  = 56
	drawnCell    = 4  // from here on, ladders and mirrors have shapes
	linedCell    = 10 // from here on, the grid has lines
	labelledCell = 32 // and from here on, cells have labels
	margin       = 40
	headerHeight = 76
	footerHeight = 60
	minWidth     = 460
)

// A long path is cut into short ones, so that a browser repaints only those near the walker.
const (
	piecesInPath = 200
	nextPath     = `"/><path d="`
)

type picture struct {
	*bufio.Writer
	puzzle *model.Puzzle
	route  model.Route
	cell   int // pixels
	legend []legendEntry
}

type legendEntry struct{ icon, text string }

// SVG writes the picture. A writer that can fail must keep its own error.
func SVG(w io.Writer, puzzle *model.Puzzle, route model.Route) {
	p := &picture{Writer: bufio.NewWriter(w), puzzle: puzzle, route: route}
	p.cell = min(largestCell, max(smallestCell, boardSize/max(puzzle.Rows, puzzle.Cols)))
	boardWidth, boardHeight := p.cell*puzzle.Cols, p.cell*puzzle.Rows
	width, height := max(minWidth, boardWidth+2*margin), headerHeight+boardHeight+footerHeight

	headline := "No route"
	if route.Reachable() {
		headline = fmt.Sprint("Cost ", route.Cost)
	}
	about := fmt.Sprintf("%s · %s · %d×%d", puzzle.Rules.Kind(), puzzle.Rules, puzzle.Rows, puzzle.Cols)
	p.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="system-ui,sans-serif" data-rows="%d" data-cols="%d">`, width, height, puzzle.Rows, puzzle.Cols)
	p.printf(`<title>%s</title><desc>%s</desc><rect width="%d" height="%d" rx="12" fill="%s"/>`, headline, about, width, height, paperColour)
	p.printf(`<text x="%d" y="42" font-size="22" font-weight="700" fill="%s">%s</text>`, margin, inkColour, headline)
	p.printf(`<text x="%d" y="42" font-size="13" text-anchor="end" fill="%s">%s</text>`, width-margin, mutedColour, about)

	half := float64(p.cell) / 2
	p.printf(`<g id="board" transform="translate(%g %g) scale(%d)" fill="none">`, float64(width-boardWidth)/2+half, headerHeight+half, p.cell)
	p.drawCells()
	if route.Reachable() {
		p.drawRoute()
		p.drawWalker()
	}
	p.drawEnds()
	p.put("</g>")
	p.drawLegend(height - 20)
	p.put("</svg>\n")
	_ = p.Flush()
}

func (p *picture) drawLegend(y int) {
	x := margin
	for _, entry := range p.legend {
		p.printf(`<g transform="translate(%d %d)" fill="none">%s<text x="15" y="4" font-size="12" fill="%s">%s</text></g>`,
			x+9, y-4, entry.icon, mutedColour, entry.text)
		x += 38 + 7*len(entry.text)
	}
}

// explain adds a legend entry, whose icon is drawn in pixels around the origin.
func (p *picture) explain(text, icon string, args ...any) {
	p.legend = append(p.legend, legendEntry{fmt.Sprintf(icon, args...), text})
}

// atLeast returns a length in cells that is no less than so many pixels.
func (p *picture) atLeast(cells, pixels float64) float64 {
	return max(cells, pixels/float64(p.cell))
}

// label writes text of a size in pixels, centred a little way from a cell's
// centre. Browsers lay out fonts badly at sizes below one unit, hence the scale.
func (p *picture) label(at model.Point, dx, dy float64, size int, colour, text string) {
	p.printf(`<text transform="translate(%.2f %.2f) scale(%.4f)" y="%.1f" font-size="%d" font-weight="600" text-anchor="middle" fill="%s">%s</text>`,
		float64(at.Col)+dx, float64(at.Row)+dy, 1/float64(p.cell), 0.36*float64(size), size, colour, text)
}

func (p *picture) printf(format string, args ...any) { _, _ = fmt.Fprintf(p, format, args...) }

func (p *picture) put(text string) { _, _ = p.WriteString(text) }

// putNumber writes a prefix and a number; it is printf for the long loops.
func (p *picture) putNumber(prefix byte, n int) {
	_, _ = p.Write(strconv.AppendInt(append(p.AvailableBuffer(), prefix), int64(n), 10))
}

// moveTo starts a piece of a path at a cell's centre, and continues it with shape.
func (p *picture) moveTo(at model.Point, shape string) {
	p.putNumber('M', at.Col)
	p.putNumber(' ', at.Row)
	p.put(shape)
}
