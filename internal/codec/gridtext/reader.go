// Package gridtext reads grids as people write them.
package gridtext

import (
	"bytes"
	"iter"
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// Limits bounds what a [Reader] accepts.
type Limits struct {
	Cells model.Limit // in all grids together
	Side  model.Limit // rows, or columns, of one grid
}

// Reader turns rows, as people write them, into boards. It reads any number
// of grids, each by Begin, a call of Row for each row, and End.
type Reader struct {
	meter   *meter.Meter
	limits  Limits
	cells   []byte // of all grids so far
	learner *learner
	quoted  quotedRows
	grid    partialGrid
}

// partialGrid is what a Reader knows about the grid in hand.
type partialGrid struct {
	spec        Spec
	alphabet    *alphabet
	first       int // index of the first cell
	rows, cols  int
	layout      layout
	blankBefore bool // an empty row has followed the last row
	marks       [2]model.Point
	header      mapHeader
	firstRow    firstRow
	spaces      spaceWatch
}

// Reset makes the Reader ready for grids that have at most so many cells in all.
func (r *Reader) Reset(m *meter.Meter, limits Limits, cells int) {
	r.meter, r.limits, r.cells = m, limits, meter.Make[byte](m, min(cells, limits.Cells.Max))[:0]
}

// Rewind lets the next grids take the memory of those before.
func (r *Reader) Rewind() { r.cells = r.cells[:0] }

// Row is one row of a grid.
type Row struct {
	Text []byte
	Form Form
}

// Form says how a row's cells are set apart.
type Form uint8

// The forms.
const (
	Line  Form = iota // as people write it
	Chars             // a character for each cell
	Cells             // a comma between every two cells
)

// Lines yields the lines of a text.
func Lines(text []byte) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for line := range bytes.SplitSeq(text, []byte{LineEnd(text)}) {
			if !yield(Row{Text: line}) {
				return
			}
		}
	}
}

// Read fills in a board.
func (r *Reader) Read(board *model.Board, spec Spec, rows iter.Seq[Row]) (err error) {
	r.Begin(spec)
	for row := range rows {
		if _, err := [...]func([]byte) (int, error){r.Row, r.Chars, r.Symbols}[row.Form](row.Text); err != nil {
			return err
		}
	}
	*board, err = r.End()
	return err
}

// Begin starts a new grid.
func (r *Reader) Begin(spec Spec) {
	nowhere := model.Point{Row: model.Nowhere, Col: model.Nowhere}
	r.grid = partialGrid{spec: spec, alphabet: alphabets[spec.Rules], first: len(r.cells), marks: [2]model.Point{nowhere, nowhere}}
	if spec.learnsSymbols() {
		if r.learner == nil {
			r.learner = new(learner)
		}
		r.learner.reset()
		r.grid.alphabet = &r.learner.alphabet
	}
}

// Row reads the next row and returns its number of cells, 0 for an empty row.
// After an error, the grid cannot be continued.
func (r *Reader) Row(text []byte) (int, error) {
	g := &r.grid
	row := TrimRow(text)
	if IsBlank(row) && (len(row) == 0 || row[0] != '"' || !g.hasQuoteSymbol()) {
		g.blankBefore = g.rows > 0
		return 0, nil
	}
	if g.rows == 0 {
		if isHeader, err := g.header.read(row, g.spec.Rules); isHeader || err != nil {
			return 0, err
		}
		g.firstRow.keep(row)
	}
	if g.spec.Rules.Kind() == model.Ladder {
		g.spaces.note(text, g.rows)
	}
	if g.rows > 0 && g.layout.isPlain() && g.alphabet.holdsAll(row) {
		return r.addRow(row, (*Reader).storePlain)
	}
	row, err := r.unwrap(row)
	if err != nil {
		return 0, g.diagnose(err, row)
	}
	switch {
	case g.layout.separator == 0 && g.alphabet.holdsAll(row):
		return r.addRow(row, (*Reader).storePlain)
	case g.layout.separator == 0:
		return r.addRow(row, (*Reader).storeChars)
	default:
		return r.addRow(row, (*Reader).storeSeparated)
	}
}

// Chars reads the next row from an array that has one character for each cell.
func (r *Reader) Chars(row []byte) (int, error) {
	if len(row) == 0 {
		return r.Row(nil)
	}
	r.grid.spaces.sawFloor = true // no cell of an array is a space
	if r.grid.alphabet.holdsAll(row) {
		return r.addRow(row, (*Reader).storePlain)
	}
	return r.addRow(row, (*Reader).storeChars)
}

// Symbols reads the next row from an array of symbols, with commas between them.
func (r *Reader) Symbols(row []byte) (int, error) {
	if len(row) == 0 {
		return r.Row(nil)
	}
	g := &r.grid
	g.spaces.sawFloor = true
	text := g.layout
	defer func() { g.layout = text }()
	g.layout = layout{separator: ','}
	return r.addRow(row, (*Reader).storeSeparated)
}

// addRow stores a row's cells, and checks their number.
func (r *Reader) addRow(row []byte, store func(r *Reader, cells, row []byte) (int, error)) (int, error) {
	g := &r.grid
	if g.blankBefore {
		return 0, g.diagnose(model.GridErrorf(g.rows, model.Nowhere, emptyRow), nil)
	}
	r.meter.Spend(len(row)/8 + 1)
	// A row with separators is stored before its cells can be counted.
	room := len(row)
	if g.layout.separator != 0 {
		room = (room + 1) / 2
	} else if err := r.checkLimits(room); err != nil {
		return 0, err
	}
	r.cells = slices.Grow(r.cells, room)
	cols, err := store(r, r.cells[len(r.cells):][:room], row)
	if err != nil {
		return 0, g.diagnose(err, row)
	}
	if err := r.checkLimits(cols); err != nil {
		return 0, err
	}
	if g.rows > 0 && cols != g.cols {
		return cols, g.diagnose(model.GridErrorf(g.rows, model.Nowhere, "it has %d cells and row 0 has %d; make all rows equally long", cols, g.cols), nil)
	}
	r.cells = r.cells[:len(r.cells)+cols]
	g.rows, g.cols = g.rows+1, cols
	return cols, nil
}

func (r *Reader) checkLimits(cols int) error {
	switch {
	case max(cols, r.grid.rows+1) > r.limits.Side.Max:
		return r.limits.Side
	case len(r.cells)+cols > r.limits.Cells.Max:
		return r.limits.Cells
	default:
		return nil
	}
}

// End returns the board made of the rows since Begin.
func (r *Reader) End() (model.Board, error) {
	g := &r.grid
	if g.rows == 0 {
		return model.Board{}, model.GridErrorf(model.Nowhere, model.Nowhere, "the grid is empty; give it at least one cell")
	}
	b := model.Board{Grid: model.Grid{Rows: g.rows, Cols: g.cols, Cells: slices.Clip(r.cells[g.first:])}, Rules: g.spec.Rules}
	switch {
	case g.spec.learnsSymbols():
		b.Table = r.learner.table
		r.meter.Reserve(512 + 256*len(b.Table.Lines()))
		return b, g.header.check(&b.Grid)
	case b.Rules == model.Steer:
		b.Table = model.SteerTable
	case b.Rules.Kind() == model.Ladder:
		for role, mark := range g.marks {
			b.Marks[role] = int32(max(model.Nowhere, mark.Row*b.Cols+mark.Col))
		}
		return b, g.spaces.check(g.layout.separator)
	}
	return b, nil
}

// LineEnd returns the byte that ends the lines of a text: a line feed, or if it has
// none, a carriage return.
func LineEnd(text []byte) byte {
	if bytes.IndexByte(text, '\n') < 0 {
		return '\r'
	}
	return '\n'
}

// TrimRow removes the white space around a row, and a byte-order mark before it:
// a file that is pasted into a request, or joined to another, brings its own.
func TrimRow(text []byte) []byte {
	if len(text) > 0 && model.IsGraphic(text[0]) && model.IsGraphic(text[len(text)-1]) {
		return text
	}
	return bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
}

// IsBlank reports whether a trimmed row has only separators and empty CSV quotes,
// which is how a spreadsheet saves an empty row.
func IsBlank(row []byte) bool {
	for i := 0; i < len(row); i++ {
		if row[i] == '"' && i+1 < len(row) && row[i+1] == '"' {
			i++
		} else if !model.IsSeparator(row[i]) {
			return false
		}
	}
	return true
}

const emptyRow = "an empty row lies inside the grid; remove it, or send each grid by itself"

// IsEmptyRow reports whether the row at fault is an empty one.
func IsEmptyRow(e *model.GridError) bool { return e.Reason == emptyRow }
