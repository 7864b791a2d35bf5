package render

import (
	"fmt"

	"gridsolve/internal/model"
)

// drawCells draws a stroke for each run of like cells in a row.
// That keeps a large grid to a few bytes a cell.
func (p *picture) drawCells() {
	rows, cols := p.shown.Size()
	// Shifted to the first cell's corner, so that patterns and runs need no fractions.
	x, y := float64(p.shown.First.Col)-0.5, float64(p.shown.First.Row)-0.5
	p.printf(`<clipPath id="window"><rect x="%.1f" y="%.1f" width="%d" height="%d"/></clipPath>`, x, y, cols, rows)
	p.printf(`<clipPath id="cells"><rect width="%d" height="%d"/></clipPath>`, cols, rows)
	p.printf(`<g transform="translate(%.1f %.1f)"><rect width="%d" height="%d" fill="%s"/>`, x, y, cols, rows, floorColour)
	runs := p.traceRuns()
	kinds := p.shadeGround(func(l look) bool { return runs[l] != nil })
	if p.block > 1 { // the last blocks may be only partly on the grid
		p.printf(`<g clip-path="url(#cells)"><g transform="scale(%d)">`, p.block)
	}
	for l, path := range runs {
		if path == nil {
			continue
		}
		if paint := p.paintFor(look(l), kinds[look(l)]); paint != "" && paint != floorColour {
			p.printf(`<g stroke="%s" shape-rendering="crispEdges"><path d="%s"/></g>`, paint, path.text)
		}
	}
	if p.block > 1 {
		p.put("</g></g>")
	}
	p.printf(`<path stroke="%s" stroke-width="%.3f" d="M0 0h%dv%dH0z`, lineColour, p.atLeast(0, 1), cols, rows)
	if p.cell >= linedCell {
		for row := 1; row < rows; row++ {
			p.printf("M0 %dh%d", row, cols)
		}
		for col := 1; col < cols; col++ {
			p.printf("M%d 0v%d", col, rows)
		}
	}
	p.put(`"/>`)
	p.writeSymbols()
	p.put("</g>")
}

// runs is a path with a stroke for each run of cells that have one look.
type runs struct {
	text  []byte
	count int
	end   model.Point // of the last
}

// traceRuns counts in blocks, from the first that is shown.
func (p *picture) traceRuns() (all [looks]*runs) {
	rows, cols := p.shown.Size()
	line := make([]look, (cols-1)/p.block+1)
	for row := 0; row*p.block < rows; row++ {
		for col := range line {
			line[col] = p.lookOfBlock(p.shown.First.Row+row*p.block, p.shown.First.Col+col*p.block)
		}
		for col, end := 0, 0; col < len(line); col = end {
			l := line[col]
			for end < len(line) && line[end] == l {
				end++
			}
			if all[l] == nil {
				all[l] = &runs{end: model.Point{Row: model.Nowhere}}
			}
			all[l].add(model.Point{Row: row, Col: col}, end-col)
		}
	}
	return all
}

// lookOfBlock returns the look of most of a block's cells, if most have one (Boyer and Moore's vote).
func (p *picture) lookOfBlock(firstRow, firstCol int) (leader look) {
	lead := 0
	for row := firstRow; row <= min(firstRow+p.block-1, p.shown.Last.Row); row++ {
		for col := firstCol; col <= min(firstCol+p.block-1, p.shown.Last.Col); col++ {
			switch l := p.lookAt(model.Point{Row: row, Col: col}); {
			case lead == 0:
				leader, lead = l, 1
			case l == leader:
				lead++
			default:
				lead--
			}
		}
	}
	return leader
}

func (r *runs) add(at model.Point, length int) {
	if r.count++; at.Row == r.end.Row {
		r.text = append(appendNumber(r.text, 'm', at.Col-r.end.Col), " 0"...)
	} else {
		if r.count > piecesInPath {
			r.text, r.count = append(r.text, nextPath...), 0
		}
		r.text = append(appendNumber(appendNumber(r.text, 'M', at.Col), ' ', at.Row), ".5"...)
	}
	r.text, r.end = appendNumber(r.text, 'h', length), model.Point{Row: at.Row, Col: at.Col + length}
}

// paintFor returns what some cells are filled with: "" for bare floor.
func (p *picture) paintFor(l look, ground *kind) string {
	switch cell := byte(l); {
	case l >= firstHeat:
		return heatColours[l-firstHeat]
	case ground != nil:
		return p.groundPaint(ground)
	case p.board.IsWall(cell) && p.cell < linedCell:
		return paleWallColour
	case p.board.IsWall(cell):
		return wallColour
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
