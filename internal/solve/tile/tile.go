// Package tile lets a search move many cells at once. It cuts the grid into tiles of 8×8
// cells, and keeps a set of a tile's cells in one uint64, with the cell at
// (row, col) in bit 8·col + row:
//
//	0   8  16 … 56
//	1   9  17 … 57
//	…
//	7  15  23 … 63
//
// A step right is then <<8 and a step down is <<1. What falls off the edge
// belongs to the neighbouring tile.
package tile

import (
	"encoding/binary"
	"math/bits"

	"gridsolve/internal/model"
)

// Sets of cells.
const (
	All         = ^uint64(0)
	TopRow      = 0x0101010101010101
	BottomRow   = TopRow << 7
	LeftColumn  = 0xff
	RightColumn = LeftColumn << 56
)

// Bit returns the set of one cell, within its tile.
func Bit(at model.Point) uint64 { return 1 << (at.Col&7<<3 | at.Row&7) }

// FirstColumns returns a tile's first n columns, where n may be any number.
func FirstColumns(n int) uint64 { return ^(All << (8 * uint(max(0, min(n, 8))))) }

// FirstRows is likewise for rows.
func FirstRows(n int) uint64 { return TopRow * (1<<uint(max(0, min(n, 8))) - 1) }

// Transpose swaps a set's rows and columns, in blocks of 1, 2 and then 4 cells a side.
func Transpose(cells uint64) uint64 {
	swap := func(mask uint64, distance int) {
		differ := (cells ^ cells>>distance) & mask
		cells ^= differ | differ<<distance
	}
	swap(0x00aa00aa00aa00aa, 7)
	swap(0x0000cccc0000cccc, 14)
	swap(0x00000000f0f0f0f0, 28)
	return cells
}

// Tiling numbers the tiles of a grid, row after row.
type Tiling struct {
	Rows, Cols int
	Step       [4]int // from a tile to its neighbour, by heading
}

// NewTiling returns the tiling of a grid.
func NewTiling(g *model.Grid) Tiling {
	cols := (g.Cols + 7) / 8
	return Tiling{(g.Rows + 7) / 8, cols, [4]int{model.Right: 1, model.Down: cols, model.Left: -1, model.Up: -cols}}
}

// Count returns the number of tiles.
func (t *Tiling) Count() int { return t.Rows * t.Cols }

// Of returns the tile that holds a cell.
func (t *Tiling) Of(at model.Point) int { return at.Row>>3*t.Cols + at.Col>>3 }

// Corner returns a tile's top left cell.
func (t *Tiling) Corner(tile int) model.Point {
	row := int(uint32(tile) / uint32(t.Cols))
	return model.Point{Row: 8 * row, Col: 8 * (tile - row*t.Cols)}
}

// Place returns where in the grid the lowest of some cells of a tile is.
func (t *Tiling) Place(tile int, cells uint64) model.Point {
	corner, bit := t.Corner(tile), bits.TrailingZeros64(cells)
	return model.Point{Row: corner.Row + bit&7, Col: corner.Col + bit>>3}
}

// Shift is a step on one heading as rotations, for code that serves all four.
type Shift struct {
	Within, beyond int    // the rotation for a step inside the tile, and into the next
	Entry, exit    uint64 // the edges by which a walker on this heading comes and goes
}

// Shifts holds the step on each heading.
var Shifts = [4]Shift{
	model.Right: {8, 8, LeftColumn, RightColumn},
	model.Down:  {1, -7, TopRow, BottomRow},
	model.Left:  {-8, -8, RightColumn, LeftColumn},
	model.Up:    {-1, 7, BottomRow, TopRow},
}

// Move steps every cell of a set, and returns those in the same tile and those in the next.
func (s *Shift) Move(cells uint64) (within, beyond uint64) {
	return bits.RotateLeft64(cells&^s.exit, s.Within), bits.RotateLeft64(cells&s.exit, s.beyond)
}

// Back returns the cells from which a step within the tile leads to the given ones.
func (s *Shift) Back(cells uint64) uint64 { return bits.RotateLeft64(cells&^s.Entry, -s.Within) }

// Slide adds to a set all that it reaches by steps onto the given cells, within the tile.
func (s *Shift) Slide(cells, onto uint64) uint64 {
	onto &^= s.Entry
	cells |= bits.RotateLeft64(cells, s.Within) & onto
	onto &= bits.RotateLeft64(onto, s.Within)
	cells |= bits.RotateLeft64(cells, 2*s.Within) & onto
	onto &= bits.RotateLeft64(onto, 2*s.Within)
	return cells | bits.RotateLeft64(cells, 4*s.Within)&onto
}

// Text is the cells of one tile, as a word for each row and a byte for each column.
type Text struct {
	rows   [8]uint64
	Inside uint64 // the cells that are part of the grid; the other bytes are arbitrary
}

// Read takes the tile that has some corner.
func (t *Text) Read(g *model.Grid, corner model.Point) {
	cells := g.Cells[corner.Row*g.Cols+corner.Col:]
	t.Inside = FirstColumns(g.Cols - corner.Col)
	if len(cells) >= 7*g.Cols+8 {
		// Written out, because a loop here slows a whole ladder search by about 5%.
		r, cols := &t.rows, g.Cols
		word := func(at int) uint64 { return binary.LittleEndian.Uint64(cells[at : at+8]) }
		r[0], r[1], r[2], r[3] = word(0), word(cols), word(2*cols), word(3*cols)
		r[4], r[5], r[6], r[7] = word(4*cols), word(5*cols), word(6*cols), word(7*cols)
	} else { // rows, or the last row's bytes, are missing
		for r := 0; r < 8 && r*g.Cols < len(cells); r++ {
			var row [8]byte
			copy(row[:], cells[r*g.Cols:])
			t.rows[r] = binary.LittleEndian.Uint64(row[:])
		}
	}
	if left := g.Rows - corner.Row; left < 8 {
		t.Inside &= FirstRows(left)
	}
}

// Cell returns the byte of a set's lowest cell.
func (t *Text) Cell(cells uint64) byte {
	bit := bits.TrailingZeros64(cells)
	return byte(t.rows[bit&7] >> (bit & 56))
}

// Translate replaces each cell's byte by its entry in a table.
func (t *Text) Translate(table *[256]byte) {
	for r, row := range t.rows {
		at := func(shift int) uint64 { return uint64(table[byte(row>>shift)]) << shift }
		t.rows[r] = at(0) | at(8) | at(16) | at(24) | at(32) | at(40) | at(48) | at(56)
	}
}

// EqualTo returns the cells that hold a byte.
func (t *Text) EqualTo(cell byte) uint64 {
	const lowSeven = TopRow * 0x7f
	pattern := TopRow * uint64(cell)
	differs := func(row uint64) uint64 { // in the top bit of each byte
		row ^= pattern
		return (row&lowSeven + lowSeven | row) &^ lowSeven
	}
	r := &t.rows
	return t.Inside &^ (differs(r[0])>>7 | differs(r[1])>>6 | differs(r[2])>>5 | differs(r[3])>>4 |
		differs(r[4])>>3 | differs(r[5])>>2 | differs(r[6])>>1 | differs(r[7]))
}

// LowBits returns the cells whose byte has bit 0 set, and likewise for bits 1 and
// 2. That tells a few known characters apart in half the time that EqualTo takes.
func (t *Text) LowBits() (bit0, bit1, bit2 uint64) {
	// A pair holds one row in the low half of each byte, and the row four below in the high half.
	pair := func(r int) uint64 {
		const lowHalves = TopRow * 0x0f
		return t.rows[r]&lowHalves | t.rows[r+4]&lowHalves<<4
	}
	a, b, c, d := pair(0), pair(1), pair(2), pair(3)
	plane := func(bit int) uint64 {
		const rows0And4 = TopRow * 0x11
		return (a>>bit&rows0And4 | b>>bit&rows0And4<<1 | c>>bit&rows0And4<<2 | d>>bit&rows0And4<<3) & t.Inside
	}
	return plane(0), plane(1), plane(2)
}
