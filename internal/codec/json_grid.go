package codec

// The three JSON forms of a grid. Which cells are valid depends on fields that may come
// later, so the library first only checks the value, and it is split into rows afterwards.

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

type grid struct {
	text   []byte // a valid JSON string or array, in the body's own memory
	joined int    // how many of its first rows were arrays of cells
}

func (g *grid) read(p *parser) (err error) {
	if p.decoder.PeekKind() != '"' {
		if err := p.expect('[', gridForms(p.on&onMaps != 0)); err != nil {
			return err
		}
		text := p.decoder.UnreadBuffer()
		opening := text[:len(text)-len(bytes.TrimLeft(text, whiteSpace+":[{"))]
		if bytes.IndexByte(opening, '{') >= 0 || bytes.Count(opening, []byte("[")) > 2 {
			return misplaced(text[bytes.LastIndexAny(opening, "[{"):], model.Point{Col: model.Nowhere}, p.on&onMaps != 0)
		}
		g.joined = joinCells(text[bytes.IndexByte(text, '[')+1:])
	}
	value, err := p.decoder.ReadValue()
	g.text = value
	p.meter.Spend(len(value) / 16)
	return err
}

func gridForms(hasNumbers bool) string {
	const forms = "an array of strings, one string with line breaks, or an array of arrays of one-character strings"
	if hasNumbers {
		return forms + " or numbers"
	}
	return forms
}

// splitter yields a grid's rows, and keeps its scratch for the next grid.
type splitter struct {
	meter      *meter.Meter
	hasNumbers bool
	scratch    []byte

	grid *grid
	row  int   // as the reader counts them
	err  error // of a value that is no row or no cell
}

func (s *splitter) board(reader *gridtext.Reader, g *grid, spec gridtext.Spec) (*model.Board, error) {
	s.grid, s.err = g, nil
	rows := s.rows
	if g.text[0] == '"' {
		rows = gridtext.Lines(unquote(s.meter, g.text))
	}
	board := meter.New[model.Board](s.meter)
	if err := reader.Read(board, &spec, rows); s.err == nil {
		return board, err
	}
	return nil, s.err
}

// rows is for a grid that is an array. A row is valid until the next.
func (s *splitter) rows(yield func(gridtext.Row) bool) {
	s.row = 0
	hasEscapes := bytes.IndexByte(s.grid.text, '\\') >= 0
	for rest := skipToValue(s.grid.text[1:]); rest[0] != ']'; rest = skipToValue(rest) {
		var row gridtext.Row
		switch {
		case rest[0] == '"' && !hasEscapes:
			end := 1 + bytes.IndexByte(rest[1:], '"')
			row.Text, rest = rest[1:end], rest[end+1:]
		case rest[0] == '"':
			s.scratch, rest = s.appendString(s.scratch[:0], rest)
			row.Text = s.scratch
		case rest[0] == '[':
			row, rest = s.cells(rest[1:])
		default:
			s.err = within("grid", misplaced(rest, model.Point{Row: s.row, Col: model.Nowhere}, s.hasNumbers))
		}
		if s.row < s.grid.joined {
			row.Form = gridtext.Chars
		}
		if s.err != nil || !yield(row) {
			return
		}
		if s.row > 0 || !gridtext.IsBlank(gridtext.TrimRow(row.Text)) {
			s.row++
		}
	}
}

func skipToValue(text []byte) []byte {
	for text[0] <= ' ' || text[0] == ',' {
		text = text[1:]
	}
	return text
}

// appendString appends the contents of the string that text begins with, and returns what follows it.
func (s *splitter) appendString(to, text []byte) (_, rest []byte) {
	end := 1
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	to, _ = jsontext.AppendUnquote(meter.Grow(s.meter, to, end), text[:end+1])
	return to, text[end+1:]
}

// cells reads the rest of an array of cells, and returns what follows it.
func (s *splitter) cells(text []byte) (row gridtext.Row, rest []byte) {
	if numbers, rest, _ := bytes.Cut(text, []byte("]")); s.hasNumbers && !holdsAny(numbers, `"[{ra`) { // nor true, nor false
		return gridtext.Row{Text: bytes.TrimSpace(numbers), Form: gridtext.Cells}, rest
	}
	s.scratch = s.scratch[:0]
	for col := 0; s.err == nil; col++ {
		if text = skipToValue(text); text[0] == ']' {
			return gridtext.Row{Text: s.scratch[:max(0, len(s.scratch)-1)], Form: gridtext.Cells}, text[1:]
		}
		before := len(s.scratch)
		switch {
		case text[0] == '"':
			s.scratch, text = s.appendString(s.scratch, text)
		case s.hasNumbers && (text[0] == '-' || text[0] == 'n' || model.IsDigit(text[0])):
			end := bytes.IndexAny(text, ",]"+whiteSpace)
			s.scratch, text = append(meter.Grow(s.meter, s.scratch, end), text[:end]...), text[end:]
		default:
			s.err = within("grid", misplaced(text, model.Point{Row: s.row, Col: col}, s.hasNumbers))
			return row, nil
		}
		switch cell := s.scratch[before:]; {
		case s.hasNumbers && (string(cell) == " " || len(cell) > 1 && !bytes.ContainsAny(cell, ","+whiteSpace)):
		case s.hasNumbers && len(cell) > 1 && model.IsDigit(cell[0]) && bytes.IndexByte(cell, ',') > 0:
			s.err = model.GridErrorf(s.row, col, "%.32q is not a cell; %s", cell, gridtext.CommaAdvice)
		case len(cell) != 1 || cell[0] <= ' ' || model.IsSeparator(cell[0]):
			s.err = model.GridErrorf(s.row, col, "%.8q is not a cell; write each as a string of one symbol", cell)
		}
		s.scratch = meter.Append(s.meter, s.scratch, ',')
		s.meter.Spend(2)
	}
	return row, nil
}

// holdsAny is [bytes.ContainsAny], with vector instructions.
func holdsAny(text []byte, chars string) bool {
	return slices.ContainsFunc([]byte(chars), func(char byte) bool { return bytes.IndexByte(text, char) >= 0 })
}

// misplaced returns the fault of a value that is neither a row nor a cell.
func misplaced(value []byte, at model.Point, hasNumbers bool) error {
	reason, isNumber := "must be "+gridForms(hasNumbers), value[0] == '-' || model.IsDigit(value[0])
	switch {
	case !hasNumbers && isNumber:
		reason += "; " + gridtext.UseMapRoute
	case !hasNumbers:
	case isNumber:
		reason += "; put the numbers of each row in an array of their own, as in [[1,2],[3,4]]"
	case value[0] == 't' || value[0] == 'f':
		reason += "; " + gridtext.BooleanAdvice
	case value[0] == '[':
		reason += "; if this is an image, " + gridtext.ImageAdvice
	}
	return &fieldFault{MalformedBody, "", reason, at}
}
