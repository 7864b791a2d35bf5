package render

import (
	"bytes"
	"fmt"
	"html"
	"slices"

	"gridsolve/internal/model"
)

// drawCells draws a stroke for each run of a symbol in a row.
// That keeps a large grid to a few bytes a cell.
func (p *picture) drawCells() {
	g := &p.puzzle.Grid
	// Shifted to the cells' corners, so that patterns and runs need no fractions.
	p.put(`<g transform="translate(-.5 -.5)">`)
	p.printf(`<rect width="%d" height="%d" fill="%s"/>`, g.Cols, g.Rows, floorColour)
	for symbol := byte('!'); symbol <= '~'; symbol++ {
		if bytes.IndexByte(g.Cells, symbol) < 0 {
			continue
		}
		if paint := p.paintFor(symbol); paint != "" {
			p.printf(`<g stroke="%s" shape-rendering="crispEdges"><path d="`, paint)
			p.traceRuns(symbol)
			p.put(`"/></g>`)
		}
	}
	p.printf(`<path stroke="%s" stroke-width="%.3f" d="M0 0h%dv%dH0z`, lineColour, p.atLeast(0, 1), g.Cols, g.Rows)
	if p.cell >= linedCell {
		for row := 1; row < g.Rows; row++ {
			p.printf("M0 %dh%d", row, g.Cols)
		}
		for col := 1; col < g.Cols; col++ {
			p.printf("M%d 0v%d", col, g.Rows)
		}
	}
	p.put(`"/></g>`)
}

func (p *picture) traceRuns(symbol byte) {
	runs := 0
	for r := range p.puzzle.Rows {
		rest := p.puzzle.Row(r)
		for first := true; ; first = false {
			gap := bytes.IndexByte(rest, symbol)
			if gap < 0 {
				break
			}
			end := gap + 1
			for end < len(rest) && rest[end] == symbol {
				end++
			}
			if runs++; first && runs > piecesInPath {
				p.put(nextPath)
				runs = 0
			}
			if first {
				p.moveTo(model.Point{Row: r, Col: gap}, ".5")
			} else {
				p.putNumber('m', gap)
				p.put(" 0")
			}
			p.putNumber('h', end-gap)
			rest = rest[end:]
		}
	}
}

// paintFor returns what a symbol's cells are filled with: "" for bare floor.
func (p *picture) paintFor(symbol byte) string {
	switch {
	case p.puzzle.IsWall(symbol) && p.cell < linedCell:
		return paleWallColour
	case p.puzzle.IsWall(symbol):
		return wallColour
	case p.puzzle.Rules == model.Steer:
		return p.pricedPaint(symbol)
	case p.puzzle.Rules == model.Mirror:
		return p.mirrorPaint(symbol)
	case model.IsLadder(symbol):
		return p.ladderPaint(symbol)
	default:
		return ""
	}
}

// pattern defines a cell's look, drawn from −10 to 10 each way, and returns it as a paint.
func (p *picture) pattern(symbol byte, content string) string {
	p.printf(`<pattern id="cell%d" patternUnits="userSpaceOnUse" width="1" height="1" viewBox="-10 -10 20 20">%s</pattern>`, symbol, content)
	return fmt.Sprintf("url(#cell%d)", symbol)
}

func background(colour string) string {
	return `<rect x="-10" y="-10" width="20" height="20" fill="` + colour + `"/>`
}

// ladderPaint draws a ladder as it lies at the start, and turns it at the end of each minute.
func (p *picture) ladderPaint(symbol byte) string {
	angle := 0
	if (symbol == model.Across) == (p.puzzle.StartTime%2 == 0) {
		angle = 90
	}
	if p.cell < drawnCell {
		return map[int]string{0: "#ecc887", 90: "#f3ddb3"}[angle]
	}
	turning := `values="0;0;90;90;180" keyTimes="0;.39;.5;.89;1"`
	if p.cell < linedCell { // repainting so many ladders smoothly would stall a browser
		turning = `values="0;90" calcMode="discrete"`
	}
	return p.pattern(symbol, fmt.Sprintf(
		`<g transform="rotate(%d)"><path d="M-3.6-8v16M3.6-8v16M-3.6-5h7.2M-3.6 0h7.2M-3.6 5h7.2" stroke="%s" stroke-width="%.1f" stroke-linecap="round">`+
			`<animateTransform attributeName="transform" type="rotate" %s dur="%gs" repeatCount="indefinite"/></path></g>`,
		angle, ladderColour, 20*p.atLeast(0.065, 0.5), turning, 2*minuteSeconds))
}

// mirrorShapes holds a mirror from its cell's centre, by its deflection.
var mirrorShapes = [4]string{1: "m-.32-.32l.64.64", 3: "m-.32.32l.64-.64"}

// mirrorPaint shades the cells that cannot be changed.
func (p *picture) mirrorPaint(symbol byte) string {
	if p.cell < drawnCell {
		return [4]string{1: "#e6ebf1", 3: "#d9e0e9"}[model.Deflection(symbol)]
	}
	content := ""
	if !model.Changeable(symbol) {
		content = background("#d5dce6")
	}
	if shape := mirrorShapes[model.Deflection(symbol)]; shape != "" {
		content += fmt.Sprintf(`<path transform="scale(20)" d="M0 0%s" stroke="#7d8a9c" stroke-width=".07" stroke-linecap="round"/>`, shape)
	}
	if content == "" {
		return ""
	}
	return p.pattern(symbol, content)
}

// pricedPaint tells a table's symbols apart by shade, and where there is room, by name.
func (p *picture) pricedPaint(symbol byte) string {
	var passable []byte
	for _, line := range p.puzzle.Costs.Lines() {
		if line.Prices != model.Impassable {
			passable = append(passable, line.Symbol)
		}
	}
	shades := [...]string{floorColour, "#e3ecf5", "#f3efdc", "#e1efe6", "#eee4f0", "#e4e4e4"}
	shade := shades[slices.Index(passable, symbol)%len(shades)]
	if p.cell < 2*linedCell || symbol == model.Floor {
		return shade
	}
	return p.pattern(symbol, fmt.Sprintf(`%s<text x="-8.2" y="-4" font-size="5" fill="%s">%s</text>`,
		background(shade), mutedColour, html.EscapeString(string(symbol))))
}
