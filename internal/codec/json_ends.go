package codec

import (
	"slices"

	"gridsolve/internal/model"
)

// writtenEnd is a cell or a mark, with perhaps a heading.
type writtenEnd struct {
	model.End
	mark    model.Symbol
	hasMark bool
}

var endNames = [model.KindCount][]string{
	model.Ladder: {"row", "col"}, model.Turns: {"row", "col", "heading"}, model.Map: {"row", "col", "heading", "mark"},
}

func (p *parser) writtenEnd() (writtenEnd, error) {
	names := endNames[p.form.kind]
	end := writtenEnd{End: model.End{Point: model.Point{Row: model.Nowhere, Col: model.Nowhere}, Heading: model.NoHeading}}
	err := p.object(`an object with row and col, such as {"row":0,"col":2}`, names, func(field int) (err error) {
		switch names[field] {
		case "row":
			end.Row, err = p.number(indexRule)
		case "col":
			end.Col, err = p.number(indexRule)
		case "heading":
			var choice int
			if choice, err = p.keyword(headings); err == nil {
				end.Heading = model.Heading(slices.Index(model.HeadingNames, headings.names[choice]))
			}
		default:
			end.mark, err = p.mark()
			end.hasMark = true
		}
		return err
	})
	switch {
	case err != nil:
	case end.hasMark && max(end.Row, end.Col) != model.Nowhere:
		err = invalid("has both a mark and a row or col; keep one of the two")
	case end.hasMark:
	case end.Row == model.Nowhere:
		err = within("row", invalid(required))
	case end.Col == model.Nowhere:
		err = within("col", invalid(required))
	}
	return end, err
}

func (p *parser) mark() (model.Symbol, error) {
	var text []byte
	var err error
	if p.decoder.PeekKind() == '0' {
		text, err = p.decoder.ReadValue()
	} else {
		text, err = p.string()
	}
	symbol, ok := model.ParseSymbol(text)
	if err == nil && !ok {
		err = invalid("must be a symbol: one character, or a whole number")
	}
	return symbol, err
}

func (p *parser) ends() (ends []writtenEnd, err error) {
	err = p.array("an array of ends", func() error {
		if limit := p.limits.listedEnds(); len(ends) == limit.Max {
			return limit
		}
		end, err := p.writtenEnd()
		if err != nil {
			return err
		}
		return add(p.Request, &ends, end)
	})
	if err == nil && len(ends) == 0 {
		err = invalid("must have at least one end")
	}
	return ends, err
}
