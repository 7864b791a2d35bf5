package solve

import (
	"slices"

	"gridsolve/internal/model"
)

// Chart is a board with a table, made ready for searches. Once drawn it does not
// change, so any number of solvers can share it.
type Chart struct {
	board *model.Board
	tiling
	cheapestStep int32

	// A table is plain if each ground has one price, its weight, whichever way it
	// is crossed, and a turn adds the same on all of them.
	plain  bool
	weight [256]int32 // by cell
	turn   model.Prices
	// Turns are simple if they add the same on all ground, left as much as right, and
	// going back no more than two of those. A walker then does best to turn where it
	// stands, so no cheapest route comes to a cell twice.
	simpleTurns bool
	// A search that uses weights charges a cell's whole weight on leaving it, so a
	// route that ends there still owes the price of entering.
	owed [256]int32

	// For the tile frontier.
	tiled   bool
	tiles   []chartTile
	patches []patch
	entries [][4]uint64 // while drawing, by tile and heading: the cells that may be entered

	// For the cell frontier.
	weighted bool      // the table is plain, turns are free and no heading is forbidden
	blank    [256]spot // by cell: its spot before a search
	prices   []linePrices
}

type chartTile struct {
	exits    [4]uint64 // by heading: the cells from which that step is allowed
	cheapest uint64    // the cells of the least weight
	patches  patchRange
	row, col int32 // of its corner
}

// patchRange is the place of a tile's patches among those of the chart.
type patchRange struct{ first, end int32 }

// patch is a tile's cells of one weight.
type patch struct {
	cells uint64
	extra uint32 // their weight less the least
}

// linePrices is a line of the table as the cell frontier reads it.
type linePrices struct {
	leave  [4]model.Prices // by heading in and out, with the turn
	enter  model.Prices
	closes [4]spot // by heading: the arrivals that the first one makes needless
}

// maxPatches is the most patches that tiles may have on average. With more,
// a step seldom moves two cells together, and the cell frontier is faster.
const maxPatches = 3

func (c *Chart) draw(m *meter, b *model.Board) {
	c.board, c.tiling = nil, newTiling(&b.Grid)
	c.weigh(b.Table)
	c.tiled = c.plain && c.drawTiles(m, b)
	if !c.tiled {
		c.listPrices(m, b.Table)
	}
	c.board = b
}

// weigh finds out whether a table is plain.
func (c *Chart) weigh(table *model.Table) {
	c.plain, c.weighted, c.cheapestStep = true, true, model.Forbidden
	first, turnsAlike := true, true
	for i := range table.Lines() {
		line := &table.Lines()[i]
		if line.IsWall() {
			c.weight[line.Cell], c.owed[line.Cell] = model.Forbidden, 0
			continue
		}
		enter, enterAlike := onePrice(line.Enter)
		leave, leaveAlike := onePrice(line.Leave)
		straight, turn := line.Turn[model.Straight], line.Turn
		for t := range turn {
			if turn[t] != model.Forbidden {
				turn[t] -= straight
			}
		}
		if first {
			c.turn, first = turn, false
		}
		turnsAlike = turnsAlike && straight == slices.Min(line.Turn[:]) && turn == c.turn
		c.plain = c.plain && enterAlike && leaveAlike && turnsAlike
		c.weighted = c.weighted && turn == model.Prices{} && max(slices.Max(line.Enter[:]), slices.Max(line.Leave[:])) != model.Forbidden
		c.weight[line.Cell], c.owed[line.Cell] = enter+straight+leave, enter
		c.cheapestStep = min(c.cheapestStep, enter+straight+leave)
	}
	quarter, back := c.turn[model.LeftTurn], c.turn[model.Back]
	c.simpleTurns = turnsAlike && quarter == c.turn[model.RightTurn] && back <= 2*quarter && max(quarter, back) != model.Forbidden
	c.weighted = c.weighted && c.plain
}

// onePrice returns the price of the headings that are allowed, and whether all have that one.
func onePrice(prices model.Prices) (int32, bool) {
	least := slices.Min(prices[:])
	if least == model.Forbidden {
		return 0, true
	}
	return least, !slices.ContainsFunc(prices[:], func(price int32) bool { return price != least && price != model.Forbidden })
}

// drawTiles reports false, and soon, if the ground is too rough for tiles.
func (c *Chart) drawTiles(m *meter, b *model.Board) bool {
	c.tiles, c.entries, c.patches = resize(m, c.tiles, c.count()), resize(m, c.entries, c.count()), c.patches[:0]
	var text tileText
	for index := range c.tiles {
		corner := c.corner(index)
		c.tiles[index] = chartTile{row: int32(corner.Row), col: int32(corner.Col), patches: patchRange{first: int32(len(c.patches))}}
		text.read(&b.Grid, corner)
		c.drawTile(m, b.Table, &text, index)
		// Allow for a rough beginning, of up to a sixteenth of the grid.
		if len(c.patches) > maxPatches*min(index+1+len(c.tiles)/16, len(c.tiles)) {
			return false
		}
		m.spend(2)
	}
	// A last tile that is all wall needs a first patch too.
	c.patches = append(withRoom(m, c.patches, 1), patch{})
	c.joinTiles()
	return true
}

// joinTiles keeps only the exits that lead into a cell that may be entered.
func (c *Chart) joinTiles() {
	for index, col := 0, 0; index < len(c.tiles); index++ {
		var beyond [4]uint64
		if col+1 < c.cols {
			beyond[model.Right] = c.entries[index+1][model.Right]
		}
		if col > 0 {
			beyond[model.Left] = c.entries[index-1][model.Left]
		}
		if below := index + c.cols; below < len(c.tiles) {
			beyond[model.Down] = c.entries[below][model.Down]
		}
		if above := index - c.cols; above >= 0 {
			beyond[model.Up] = c.entries[above][model.Up]
		}
		exits, here := &c.tiles[index].exits, &c.entries[index]
		exits[model.Right] &= here[model.Right]>>8 | beyond[model.Right]<<56
		exits[model.Left] &= here[model.Left]<<8 | beyond[model.Left]>>56
		exits[model.Down] &= here[model.Down]>>1&^bottomRow | beyond[model.Down]<<7&bottomRow
		exits[model.Up] &= here[model.Up]<<1&^topRow | beyond[model.Up]>>7&topRow
		if col++; col == c.cols {
			col = 0
		}
	}
}

func (c *Chart) drawTile(m *meter, table *model.Table, text *tileText, index int) {
	tile, entries := &c.tiles[index], &c.entries[index]
	*entries = [4]uint64{}
	for rest := text.inside; rest != 0; {
		cell := text.cell(rest)
		cells := text.equalTo(cell)
		rest &^= cells
		if c.weight[cell] == model.Forbidden {
			continue
		}
		ground := table.Ground(cell)
		for h := range model.NoHeading {
			tile.exits[h] |= cells * uint64(oneIf(ground.Leave[h] != model.Forbidden))
			entries[h] |= cells * uint64(oneIf(ground.Enter[h] != model.Forbidden))
		}
		extra := uint32(c.weight[cell] - c.cheapestStep)
		if extra == 0 {
			tile.cheapest |= cells
		}
		if i := slices.IndexFunc(c.patches[tile.patches.first:], func(p patch) bool { return p.extra == extra }); i >= 0 {
			c.patches[int(tile.patches.first)+i].cells |= cells
		} else {
			c.patches = append(withRoom(m, c.patches, 1), patch{cells, extra})
		}
	}
	tile.patches.end = int32(len(c.patches))
}

func (c *Chart) listPrices(m *meter, table *model.Table) {
	lines := table.Lines()
	c.prices = resize(m, c.prices, len(lines))
	leastLeave, leastEnter := int32(model.Forbidden), int32(model.Forbidden)
	for i := range lines {
		line, prices := &lines[i], &c.prices[i]
		prices.enter = line.Enter
		blank := spot(i) << lineShift
		if c.weighted {
			blank = spot(c.weight[line.Cell]) << weightShift
		} else {
			c.owed[line.Cell] = 0 // this search pays for a cell on entering it
		}
		for in := range model.NoHeading {
			for out := range model.NoHeading {
				prices.leave[in][out] = line.Turn[in.TurnTo(out)] + line.Leave[out]
			}
			leastLeave, leastEnter = min(leastLeave, slices.Min(prices.leave[in][:])), min(leastEnter, line.Enter[in])
			if prices.closes[in] = 1 << in; line.Turn == model.Everywhere(line.Turn[0]) {
				prices.closes[in] = allHeadings
			}
			blank |= spot(oneIf(line.Enter[in] == model.Forbidden)) << in
		}
		c.blank[line.Cell] = blank
	}
	// Where every cell has its own weight, a bound saves less than it costs.
	if c.cheapestStep = leastLeave + leastEnter; c.weighted || c.cheapestStep >= model.Forbidden {
		c.cheapestStep = 0
	}
}
