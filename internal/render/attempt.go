package render

import (
	"fmt"
	"math"
	"strings"

	"gridsolve/internal/model"
)

// followAttempt makes the legal part of an attempt the route that is shown.
func (p *picture) followAttempt(c *model.Case) {
	j := c.Judgement
	p.route = &model.Route{Cost: j.Cost, Goal: j.Goal}
	if c.Board.Rules == model.Mirror {
		p.changes = c.Attempt.Changes[:j.Index]
		p.through = c.Board.Changed(p.changes)
		for beam := p.through.Walker(p.question, nil, c.Goal); p.through.Shine(p.question, &beam); {
			p.route.Moves = append(p.route.Moves, beam.Heading.Move())
		}
	} else {
		p.route.Moves = c.Attempt.Moves[:j.Index]
	}

	verdict := j.Verdict.String()
	p.headline = fmt.Sprintf("%s%s, cost %s", strings.ToUpper(verdict[:1]), verdict[1:], number(j.Cost))
	switch {
	case j.Verdict == model.Illegal: // players count from 1
		_, reason, _ := strings.Cut(j.Detail, ": ")
		p.note = fmt.Sprintf("%s %d: %s.", map[bool]string{false: "Move", true: "Change"}[c.Board.Rules == model.Mirror], j.Index+1, reason)
	case j.Detail != "":
		p.note = strings.ToUpper(j.Detail[:1]) + j.Detail[1:] + "."
	case j.Verdict == model.Longer:
		p.note = fmt.Sprintf("The least cost is %s.", number(c.Route.Cost))
	case j.Verdict == model.Unfinished && !c.Route.Reachable():
		p.note = "No route reaches the goal."
	}
}

// drawFault crosses out an illegal move or change, and rings where an unfinished attempt stops.
func (p *picture) drawFault(j *model.Judgement) {
	at, x, y := j.Place, 0.0, 0.0
	if p.board.Rules == model.Mirror && j.Verdict == model.Unfinished {
		var in model.Heading
		for pass := range p.passes() {
			at, in = pass.Point, pass.In
		}
		if out := in ^ model.Deflection(p.through.At(at)); p.shown.Contains(at) && !p.board.IsWall(p.board.At(at)) {
			x, y = direction(out)
			x, y = x/2, y/2
			p.printf(`<path class="exit" stroke="%s" stroke-width="%.3f" stroke-linecap="round" d="`, routeColour, p.lineWidth())
			p.moveTo(at, fmt.Sprintf("l%.2f %.2f", x, y))
			p.moveTo(at, p.arrowhead(out, 0.5)+`"/>`)
		}
	}
	switch {
	case !p.shown.Contains(at):
	case j.Verdict == model.Unfinished:
		p.explain("stops here", `<circle r="7" stroke="%s" stroke-width="2" stroke-dasharray="3 2"/>`, inkColour)
		p.printf(`<circle class="stop" cx="%g" cy="%g" r="%.2f" stroke="%s" stroke-width="%.3f" stroke-dasharray="%.3f"/>`,
			float64(at.Col)+x, float64(at.Row)+y, p.atLeast(0.4-math.Abs(x+y)/4, 8), inkColour, p.atLeast(0.04, 2), 4/p.cell)
	case j.Verdict == model.Illegal:
		if moves := p.question.Attempt.Moves; j.Index < len(moves) && moves[j.Index] != model.WaitMove {
			step := model.Point{}.Next(model.HeadingOf(moves[j.Index]))
			x, y = float64(step.Col)/2, float64(step.Row)/2
		}
		const cross = `<circle r="11" fill="%s" stroke="%s" stroke-width="2"/><path d="M-4-4l8 8m0-8l-8 8" stroke="%[2]s" stroke-width="2.6" stroke-linecap="round"/>`
		p.explain("fault", `<g transform="scale(.8)">`+cross+`</g>`, faultColour, paperColour)
		p.printf(`<g class="fault" transform="translate(%g %g) scale(%.4g)" data-index="%d">`, float64(at.Col)+x, float64(at.Row)+y, 1/p.cell, j.Index)
		p.printf(cross+"</g>", faultColour, paperColour)
	}
}
