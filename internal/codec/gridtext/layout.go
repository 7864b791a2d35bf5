package gridtext

import (
	"bufio"
	"bytes"
	"encoding/csv"

	"gridsolve/internal/model"
)

// layout is how a grid's cells are set apart. Row 0 decides it for all.
type layout struct {
	separator byte // between every two cells; 0 for none
	trailing  int  // how many commas or semicolons end each row
}

func (l layout) isPlain() bool { return l == layout{} }

// unwrap returns a row without CSV quotes or the separators at its end.
func (r *Reader) unwrap(row []byte) ([]byte, error) {
	g := &r.grid
	if bytes.IndexByte(row, '"') >= 0 && !g.hasQuoteSymbol() {
		row = r.quoted.unquote(row)
	}
	end, trailing := len(row), 0
	for ; end > 0 && model.IsSeparator(row[end-1]); end-- {
		if row[end-1] > ' ' {
			trailing++
		}
	}
	if row = row[:end]; end == 0 {
		return row, model.GridErrorf(g.rows, model.Nowhere, "its cells are all blank; write every cell, or remove the row")
	}
	if g.rows == 0 {
		g.layout = layout{separatorOf(row, g.spec.Rules), trailing}
	} else if trailing != g.layout.trailing {
		return row, model.GridErrorf(g.rows, model.Nowhere, "it does not end as row 0 does; put a separator at the end of every row, or of none")
	}
	return row, nil
}

// hasQuoteSymbol reports whether the request has made a symbol of the quotation mark.
func (g *partialGrid) hasQuoteSymbol() bool {
	quote, _ := model.SymbolOf('"')
	_, listed := g.spec.Legend[quote]
	return listed
}

// separatorOf returns the separator that follows a row's first cell, or 0. Only
// on a map can that cell be longer than one character.
func separatorOf(row []byte, rules model.Rules) byte {
	if rules != model.Terrain {
		row = row[:min(2, len(row))]
	}
	for i := 1; i < len(row); i++ {
		if model.IsSeparator(row[i]) {
			return row[i]
		}
	}
	return 0
}

// quotedRows takes the CSV quotes off rows, and keeps its buffers for the next.
type quotedRows struct {
	source bytes.Reader
	lines  *bufio.Reader
	plain  []byte
}

// unquote returns the row as it would be without quotes. If it is not CSV, the row
// comes back as it is, and its first quotation mark is then an unknown cell.
func (q *quotedRows) unquote(row []byte) []byte {
	separator, rest := byte(','), row
	if row[0] == '"' { // look beyond the first cell
		_, rest, _ = bytes.Cut(row[1:], row[:1])
	}
	if at := bytes.IndexAny(rest, ",;\t "); at >= 0 {
		separator = rest[at]
	}
	if bytes.Count(row, []byte{separator}) > maxQuotedCells {
		return row
	}
	if q.lines == nil {
		q.lines = bufio.NewReader(nil)
	}
	q.source.Reset(row)
	q.lines.Reset(&q.source)
	fields := csv.NewReader(q.lines)
	fields.Comma, fields.TrimLeadingSpace = rune(separator), separator > ' '
	cells, err := fields.Read()
	if err != nil {
		return row
	}
	q.plain = q.plain[:0]
	for _, cell := range cells {
		q.plain = append(append(q.plain, cell...), separator)
	}
	return q.plain[:len(q.plain)-1]
}

// maxQuotedCells bounds the CSV library's memory, which is 40 bytes for each cell
// of a row. No spreadsheet has so many columns.
const maxQuotedCells = 1 << 16
