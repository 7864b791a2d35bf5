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
	shown        model.Box
	cell         float64     // pixels
	block        int         // how many cells a side are drawn as one
	lastMark     model.Point // in blocks, counted from 1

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
	HidesRoute bool       // the work has not been solved
	Window     *model.Box // if only a part is to be shown; it must overlap the grid
	MaxCells   int        // any more are drawn scaled down
}

// Shown returns the cells of a grid that the picture has.
func (v *View) Shown(g *model.Grid) model.Box {
	shown := g.Bounds()
	if v.Window != nil {
		shown = model.Box{First: v.Window.First, Last: model.Point{Row: min(shown.Last.Row, v.Window.Last.Row), Col: min(shown.Last.Col, v.Window.Last.Col)}}
	}
	return shown
}

// maxMarkedSteps is the longest route that gets more than its line.
const maxMarkedSteps = 1 << 20

// Size returns about how many bytes Draw allocates.
func Size(work *model.Work, view *View) int {
	rows, cols := view.Shown(&work.Board().Grid).Size()
	size, cases := 96*min(rows*cols, view.MaxCells), work.Cases
	if work.Fleet != nil {
		cases = work.Fleet.Cases
	}
	steps := 0
	for i := range cases {
		steps += 4 + stepsOf(&cases[i].Route)
		if cases[i].Attempt != nil {
			steps += len(cases[i].Attempt.Moves)
			size += 3 * len(cases[i].Board.Cells) // for a changed copy, and a beam through it
		}
	}
	if len(cases) > 0 && cases[0].Clock != nil {
		size += 192 * min(cases[0].Clock.Closed.Len()+cases[0].Clock.Others.Len(), 1<<20)
	}
	return size + 96*min(steps, maxMarkedSteps) + 8*steps
}

// Draw draws one case, a reach or a fleet. A writer that can fail must keep its own error.
func Draw(w io.Writer, work *model.Work, view *View) {
	p := newPicture(work.Board(), view)
	switch {
	case work.Reach != nil:
		p.drawReach(work.Reach, view)
	case work.Fleet != nil:
		p.drawFleet(work.Fleet, view)
	case view.HidesRoute:
		p.question = &work.Cases[0].Question
		p.drawCells()
		p.drawWorld()
		p.drawEnds()
	default:
		p.question = &work.Cases[0].Question
		p.drawAnswer(&work.Cases[0])
	}
	p.frame(w)
}

func newPicture(b *model.Board, view *View) *picture {
	p := &picture{board: b, through: b, shown: view.Shown(&b.Grid), block: 1}
	rows, cols := p.shown.Size()
	for p.cell = min(largestCell, boardSize/float64(max(rows, cols))); ((rows-1)/p.block+1)*((cols-1)/p.block+1) > view.MaxCells; {
		p.block++
	}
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
		if c.Board.Rules == model.Mirror && len(c.Route.Moves) <= maxMarkedSteps {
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
		p.clip()
		p.drawClock(q.Clock)
		p.put("</g>")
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
