package solve

import "gridsolve/internal/model"

// load cuts the grid into tiles. If the last search was on the same board, only
// the rows that it can have reached are cut again.
func (s *ladderSearch) load(b *model.Board) {
	tiles := newTiling(&b.Grid)
	firstRow, endRow := 0, tiles.rows
	if s.board == b {
		reach := 2 * (s.minute - s.startTime + 1) // a crossing covers two cells
		firstRow, endRow = max(0, s.startRow-reach)/8, min(endRow, (s.startRow+reach)/8+1)
	} else {
		s.layOut(tiles, b.Rules)
	}
	s.board = nil // until the layers are whole

	var text tileText
	for tileRow := firstRow; tileRow <= endRow; tileRow++ {
		first := (tileRow + 1) * s.stride
		if tileRow < endRow {
			s.makeEmpty(first)
			s.makeEmpty(first + 1)
			for tileCol := range tiles.cols {
				text.read(&b.Grid, model.Point{Row: 8 * tileRow, Col: 8 * tileCol})
				floor, across, upright := ladderCells(&text)
				i := first + 2*tileCol + 2
				standable := floor | (across|upright)&^s.waits
				s.layers[i].unseen, s.layers[i+1].unseen = standable, standable
				s.across[i], s.across[i+1] = across, upright
			}
		}
		// The row above now knows all its neighbours.
		if tileRow > firstRow {
			for i := first - s.stride + 2; i < first; i += 2 {
				s.prepare(i, i+1)
				s.prepare(i+1, i)
			}
		}
		s.spend(tiles.cols)
	}
	s.board = b
}

// layOut makes room for the layers, with empty ones above and below the grid.
func (s *ladderSearch) layOut(tiles tiling, rules model.Rules) {
	s.board = nil
	// One empty tile serves as the end of a row and the start of the next.
	s.stride = 2 * (tiles.cols + 1)
	s.layers = resize(s.meter, s.layers, (tiles.rows+2)*s.stride)
	s.across = resize(s.meter, s.across, len(s.layers))
	s.waits = allCells * uint64(oneIf(rules == model.Wait))
	for i := range s.stride {
		s.makeEmpty(i)
		s.makeEmpty(len(s.layers) - 1 - i)
	}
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

// ladderCells sorts a tile's cells. Three bits of their ASCII codes tell them apart:
//
//	       .  |  -  *  #
//	bit 2  1  1  1  0  0
//	bit 1  1  0  0
//	bit 0     0  1
func ladderCells(text *tileText) (floor, across, upright uint64) {
	bit0, bit1, bit2 := text.lowBits()
	ladders := bit2 &^ bit1
	return bit2 & bit1, ladders & bit0, ladders &^ bit0
}
