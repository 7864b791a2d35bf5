package gridtext

// Text that reads as one grid, but may have been meant as another.

import (
	"bytes"
	"iter"
	"slices"
	"strconv"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// spaceWatch looks at the spaces of a grid's lines, which may be its floor.
type spaceWatch struct {
	length, indent        int // of row 0
	lengthVaries, shifted bool
	wereTrimmed           bool

	// If the request lists the space, rows are filled to a width.
	areCells bool
	width    int
	filled   []byte
}

// note is given each line that is not blank, and what trimming has left of it.
func (s *spaceWatch) note(line, trimmed []byte, row int) {
	indent := 0
	if len(line) != len(trimmed) {
		line = bare(line)
		indent = len(line) - len(bytes.TrimLeft(line, " \t"))
		s.wereTrimmed = s.wereTrimmed || bytes.IndexByte(line, ' ') >= 0
	}
	if row == 0 {
		s.length, s.indent = len(line), indent
	}
	s.lengthVaries, s.shifted = s.lengthVaries || len(line) != s.length, s.shifted || indent != s.indent
}

// measure finds the width of a grid whose spaces are cells.
func (s *spaceWatch) measure(rows Rows) error {
	var header mapHeader
	count, last := 0, 0
	for row := range rows {
		if last = len(bare(row.Text)); last == 0 && count == 0 {
			break
		}
		count++
		if isHeader, _ := header.read(TrimRow(row.Text), model.Terrain); !isHeader {
			s.width = max(s.width, last)
		}
	}
	if last == 0 {
		return model.GridErrorf(max(0, count-1), model.Nowhere, "it is empty, so it could be a row of spaces or no row; write a space in it, or remove it")
	}
	return nil
}

// fill returns a row of characters with any spaces that it lacks.
func (s *spaceWatch) fill(m *meter.Meter, row []byte) []byte {
	if len(row) >= s.width {
		return row
	}
	s.filled = meter.Resize(m, s.filled, s.width)
	for i := copy(s.filled, row); i < s.width; i++ {
		s.filled[i] = ' '
	}
	return s.filled
}

func (g *partialGrid) spaceAdvice() string {
	if g.spec.Rules == model.Terrain {
		return `if spaces are floor, list " " in terrain or write them as '.'; if not, remove them`
	}
	if g.spec.Rules.Kind() == model.Ladder {
		return "if spaces are floor, write them as '.'; if not, remove them"
	}
	return "if spaces are cells, write them as another symbol, such as '.'; if not, remove them"
}

func (g *partialGrid) checkSpaces(b *model.Board) error {
	s := &g.spaces
	switch {
	case s.shifted && !s.lengthVaries && (g.separator == 0 || g.separator == ' ' && !hasLongSymbols(b)):
		return model.GridErrorf(0, model.Nowhere, "the rows have one length and different indents, so their spaces may be cells; %s", g.spaceAdvice())
	case g.separator == ' ' && b.Rules.Kind() == model.Ladder && bytes.Count(b.Cells, []byte{model.Floor}) <= g.marksFound():
		return model.GridErrorf(0, 1, "this grid has no '.', so its spaces may be cells; %s", g.spaceAdvice())
	default:
		return nil
	}
}

func (g *partialGrid) marksFound() int { return min(g.marks[0].Row+1, 1) + min(g.marks[1].Row+1, 1) }

func hasLongSymbols(b *model.Board) bool {
	return b.Table != nil && (b.Symbols != nil || slices.ContainsFunc(b.Table.Lines(), func(line model.Line) bool {
		_, isChar := line.Symbol.Char()
		return !isChar
	}))
}

// SpacesInDoubt is for the map that has just been read. If it has spaces that may be its
// floor, it returns its number of other floor cells, and the error for when those are all ends.
func (r *Reader) SpacesInDoubt(b *model.Board) (floor int, err error) {
	g := &r.grid
	if b.Rules != model.Terrain || g.separator != ' ' && (g.separator != 0 || !g.spaces.wereTrimmed) || hasLongSymbols(b) {
		return 0, nil
	}
	onlyDigits := true
	for _, line := range b.Table.Lines() {
		char, _ := line.Symbol.Char()
		if onlyDigits = onlyDigits && model.IsDigit(char); char == model.Floor {
			return 0, nil
		} else if !line.IsWall() {
			floor += bytes.Count(b.Cells, []byte{line.Cell})
		}
	}
	if onlyDigits {
		return 0, nil
	}
	return floor, model.GridErrorf(model.Nowhere, model.Nowhere, "this map has no floor but its ends, so its spaces may be cells; %s", g.spaceAdvice())
}

// doubt refuses a first row or column that describes the grid, and may be no part of it.
func (g *partialGrid) doubt(rows Rows, first []byte) error {
	const orArrays = "; remove it, or if it is part of the grid, send arrays of cells"
	hasFields := bytes.ContainsAny(first, ",;\t \"")
	if counts(cellsOf(first, hasFields)) {
		return model.GridErrorf(0, model.Nowhere, "it counts 0, 1, 2, 3, so it may be a header of columns"+orArrays)
	}
	column := func(yield func([]byte) bool) {
		for line := range filledLines(rows) {
			if cell := firstOf(cellsOf(line, hasFields)); !yield(cell) {
				return
			}
		}
	}
	if counts(column) {
		return model.GridErrorf(0, 0, "this column counts 0, 1, 2, 3, so it may be an index of rows"+orArrays)
	}
	if size, ok := sizeIn(first); ok {
		height, width, isTiled := -1, 0, false
		for line := range filledLines(rows) {
			isTiled = first[len(first)-1] == ',' && line[len(line)-1] != ',' // a layer has no size line
			if height++; height == 1 {
				width = lengthOf(cellsOf(line, bytes.ContainsAny(line, ",;\t \"")))
			}
		}
		if (size == [2]int{height, width} || size == [2]int{width, height}) && (!isTiled || width != 2) {
			return model.GridErrorf(0, model.Nowhere, "it gives the size of the rows below, so it may be a size line"+orArrays)
		}
	}
	return nil
}

// counts reports whether four or more cells are 0, 1, 2, and so on.
func counts(cells iter.Seq[[]byte]) bool {
	next := 0
	for cell := range cells {
		if symbol, ok := model.ParseSymbol(cell); !ok || symbol != model.Symbol(next) {
			return false
		}
		next++
	}
	return next >= 4
}

// sizeIn reads a line of two whole numbers.
func sizeIn(line []byte) (size [2]int, ok bool) {
	if len(line) > 48 {
		return size, false
	}
	numbers := bytes.FieldsFunc(line, func(r rune) bool { return isBetweenCells(r) || r == 'x' || r == '×' })
	for i := 0; len(numbers) == 2 && i < 2; i++ {
		number, err := strconv.Atoi(string(numbers[i]))
		if size[i], ok = number, err == nil && number > 0; !ok {
			break
		}
	}
	return size, ok
}

func isBetweenCells(r rune) bool { return r == '"' || r < 128 && model.IsSeparator(byte(r)) }

// cellsOf is a rough split, which is good enough to recognise numbers.
func cellsOf(line []byte, hasFields bool) iter.Seq[[]byte] {
	if hasFields {
		return bytes.FieldsFuncSeq(line, isBetweenCells)
	}
	return slices.Chunk(line, 1)
}

func filledLines(rows Rows) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for row := range rows {
			if line := TrimRow(row.Text); !IsBlank(line) && (row.Form != Line || !yield(line)) {
				return
			}
		}
	}
}

func firstOf(texts iter.Seq[[]byte]) []byte {
	for text := range texts {
		return text
	}
	return nil
}

func lengthOf(texts iter.Seq[[]byte]) (length int) {
	for range texts {
		length++
	}
	return length
}
