package bycell

import (
	"math"
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/padded"
	"gridsolve/internal/solve/reduced"
)

// Board is a board's table as the search reads it. It never changes.
type Board struct {
	table  *reduced.Table
	blank  [256]cellState // by cell: its state before a search
	prices []linePrices
}

type linePrices struct {
	leave [4]reduced.Prices // by heading in and out, with the turn
	enter reduced.Prices
	// By heading: the arrivals that the first one makes needless. Where all turns cost
	// the same, the heading of an arrival changes nothing that follows.
	closes [4]cellState
}

// Prepare takes over a table.
func Prepare(m *meter.Meter, table *reduced.Table) *Board {
	lines, b := table.Board.Table.Lines(), meter.New[Board](m)
	b.table, b.prices = table, meter.Make[linePrices](m, len(lines))
	leastLeave, leastEnter := int32(reduced.Forbidden), int32(reduced.Forbidden)
	for i := range lines {
		line, prices := &lines[i], &b.prices[i]
		turn, leave := reduced.PricesOf(&line.Turn), reduced.PricesOf(&line.Leave)
		prices.enter = reduced.PricesOf(&line.Enter)
		blank := cellState(i) << lineShift
		if table.Weighted {
			blank = cellState(table.Weight[line.Cell]) << weightShift
		} else {
			table.Unpaid[line.Cell] = 0 // this search pays for a cell on entering it
		}
		for in := range model.StraightHeadings {
			for out := range model.StraightHeadings {
				prices.leave[in][out] = turn[in.TurnTo(out)] + leave[out]
				leastLeave = min(leastLeave, prices.leave[in][out])
			}
			leastEnter = min(leastEnter, prices.enter[in])
			if prices.closes[in] = 1 << in; turn == (reduced.Prices{turn[0], turn[0], turn[0], turn[0]}) {
				prices.closes[in] = allHeadings
			}
			blank |= cellState(bit.OneIf(prices.enter[in] == reduced.Forbidden)) << in
		}
		b.blank[line.Cell] = blank
	}
	// Where every cell has its own weight, a bound saves less than it costs.
	if table.CheapestStep = leastLeave + leastEnter; table.Weighted || table.CheapestStep >= reduced.Forbidden {
		table.CheapestStep = 0
	}
	return b
}

// IsWeighted reports whether each cell has one price, and turns are free.
func (b *Board) IsWeighted() bool { return b.table.Weighted }

// loadedRows is the rows, from first up to end, whose cells are ready. A search loads
// them as it gets there, so a short route on a large board costs little.
type loadedRows struct {
	first, end          int
	firstSafe, lastSafe int // the cells from one to the other have all their neighbours loaded
}

// bandRows is how many rows are loaded at once, which is as many as a tile of goals has.
const bandRows = 8

func (s *Search) layOut() {
	s.layout = padded.New(&s.board.table.Board.Grid)
	s.cells = meter.Resize(s.meter, s.cells, s.layout.Len())
	start := s.query.Start.Point
	s.loaded = loadedRows{start.Row &^ (bandRows - 1), start.Row &^ (bandRows - 1), math.MaxInt, 0}
	s.loadAround(s.layout.Index(start), s.layout.Index(start))
}

// loadAround makes the neighbours of some cells ready.
func (s *Search) loadAround(first, last int) {
	if first < s.loaded.firstSafe || last > s.loaded.lastSafe {
		s.loadRows(s.layout.Point(first).Row-1, s.layout.Point(last).Row+1)
	}
}

func (s *Search) loadRows(firstRow, lastRow int) {
	l, grid := &s.loaded, &s.board.table.Board.Grid
	for ; l.end <= min(lastRow, grid.Rows-1); l.end += bandRows {
		s.loadBand(l.end)
	}
	for ; l.first > max(firstRow, 0); l.first -= bandRows {
		s.loadBand(l.first - bandRows)
	}
	l.firstSafe = s.layout.Index(model.Point{Row: l.first + min(l.first, 1)})
	l.lastSafe = s.layout.Index(model.Point{Row: min(l.end-1-bit.OneIf(l.end < grid.Rows), grid.Rows-1), Col: grid.Cols - 1})
}

func (s *Search) loadBand(firstRow int) {
	grid, blank := &s.board.table.Board.Grid, &s.board.blank
	endRow := min(firstRow+bandRows, grid.Rows)
	padded.WallIn(&s.layout, s.cells, firstRow, endRow, allHeadings)
	for row := firstRow; row < endRow; row++ {
		cells := grid.Row(row)
		states := s.cells[s.layout.Index(model.Point{Row: row}):][:len(cells)]
		for col, cell := range cells {
			states[col] = blank[cell]
		}
		s.meter.Spend(len(cells)/16 + 1)
	}
	box := &s.query.Goals.Box
	for col := box.First.Col &^ 7; col <= box.Last.Col && box.First.Row < endRow && firstRow <= box.Last.Row; col += 8 {
		for goals := s.query.Goals.InTile(model.Point{Row: firstRow, Col: col}); goals != 0; goals &= goals - 1 {
			place := bits.TrailingZeros64(goals)
			s.cells[s.layout.Index(model.Point{Row: firstRow + place&7, Col: col + place>>3})] |= goalHere
		}
	}
}
