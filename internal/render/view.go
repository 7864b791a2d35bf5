package render

import "gridsolve/internal/model"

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
