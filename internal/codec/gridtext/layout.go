package gridtext

// From a line as people write it to its cells.

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"strings"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// readLine returns a line's cells, with the separator between them or 0. It returns no
// cells for a line that is blank or belongs to a header.
func (r *Reader) readLine(line []byte) (cells []byte, separator byte, err error) {
	g, text := &r.grid, TrimRow(line)
	isQuoted := func() bool { return bytes.IndexByte(text, '"') >= 0 && !g.spec.lists('"') }
	if g.rows == 0 {
		if isHeader, err := g.header.read(text, g.spec.Rules); isHeader || err != nil {
			return nil, 0, err
		}
	}
	separators := ";\t, " // the first of these that row 0 has is the one
	switch {
	case g.spaces.areCells:
		text, separators = bare(line), separators[:3]
	case IsBlank(text) && (len(text) == 0 || text[0] != '"' || isQuoted()):
		return nil, 0, nil
	default:
		g.spaces.note(line, text, g.rows)
	}
	if g.separator == 0 && g.alphabet.holdsAll(text) { // as most rows are
		return g.spaces.fill(r.meter, text), 0, nil
	}

	whole := text
	text = bytes.TrimRight(text, separators)
	if g.rows == 0 {
		g.separator = separatorOf(text, separators, isQuoted())
	}
	separator, isField := g.separator, len(text) < len(whole)
	if isQuoted() {
		if text, err = r.quoted.unquote(r.meter, text, cmp.Or(separator, ','), g.rows); err != nil {
			return nil, 0, err
		}
		separator, isField = min(separator, 1)*',', true
	}
	if separator != 0 {
		return text, separator, nil
	}
	// A field that is alone in its row is one cell, if it can be. If not, it is a row of characters.
	if _, isSymbol := model.ParseSymbol(text); isField && isSymbol && g.spec.Rules == model.Terrain {
		if g.rows == 0 {
			g.separator = ','
		}
		return text, ',', nil
	}
	return g.spaces.fill(r.meter, text), 0, nil
}

// separatorOf returns the first of some separators that a row has outside any quotes, or 0.
func separatorOf(row []byte, separators string, isQuoted bool) byte {
	var has [128]bool
	inQuotes := false
	for _, b := range row {
		inQuotes = inQuotes != (b == '"' && isQuoted)
		has[b&127] = has[b&127] || !inQuotes && b < 128
	}
	for _, separator := range []byte(separators) {
		if has[separator] {
			return separator
		}
	}
	return 0
}

// quotedRows has the CSV library read rows, and keeps its buffers for the next.
type quotedRows struct {
	source bytes.Reader
	lines  *bufio.Reader
	cells  []byte
}

// maxQuotedCells bounds the library's memory, which is 40 bytes for each cell of a row.
// No spreadsheet has so many columns.
const maxQuotedCells = 1 << 16

// unquote returns a row's fields, with commas between them.
func (q *quotedRows) unquote(m *meter.Meter, text []byte, separator byte, row int) ([]byte, error) {
	if bytes.Count(text, []byte{separator}) > maxQuotedCells {
		return nil, model.GridErrorf(row, model.Nowhere, "a row with quotes may have %d cells at most; remove the quotes", maxQuotedCells)
	}
	if q.lines == nil {
		q.lines = bufio.NewReader(nil)
	}
	q.cells = meter.Resize(m, q.cells, 4*len(text))[:0] // and the library's copies
	m.Spend(len(text))
	q.source.Reset(text)
	q.lines.Reset(&q.source)
	reader := csv.NewReader(q.lines)
	reader.Comma, reader.TrimLeadingSpace = rune(separator), separator > ' '
	fields, err := reader.Read()
	if err != nil || q.source.Len()+q.lines.Buffered() > 0 {
		return nil, model.GridErrorf(row, model.Nowhere, `its quotes are not those of CSV; put them around whole cells, or list " as a symbol`)
	}
	for col, field := range fields {
		if strings.Contains(field, ",") {
			return nil, model.GridErrorf(row, col, "%.32q is not a cell; %s", field, CommaAdvice)
		}
		q.cells = append(append(q.cells, field...), ',')
	}
	if cells := bytes.TrimRight(q.cells, ","); len(bytes.Trim(cells, ", ")) > 0 {
		return cells, nil
	}
	return nil, model.GridErrorf(row, model.Nowhere, "its cells are all blank; write every cell, or remove the row")
}

// CommaAdvice is for a number with a comma in it.
const CommaAdvice = "its comma could mark thousands or decimals, so write 1200 or 1.2, with no comma"
