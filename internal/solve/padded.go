package solve

import "gridsolve/internal/model"

// padding numbers the cells of a grid that has a wall all around it, so that
// no step checks for an edge. One wall cell serves as the end of a row and the
// start of the next.
type padding struct {
	stride int
	step   [4]int // from a cell to its neighbour, by heading
}

// fit lays the padding around g, fills it with wall, and returns the cells.
// The caller fills in the rows.
func (pad *padding) fit(g *model.Grid, scratch []byte, wall byte) []byte {
	stride := g.Cols + 1
	*pad = padding{stride, [4]int{model.Right: 1, model.Down: stride, model.Left: -1, model.Up: -stride}}
	cells := resize(scratch, (g.Rows+2)*stride)
	above, below := cells[:stride], cells[(g.Rows+1)*stride:]
	for i := range above {
		above[i], below[i] = wall, wall
	}
	for row := range g.Rows {
		cells[(row+1)*stride] = wall
	}
	return cells
}

func (pad *padding) index(p model.Point) int {
	return (p.Row+1)*pad.stride + p.Col + 1
}

// The letters of a route's moves, by the heading of a walk that runs with the
// route or against it.
var (
	forwardMoves  = [4]byte{model.Right: 'R', model.Down: 'D', model.Left: 'L', model.Up: 'U'}
	backwardMoves = [4]byte{model.Right: 'L', model.Down: 'U', model.Left: 'R', model.Up: 'D'}
)
