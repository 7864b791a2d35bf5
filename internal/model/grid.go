// Package model defines the three puzzles: their boards, the questions that can
// be asked of a board, and what a legal move is.
//
// A [Board] comes only from a [Reader], which checks every cell, and it never
// changes, so many questions can share it. A [Route] is a cost and a string of
// moves. Its path, its changes and the verdict on an attempt are all replays
// through [Board.Step].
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

// Next returns the neighbour of p that lies in direction h.
func (p Point) Next(h Heading) Point {
	step := &steps[h&3]
	return Point{p.Row + step.Row, p.Col + step.Col}
}

var steps = [4]Point{Right: {0, 1}, Down: {1, 0}, Left: {0, -1}, Up: {-1, 0}}

// Grid is a rectangle of cells, stored row after row. A cell's byte is its
// character, except on a map, where [Table.Line] says what it stands for.
type Grid struct {
	Rows, Cols int
	Cells      []byte
}

// At returns the cell at p, which must be inside the grid.
func (g *Grid) At(p Point) byte {
	return g.Cells[p.Row*g.Cols+p.Col]
}

// Row returns the cells of one row.
func (g *Grid) Row(row int) []byte {
	return g.Cells[row*g.Cols:][:g.Cols]
}

// Contains reports whether p is inside the grid.
func (g *Grid) Contains(p Point) bool {
	return uint(p.Row) < uint(g.Rows) && uint(p.Col) < uint(g.Cols)
}
