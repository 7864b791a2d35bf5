package model

import (
	"fmt"
	"iter"
	"math"
)

// FaultOfTicks says why a map's prices cannot be ticks. It returns nil if they can.
func (b *Board) FaultOfTicks() error {
	lines := b.Table.Lines()
	for h := range b.Headings() {
		// All steps are whole if those from one ground are, and those into one.
		leaving, entering := -1.0, -1.0
		for i := range lines {
			if turn := lines[i].Turn[h]; turn != Forbidden && !isWhole(turn) {
				return &FieldError{"turn", fmt.Sprintf("makes a turn cost %s; with a clock, each must be a whole number of ticks", AppendCost(nil, turn))}
			}
			if price := lines[i].Leave[h]; price != Forbidden && leaving < 0 {
				leaving = price
			}
		}
		for symbol, price := range b.pricesToEnter(h) {
			if err := b.faultOfStep(h, max(leaving, 0), price, "into", symbol); err != nil {
				return err
			}
			entering = price
		}
		for i := 0; i < len(lines) && entering >= 0; i++ {
			if err := b.faultOfStep(h, lines[i].Leave[h], entering, "out of", lines[i].Symbol); err != nil {
				return err
			}
		}
	}
	return nil
}

// pricesToEnter yields each symbol that may be entered on some heading, with its price.
func (b *Board) pricesToEnter(h Heading) iter.Seq2[Symbol, float64] {
	return func(yield func(Symbol, float64) bool) {
		for i := range b.Table.Lines() {
			if line := &b.Table.Lines()[i]; line.Enter[h] != Forbidden && !line.IsWeighted && !yield(line.Symbol, line.Enter[h]) {
				return
			}
		}
		for i, weight := range b.Weights {
			if b.Table.Ground(b.Cells[i]).IsWeighted && !yield(b.SymbolAt(i), weight) {
				return
			}
		}
	}
}

func (b *Board) faultOfStep(h Heading, leaving, entering float64, way string, symbol Symbol) error {
	price, field := leaving+entering, "terrain"
	if h.IsDiagonal() {
		price, field = price*b.Diagonal, "diagonal"
	}
	switch {
	case entering < 1:
		return &FieldError{"terrain", fmt.Sprintf("makes entering %q cost %s; with a clock, that must be at least 1 tick", symbol, AppendCost(nil, entering))}
	case leaving != Forbidden && !isWhole(price):
		return &FieldError{field, fmt.Sprintf("makes a step %s %q cost %s; with a clock, each must be a whole number of ticks", way, symbol, AppendCost(nil, price))}
	default:
		return nil
	}
}

// isWhole allows for rounding, as in 1.1 × 10.
func isWhole(price float64) bool { return math.Abs(price-math.Round(price)) <= 1e-14*price }
