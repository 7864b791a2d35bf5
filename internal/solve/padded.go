package solve

import "gridsolve/internal/model"

// padding numbers the cells of a grid that has a wall all around it, so that
// no step checks for an edge. In a narrow grid, one wall cell serves as the end
// of a row and the start of the next.
type padding struct {
	stride int
	step   [4]int // from a cell to its neighbour, by heading
}

// pad lays walls around the place for g's rows, which the caller fills in.
func pad[Cell any](m *meter, g *model.Grid, scratch []Cell, wall Cell) (padding, []Cell) {
	stride := g.Cols + 1
	if stride > 256 {
		// Rows near a power of two apart would compete for the same cache sets.
		stride = (stride+47)&^127 + 80
	}
	cells := resize(m, scratch, (g.Rows+2)*stride)
	above, below := cells[:stride], cells[(g.Rows+1)*stride:]
	for i := range above {
		above[i], below[i] = wall, wall
	}
	for first := stride; first <= g.Rows*stride; first += stride {
		cells[first], cells[first+g.Cols+1] = wall, wall
	}
	return padding{stride, [4]int{model.Right: 1, model.Down: stride, model.Left: -1, model.Up: -stride}}, cells
}

func (p *padding) index(at model.Point) int {
	return (at.Row+1)*p.stride + at.Col + 1
}

func (p *padding) point(index int) model.Point {
	row := int(uint32(index-1) / uint32(p.stride))
	return model.Point{Row: row - 1, Col: index - 1 - row*p.stride}
}
