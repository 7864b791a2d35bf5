// Package model defines the two puzzles: their grids, their rules of movement,
// and their routes.
//
// A [Puzzle] comes only from a [Reader], which checks every cell and both ends,
// so the code that receives one checks nothing again. A [Route] is a cost and a
// string of moves; everything else about it is a replay of those moves.
package model

// The cell symbols that have a meaning of their own.
const (
	Floor    = '.' // also a fixed empty cell under the mirror rules
	Wall     = '#'
	StarWall = '*' // the ladder puzzle's other way to draw a wall

	Upright = '|' // a ladder that lies up and down at even minutes
	Across  = '-' // a ladder that lies left and right at even minutes

	TypeA          = 'A'
	TypeB          = 'B'
	TypeC          = 'C'
	FixedBackslash = '\\'
	FixedSlash     = '/'
)

// Point is a cell's place, counted from 0 at the top left.
type Point struct {
	Row, Col int
}

// Step returns the neighbour of p that lies in direction h.
func (p Point) Step(h Heading) Point {
	step := &steps[h&3]
	return Point{p.Row + step.Row, p.Col + step.Col}
}

var steps = [4]Point{Right: {0, 1}, Down: {1, 0}, Left: {0, -1}, Up: {-1, 0}}

// Grid is a rectangle of cell symbols, stored row after row.
type Grid struct {
	Rows, Cols int
	Cells      []byte
}

// At returns the symbol at p, which must be inside the grid.
func (g *Grid) At(p Point) byte {
	return g.Cells[p.Row*g.Cols+p.Col]
}

// Row returns the symbols of one row.
func (g *Grid) Row(row int) []byte {
	return g.Cells[row*g.Cols:][:g.Cols]
}

// Contains reports whether p is inside the grid.
func (g *Grid) Contains(p Point) bool {
	return 0 <= p.Row && p.Row < g.Rows && 0 <= p.Col && p.Col < g.Cols
}
