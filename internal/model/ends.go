package model

import (
	"iter"
	"math/bits"
)

// Ends is a list of starts or goals on one map, with an index by place. It never
// changes, so many questions can share it. An end takes 12 bytes, since one mark can
// stand for millions.
type Ends struct {
	// These, and the index, leave out the ends that are on walls.
	Standing int
	Box      Box
	Headed   bool // some end has a heading

	cols   int
	packed []uint32 // cell<<4 | heading

	// The index goes by tiles of 8×8 cells. Each entry of first and next is 1 more than
	// the place of an end in the list, and 0 ends the chain.
	dense    []endsInTile // by tile, if the list is long enough to fill many of them
	sparse   map[uint32]endsInTile
	tileCols int
	first    []int32 // for each cell with ends on it
	next     []int32 // by end: another on the same cell
}

type endsInTile struct {
	cells uint64 // bit 8·col + row
	first int32  // the place in Ends.first of the lowest of those
}

// EndsSize returns about how many bytes a list of so many ends on a grid takes.
func EndsSize(g *Grid, count int) int {
	return 512 + 12*count + 80*min(count, (g.Rows/8+1)*(g.Cols/8+1))
}

// NewEnds lists so many ends, which must be inside the grid.
func NewEnds(b *Board, count int, ends iter.Seq[End]) *Ends {
	e := &Ends{Box: EmptyBox, cols: b.Cols, packed: make([]uint32, 0, count), tileCols: b.Cols/8 + 1, next: make([]int32, count)}
	if tiles := (b.Rows/8 + 1) * e.tileCols; tiles <= 4*count {
		e.dense = make([]endsInTile, tiles)
	} else {
		e.sparse = map[uint32]endsInTile{}
	}
	for end := range ends {
		e.packed = append(e.packed, uint32(b.Index(end.Point))<<4|uint32(end.Heading))
		if !b.IsWall(b.At(end.Point)) {
			e.Standing, e.Box, e.Headed = e.Standing+1, e.Box.With(end.Point), e.Headed || end.Heading != NoHeading
			key, cell := e.locate(end.Point)
			e.setTile(key, endsInTile{cells: e.tile(key).cells | cell})
		}
	}
	cells := 0
	place := func(key uint32, tile endsInTile) {
		e.setTile(key, endsInTile{tile.cells, int32(cells)})
		cells += bits.OnesCount64(tile.cells)
	}
	for key, tile := range e.dense {
		place(uint32(key), tile)
	}
	for key, tile := range e.sparse {
		place(key, tile)
	}
	e.first = make([]int32, cells)
	for i := count - 1; i >= 0; i-- {
		if first := e.chainOn(e.At(i).Point); first != nil {
			e.next[i], *first = *first, int32(i+1)
		}
	}
	return e
}

func (e *Ends) locate(at Point) (tile uint32, cell uint64) {
	return uint32(at.Row>>3*e.tileCols + at.Col>>3), 1 << (at.Col&7<<3 | at.Row&7)
}

func (e *Ends) tile(key uint32) endsInTile {
	if e.dense != nil {
		return e.dense[key]
	}
	return e.sparse[key]
}

func (e *Ends) setTile(key uint32, tile endsInTile) {
	if e.dense != nil {
		e.dense[key] = tile
	} else {
		e.sparse[key] = tile
	}
}

func (e *Ends) chainOn(at Point) *int32 {
	key, cell := e.locate(at)
	tile := e.tile(key)
	if tile.cells&cell == 0 {
		return nil
	}
	return &e.first[int(tile.first)+bits.OnesCount64(tile.cells&(cell-1))]
}

// Len returns the number of ends.
func (e *Ends) Len() int { return len(e.packed) }

// At returns one of them.
func (e *Ends) At(i int) End {
	cell := e.packed[i] >> 4
	return End{Point{int(cell / uint32(e.cols)), int(cell % uint32(e.cols))}, e.Heading(i)}
}

// Heading returns the heading of one of them.
func (e *Ends) Heading(i int) Heading { return Heading(e.packed[i] & 15) }

// All yields them in order.
func (e *Ends) All() iter.Seq[End] {
	return func(yield func(End) bool) {
		for i := range e.packed {
			if !yield(e.At(i)) {
				return
			}
		}
	}
}

// InTile returns the cells with ends on them in the tile that holds a cell, with the
// cell at (row, col) of the tile in bit 8·col + row.
func (e *Ends) InTile(at Point) uint64 {
	key, _ := e.locate(at)
	return e.tile(key).cells
}

// FirstOn returns the place in the list of the first end on a cell, or -1.
func (e *Ends) FirstOn(at Point) int {
	if first := e.chainOn(at); first != nil {
		return int(*first) - 1
	}
	return -1
}

// NextOn returns the place of the next end on the same cell as one, or -1.
func (e *Ends) NextOn(i int) int { return int(e.next[i]) - 1 }
