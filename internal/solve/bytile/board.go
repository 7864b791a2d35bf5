package bytile

import (
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/reduced"
	"gridsolve/internal/solve/tile"
)

// Board is a board cut into tiles. It never changes.
type Board struct {
	table   *reduced.Table
	tiling  tile.Tiling
	tiles   []groundTile
	patches []patch
	ways    [256][2][4]int8 // by cell, for leaving and entering, and by heading: all ones if that is allowed
}

type groundTile struct {
	exits    [4]uint64 // by heading: the cells from which that step is allowed
	cheapest uint64    // the cells of the least weight
	patches  patchRange
	row, col int32 // of its corner
}

// patchRange is the place of a tile's patches among those of the board.
type patchRange struct{ first, end int32 }

// patch is a tile's cells of one weight.
type patch struct {
	cells uint64
	extra uint32 // their weight less the least
}

// maxPatches is the most patches that tiles may have on average. With more,
// a step seldom moves two cells together, and package bycell is faster.
const maxPatches = 3

// Prepare returns nil, and soon, if the ground is too rough for tiles.
func Prepare(m *meter.Meter, table *reduced.Table) *Board {
	if !table.Plain {
		return nil
	}
	b := meter.New[Board](m)
	b.table, b.tiling = table, tile.NewTiling(&table.Board.Grid)
	b.tiles = meter.Make[groundTile](m, b.tiling.Count())
	b.patches = meter.Make[patch](m, len(b.tiles)+1)[:0]
	entries := meter.Make[[4]uint64](m, len(b.tiles))
	for i := range table.Board.Table.Lines() {
		line := &table.Board.Table.Lines()[i]
		for h := range model.StraightHeadings {
			b.ways[line.Cell][0][h] = -int8(bit.OneIf(line.Leave[h] < model.Forbidden))
			b.ways[line.Cell][1][h] = -int8(bit.OneIf(line.Enter[h] < model.Forbidden))
		}
	}
	var text tile.Text
	alike, manyAlike := firstAlike(table.Board.Table)
	for index := range b.tiles {
		corner := b.tiling.Corner(index)
		text.Read(&table.Board.Grid, corner)
		if manyAlike {
			text.Translate(&alike)
		}
		entries[index] = b.readTile(m, &text, index, corner)
		// Allow for a rough beginning, of up to a sixteenth of the grid.
		if len(b.patches) > maxPatches*min(index+1+len(b.tiles)/16, len(b.tiles)) {
			return nil
		}
		m.Spend(2)
	}
	// A last tile that is all wall needs a first patch too.
	b.patches = meter.Append(m, b.patches, patch{})
	b.join(entries)
	return b
}

// firstAlike returns, by cell, the first that has the same ground. A tile takes a pass for
// each different byte in it, so it also reports whether that would save many.
func firstAlike(table *model.Table) (alike [256]byte, saves bool) {
	const few = 6
	lines := table.Lines()
	if len(lines) <= few {
		return alike, false
	}
	first := map[model.Ground]byte{}
	for i := range lines {
		if _, ok := first[lines[i].Ground]; !ok {
			first[lines[i].Ground] = lines[i].Cell
		}
		alike[lines[i].Cell] = first[lines[i].Ground]
	}
	return alike, len(lines) > len(first)+few/2
}

// readTile returns, by heading, the tile's cells that may be entered.
func (b *Board) readTile(m *meter.Meter, text *tile.Text, index int, corner model.Point) (entries [4]uint64) {
	t := &b.tiles[index]
	t.row, t.col, t.patches.first = int32(corner.Row), int32(corner.Col), int32(len(b.patches))
	for rest, kindsLeft := text.Inside, len(b.table.Board.Table.Lines()); rest != 0; kindsLeft-- {
		cell, cells := text.Cell(rest), rest
		if kindsLeft > 1 {
			cells = text.EqualTo(cell)
		}
		rest &^= cells
		if b.table.Weight[cell] == reduced.Forbidden {
			continue
		}
		ways := &b.ways[cell]
		for h := range t.exits {
			t.exits[h] |= cells & uint64(int64(ways[0][h]))
			entries[h] |= cells & uint64(int64(ways[1][h]))
		}
		extra := uint32(b.table.Weight[cell] - b.table.CheapestStep)
		if extra == 0 {
			t.cheapest |= cells
		}
		if i := slices.IndexFunc(b.patches[t.patches.first:], func(p patch) bool { return p.extra == extra }); i >= 0 {
			b.patches[int(t.patches.first)+i].cells |= cells
		} else {
			b.patches = meter.Append(m, b.patches, patch{cells, extra})
		}
	}
	t.patches.end = int32(len(b.patches))
	return entries
}

// join keeps only the exits that lead into a cell that may be entered.
func (b *Board) join(entries [][4]uint64) {
	cols := b.tiling.Cols
	for index, col := 0, 0; index < len(b.tiles); index++ {
		var beyond [4]uint64
		if col+1 < cols {
			beyond[model.Right] = entries[index+1][model.Right]
		}
		if col > 0 {
			beyond[model.Left] = entries[index-1][model.Left]
		}
		if below := index + cols; below < len(b.tiles) {
			beyond[model.Down] = entries[below][model.Down]
		}
		if above := index - cols; above >= 0 {
			beyond[model.Up] = entries[above][model.Up]
		}
		exits, here := &b.tiles[index].exits, &entries[index]
		exits[model.Right] &= here[model.Right]>>8 | beyond[model.Right]<<56
		exits[model.Left] &= here[model.Left]<<8 | beyond[model.Left]>>56
		exits[model.Down] &= here[model.Down]>>1&^tile.BottomRow | beyond[model.Down]<<7&tile.BottomRow
		exits[model.Up] &= here[model.Up]<<1&^tile.TopRow | beyond[model.Up]>>7&tile.TopRow
		if col++; col == cols {
			col = 0
		}
	}
}
