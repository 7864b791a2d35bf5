package codec

// Reading costs, terrain and turn.

import (
	"fmt"
	"strings"

	"gridsolve/internal/model"
)

// legendEntrySize is about what a map takes for each symbol.
const legendEntrySize = 160

// legend reads an object from symbols to their ground.
func (p *parser) legend(parse func(key []byte) (model.Symbol, error), read func() (model.Ground, error)) (model.Legend, error) {
	legend, unlisted := model.Legend{}, map[model.Symbol]bool{}
	return legend, p.each('{', "an object from symbols to prices", func() error {
		text, err := p.readString()
		if err != nil {
			return err
		}
		symbol, err := parse(text)
		if err != nil {
			return err
		}
		key := string(text)
		if _, listed := legend[symbol]; listed || unlisted[symbol] {
			return within(key, malformed(givenTwice))
		}
		if len(legend)+len(unlisted) == terrainKeys.Max {
			return terrainKeys
		}
		if err := p.charge(legendEntrySize); err != nil {
			return err
		}
		if isNull, err := p.isNull(); isNull {
			unlisted[symbol] = true
			return err
		}
		legend[symbol], err = read()
		return within(key, err)
	})
}

func (p *parser) costs() (model.Legend, error) {
	parse := func(key []byte) (model.Symbol, error) {
		if symbol, ok := model.ParseSymbol(key); ok && len(key) == 1 {
			return symbol, nil
		}
		return 0, invalid(fmt.Sprintf("has the key %.16q; a symbol is one printable ASCII character other than space, comma and semicolon", key))
	}
	return p.legend(parse, func() (ground model.Ground, err error) {
		ground.Turn, err = p.prices("an object", model.TurnNames)
		return ground, err
	})
}

func (p *parser) terrain() (model.Legend, error) {
	parse := func(key []byte) (model.Symbol, error) {
		if symbol, ok := model.ParseSymbol(key); ok {
			return symbol, nil
		}
		return 0, invalid(fmt.Sprintf("has the key %.16q; a symbol is a whole number, or one printable ASCII character other than space, comma and semicolon", key))
	}
	return p.legend(parse, p.ground)
}

const groundForms = `a price, "wall", or an object with enter or leave`

var groundNames = []string{"enter", "leave"}

func (p *parser) ground() (ground model.Ground, err error) {
	switch p.decoder.PeekKind() {
	case '0':
		ground.Enter, err = p.pricesByHeading()
	case '"':
		var text []byte
		if text, err = p.readString(); err == nil && !strings.EqualFold(strings.TrimSpace(string(text)), "wall") {
			err = invalid("must be " + groundForms)
		}
		ground = model.WallGround
	default:
		given := false
		err = p.object(groundForms, groundNames, func(field int) (err error) {
			given = true
			*[...]*model.Prices{&ground.Enter, &ground.Leave}[field], err = p.pricesByHeading()
			return err
		})
		if err == nil && !given {
			err = invalid(`is {}, which is a wall only in costs; write "wall", or give a price`)
		}
	}
	return ground, err
}

func (p *parser) pricesByHeading() (model.Prices, error) {
	if p.decoder.PeekKind() == '0' {
		price, err := p.price()
		return model.Everywhere(price), err
	}
	return p.prices("a price, or an object with up, down, left or right", model.HeadingNames)
}

// mapTurnNames leaves out going straight, which is always free on a map.
var mapTurnNames = append([]string{model.Straight: ""}, model.TurnNames[1:]...)

func (p *parser) turn() (model.Prices, error) {
	if p.decoder.PeekKind() == '0' {
		price, err := p.price()
		return model.QuarterTurns(price), err
	}
	prices, err := p.prices("a price, or an object with left, right or back", mapTurnNames)
	prices[model.Straight] = 0
	return prices, err
}

// prices reads an object of four prices. One that is left out is forbidden.
func (p *parser) prices(want string, names []string) (model.Prices, error) {
	prices := model.Everywhere(model.Forbidden)
	err := p.object(want, names, func(field int) (err error) {
		prices[field], err = p.price()
		return err
	})
	return prices, err
}

func (p *parser) price() (float64, error) {
	price, err := p.number(priceRule)
	return float64(price), err
}
