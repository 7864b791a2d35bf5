package model

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Limits bounds what a [Reader] accepts.
type Limits struct {
	Cells Limit // in all grids together
	Side  Limit // rows, or columns, of one grid
}

// Reader turns rows, as people write them, into puzzles. It reads any number
// of grids, each by Begin, a call of Row for each row, and End.
type Reader struct {
	limits *Limits
	cells  []byte // of all grids so far
	custom alphabet
	grid   partialGrid
}

// partialGrid is what a Reader knows about the grid in hand.
type partialGrid struct {
	spec        Spec
	alphabet    *alphabet
	first       int // index of the first cell
	rows, cols  int
	separator   byte // between every two cells; 0 for none
	blankBefore bool // an empty row has followed the last row
	start, goal mark

	// Spaces that shift rows of one length may be floor and not indentation.
	length, indent        int
	lengthVaries, shifted bool
	sawFloor              bool
}

// mark records where S, or T, was seen.
type mark struct {
	count         int
	first, second Point
}

// Reset makes the Reader ready, to store cells from the start of buf. Rows may
// lie in buf themselves, in the order in which they are read: the Reader never
// writes past the row in hand.
func (r *Reader) Reset(buf []byte, limits *Limits) {
	r.limits, r.cells = limits, buf[:0]
}

// Spare returns the unused end of the Reader's buffer, for a caller to append
// the next grid's rows to.
func (r *Reader) Spare() []byte { return r.cells[len(r.cells):] }

// Begin starts a new grid.
func (r *Reader) Begin(spec Spec) {
	r.grid = partialGrid{spec: spec, alphabet: alphabets[spec.Rules], first: len(r.cells)}
	if spec.Costs != nil {
		r.custom.setToTable(spec.Costs)
		r.grid.alphabet = &r.custom
	}
}

// Row reads the next row and returns its number of cells, 0 for an empty row.
// After an error, the grid cannot be continued.
func (r *Reader) Row(text []byte) (int, error) {
	g := &r.grid
	row := TrimRow(text)
	if len(row) == 0 {
		g.blankBefore = g.rows > 0
		return 0, nil
	}
	if g.blankBefore {
		return 0, &GridError{Point{g.rows, Nowhere}, emptyRow}
	}
	if g.rows == 0 && len(row) >= 3 && IsSeparator(row[1]) {
		g.separator = row[1]
	}

	cols := len(row)
	if g.separator != 0 {
		cols = (cols + 1) / 2
	}
	if max(cols, g.rows+1) > r.limits.Side.Max {
		return 0, r.limits.Side
	}
	if len(r.cells)+cols > r.limits.Cells.Max {
		return 0, r.limits.Cells
	}
	if g.spec.Rules.Kind() == Ladder && !g.sawFloor {
		g.noteSpaces(text)
	}

	if g.separator == 0 && g.alphabet.holdsAll(row) {
		r.cells = append(r.cells, row...)
	} else if err := r.translate(row, cols); err != nil {
		return 0, err
	}
	if g.rows > 0 && cols != g.cols {
		return cols, gridErrorf(g.rows, Nowhere, "it has %d cells and row 0 has %d; make all rows equally long", cols, g.cols)
	}
	g.rows, g.cols = g.rows+1, cols
	return cols, nil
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
	if len(text) > 0 && text[0]-'!' <= '~'-'!' && text[len(text)-1]-'!' <= '~'-'!' {
		return text
	}
	return bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
}

// noteSpaces watches a ladder grid, until it shows a '.', for rows of one length
// that spaces shift against each other.
func (g *partialGrid) noteSpaces(text []byte) {
	g.sawFloor = bytes.IndexByte(text, Floor) >= 0
	text = bytes.TrimRight(text, "\r\n")
	length, indent := len(text), len(text)-len(bytes.TrimLeft(text, " "))
	if g.rows == 0 {
		g.length, g.indent = length, indent
	}
	g.lengthVaries = g.lengthVaries || length != g.length
	g.shifted = g.shifted || indent != g.indent
}

// translate stores a row that has separators, marks, lower-case letters or a fault.
func (r *Reader) translate(row []byte, cols int) error {
	g := &r.grid
	r.cells = slices.Grow(r.cells, cols)
	cells := r.cells[len(r.cells):][:cols]
	alphabet, separator, hasMarks := g.alphabet, g.separator, g.spec.Rules.Kind() == Ladder
	at := 0
	for col := range cells {
		b := row[at]
		change := alphabet.changes[b]
		if change == unknown {
			return g.unknownCell(col, row[at:])
		}
		if hasMarks && change != 0 {
			g.noteMark(b, col)
		}
		cells[col] = b ^ change
		at++
		if separator != 0 && at < len(row) {
			if row[at] != separator || at+1 == len(row) {
				return gridErrorf(g.rows, col+1,
					"put one %q between every two cells, as row 0 begins to, or none anywhere", separator)
			}
			at++
		}
	}
	r.cells = r.cells[:len(r.cells)+cols]
	return nil
}

func (g *partialGrid) noteMark(letter byte, col int) {
	m := &g.goal
	if letter == 'S' || letter == 's' {
		m = &g.start
	}
	switch m.count++; m.count {
	case 1:
		m.first = Point{g.rows, col}
	case 2:
		m.second = Point{g.rows, col}
	}
}

func (g *partialGrid) unknownCell(col int, rest []byte) error {
	char, _ := utf8.DecodeRune(rest)
	switch {
	case unicode.IsSpace(char) || IsSeparator(rest[0]):
		return gridErrorf(g.rows, col,
			"%q stands where a cell should; write every cell, with the same one separator between every two, or none", char)
	case char == utf8.RuneError:
		return gridErrorf(g.rows, col, "the byte %#02x is not UTF-8 text; save the file as UTF-8", rest[0])
	default:
		return gridErrorf(g.rows, col, "%q is not a cell; %s", char, g.spec.advice())
	}
}

// End returns the puzzle made of the rows since Begin.
func (r *Reader) End() (Puzzle, error) {
	g := &r.grid
	if g.rows == 0 {
		return Puzzle{}, gridErrorf(Nowhere, Nowhere, "the grid is empty; give it at least one cell")
	}
	p := Puzzle{
		Grid:      Grid{g.rows, g.cols, slices.Clip(r.cells[g.first:])},
		Rules:     g.spec.Rules,
		Start:     End{Point{0, 0}, Right},
		Goal:      End{Point{g.rows - 1, g.cols - 1}, Right},
		StartTime: g.spec.StartTime,
		Costs:     g.spec.Costs,
	}
	if p.Rules == Steer && p.Costs == nil {
		p.Costs = SteerCosts
	}
	if p.Rules.Kind() == Ladder {
		if err := g.checkLadder(); err != nil {
			return Puzzle{}, err
		}
		p.Start, p.Goal = End{g.start.first, NoHeading}, End{g.goal.first, NoHeading}
	}
	if err := p.useEnds(&g.spec); err != nil {
		return Puzzle{}, err
	}
	return p, nil
}

func (g *partialGrid) checkLadder() error {
	const spaceAsFloor = "this grid has no '.', so its spaces may be meant as floor; write floor as '.', or remove them"
	if !g.sawFloor && g.separator == ' ' {
		return gridErrorf(0, 1, spaceAsFloor)
	}
	if !g.sawFloor && g.shifted && !g.lengthVaries {
		return gridErrorf(0, Nowhere, spaceAsFloor)
	}
	if g.spec.Start == nil {
		if err := g.start.checkSingle('S'); err != nil {
			return err
		}
	}
	if g.spec.Goal == nil {
		return g.goal.checkSingle('T')
	}
	return nil
}

func (m *mark) checkSingle(letter byte) error {
	switch m.count {
	case 0:
		return gridErrorf(Nowhere, Nowhere, "the grid has no %c; it needs exactly one", letter)
	case 1:
		return nil
	default:
		return gridErrorf(m.second.Row, m.second.Col,
			"this is a second %c, after the one at row %d, col %d; keep exactly one", letter, m.first.Row, m.first.Col)
	}
}
