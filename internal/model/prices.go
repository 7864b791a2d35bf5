package model

import "slices"

const (
	// MaxPrice is the most that a user may ask for entering, turning or leaving.
	MaxPrice = 1_000_000
	// Forbidden is the price of what may not be done. It is so high that any sum
	// of a few prices is at least Forbidden exactly when one of them is.
	Forbidden = 1 << 60
)

// Prices holds a price for each [Heading], or for each [Turn]. Only a board with
// diagonal steps uses the last four.
type Prices [AllHeadings]float64

// Everywhere returns the same price for all.
func Everywhere(price float64) Prices {
	return Prices{price, price, price, price, price, price, price, price}
}

// QuarterTurns returns the prices of turning when they go by the angle.
func QuarterTurns(price float64) (prices Prices) {
	for turn := range prices {
		prices[turn] = price * float64(Turn(turn).Eighths()) / 2
	}
	return prices
}

// Ground is the prices of one kind of cell. A pass that enters heading in and
// leaves heading out pays Enter[in] + Turn[in.TurnTo(out)] + Leave[out].
type Ground struct {
	Enter, Turn, Leave Prices
	// IsWeighted says that entering also pays the cell's own weight; see [Board.Weights].
	IsWeighted bool
}

// WallGround is the ground that no route can use.
var WallGround = Ground{Enter: Everywhere(Forbidden), Turn: Everywhere(Forbidden), Leave: Everywhere(Forbidden)}

// IsWall reports whether no route can use the ground: it allows no turn, not
// even going straight, or it has no way in and no way out.
func (g *Ground) IsWall() bool {
	return g.Turn.areForbidden() || g.Enter.areForbidden() && g.Leave.areForbidden()
}

// areForbidden looks only at the straight headings, since no price allows just the others.
func (p *Prices) areForbidden() bool {
	return p[0] == Forbidden && p[1] == Forbidden && p[2] == Forbidden && p[3] == Forbidden
}

// Reversed returns the ground on which every route, read backwards, costs the same.
func (g *Ground) Reversed() Ground {
	back := Ground{IsWeighted: g.IsWeighted}
	for h := range AllHeadings {
		back.Enter[h], back.Leave[h] = g.Leave[h.Opposite()], g.Enter[h.Opposite()]
		back.Turn[h] = g.Turn[h.TurnTo(Right)]
	}
	return back
}

// Legend is a request's own prices for symbols: its costs, or its terrain.
type Legend map[Symbol]Ground

// Line is what a [Table] knows about one kind of cell.
type Line struct {
	Ground
	Symbol Symbol // the first, if a board has [Board.Symbols]
	Cell   byte   // what stands for the symbol in the grid
}

// Table prices the cells of one board. Apart from [SteerTable], it lists just the
// symbols that the grid has, in the order in which they first appear.
type Table struct {
	lines  []Line
	lineOf [256]uint8 // by cell
}

// SteerTable is the table of the steer rules when a request brings no costs.
var SteerTable = func() *Table {
	table := new(Table)
	add := func(cell byte, ground Ground) {
		symbol, _ := SymbolOf(cell)
		table.Add(Line{ground, symbol, cell})
	}
	add(TypeA, Ground{Turn: Prices{Straight: 0, LeftTurn: 1, RightTurn: 1, Back: Forbidden}})
	add(TypeB, Ground{Turn: Prices{Straight: 1, LeftTurn: 0, RightTurn: 1, Back: Forbidden}})
	add(TypeC, Ground{Turn: Prices{Straight: 1, LeftTurn: 1, RightTurn: 0, Back: Forbidden}})
	add(Wall, WallGround)
	return table
}()

// mirrorGrounds prices each cell under the mirror rules, for a beam that comes in
// sideways and for one that comes in up or down. Any turn but the cell's own takes a change.
var mirrorGrounds = func() (grounds [2][256]*Ground) {
	for in := range Heading(len(grounds)) {
		grounds[in][Wall] = &WallGround
		for _, cell := range []byte{TypeA, TypeB, TypeC, Floor, FixedBackslash, FixedSlash} {
			turns := Everywhere(Forbidden)
			if Changeable(cell) {
				turns[Straight], turns[LeftTurn], turns[RightTurn] = 1, 1, 1
			}
			turns[in.TurnTo(in^Deflection(cell))] = 0
			grounds[in][cell] = &Ground{Turn: turns}
		}
	}
	return grounds
}()

// Add is for building a table, before any board has it.
func (t *Table) Add(line Line) {
	if line.IsWall() {
		line.Ground = WallGround
	}
	t.lineOf[line.Cell] = uint8(len(t.lines))
	t.lines = append(t.lines, line)
}

// Lines returns the table's lines. The caller must not change them.
func (t *Table) Lines() []Line { return t.lines }

// Line returns the line for a cell of the table's grid.
func (t *Table) Line(cell byte) *Line { return &t.lines[t.lineOf[cell]] }

// Ground returns the prices of a cell of the table's grid.
func (t *Table) Ground(cell byte) *Ground { return &t.Line(cell).Ground }

// CellOf returns the byte that stands for a symbol, if the table has it.
func (t *Table) CellOf(symbol Symbol) (byte, bool) {
	for i := range t.lines {
		if t.lines[i].Symbol == symbol {
			return t.lines[i].Cell, true
		}
	}
	return 0, false
}

func (t *Table) reversed() *Table {
	back := &Table{lines: make([]Line, len(t.lines)), lineOf: t.lineOf}
	for i, line := range t.lines {
		back.lines[i] = Line{line.Reversed(), line.Symbol, line.Cell}
	}
	return back
}

// IsWhole reports whether every price of a straight step is a whole number.
func (t *Table) IsWhole() bool {
	for i := range t.lines {
		for _, prices := range [...]*Prices{&t.lines[i].Enter, &t.lines[i].Turn, &t.lines[i].Leave} {
			if t.lines[i].IsWeighted || slices.ContainsFunc(prices[:StraightHeadings], isFraction) {
				return false
			}
		}
	}
	return true
}
