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
	s.across = resize(s.across, len(s.layers))
	s.waits = 0
	if p.Rules == model.Wait {
		s.waits = ^uint64(0)
	}

	for i := range s.stride {
		s.makeEmpty(i)
		s.makeEmpty(len(s.layers) - 1 - i)
	}
	odd := p.StartTime & 1
	for tileRow := range tileRows + 1 {
		if s.pacer.cancelled(ctx, tileCols) {
			return ctx.Err()
		}
		first := (tileRow + 1) * s.stride
		if tileRow < tileRows {
			s.makeEmpty(first)
			s.makeEmpty(first + 1)
			for tileCol := range tileCols {
				floor, across, upright := readTile(&p.Grid, 8*tileRow, 8*tileCol)
				i := first + 2*tileCol + 2
				standable := floor | (across|upright)&^s.waits
				s.layers[i].unseen, s.layers[i+1].unseen = standable, standable
				s.across[i+odd], s.across[i+1-odd] = across, upright
			}
		}
		// The row above now knows all its neighbours.
		if tileRow > 0 {
			for i := first - s.stride + 2; i < first; i += 2 {
				s.prepare(i, i+1)
				s.prepare(i+1, i)
			}
		}
	}
	return nil
}

func (s *ladderSearch) makeEmpty(index int) {
	s.layers[index].unseen, s.across[index] = 0, 0
}

// prepare sets up a layer from the ladders in and around its tile.
func (s *ladderSearch) prepare(index, other int) {
	now, next := &s.layers[index], &s.layers[other]
	across, upright := s.across[index], s.across[other]
	right := across>>8 | s.across[index+2]<<56
	left := across<<8 | s.across[index-2]>>56
	down := upright>>1&^bottomRow | s.across[other+s.stride]<<7&bottomRow
	up := upright<<1&^topRow | s.across[other-s.stride]>>7&topRow
	now.crossing[model.Right], now.crossing[model.Left] = right, left
	now.crossing[model.Down], now.crossing[model.Up] = down, up
	next.restless = right | left | down | up
	now.front, now.vertical, now.backward, now.reached = 0, 0, 0, [2]uint64{}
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
	// Byte c of a word holds column c of one row in its low half, and of the row
	// four below in its high half.
	cells, stride := g.Cells[row*g.Cols+col:], g.Cols
	if len(cells) < 7*stride+8 { // rows, or the last row's bytes, are missing
		var whole [64]byte
		for r := 0; r < 8 && r*stride < len(cells); r++ {
			copy(whole[8*r:8*r+8], cells[r*stride:])
		}
		cells, stride = whole[:], 8
	}
	pair := func(r int) uint64 {
		const lowHalves = topRow * 0x0f
		return binary.LittleEndian.Uint64(cells[r*stride:])&lowHalves | binary.LittleEndian.Uint64(cells[(r+4)*stride:])&lowHalves<<4
	}
	a, b, c, d := pair(0), pair(1), pair(2), pair(3)
	plane := func(bit int) uint64 {
		const rows0And4 = topRow * 0x11
		return a>>bit&rows0And4 | b>>bit&rows0And4<<1 | c>>bit&rows0And4<<2 | d>>bit&rows0And4<<3
	}
	open := plane(2) & (^uint64(0) >> (64 - 8*min(8, g.Cols-col)))
	floor = open & plane(1)
	across = open &^ floor & plane(0)
	return floor, across, open &^ floor &^ across
}
