package render

import (
	"fmt"

	"gridsolve/internal/model"
)

// fleetColours is Okabe and Ito's palette, without its yellow.
var fleetColours = [...]string{routeColour, "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", inkColour}

// drawFleet gives each walker a colour, for itself, its way and its goal.
func (p *picture) drawFleet(f *model.Fleet, view *View) {
	p.drawCells()
	p.drawNumbers(nil)
	if len(f.Cases) == 0 {
		return
	}
	makespan, stuck := f.Makespan, 0
	if view.HidesRoute {
		makespan = model.Unreachable
	}
	p.startClock(f.Cases[0].StartTime, makespan)
	p.clip()
	p.drawClock(f.Cases[0].Clock)
	p.explain("walker", `<circle r="6" fill="%s"/>`, routeColour)
	p.explain("its goal", `<rect x="-6" y="-6" width="12" height="12" stroke="%s" stroke-width="2"/>`, routeColour)
	for i := range f.Cases {
		p.printf(`<path stroke="%s" stroke-width="%.3f" d="`, fleetColours[i%len(fleetColours)], p.atLeast(0.06, 0.8))
		p.moveTo(f.Cases[i].Goal.Point, square(0.36)+`"/>`)
	}
	for i := range f.Cases {
		c := &f.Cases[i]
		p.drawMover("walker", fleetColours[i%len(fleetColours)], p.visitsOf(&c.Question, &c.Route), len(f.Cases) <= 64)
		if !view.HidesRoute && !c.Route.Reachable() {
			p.printf(`<circle class="stop" cx="%d" cy="%d" r="%.2f" stroke="%s" stroke-width="%.3f"/>`,
				c.Start.Col, c.Start.Row, p.atLeast(0.45, 6), faultColour, p.atLeast(0.08, 2))
			stuck++
		}
	}
	p.put("</g>")
	if view.HidesRoute {
		return
	}
	p.headline = "Total " + number(f.Total)
	p.note = fmt.Sprintf("Each alone, they would total %s. The last is there after %s ticks. %s", number(f.Bound), number(f.Makespan), p.note)
	if stuck > 0 {
		p.explain(fmt.Sprint("no route: ", stuck), `<circle r="7" stroke="%s" stroke-width="2"/>`, faultColour)
	}
}
