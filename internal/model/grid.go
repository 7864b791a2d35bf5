// Package model defines the three puzzles: their boards, the questions that can
// be asked of a board, and what a legal move is.
//
// A [Board] has had every cell checked, and it never
// changes, so many questions can share it. A [Route] is a cost and a string of
// moves. Its path, its changes and the verdict on an attempt are all replays
// through [Board.Step].
package model

import (
	"iter"
	"math"
)

// MaxCells is the largest grid that can be indexed. A search's padding at most
// triples it, and keeps a cell's index in 28 bits.
const MaxCells = 1 << 26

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
	step := &steps[h&7]
	return Point{p.Row + step.Row, p.Col + step.Col}
}

var steps = [AllHeadings]Point{
	Right: {0, 1}, Down: {1, 0}, Left: {0, -1}, Up: {-1, 0},
	DownRight: {1, 1}, DownLeft: {1, -1}, UpLeft: {-1, -1}, UpRight: {-1, 1},
}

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

// Index returns the place of a cell in Cells.
func (g *Grid) Index(p Point) int { return p.Row*g.Cols + p.Col }

// PointAt undoes Index.
func (g *Grid) PointAt(index int) Point {
	row := int(uint32(index) / uint32(g.Cols))
	return Point{row, index - row*g.Cols}
}

// Bounds returns the box of all its cells.
func (g *Grid) Bounds() Box { return Box{Last: Point{g.Rows - 1, g.Cols - 1}} }

// Box is a rectangle of cells, from its top left to its bottom right.
type Box struct{ First, Last Point }

// EmptyBox contains no cell.
var EmptyBox = Box{Point{math.MaxInt32, math.MaxInt32}, Point{Nowhere, Nowhere}}

// With returns the smallest box that also contains p.
func (b Box) With(p Point) Box {
	return Box{Point{min(b.First.Row, p.Row), min(b.First.Col, p.Col)}, Point{max(b.Last.Row, p.Row), max(b.Last.Col, p.Col)}}
}

// Size returns how many rows and columns the box has.
func (b Box) Size() (rows, cols int) {
	return max(0, b.Last.Row-b.First.Row+1), max(0, b.Last.Col-b.First.Col+1)
}

// Contains reports whether p is inside the box.
func (b *Box) Contains(p Point) bool {
	return (p.Row-b.First.Row)|(b.Last.Row-p.Row)|(p.Col-b.First.Col)|(b.Last.Col-p.Col) >= 0
}

// Points yields the box's cells in reading order.
func (b Box) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for at := b.First; at.Row <= b.Last.Row; at.Row++ {
			for at.Col = b.First.Col; at.Col <= b.Last.Col; at.Col++ {
				if !yield(at) {
					return
				}
			}
		}
	}
}

// Gap returns how many rows, and how many columns, p is away from the box.
func (b *Box) Gap(p Point) (rows, cols int) {
	return max(b.First.Row-p.Row, p.Row-b.Last.Row, 0), max(b.First.Col-p.Col, p.Col-b.Last.Col, 0)
}
