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
	"io"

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
	case c.Clock != nil && !c.Clock.IsFree(b.PlaceOf(c.Start.Point), int64(c.StartTime)):
		return "The start is closed, or taken, at the start time."
	default:
		return ""
	}
}
