package solve

import (
	"context"
	"encoding/binary"

	"gridsolve/internal/model"
)

// load cuts the grid into tiles.
func (s *ladderSearch) load(ctx context.Context, p *model.Puzzle) error {
	tileRows, tileCols := (p.Rows+7)/8, (p.Cols+7)/8
	// One empty tile serves as the end of a row and the start of the next.
	s.stride = 2 * (tileCols + 1)
	s.layers = resize(s.layers, (tileRows+2)*s.stride)
	clear(s.layers[:s.stride])
	clear(s.layers[(tileRows+1)*s.stride:])
	s.waits = 0
	if p.Rules == model.Wait {
		s.waits = ^uint64(0)
	}

	for tileRow := range tileRows {
		if tileRow%16 == 15 && ctx.Err() != nil {
			return ctx.Err()
		}
		layers := s.layers[(tileRow+1)*s.stride:][:s.stride]
		clear(layers)
		for tileCol := range tileCols {
			floor, across, upright := readTile(&p.Grid, 8*tileRow, 8*tileCol)
			if p.StartTime&1 == 1 {
				across, upright = upright, across
			}
			ladders := across | upright
			even, odd := &layers[2*tileCol+2], &layers[2*tileCol+3]
			even.unseen = floor | ladders&^s.waits
			odd.unseen = even.unseen
			even.across, odd.across = across, upright
		}
	}
	if p.Rules == model.Wait {
		s.findRestless()
	}
	return nil
}

// findRestless marks the cells beside a ladder.
func (s *ladderSearch) findRestless() {
	layers, stride := s.layers, s.stride
	ladders := func(i int) uint64 { return layers[i].across | layers[i+1].across }
	for i := stride; i < len(layers)-stride; i += 2 {
		own := ladders(i)
		beside := own<<8 | own>>8 | own<<1&^topRow | own>>1&^bottomRow |
			ladders(i-2)>>56 | ladders(i+2)<<56 | ladders(i-stride)>>7&topRow | ladders(i+stride)<<7&bottomRow
		layers[i].restless, layers[i+1].restless = beside, beside
	}
}

// readTile returns the sets of the tile whose first cell is at (row, col).
//
// Three bits of their ASCII codes tell the symbols apart:
//
//	       .  |  -  *  #
//	bit 2  1  1  1  0  0
//	bit 1  1  0  0
//	bit 0     0  1
func readTile(g *model.Grid, row, col int) (floor, across, upright uint64) {
	// Byte c of word r holds column c of row r in its low half, and of row r+4 in its high half.
	var words [4]uint64
	rows, cols := min(8, g.Rows-row), min(8, g.Cols-col)
	at := row*g.Cols + col
	for r := range rows {
		words[r&3] |= eightBytes(g.Cells[at:]) & (topRow * 0x0f) << (r & 4)
		at += g.Cols
	}
	plane := func(bit int) uint64 {
		const rows0And4 = topRow * 0x11
		return words[0]>>bit&rows0And4 | words[1]>>bit&rows0And4<<1 | words[2]>>bit&rows0And4<<2 | words[3]>>bit&rows0And4<<3
	}
	open := plane(2) & (^uint64(0) >> (64 - 8*cols))
	floor = open & plane(1)
	across = open &^ floor & plane(0)
	return floor, across, open &^ floor &^ across
}

// eightBytes returns the first bytes of b as a little-endian word, filled up with zeros.
func eightBytes(b []byte) uint64 {
	if len(b) < 8 {
		var padded [8]byte
		copy(padded[:], b)
		b = padded[:]
	}
	return binary.LittleEndian.Uint64(b)
}
