package gridtext

// A map with more symbols than a byte can tell apart: tile ids, or a weight for each cell.
// It keeps each cell's symbol, and its bytes stand only for kinds of ground.

import (
	"errors"
	"math/bits"
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

var errManySymbols = errors.New("the grid has too many symbols for a byte")

// maxGrounds leaves plain prices aside, of which there may be any number.
var maxGrounds = model.Limit{Max: 254, Of: "different objects of terrain in one grid", Advice: "write plain prices as numbers"}

// readManySymbols begins the grid again.
func (r *Reader) readManySymbols(spec *Spec, rows Rows) error {
	count, cols := 0, r.grid.cols
	for range rows {
		count++
	}
	r.used, r.arena = r.used-(len(r.arena)-r.grid.first), r.arena[:r.grid.first]
	room := min(int64(count)*int64(cols), int64(cap(r.arena)-len(r.arena)))
	return r.readRows(spec, rows, meter.Make[float64](r.meter, int(room)+1)[:0])
}

// classify gives a board its table, and its cells their bytes. If a byte can tell its
// grounds apart, each search sees a map of a few symbols. If not, plain prices become weights.
func (r *Reader) classify(b *model.Board) error {
	b.Symbols = r.grid.symbols
	err := r.sortCells(b)
	if errors.Is(err, errManySymbols) {
		b.Weights = b.Symbols // until one differs
		err = r.sortCells(b)
	}
	if errors.Is(err, errManySymbols) {
		return maxGrounds
	}
	return err
}

// sorted is what a symbol comes to.
type sorted struct {
	symbol, weight float64
	cell           byte
	isKnown        bool
}

func (r *Reader) sortCells(b *model.Board) (err error) {
	r.meter.Reserve(tableSize)
	b.Table = new(model.Table)
	cellOf, ownsWeights := map[model.Ground]byte{}, false
	recent := meter.Make[sorted](r.meter, 1<<min(bits.Len(uint(len(b.Cells))), 12)) // by the low bits of a symbol
	for i, symbol := range b.Symbols {
		s := &recent[int(int64(symbol))&(len(recent)-1)]
		switch {
		case s.isKnown && s.symbol == symbol:
		case s.isKnown && s.weight >= 0 && r.grid.costsItself(model.Symbol(symbol)):
			s.symbol, s.weight = symbol, symbol // one more weight, as in a raster
		default:
			if *s, err = r.sort(b, i, cellOf); err != nil {
				return err
			}
		}
		if b.Cells[i] = s.cell; s.weight != symbol && s.weight >= 0 {
			if !ownsWeights {
				r.meter.Reserve(8 * len(b.Weights))
				b.Weights, ownsWeights = slices.Clone(b.Weights), true
			}
			b.Weights[i] = s.weight
		}
		r.meter.Spend(1)
	}
	return nil
}

// sort finds the ground of one cell. Unless that is weighted, the weight is -1.
func (r *Reader) sort(b *model.Board, index int, cellOf map[model.Ground]byte) (sorted, error) {
	symbol := model.Symbol(b.Symbols[index])
	s := sorted{symbol: float64(symbol), weight: -1, isKnown: true}
	ground, ok := r.grid.groundOf(symbol)
	if !ok {
		return s, r.grid.notACell([]byte(symbol.String()), b.PointAt(index))
	}
	if price := ground.Enter[0]; b.Weights != nil && ground == (model.Ground{Enter: model.Everywhere(price), Turn: ground.Turn}) {
		s.weight, ground = price, model.Ground{Turn: ground.Turn, IsWeighted: true}
	}
	if s.cell, ok = cellOf[ground]; !ok {
		if len(cellOf) == 256 {
			return s, errManySymbols
		}
		r.meter.Reserve(2 * lineSize)
		s.cell = byte(len(cellOf))
		cellOf[ground] = s.cell
		b.Table.Add(model.Line{Ground: ground, Symbol: symbol, Cell: s.cell})
	}
	r.meter.Spend(16)
	return s, nil
}

// costsItself is a quick test for the cells of a raster.
func (g *partialGrid) costsItself(symbol model.Symbol) bool {
	if symbol <= 0 || symbol > model.MaxPrice {
		return false
	}
	_, listed := g.spec.Legend[symbol]
	return !listed && (g.spec.Legend == nil || g.spec.Legend[model.OtherSymbols].IsWeighted)
}
