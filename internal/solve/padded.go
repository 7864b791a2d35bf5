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
func pad(g *model.Grid, scratch []byte, wall byte) (padding, []byte) {
	stride := g.Cols + 1
	if stride > 256 {
		// Rows near a power of two apart would compete for the same cache sets.
		stride = (stride+47)&^127 + 80
	}
	cells := resize(scratch, (g.Rows+2)*stride)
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

// The letters of a route's moves, by the heading of a walk that runs with the
// route or against it.
var forwardMoves, backwardMoves = func() (forward, backward [4]byte) {
	for h := range model.NoHeading {
		forward[h], backward[h] = h.Move(), h.Opposite().Move()
	}
	return forward, backward
}()
