package render

// What surrounds the board: the headline, a note and the legend.

import (
	"fmt"
	"html"
	"io"
	"strings"

	"gridsolve/internal/model"
)

const (
	margin     = 44 // around the board, for numbers and badges
	inset      = 24 // of the text
	minWidth   = 480
	noteSize   = 14
	legendSize = 14
	lineHeight = 22
)

type legendEntry struct{ icon, text string }

// explain adds a legend entry, whose icon is drawn in pixels around the origin.
func (p *picture) explain(text, icon string, args ...any) {
	p.legend = append(p.legend, legendEntry{fmt.Sprintf(icon, args...), text})
}

func (p *picture) frame(w io.Writer) {
	b := p.board
	rows, cols := p.shown.Size()
	boardWidth, boardHeight := p.cell*float64(cols), p.cell*float64(rows)
	width := max(minWidth, boardWidth+2*margin)
	about := fmt.Sprintf("%s · %s · %d×%d", b.Rules.Kind(), b.Rules, b.Rows, b.Cols)
	if b.Rules == model.Terrain {
		about = fmt.Sprintf("map · %d×%d", b.Rows, b.Cols)
	}
	if p.shown != b.Bounds() {
		about = "part of " + about
	}

	var head, foot strings.Builder
	y := 40.0
	fmt.Fprintf(&head, `<text x="%d" y="%g" font-size="22" font-weight="700" fill="%s">%s</text>`, inset, y, inkColour, p.headline)
	fmt.Fprintf(&head, `<text x="%.1f" y="%g" font-size="13" text-anchor="end" fill="%s">%s</text>`, width-inset, y, mutedColour, about)
	for _, line := range wrap(p.note, width-2*inset) {
		y += lineHeight
		fmt.Fprintf(&head, `<text x="%d" y="%g" font-size="%d" fill="%s">%s</text>`, inset, y, noteSize, inkColour, html.EscapeString(line))
	}
	left, top := (width-boardWidth)/2, y+margin+4

	x, y := float64(inset), top+boardHeight+margin+4
	for _, entry := range p.legend {
		length := 24 + textWidth(entry.text, legendSize)
		if x > inset && x+length > width-inset {
			x, y = inset, y+lineHeight+2
		}
		fmt.Fprintf(&foot, `<g transform="translate(%.1f %.1f)"><g fill="none">%s</g><text x="15" y="5" font-size="%d" fill="%s">%s</text></g>`,
			x+9, y, entry.icon, legendSize, mutedColour, html.EscapeString(entry.text))
		x += length + 12
	}

	_, _ = fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.1f %.1f" role="img" font-family="system-ui,sans-serif" `+
		`data-rows="%d" data-cols="%d" data-cell="%.6g"><title>%s</title><desc>%s</desc>`+
		`<g id="head" data-note="%s"><rect width="%.1[1]f" height="%.1[2]f" rx="12" fill="%[9]s"/>%s</g>`+
		`<g id="board" transform="translate(%.3f %.3f) scale(%.12g)" fill="none">`,
		width, y+lineHeight, b.Rows, b.Cols, p.cell, p.headline, about,
		html.EscapeString(p.note), paperColour, head.String(), left+p.cell*(0.5-float64(p.shown.First.Col)), top+p.cell*(0.5-float64(p.shown.First.Row)), p.cell)
	_, _ = p.WriteTo(w)
	_, _ = fmt.Fprintf(w, "</g><g id=\"legend\">%s</g></svg>\n", foot.String())
}

// wrap breaks a note into lines that fit a width.
func wrap(text string, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+word, noteSize) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
