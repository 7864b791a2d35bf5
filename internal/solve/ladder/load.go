package ladder

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/tile"
)

// loadedRows is the rows of tiles, from first up to end, whose layers are ready. The
// row on each side of those has been read, but does not know its neighbours yet.
type loadedRows struct {
	grid       *model.Grid
	tiling     tile.Tiling
	startRow   int // of cells
	first, end int
}

// layOut makes room for the layers, with empty ones all around the grid.
func (s *Search) layOut(b *model.Board, startRow int) loadedRows {
	rows := loadedRows{&b.Grid, tile.NewTiling(&b.Grid), startRow, startRow / 8, startRow / 8}
	// One empty tile serves as the end of a row and the start of the next.
	s.rowLength = 2 * (rows.tiling.Cols + 1)
	s.layers = meter.Resize(s.meter, s.layers, (rows.tiling.Rows+2)*s.rowLength)
	s.across = meter.Resize(s.meter, s.across, len(s.layers))
	s.waits = tile.All * uint64(bit.OneIf(b.Rules == model.Wait))
	s.readRow(&rows, rows.first-1)
	s.readRow(&rows, rows.first)
	return rows
}

// load prepares the rows that a walker can reach in the next few minutes, so that a
// short route on a large grid costs little. It returns how many fronts may be expanded
// before the next call.
func (s *Search) load(rows *loadedRows) (fronts int) {
	const minutesAhead = 16
	reach := 2 * (s.minute - s.startTime + minutesAhead + 1) // a crossing covers two cells
	for ; rows.end < rows.tiling.Rows && 8*rows.end <= rows.startRow+reach; rows.end++ {
		s.readRow(rows, rows.end+1)
		s.prepareRow(rows.end)
	}
	for ; rows.first > 0 && 8*rows.first > rows.startRow-reach; rows.first-- {
		s.readRow(rows, rows.first-2)
		s.prepareRow(rows.first - 1)
	}
	if rows.end-rows.first == rows.tiling.Rows {
		return frontsInAdvance
	}
	// The queue holds two minutes at most, and any other minute has a front of its own.
	return min(frontsInAdvance, max(s.tail-s.head, minutesAhead))
}

// readRow sorts the cells of a row of tiles, which may be just outside the grid.
func (s *Search) readRow(rows *loadedRows, tileRow int) {
	first := (tileRow + 1) * s.rowLength
	if tileRow < 0 || tileRow == rows.tiling.Rows {
		for i := range s.rowLength {
			s.makeEmpty(first + i)
		}
		return
	}
	s.makeEmpty(first)
	s.makeEmpty(first + 1)
	var text tile.Text
	for tileCol := range rows.tiling.Cols {
		text.Read(rows.grid, model.Point{Row: 8 * tileRow, Col: 8 * tileCol})
		floor, across, upright := ladderCells(&text)
		i := first + 2*tileCol + 2
		standable := floor | (across|upright)&^s.waits
		s.layers[i].unseen, s.layers[i+1].unseen = standable, standable
		s.across[i], s.across[i+1] = across, upright
	}
	s.meter.Spend(rows.tiling.Cols)
}

func (s *Search) prepareRow(tileRow int) {
	first := (tileRow + 1) * s.rowLength
	for i := first + 2; i < first+s.rowLength; i += 2 {
		s.prepare(i, i+1)
		s.prepare(i+1, i)
	}
}

func (s *Search) makeEmpty(index int) {
	s.layers[index].unseen, s.across[index] = 0, 0
}

// prepare sets up a layer from the ladders in and around its tile.
func (s *Search) prepare(index, other int) {
	now, next := &s.layers[index], &s.layers[other]
	across, upright := s.across[index], s.across[other]
	right := across>>8 | s.across[index+2]<<56
	left := across<<8 | s.across[index-2]>>56
	down := upright>>1&^tile.BottomRow | s.across[other+s.rowLength]<<7&tile.BottomRow
	up := upright<<1&^tile.TopRow | s.across[other-s.rowLength]>>7&tile.TopRow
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
func ladderCells(text *tile.Text) (floor, across, upright uint64) {
	bit0, bit1, bit2 := text.LowBits()
	ladders := bit2 &^ bit1
	return bit2 & bit1, ladders & bit0, ladders &^ bit0
}
