// Package render draws a board, with its route or an attempt, as SVG.
//
// A picture has no script and no style sheet, and moves by SMIL alone, so it
// can be placed in a page under a strict Content-Security-Policy, and paused and
// stepped there. It has no size of its own, and so fits whatever shows it. On the
// board one unit is one cell, and the cell at (row, col) has its centre at
// x = col, y = row.
package render

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"

	"gridsolve/internal/model"
)

// The accents are from Okabe and Ito's colour-blind safe palette, and each goes
// with a shape of its own.
const (
	routeColour  = "#0072b2"
	paidColour   = "#c65300"
	ladderColour = "#a86a00"
	startColour  = "#00805e"
	goalColour   = "#a8457c"
	crossColour  = "#f0e442"
	faultColour  = "#c1121f"

	paperColour    = "#fff"
	floorColour    = "#f5f7fa"
	lineColour     = "#dce2ea"
	wallColour     = "#3b4658"
	paleWallColour = "#a3aebe" // for small cells, among which a dark wall would hide the route
	inkColour      = "#17202e"
	mutedColour    = "#5c697c"
	paidTint       = "#fde5d2"
)

// Sizes in pixels. Every board is scaled to about one size, so that text keeps its
// proportion to the whole picture.
const (
	boardSize    = 640
	largestCell  = 56
	drawnCell    = 4  // from here on, ladders and mirrors have shapes
	linedCell    = 9  // from here on, the grid has lines
	labelledCell = 20 // and from here on, cells have labels
	smallestText = 11
)

// A long path is cut into short ones, so that a browser repaints only those near the walker.
const (
	piecesInPath = 200
	nextPath     = `"/><path d="`
)

type picture struct {
	bytes.Buffer // what is on the board
	board        *model.Board
	question     *model.Question
	time         *timeline // with a clock
	heat         *heatMap  // of a reach
	cell         float64   // pixels

	// Of a board with weights: the greatest of each band, and the least of all.
	bandLimits  []float64
	leastWeight float64

	// The route that is shown, if any. An attempt's beam runs through its own board.
	route   *model.Route
	through *model.Board
	changes []model.Change

	headline, note string
	legend         []legendEntry
}

// View is how a request wants its picture.
type View struct {
	HidesRoute bool // the work has not been solved
}

// Draw draws one case, a reach or a fleet. A writer that can fail must keep its own error.
func Draw(w io.Writer, work *model.Work, view View) {
	var p *picture
	switch {
	case work.Reach != nil:
		p = newPicture(work.Reach.Board, nil)
		p.drawReach(work.Reach, view)
	case work.Fleet != nil:
		p = newPicture(work.Fleet.Board, nil)
		p.drawFleet(work.Fleet, view)
	case view.HidesRoute:
		p = newPicture(work.Cases[0].Board, &work.Cases[0].Question)
		p.drawCells()
		p.drawWorld()
		p.drawEnds()
	default:
		p = newPicture(work.Cases[0].Board, &work.Cases[0].Question)
		p.drawAnswer(&work.Cases[0])
	}
	p.frame(w)
}

func newPicture(b *model.Board, q *model.Question) *picture {
	p := &picture{board: b, through: b, question: q, cell: min(largestCell, boardSize/float64(max(b.Rows, b.Cols)))}
	p.headline = [...]string{model.Ladder: "Ladders", model.Turns: "Turns", model.Map: "Map"}[b.Rules.Kind()]
	p.bandLimits, p.leastWeight = findBands(b)
	return p
}

// drawAnswer draws a solved case with its attempt, as far as that is legal, or else with its route.
func (p *picture) drawAnswer(c *model.Case) {
	switch {
	case c.Judgement != nil:
		p.followAttempt(c)
	case c.Route.Reachable():
		p.headline, p.route = "Cost "+number(c.Route.Cost), &c.Route
		if c.Board.Rules == model.Mirror {
			for change := range c.Board.Changes(&c.Question, &c.Route) {
				p.changes = append(p.changes, change)
			}
		}
	case c.Route.FallsShort:
		p.headline, p.route = "No route", &c.Route
		p.note = fmt.Sprintf("The closest cell is row %d, col %d, at a cost of %s.", c.Route.Goal.Row, c.Route.Goal.Col, number(c.Route.Cost))
	default:
		p.headline, p.note = "No route", whyNoRoute(c)
	}
	p.drawCells()
	p.drawWorld()
	if p.route != nil {
		p.drawRoute()
	} else {
		p.drawEnds()
	}
	if c.Judgement != nil {
		p.drawFault(c.Judgement)
	}
}

// drawWorld draws what a question's clock moves, if it has one.
func (p *picture) drawWorld() {
	if q := p.question; q.Clock != nil {
		cost := float64(model.Unreachable)
		if p.route != nil {
			cost = p.route.Cost
		}
		p.startClock(q.StartTime, cost)
		p.drawClock(q.Clock)
	}
}

// whyNoRoute names a cause that the picture alone would not show, since a
// badge covers the wall.
func whyNoRoute(c *model.Case) string {
	switch b := c.Board; {
	case b.IsWall(b.At(c.Start.Point)):
		return "The start is on a wall. Unless one is given, it is the top left cell."
	case c.Goals == nil && b.IsWall(b.At(c.Goal.Point)):
		return "The goal is on a wall. Unless one is given, it is the bottom right cell."
	case c.Clock != nil && !c.Clock.IsFree(b.Midpoint(c.Start.Point, c.Start.Point), int64(c.StartTime)):
		return "The start is closed, or taken, at the start time."
	default:
		return ""
	}
}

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
