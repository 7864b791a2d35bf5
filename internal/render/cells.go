package render

import (
	"bytes"
	"fmt"

	"gridsolve/internal/model"
)

// drawCells draws a stroke for each run of like cells in a row.
// That keeps a large grid to a few bytes a cell.
func (p *picture) drawCells() {
	g := &p.board.Grid
	// Shifted to the cells' corners, so that patterns and runs need no fractions.
	p.put(`<g transform="translate(-.5 -.5)">`)
	p.printf(`<rect width="%d" height="%d" fill="%s"/>`, g.Cols, g.Rows, floorColour)
	var isUsed [256]bool
	for _, cell := range g.Cells {
		isUsed[cell] = true
	}
	shades := p.shadeGround(&isUsed)
	for cell, used := range isUsed {
		if !used {
			continue
		}
		if paint := p.paintFor(byte(cell), shades); paint != "" {
			p.printf(`<g stroke="%s" shape-rendering="crispEdges"><path d="`, paint)
			p.traceRuns(byte(cell))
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

func (p *picture) traceRuns(cell byte) {
	runs := 0
	for r := range p.board.Rows {
		rest := p.board.Row(r)
		for first := true; ; first = false {
			gap := bytes.IndexByte(rest, cell)
			if gap < 0 {
				break
			}
			end := gap + 1
			for end < len(rest) && rest[end] == cell {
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

// paintFor returns what some cells are filled with: "" for bare floor.
func (p *picture) paintFor(cell byte, shades map[byte]string) string {
	switch {
	case p.board.IsWall(cell) && p.cell < linedCell:
		return paleWallColour
	case p.board.IsWall(cell):
		return wallColour
	case p.board.Table != nil:
		return p.groundPaint(cell, shades[cell])
	case p.board.Rules == model.Mirror:
		return p.mirrorPaint(cell)
	case model.IsLadder(cell):
		return p.ladderPaint(cell)
	default:
		return ""
	}
}

// pattern defines a cell's look, drawn from −10 to 10 each way, and returns it as a paint.
func (p *picture) pattern(name, content string) string {
	p.printf(`<pattern id="%s" patternUnits="userSpaceOnUse" width="1" height="1" viewBox="-10 -10 20 20">%s</pattern>`, name, content)
	return "url(#" + name + ")"
}

func background(colour string) string {
	return `<rect x="-10" y="-10" width="20" height="20" fill="` + colour + `"/>`
}

// ladderPaint draws a ladder as it lies at the start, and turns it at the end of each minute.
func (p *picture) ladderPaint(cell byte) string {
	angle := 0
	if model.LadderAt(cell, p.question.StartTime) == model.Across {
		angle = 90
	}
	if p.cell < drawnCell {
		return map[int]string{0: "#ecc887", 90: "#f3ddb3"}[angle]
	}
	turning := `values="0;0;90;90;180" keyTimes="0;.39;.5;.89;1"`
	if p.cell < linedCell { // repainting so many ladders smoothly would stall a browser
		turning = `values="0;90" calcMode="discrete"`
	}
	return p.pattern(fmt.Sprint("cell", cell), fmt.Sprintf(
		`<g transform="rotate(%d)"><g>%s<animateTransform attributeName="transform" type="rotate" %s dur="%gs" repeatCount="indefinite"/></g></g>`,
		angle, p.ladderShape(), turning, 2*minuteSeconds))
}

// ladderShape returns an upright ladder, for a pattern.
func (p *picture) ladderShape() string {
	return fmt.Sprintf(`<path d="M-3.6-8v16M3.6-8v16M-3.6-5h7.2M-3.6 0h7.2M-3.6 5h7.2" stroke="%s" stroke-width="%.1f" stroke-linecap="round"/>`,
		ladderColour, 20*p.atLeast(0.065, 0.5))
}

// mirrorShapes holds a mirror from its cell's centre, by its deflection.
var mirrorShapes = [4]string{1: "m-.32-.32l.64.64", 3: "m-.32.32l.64-.64"}

// mirrorPaint shades the cells that cannot be changed.
func (p *picture) mirrorPaint(cell byte) string {
	if p.cell < drawnCell {
		return [4]string{1: "#e6ebf1", 3: "#d9e0e9"}[model.Deflection(cell)]
	}
	content := ""
	if !model.Changeable(cell) {
		content = background("#d5dce6")
	}
	if shape := mirrorShapes[model.Deflection(cell)]; shape != "" {
		content += fmt.Sprintf(`<path transform="scale(20)" d="M0 0%s" stroke="#7d8a9c" stroke-width=".07" stroke-linecap="round"/>`, shape)
	}
	if content == "" {
		return ""
	}
	return p.pattern(fmt.Sprint("cell", cell), content)
}
