package solve

// Several searches move many cells at once. They cut the grid into tiles of 8×8
// cells, and keep a set of a tile's cells in one uint64, with the cell at
// (row, col) in bit 8·col + row:
//
//	0   8  16 … 56
//	1   9  17 … 57
//	…
//	7  15  23 … 63
//
// A step right is then <<8 and a step down is <<1. What falls off the edge
// belongs to the neighbouring tile.

import (
	"encoding/binary"
	"math/bits"

	"gridsolve/internal/model"
)

const (
	allCells    = ^uint64(0)
	topRow      = 0x0101010101010101
	bottomRow   = topRow << 7
	leftColumn  = 0xff
	rightColumn = leftColumn << 56
)

// bitOf returns the set of one cell, within its tile.
func bitOf(at model.Point) uint64 { return 1 << (at.Col&7<<3 | at.Row&7) }

// firstColumns returns a tile's first n columns, where n may be any number.
func firstColumns(n int) uint64 { return ^(allCells << (8 * uint(max(0, min(n, 8))))) }

// firstRows is likewise for rows.
func firstRows(n int) uint64 { return topRow * (1<<uint(max(0, min(n, 8))) - 1) }

// tiling numbers the tiles of a grid, row after row.
type tiling struct {
	rows, cols int
	step       [4]int // from a tile to its neighbour, by heading
}

func newTiling(g *model.Grid) tiling {
	cols := (g.Cols + 7) / 8
	return tiling{(g.Rows + 7) / 8, cols, [4]int{model.Right: 1, model.Down: cols, model.Left: -1, model.Up: -cols}}
}

func (t *tiling) count() int { return t.rows * t.cols }

func (t *tiling) tileOf(at model.Point) int { return at.Row>>3*t.cols + at.Col>>3 }

// corner returns a tile's top left cell.
func (t *tiling) corner(tile int) model.Point {
	row := int(uint32(tile) / uint32(t.cols))
	return model.Point{Row: 8 * row, Col: 8 * (tile - row*t.cols)}
}

// place returns where in the grid the lowest of some cells of a tile is.
func (t *tiling) place(tile int, cells uint64) model.Point {
	corner, bit := t.corner(tile), bits.TrailingZeros64(cells)
	return model.Point{Row: corner.Row + bit&7, Col: corner.Col + bit>>3}
}

// stride is a step on one heading as rotations, for code that serves all four.
type stride struct {
	within, beyond int    // the rotation for a step inside the tile, and into the next
	entry, exit    uint64 // the edges by which a walker on this heading comes and goes
}

var strides = [4]stride{
	model.Right: {8, 8, leftColumn, rightColumn},
	model.Down:  {1, -7, topRow, bottomRow},
	model.Left:  {-8, -8, rightColumn, leftColumn},
	model.Up:    {-1, 7, bottomRow, topRow},
}

// move steps every cell of a set, and returns those in the same tile and those in the next.
func (s *stride) move(cells uint64) (within, beyond uint64) {
	return bits.RotateLeft64(cells&^s.exit, s.within), bits.RotateLeft64(cells&s.exit, s.beyond)
}

// back returns the cells from which a step within the tile leads to the given ones.
func (s *stride) back(cells uint64) uint64 { return bits.RotateLeft64(cells&^s.entry, -s.within) }

// slide adds to a set all that it reaches by steps onto ice, within the tile.
func (s *stride) slide(cells, ice uint64) uint64 {
	ice &^= s.entry
	cells |= bits.RotateLeft64(cells, s.within) & ice
	ice &= bits.RotateLeft64(ice, s.within)
	cells |= bits.RotateLeft64(cells, 2*s.within) & ice
	ice &= bits.RotateLeft64(ice, 2*s.within)
	return cells | bits.RotateLeft64(cells, 4*s.within)&ice
}

// tileText is the cells of one tile, as a word for each row and a byte for each column.
type tileText struct {
	rows   [8]uint64
	inside uint64 // the cells that are part of the grid; the other bytes are arbitrary
}

func (t *tileText) read(g *model.Grid, corner model.Point) {
	cells := g.Cells[corner.Row*g.Cols+corner.Col:]
	t.inside = firstColumns(g.Cols - corner.Col)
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
		t.inside &= firstRows(left)
	}
}

// cell returns the byte of a set's lowest cell.
func (t *tileText) cell(cells uint64) byte {
	bit := bits.TrailingZeros64(cells)
	return byte(t.rows[bit&7] >> (bit & 56))
}

// equalTo returns the cells that hold a byte.
func (t *tileText) equalTo(cell byte) uint64 {
	const lowBits = topRow * 0x7f
	pattern := topRow * uint64(cell)
	differs := func(row uint64) uint64 { // in the top bit of each byte
		row ^= pattern
		return (row&lowBits + lowBits | row) &^ lowBits
	}
	r := &t.rows
	return t.inside &^ (differs(r[0])>>7 | differs(r[1])>>6 | differs(r[2])>>5 | differs(r[3])>>4 |
		differs(r[4])>>3 | differs(r[5])>>2 | differs(r[6])>>1 | differs(r[7]))
}

// lowBits returns the cells whose byte has bit 0 set, and likewise for bits 1 and
// 2. That tells a few known characters apart in half the time that equalTo takes.
func (t *tileText) lowBits() (bit0, bit1, bit2 uint64) {
	// A pair holds one row in the low half of each byte, and the row four below in the high half.
	pair := func(r int) uint64 {
		const lowHalves = topRow * 0x0f
		return t.rows[r]&lowHalves | t.rows[r+4]&lowHalves<<4
	}
	a, b, c, d := pair(0), pair(1), pair(2), pair(3)
	plane := func(bit int) uint64 {
		const rows0And4 = topRow * 0x11
		return (a>>bit&rows0And4 | b>>bit&rows0And4<<1 | c>>bit&rows0And4<<2 | d>>bit&rows0And4<<3) & t.inside
	}
	return plane(0), plane(1), plane(2)
}
