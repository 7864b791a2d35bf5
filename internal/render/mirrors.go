package render

// The marks of a mirror route.

import (
	"fmt"

	"gridsolve/internal/model"
)

// drawChanges covers each changed cell, and draws its old mirror dashed and its new one solid.
func (p *picture) drawChanges() {
	changed, cover := fmt.Sprint("changed: ", len(p.changes)), square(0.47)
	if p.cell < linedCell {
		p.explain(changed, `<circle r="5" fill="%s"/>`, paidColour)
		p.printf(`<path class="changes" stroke="%s" stroke-width="%.3f" d="`, paidColour, p.atLeast(0, 8))
		cover = "h0"
	} else {
		p.explain(changed, `<rect x="-8" y="-8" width="16" height="16" rx="2" fill="%s" stroke="%s"/>`, paidTint, paidColour)
		p.printf(`<path class="changes" fill="%s" stroke="%s" stroke-width="%.3f" d="`, paidTint, paidColour, p.atLeast(0, 1.4))
	}
	for _, change := range p.changes {
		p.mark(change.Point, cover)
	}
	p.put(`"/>`)
	if p.cell < linedCell {
		return
	}

	p.explain("old", `<path d="M-6-6l12 12" stroke="%s" stroke-width="2" stroke-dasharray="3 3"/>`, mutedColour)
	p.printf(`<path stroke="%s" stroke-width=".05" stroke-dasharray=".06 .11" d="`, mutedColour)
	for _, change := range p.changes {
		p.mark(change.Point, mirrorShapes[model.Deflection(p.board.At(change.Point))])
	}
	p.explain("new", `<path d="M-6 6l12-12" stroke="%s" stroke-width="3" stroke-linecap="round"/>`, paidColour)
	p.printf(`"/><path stroke="%s" stroke-width=".11" d="`, paidColour)
	for _, change := range p.changes {
		p.mark(change.Point, mirrorShapes[model.Deflection(change.To)])
	}
	p.put(`"/>`)
}

// labelChanges names each change, where there is room.
func (p *picture) labelChanges() {
	if p.cell < labelledCell {
		return
	}
	crossed := p.crossedSides()
	for _, change := range p.changes {
		text := fmt.Sprintf("%c→%c", p.board.At(change.Point), change.To)
		if l, fits := p.beside(crossed[change.Point], text, p.textSize(0.2)); fits {
			l.at, l.colour, l.class = change.Point, inkColour, "change"
			p.write(l)
		}
	}
}
