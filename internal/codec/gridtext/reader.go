// Package gridtext reads grids as people write them.
//
// The first row decides the layout, once (layout.go), and a guess never changes a cost:
// text that could be two grids is refused, with both named (doubts.go).
package gridtext

import (
	"errors"
	"fmt"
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

// Row is one row of a grid.
type Row struct {
	Text []byte
	Form Form
}

// Form says how a row's cells are set apart.
type Form uint8

// The forms. Only a Line is ever doubted.
const (
	Line  Form = iota // as people write it
	Chars             // a character for each cell
	Cells             // a comma between every two cells
)

// Rows yields a grid's rows, as often as it is asked to.
type Rows = iter.Seq[Row]

// WidthError is a row that does not have the cells that [Spec.Width] calls for.
type WidthError struct{ Row, Cells int }

func (e *WidthError) Error() string { return fmt.Sprintf("it has %d cells", e.Cells) }

// Reader turns rows into boards.
type Reader struct {
	meter   *meter.Meter
	limits  Limits
	arena   []byte // the cells of all grids so far
	used    int    // how many those are, some of which may be in an earlier arena
	learner *learner
	quoted  quotedRows
	grid    partialGrid
}

// partialGrid is what a Reader knows about the grid in hand.
type partialGrid struct {
	spec        Spec
	alphabet    *alphabet
	first       int // place of its first cell in the arena
	rows, cols  int
	separator   byte // of lines; 0 for none
	blankBefore bool // an empty row has followed the last row
	marks       [2]model.Point
	header      mapHeader
	spaces      spaceWatch
	// Symbols, once a map has proved to have more than a byte can tell apart.
	symbols []float64
}

// Reset makes the Reader ready for grids that come from so many bytes of text.
func (r *Reader) Reset(m *meter.Meter, limits Limits, textSize int) {
	r.meter, r.limits, r.arena = m, limits, meter.Make[byte](m, min(textSize, limits.Cells.Max))[:0]
}

// Rewind lets the next grids take the memory of those before.
func (r *Reader) Rewind() { r.arena, r.used = r.arena[:0], 0 }

// Read fills in a board.
func (r *Reader) Read(board *model.Board, spec *Spec, rows Rows) error {
	err := r.readRows(spec, rows, nil)
	if errors.Is(err, errManySymbols) {
		err = r.readManySymbols(spec, rows)
	}
	if err == nil {
		err = r.finish(board)
	}
	return r.grid.diagnose(err, rows)
}

func (r *Reader) readRows(spec *Spec, rows Rows, symbols []float64) error {
	nowhere := model.Point{Row: model.Nowhere, Col: model.Nowhere}
	g := &r.grid
	*g = partialGrid{spec: *spec, alphabet: alphabets[spec.Rules], first: len(r.arena), marks: [2]model.Point{nowhere, nowhere}, symbols: symbols}
	if spec.hasOwnSymbols() {
		if r.learner == nil {
			r.learner = meter.New[learner](r.meter)
		}
		r.learner.reset(r.meter)
		g.alphabet = &r.learner.alphabet
	}
	if g.spaces.areCells = spec.lists(' '); g.spaces.areCells {
		if err := g.spaces.measure(rows); err != nil {
			return err
		}
	}
	for row := range rows {
		if err := r.readRow(row); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) readRow(row Row) (err error) {
	g, separator := &r.grid, byte(0)
	r.meter.Spend(len(row.Text)/8 + 2)
	switch row.Form {
	case Line:
		if row.Text, separator, err = r.readLine(row.Text); err != nil {
			return err
		}
	case Cells:
		separator = ','
	}
	switch {
	case len(row.Text) == 0:
		g.blankBefore = g.rows > 0
		return nil
	case g.blankBefore:
		return model.GridErrorf(g.rows, model.Nowhere, emptyRow)
	case separator == 0:
		return r.addRow(row.Text, 0, len(row.Text))
	default:
		return r.addRow(row.Text, separator, (len(row.Text)+1)/2)
	}
}

// addRow stores a row that has at most so many cells, and checks their number.
func (r *Reader) addRow(text []byte, separator byte, most int) error {
	g := &r.grid
	if separator == 0 {
		if err := r.checkLimits(most); err != nil {
			return err
		}
	}
	if cap(r.arena)-len(r.arena) < most { // filling rows with spaces, or a last long row
		own := r.arena[g.first:]
		r.arena, g.first = meter.Make[byte](r.meter, 2*len(own)+most)[:len(own)], 0
		copy(r.arena, own)
	}
	cols, err := r.store(r.arena[len(r.arena):][:most], text, separator)
	switch {
	case err != nil:
		return err
	case g.spec.Width != 0 && cols != g.spec.Width:
		return &WidthError{g.rows, cols}
	case g.rows > 0 && cols != g.cols:
		return model.GridErrorf(g.rows, model.Nowhere, "it has %d cells and row 0 has %d; make all rows equally long", cols, g.cols)
	}
	if err := r.checkLimits(cols); err != nil {
		return err
	}
	r.arena, r.used = r.arena[:len(r.arena)+cols], r.used+cols
	g.rows, g.cols = g.rows+1, cols
	return nil
}

func (r *Reader) checkLimits(cols int) error {
	switch {
	case max(cols, r.grid.rows+1) > r.limits.Side.Max:
		return r.limits.Side
	case r.used+cols > r.limits.Cells.Max:
		return r.limits.Cells
	default:
		return nil
	}
}

func (r *Reader) finish(b *model.Board) error {
	g := &r.grid
	if g.rows == 0 {
		return model.GridErrorf(model.Nowhere, model.Nowhere, "the grid is empty; give it at least one cell")
	}
	*b = model.Board{Grid: model.Grid{Rows: g.rows, Cols: g.cols, Cells: slices.Clip(r.arena[g.first:])}, Rules: g.spec.Rules}
	switch {
	case g.symbols != nil:
		if err := r.classify(b); err != nil {
			return err
		}
	case g.spec.hasOwnSymbols():
		b.Table = r.learner.table
	case b.Rules == model.Steer:
		b.Table = model.SteerTable
	case b.Rules.Kind() == model.Ladder:
		for role, mark := range g.marks {
			b.Marks[role] = int32(max(model.Nowhere, b.Index(mark)))
		}
	}
	if err := g.header.check(&b.Grid); err != nil {
		return err
	}
	return g.checkSpaces(b)
}

const emptyRow = "an empty row lies inside the grid; remove it, or send each grid by itself"

// IsEmptyRow reports whether the row at fault is an empty one.
func IsEmptyRow(e *model.GridError) bool { return e.Reason == emptyRow }
