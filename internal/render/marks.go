package render

import (
	"fmt"
	"strconv"

	"gridsolve/internal/model"
)

// drawCrossings puts a band under each crossing of a ladder.
func (p *picture) drawCrossings() {
	p.explain("crossing", `<path d="M-5 0H5" stroke="%s" stroke-width="10" stroke-linecap="round"/><path d="M-9 0H9" stroke="%s" stroke-width="2.5"/>`,
		crossColour, routeColour)
	p.printf(`<path stroke="%s" stroke-opacity=".6" stroke-width="%.3f" d="`, crossColour, p.atLeast(0.3, 6))
	from := p.puzzle.Start.Point
	for minute := range p.puzzle.Minutes(p.route.Moves) {
		if minute.Action == model.Crossed {
			p.moveTo(from, "")
			p.lineTo(from, minute.Point)
		}
		from = minute.Point
	}
	p.put(`"/>`)
}

// drawWaits rings each cell where the route waits, and gives each cell its minutes.
func (p *picture) drawWaits() {
	if p.puzzle.Rules == model.Wait {
		p.explain("wait", `<circle r="6" stroke="%s" stroke-width="2.5"/>`, paidColour)
	}
	radius := p.atLeast(0.27, 5)
	ring := fmt.Sprintf("m-%.2f 0a%.2[1]f %.2[1]f 0 0 0 %.2[2]f 0a%.2[1]f %.2[1]f 0 0 0 -%.2[2]f 0", radius, 2*radius)
	p.printf(`<path stroke="%s" stroke-width="%.3f" d="`, paidColour, p.atLeast(0.06, 2))
	for minute := range p.puzzle.Minutes(p.route.Moves) {
		if minute.Action == model.Waited {
			p.moveTo(minute.Point, ring)
		}
	}
	p.put(`"/>`)

	if p.cell < labelledCell {
		return
	}
	p.explain("minutes", `<text x="-3" y="4" font-size="11" font-weight="600" fill="%s">3</text>`, routeColour)
	labelled := map[model.Point]bool{}
	for minute := range p.puzzle.Minutes(p.route.Moves) {
		if !labelled[minute.Point] {
			labelled[minute.Point] = true
			p.label(minute.Point, 0.34, 0.37, p.cell/5+1, routeColour, strconv.Itoa(minute.Time-p.puzzle.StartTime))
		}
	}
}

// drawChanges covers each changed cell, and draws its old mirror dashed and its new one solid.
func (p *picture) drawChanges() {
	p.explain("changed", `<rect x="-8" y="-8" width="16" height="16" rx="2" fill="%s" stroke="%s"/>`, paidTint, paidColour)
	p.explain("old", `<path d="M-6-6l12 12" stroke="%s" stroke-width="2" stroke-dasharray="3 3"/>`, mutedColour)
	p.explain("new", `<path d="M-6 6l12-12" stroke="%s" stroke-width="3" stroke-linecap="round"/>`, paidColour)

	half := p.atLeast(0.47, 4)
	square := fmt.Sprintf("m-%.2f -%.2[1]fh%.2[2]fv%.2[2]fh-%.2[2]fz", half, 2*half)
	for _, layer := range []struct {
		attributes string
		shape      func(model.Change) string
	}{
		{
			fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="%.3f"`, paidTint, paidColour, p.atLeast(0, 1.2)),
			func(model.Change) string { return square },
		},
		{
			`stroke="` + mutedColour + `" stroke-width=".05" stroke-dasharray=".06 .11"`,
			func(c model.Change) string { return mirrorShapes[model.Deflection(c.From)] },
		},
		{
			`stroke="` + paidColour + `" stroke-width=".11"`,
			func(c model.Change) string { return mirrorShapes[model.Deflection(c.To)] },
		},
	} {
		p.printf(`<path %s d="`, layer.attributes)
		for change := range p.puzzle.Changes(p.route.Moves) {
			p.moveTo(change.Point, layer.shape(change))
		}
		p.put(`"/>`)
	}

	if p.cell < labelledCell {
		return
	}
	for pass := range p.puzzle.Passes(p.route.Moves) {
		if pass.Cost > 0 {
			p.labelChange(pass)
		}
	}
}

// labelChange names a change, at the top of its cell unless the route is there.
func (p *picture) labelChange(pass model.Pass) {
	dx, dy := 0.0, -0.35
	above, below := pass.In == model.Down || pass.Out == model.Up, pass.In == model.Up || pass.Out == model.Down
	if above && below {
		dx, dy = 0.26, 0.2
	} else if above {
		dy = 0.35
	}
	change := p.puzzle.ChangeFor(pass)
	p.label(pass.Point, dx, dy, p.cell/7+1, inkColour, fmt.Sprintf("%c→%c", change.From, change.To))
}

// drawPayments puts a dot on each pass that costs more than the table's cheapest move.
func (p *picture) drawPayments() {
	cheapest := int32(model.MaxPrice)
	for _, line := range p.puzzle.Costs.Lines() {
		for _, price := range line.Prices {
			if price != model.Forbidden {
				cheapest = min(cheapest, price)
			}
		}
	}
	text := "cost paid"
	if cheapest > 0 {
		text = fmt.Sprintf("paid more than the usual %d", cheapest)
	}
	p.explain(text, `<circle r="6" fill="%s"/>`, paidColour)

	p.printf(`<path stroke="%s" stroke-width="%.3f" d="`, paidColour, max(0.4, 3.5*p.lineWidth()))
	for pass := range p.puzzle.Passes(p.route.Moves) {
		if pass.Cost > cheapest {
			p.moveTo(pass.Point, "h0")
		}
	}
	p.put(`"/>`)

	if p.cell < labelledCell {
		return
	}
	for pass := range p.puzzle.Passes(p.route.Moves) {
		switch price := strconv.Itoa(int(pass.Cost)); {
		case pass.Cost <= cheapest:
		case len(price) <= 2:
			p.label(pass.Point, 0, 0, p.cell/4, paperColour, price)
		default:
			p.label(pass.Point, 0, 0.34, p.cell/5, inkColour, price)
		}
	}
}
