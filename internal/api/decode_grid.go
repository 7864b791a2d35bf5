package api

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/model"
)

// gridField reads any of the three JSON forms of a grid. Which cells are valid
// depends on fields that may come later, so it only gathers the rows.
type gridField struct {
	rows   []byte
	rowEnd byte // what ends a row in rows; 0 until a grid is given
}

const (
	gridForms = "an array of strings, one string with line breaks, or an array of arrays of one-character strings"
	// notInText ends the rows of an array, which may hold line breaks of their own.
	notInText = 0xff
)

func (g *gridField) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	switch dec.PeekKind() {
	case 'n':
		return dec.SkipValue()
	case '"':
		err := g.readRow(dec, 0)
		g.rowEnd = model.LineEnd(g.rows)
		return err
	}
	g.rowEnd = notInText
	if err := enter(dec, '[', "grid", gridForms); err != nil {
		return err
	}
	for row := 0; dec.PeekKind() != ']'; {
		before := len(g.rows)
		if err := g.readRow(dec, row); err != nil {
			return err
		}
		if row > 0 || len(model.TrimRow(g.rows[before:])) > 0 {
			row++ // as the reader counts them
		}
		g.rows = append(g.rows, notInText)
	}
	_, err := dec.ReadToken()
	return err
}

func (g *gridField) readRow(dec *jsontext.Decoder, row int) error {
	value, err := dec.ReadValue()
	switch {
	case err != nil:
	case value[0] == '[':
		err = g.appendCells(value, row)
	case value[0] != '"':
		err = wrongGridType(row)
	case bytes.IndexByte(value, '\\') < 0:
		g.rows = append(g.rows, value[1:len(value)-1]...)
	default:
		g.rows, err = jsontext.AppendUnquote(g.rows, value)
	}
	return err
}

// appendCells takes a row from an array that the decoder has found to be valid
// JSON. Walking it here spares a call into the decoder for each cell.
func (g *gridField) appendCells(array []byte, row int) error {
	rows, first := g.rows, len(g.rows)
	for at := 1; at < len(array)-1; {
		if b := array[at]; b == ',' || b <= ' ' {
			at++
			continue
		} else if b != '"' {
			return wrongGridType(row)
		}
		before := len(rows)
		if b := array[at+1]; b != '\\' && b != '"' && array[at+2] == '"' {
			rows, at = append(rows, b), at+3
		} else {
			end := endOfString(array, at)
			rows, _ = jsontext.AppendUnquote(rows, array[at:end])
			at = end
		}
		if len(rows) != before+1 || rows[before] <= ' ' || model.IsSeparator(rows[before]) {
			return &model.GridError{
				Point:  model.Point{Row: row, Col: before - first},
				Reason: fmt.Sprintf("%.8q is not a cell; write each as a string of one symbol", rows[before:]),
			}
		}
	}
	g.rows = rows
	return nil
}

func endOfString(text []byte, quote int) int {
	end := quote + 1
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return end + 1
}

func wrongGridType(row int) error {
	p := wrongType("grid", gridForms)
	p.Row = &row
	return p
}

func (g *gridField) puzzle(reader *model.Reader, spec model.Spec) (model.Puzzle, error) {
	reader.Begin(spec)
	for row := range bytes.SplitSeq(g.rows, []byte{g.rowEnd}) {
		if _, err := reader.Row(row); err != nil {
			return model.Puzzle{}, err
		}
	}
	return reader.End()
}
