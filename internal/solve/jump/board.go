package jump

import (
	"math"
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/tile"
)

// straightLength is a straight step, in units so small that a diagonal one is right to
// one part in 10¹⁰. Whole lengths keep ties exact.
const straightLength = 1 << 33

// Board is a map of even ground, as bits. It never changes.
type Board struct {
	price, diagonal float64
	diagonalLength  int64

	lanes   [model.StraightHeadings]lane
	byRow   *lane                     // the one that goes right, by which corners are numbered
	offsets [model.AllHeadings]cursor // what a step adds to one
	corners []corner
	ranks   []uint32 // for each word of byRow: how many corners come before it

	// For a long list of questions: each corner's distances, and its jumps after each straight heading.
	landmarks []distances
	kept      []jump
	keptFrom  []uint32 // by corner<<2 | heading
}

type corner struct{ row, col int32 }

func (c *corner) place() model.Point { return model.Point{Row: int(c.row), Col: int(c.col)} }

// Prepare returns nil unless the board has diagonal steps that avoid corners, free
// turns, and one price for every step.
func Prepare(m *meter.Meter, board *model.Board) *Board {
	price, isEven := evenPrice(board.Table)
	if !isEven || board.Diagonal == 0 || board.Corners != 0 {
		return nil
	}
	b := meter.New[Board](m)
	b.price, b.diagonal = price, board.Diagonal
	// The search needs a diagonal step to be longer than one straight step, and shorter
	// than two. No route has enough steps for one unit each to add up to a step.
	b.diagonalLength = min(max(int64(math.Round(board.Diagonal*straightLength)), straightLength+1), 2*straightLength-1)
	for h := range model.StraightHeadings {
		sides := [...]int{board.Rows, board.Cols}
		b.lanes[h] = newLane(m, sides[h&1], sides[1-h&1])
	}
	b.byRow = &b.lanes[model.Right]
	for h := range model.AllHeadings {
		origin, next := b.cursor(model.Point{}), b.cursor(model.Point{}.Next(h))
		for i := range origin {
			b.offsets[h][i] = next[i] - origin[i]
		}
	}
	b.readFloor(m, board)
	b.byRow.findStops(m, &b.lanes[model.Left])
	b.lanes[model.Down].findStops(m, &b.lanes[model.Up])
	b.listCorners(m)
	return b
}

func evenPrice(table *model.Table) (price float64, isEven bool) {
	var first *model.Ground
	for i := range table.Lines() {
		switch ground := &table.Lines()[i].Ground; {
		case ground.IsWall():
		case first == nil:
			first = ground
		case *ground != *first:
			return 0, false
		}
	}
	if first == nil {
		return 0, false
	}
	enter, leave := first.Enter[0], first.Leave[0]
	return enter + leave, enter+leave < model.Forbidden && *first == model.Ground{Enter: model.Everywhere(enter), Leave: model.Everywhere(leave)}
}

func (b *Board) readFloor(m *meter.Meter, board *model.Board) {
	var isFloor [256]byte
	var floors []byte
	for i := range board.Table.Lines() {
		if line := &board.Table.Lines()[i]; !line.IsWall() {
			isFloor[line.Cell], floors = 1, append(floors, line.Cell)
		}
	}
	var text tile.Text
	for row := 0; row < board.Rows; row += 8 {
		for col := 0; col < board.Cols; col += 8 {
			text.Read(&board.Grid, model.Point{Row: row, Col: col})
			floor := floors[0]
			if len(floors) > 1 {
				text.Translate(&isFloor)
				floor = 1
			}
			if cells := text.EqualTo(floor); cells != 0 {
				b.lanes[model.Down].addTile(col, row, cells)
				b.byRow.addTile(row, col, tile.Transpose(cells))
			}
			m.Spend(2)
		}
	}
}

func (b *Board) listCorners(m *meter.Meter) {
	p, count := b.byRow, 0
	b.ranks = meter.Make[uint32](m, len(p.words))
	for i := range p.words {
		b.ranks[i], count = uint32(count), count+bits.OnesCount64(p.corners[i])
	}
	b.corners = meter.Make[corner](m, count)[:0]
	for i := range p.words {
		for rest := p.corners[i]; rest != 0; rest &= rest - 1 {
			b.corners = append(b.corners, corner{row: int32(i/p.wordsInLine - margin), col: int32(i%p.wordsInLine<<6 + bits.TrailingZeros64(rest))})
			m.Spend(1)
		}
	}
}

// BeatsFlooding reports whether so many routes from one cell are likely to take less time than
// one general search of all cells. A route expands about a tenth of the corners.
func (b *Board) BeatsFlooding(routes int) bool {
	return int64(routes)*int64(len(b.corners)+1000) < 4*64*int64(len(b.byRow.words))
}

// cornerAt returns the number of the corner at some index of byRow.
func (b *Board) cornerAt(index int) uint32 {
	return b.ranks[index>>6] + uint32(bits.OnesCount64(b.byRow.corners[index>>6]&(1<<(index&63)-1)))
}

// span returns how many diagonal and straight steps join two cells on open ground.
func span(from, to model.Point) (diagonals, straights int) {
	rows, cols := max(from.Row-to.Row, to.Row-from.Row), max(from.Col-to.Col, to.Col-from.Col)
	return min(rows, cols), max(rows, cols) - min(rows, cols)
}

func (b *Board) length(diagonals, straights int) int64 {
	return int64(diagonals)*b.diagonalLength + int64(straights)*straightLength
}
