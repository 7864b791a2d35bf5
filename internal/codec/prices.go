package codec

// From costs, terrain, turn and diagonal to the model's prices.

import (
	"bytes"
	"fmt"
	"math"
	"reflect"

	"gridsolve/internal/model"
)

type (
	costs   model.Legend
	terrain model.Legend
)

func (c *costs) read(p *parser) (err error) {
	*c, err = readLegend(p, (*movePrices).ground, func(key []byte) (model.Symbol, error) {
		if symbol, ok := model.ParseSymbol(key); ok && len(key) == 1 && key[0] != ' ' {
			return symbol, nil
		}
		return 0, invalid(fmt.Sprintf("has the key %.16q; a symbol is one printable ASCII character other than space, comma and semicolon", key))
	})
	return err
}

func (t *terrain) read(p *parser) (err error) {
	*t, err = readLegend(p, (*ground).ground, func(key []byte) (model.Symbol, error) {
		if bytes.EqualFold(key, []byte("other")) {
			return model.OtherSymbols, nil
		}
		if symbol, ok := model.ParseSymbol(key); ok && symbol != model.NoGo {
			return symbol, nil
		}
		return 0, invalid(fmt.Sprintf(`has the key %.16q; a key is a number, one printable ASCII character other than comma and semicolon, or "other"`, key))
	})
	return err
}

// legendEntrySize is about what a map takes for each symbol.
const legendEntrySize = 512

// readLegend reads an object from symbols to their prices.
func readLegend[Entry any](p *parser, groundOf func(*Entry) model.Ground, symbolOf func(key []byte) (model.Symbol, error)) (map[model.Symbol]model.Ground, error) {
	legend, seen := model.Legend{}, map[model.Symbol]bool{}
	return legend, p.each('{', "an object from symbols to prices", func() error {
		key, err := p.readString()
		if err != nil {
			return err
		}
		symbol, err := symbolOf(key)
		switch {
		case err != nil:
			return err
		case seen[symbol]:
			return within(string(key), malformed(givenTwice))
		case len(seen) == terrainKeys.Max:
			return terrainKeys
		}
		p.meter.Reserve(legendEntrySize)
		if seen[symbol] = true; p.decoder.PeekKind() == 'n' {
			return p.decoder.SkipValue()
		}
		var entry Entry
		if err := p.value(reflect.ValueOf(&entry).Elem()); err != nil {
			return within(string(key), err)
		}
		if legend[symbol] = groundOf(&entry); legend[symbol].IsWeighted && symbol != model.OtherSymbols {
			return within(string(key), invalid(`must be a price, "wall", or an object with enter or leave; "value" is only for "other"`))
		}
		return nil
	})
}

// listed returns prices that forbid what is left out, as every diagonal is.
func listed[Number int | float64](given [4]*Number) model.Prices {
	prices := model.Everywhere(model.Forbidden)
	for i, price := range given {
		if price != nil {
			prices[i] = float64(*price)
		}
	}
	return prices
}

func (m *movePrices) ground() model.Ground {
	return model.Ground{Turn: listed([4]*int{model.Straight: m.Straight, model.LeftTurn: m.Left, model.RightTurn: m.Right, model.Back: m.Back})}
}

func (g *ground) ground() model.Ground {
	switch {
	case valueOf(g.Word) == "value":
		return model.Ground{IsWeighted: true}
	case g.Word != nil:
		return model.WallGround
	case g.Price != nil:
		return model.Ground{Enter: model.Everywhere(*g.Price)}
	default:
		return model.Ground{Enter: g.Enter.prices(), Leave: g.Leave.prices()}
	}
}

func (t *toll) prices() model.Prices {
	switch {
	case t == nil:
		return model.Prices{}
	case t.Price != nil:
		return model.Everywhere(*t.Price)
	default:
		return listed([4]*float64{model.Up: t.Up, model.Down: t.Down, model.Left: t.Left, model.Right: t.Right})
	}
}

func (t *turn) prices() model.Prices {
	switch {
	case t == nil:
		return model.Prices{}
	case t.Quarter != nil:
		return model.QuarterTurns(*t.Quarter)
	default:
		return listed([4]*float64{model.Straight: new(0.0), model.LeftTurn: t.Left, model.RightTurn: t.Right, model.Back: t.Back})
	}
}

// factor returns 0 for no diagonal steps.
func (d *diagonal) factor() float64 {
	if valueOf(valueOf(d).IsOn) {
		return math.Sqrt2
	}
	return valueOf(valueOf(d).Factor)
}
