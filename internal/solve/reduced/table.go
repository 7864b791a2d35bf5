package reduced

import (
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// Forbidden is [model.Forbidden] as a whole price. A sum of a few prices is at least
// Forbidden exactly when one of them is.
const Forbidden = 1 << 28

// Prices holds whole prices, by straight heading or by quarter turn.
type Prices [4]int32

// PricesOf converts prices that are whole.
func PricesOf(prices *model.Prices) (whole Prices) {
	for i := range whole {
		whole[i] = int32(min(prices[i], Forbidden))
	}
	return whole
}

// Table is what the fast searches need to know about a board's prices.
type Table struct {
	Board        *model.Board
	CheapestStep int32

	// A table is Plain if each ground has one price, its Weight, whichever way it is
	// crossed, and a Turn adds the same on all of them.
	Plain  bool
	Weight [256]int32 // by cell
	Turn   Prices
	// A plain table is Weighted if turns are free and no heading is forbidden.
	Weighted bool
	// A search that uses weights charges a cell's whole weight on leaving it, so a route
	// that ends there has left the price of entering Unpaid.
	Unpaid [256]int32

	// Turns are simple if they add the same on all ground, a quarter q to either side,
	// and at most 2q to go back. Three rules then lose no cheapest route:
	//
	//  1. No route need come to a cell twice, so only the start need go back. A loop has
	//     at least the turns that turning on the spot would take.
	//  2. Only a cell's cheapest arrival A need turn. A dearer one B could turn out on A's
	//     heading or across it, which A does for no more, or else back along A's route.
	//     It then leaves that line of cells by a quarter turn, which A's route can make in
	//     the same cell for less; or it passes where A's route turned in, by a quarter
	//     turn too, which could have been the other way; or it comes to the start (rule 1).
	//  3. An arrival that costs q more than A is late, and need not go on at all. Going
	//     straight, it leaves the cell on one of the same three ways, for no less than B.
	//
	// Rules 2 and 3 fail where B's route ends on that line, facing against A's. So they
	// need goals without headings, or that no route passes through.
	SimpleTurns bool
}

// NewTable looks at a board whose prices are whole.
func NewTable(m *meter.Meter, b *model.Board) *Table {
	t := meter.New[Table](m)
	t.Board, t.Plain, t.Weighted, t.CheapestStep = b, true, true, Forbidden
	first, turnsAlike := true, true
	for i := range b.Table.Lines() {
		line := &b.Table.Lines()[i]
		if line.IsWall() {
			t.Weight[line.Cell] = Forbidden
			continue
		}
		enters, leaves, turn := PricesOf(&line.Enter), PricesOf(&line.Leave), PricesOf(&line.Turn)
		enter, enterAlike := onePrice(enters)
		leave, leaveAlike := onePrice(leaves)
		straight := turn[model.Straight]
		turnsAlike = turnsAlike && straight == slices.Min(turn[:])
		for i := range turn {
			if turn[i] != Forbidden {
				turn[i] -= straight
			}
		}
		if first {
			t.Turn, first = turn, false
		}
		turnsAlike = turnsAlike && turn == t.Turn
		t.Plain = t.Plain && enterAlike && leaveAlike && turnsAlike
		t.Weighted = t.Weighted && turn == Prices{} && max(slices.Max(enters[:]), slices.Max(leaves[:])) != Forbidden
		t.Weight[line.Cell], t.Unpaid[line.Cell] = enter+straight+leave, enter
		t.CheapestStep = min(t.CheapestStep, enter+straight+leave)
	}
	quarter, back := t.Turn[model.LeftTurn], t.Turn[model.Back]
	t.SimpleTurns = turnsAlike && quarter == t.Turn[model.RightTurn] && back <= 2*quarter && max(quarter, back) != Forbidden
	t.Weighted = t.Weighted && t.Plain
	return t
}

// onePrice returns the price of the headings that are allowed, and whether all have that one.
func onePrice(prices Prices) (int32, bool) {
	least := slices.Min(prices[:])
	if least == Forbidden {
		return 0, true
	}
	return least, !slices.ContainsFunc(prices[:], func(price int32) bool { return price != least && price != Forbidden })
}
