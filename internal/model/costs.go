package model

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	// MaxPrice is the most that one move may cost.
	MaxPrice = 1_000_000
	// Forbidden is the price of a move that may not be made.
	Forbidden = -1
)

// Prices holds the price of leaving a cell by each [Turn].
type Prices [4]int32

// Impassable is the prices of a wall.
var Impassable = Prices{Forbidden, Forbidden, Forbidden, Forbidden}

// PricedSymbol is one line of a cost table.
type PricedSymbol struct {
	Symbol byte
	Prices Prices
}

// CostTable prices the moves through each kind of cell under the steer rules.
// It does not change once made.
type CostTable struct {
	lines  []PricedSymbol
	lineOf [128]uint8
}

// SteerCosts is the table of the steer rules when a request brings none.
var SteerCosts = NewCostTable([]PricedSymbol{
	{TypeA, Prices{Straight: 0, LeftTurn: 1, RightTurn: 1, Back: Forbidden}},
	{TypeB, Prices{Straight: 1, LeftTurn: 0, RightTurn: 1, Back: Forbidden}},
	{TypeC, Prices{Straight: 1, LeftTurn: 1, RightTurn: 0, Back: Forbidden}},
})

// NewCostTable takes over lines, whose symbols must be distinct and come from
// [ParseSymbol]. [Wall] is impassable unless it is among them.
func NewCostTable(lines []PricedSymbol) *CostTable {
	if !slices.ContainsFunc(lines, func(line PricedSymbol) bool { return line.Symbol == Wall }) {
		lines = append(lines, PricedSymbol{Wall, Impassable})
	}
	// One order, however the table was written, gives one answer.
	slices.SortFunc(lines, func(a, b PricedSymbol) int { return cmp.Compare(a.Symbol, b.Symbol) })
	table := &CostTable{lines: lines}
	for i, line := range lines {
		table.lineOf[line.Symbol] = uint8(i)
	}
	return table
}

// ParseSymbol returns the symbol that a key of a cost table names.
func ParseSymbol(key string) (byte, error) {
	if len(key) != 1 || key[0] <= ' ' || key[0] > '~' || IsSeparator(key[0]) {
		return 0, &FieldError{Field: "costs", Reason: fmt.Sprintf(
			"has the key %.16q; a symbol is one printable ASCII character other than space, comma and semicolon", key)}
	}
	return key[0], nil
}

// Lines returns the table's lines in order of symbol. The caller must not change them.
func (t *CostTable) Lines() []PricedSymbol { return t.lines }

// Prices returns the prices of a symbol that the table lists.
func (t *CostTable) Prices(symbol byte) *Prices {
	return &t.lines[t.lineOf[symbol&127]].Prices
}
