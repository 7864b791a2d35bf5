package codec

import (
	"bytes"
	"fmt"

	"gridsolve/internal/model"
)

// writtenAttempt is an attempt, and which of its two forms were given.
type writtenAttempt struct {
	model.Attempt
	hasMoves, hasChanges bool
}

var (
	attemptNames = []string{"moves", "changes"}
	changeNames  = []string{"row", "col", "to", "from"}
	mirrorCells  = oneOf("A", "B", "C", "#", ".", `\`, "/")
	cellTypes    = oneOf("A", "B", "C")
)

func (p *parser) attempt() (*writtenAttempt, error) {
	a := new(writtenAttempt)
	return a, p.object(`an object with moves or changes, such as {"moves":"RRD"}`, attemptNames, func(field int) (err error) {
		if field == 0 {
			a.Moves, err = p.moves()
			a.hasMoves = true
			return err
		}
		a.hasChanges = true
		return p.array("an array of changes", func() error {
			change, err := p.change()
			if err != nil {
				return err
			}
			return add(p.Request, &a.Changes, change)
		})
	})
}

func (p *parser) moves() ([]byte, error) {
	text, err := p.string()
	if err == nil {
		err = p.charge(len(text))
	}
	if err != nil {
		return nil, err
	}
	text = bytes.TrimSpace(text)
	if rest := bytes.TrimLeft(text, "UDLRWudlrw"); len(rest) > 0 {
		return nil, invalid(fmt.Sprintf("has %.1q at index %d; a move is one of U, D, L, R and W", rest, len(text)-len(rest)))
	}
	return bytes.ToUpper(text), nil
}

func (p *parser) change() (change model.Change, err error) {
	var given [4]bool
	err = p.object("an object with row, col and to", changeNames, func(field int) (err error) {
		given[field] = true
		var choice int
		switch changeNames[field] {
		case "row": // a place outside the grid is for the verdict
			change.Row, err = p.number("")
		case "col":
			change.Col, err = p.number("")
		case "to":
			choice, err = p.keyword(cellTypes)
			change.To = model.TypeA + byte(choice)
		default:
			choice, err = p.keyword(mirrorCells)
			if err == nil {
				change.From = mirrorCells.names[choice][0]
			}
		}
		return err
	})
	for field, name := range changeNames[:3] {
		if err == nil && !given[field] {
			err = within(name, invalid(required))
		}
	}
	return change, err
}
