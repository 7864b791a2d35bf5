// Package padded numbers the cells of a grid that has a wall all around it, so
// that no step checks for an edge.
package padded

import "gridsolve/internal/model"

// Layout is such a numbering. In a narrow grid, one wall cell serves as the end
// of a row and the start of the next.
type Layout struct {
	Stride     int    // from a row to the next
	Step       [4]int // from a cell to its neighbour, by heading
	rows, cols int
}

// New returns the layout of a grid.
func New(g *model.Grid) Layout {
	stride := g.Cols + 1
	if stride > 256 {
		// Rows near a power of two apart would compete for the same cache sets.
		stride = (stride+47)&^127 + 80
	}
	return Layout{stride, [4]int{model.Right: 1, model.Down: stride, model.Left: -1, model.Up: -stride}, g.Rows, g.Cols}
}

// Len returns the number of cells, walls included.
func (l *Layout) Len() int { return (l.rows + 2) * l.Stride }

// WallIn lays the walls that border some rows.
func WallIn[Cell any](l *Layout, cells []Cell, firstRow, endRow int, wall Cell) {
	for first := (firstRow + 1) * l.Stride; first <= endRow*l.Stride; first += l.Stride {
		cells[first], cells[first+l.cols+1] = wall, wall
	}
	for i := 0; firstRow == 0 && i < l.Stride; i++ {
		cells[i] = wall
	}
	for i := (l.rows + 1) * l.Stride; endRow == l.rows && i < len(cells); i++ {
		cells[i] = wall
	}
}

// Index returns a cell's number.
func (l *Layout) Index(at model.Point) int { return (at.Row+1)*l.Stride + at.Col + 1 }

// Point undoes Index.
func (l *Layout) Point(index int) model.Point {
	row := int(uint32(index-1) / uint32(l.Stride))
	return model.Point{Row: row - 1, Col: index - 1 - row*l.Stride}
}
