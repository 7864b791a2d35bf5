package gridtext

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"

	"gridsolve/internal/model"
)

// Each of these ways to store a row fills cells, and returns how many it has filled.

// storePlain stores a row whose characters are its cells.
func (*Reader) storePlain(cells, row []byte) (int, error) { return copy(cells, row), nil }

// storeChars stores a row that has marks, lower-case letters, new symbols or a fault.
func (r *Reader) storeChars(cells, row []byte) (int, error) {
	changes, hasMarks := &r.grid.alphabet.changes, r.grid.spec.Rules.Kind() == model.Ladder
	cells = cells[:len(row)]
	for col, char := range row {
		change := changes[char]
		if change == unknown || hasMarks && change != 0 {
			cell, err := r.rareChar(row[col:], col)
			if err != nil {
				return 0, err
			}
			change = uint16(cell ^ char)
		}
		cells[col] = char ^ byte(change)
	}
	return len(row), nil
}

// storeSeparated stores a row that has a separator between every two cells.
func (r *Reader) storeSeparated(cells, row []byte) (int, error) {
	g := &r.grid
	changes, separator := &g.alphabet.changes, g.layout.separator
	hasMarks, hasNumbers := g.spec.Rules.Kind() == model.Ladder, g.spec.Rules == model.Terrain
	for col, at := 0, 0; ; col++ {
		if hasNumbers {
			col, at = r.learner.storeShortNumbers(cells, row, separator, col, at)
		}
		var err error
		char, length := row[at], 1
		change := changes[char]
		switch {
		case hasNumbers && at+1 < len(row) && row[at+1] != separator && !model.IsSeparator(char):
			cells[col], length, err = r.longSymbol(row[at:], col)
		case change == unknown || hasMarks && change != 0:
			cells[col], err = r.rareChar(row[at:], col)
		default:
			cells[col] = char ^ byte(change)
		}
		if at += length; err != nil || at == len(row) {
			return col + 1, err
		}
		if row[at] != separator {
			return 0, model.GridErrorf(g.rows, col+1, "put one %q between every two cells, as row 0 begins to, or none anywhere", separator)
		}
		// Spaces may follow a comma or a semicolon, and may line numbers up in
		// columns. The row does not end in one, so a cell follows.
		if at++; row[at] == ' ' && (separator > ' ' || hasNumbers && (model.IsDigit(char) || length > 1)) {
			for row[at] == ' ' {
				at++
			}
		}
	}
}

// storeShortNumbers goes on from a column and its place in the row, for as long as it
// finds known numbers of up to three digits. It reads each as one word, since a
// branch on its length would be mispredicted, and returns where it stopped.
func (l *learner) storeShortNumbers(cells, row []byte, separator byte, col, at int) (int, int) {
	for at+8 <= len(row) {
		digits := binary.LittleEndian.Uint32(row[at:]) ^ 0x30303030
		length := bits.TrailingZeros32((digits+0x76767676|digits)&0x80808080) / 8
		digits <<= 8 * uint(3-length) & 31
		cell := l.small[(digits&0xff*100+digits>>8&0xff*10+digits>>16&0xff)%smallNumbers]
		next := at + length + 1
		if row[next] == ' ' {
			next++
		}
		if length == 0 || length == 4 || cell == 0 || row[at+length] != separator || row[next] == ' ' {
			break
		}
		cells[col] = byte(cell - 1)
		col, at = col+1, next
	}
	return col, at
}

// rareChar returns the cell for the first character of text, which is a ladder
// grid's mark, a symbol that has not been seen yet, or no cell at all.
func (r *Reader) rareChar(text []byte, col int) (byte, error) {
	g, char := &r.grid, text[0]
	if g.alphabet.changes[char] != unknown {
		return model.Floor, g.noteMark(char, col)
	}
	if symbol, ok := model.SymbolOf(char); ok && g.spec.learnsSymbols() {
		if ground, ok := g.spec.groundOf(symbol, g.header.seen); ok {
			return r.learner.learn(symbol, ground)
		}
	}
	switch letter, _ := utf8.DecodeRune(text); {
	case unicode.IsSpace(letter) || model.IsSeparator(char):
		return 0, model.GridErrorf(g.rows, col,
			"%q stands where a cell should; write every cell, with the same one separator between every two, or none", letter)
	case letter == utf8.RuneError:
		return 0, model.GridErrorf(g.rows, col, "the byte %#02x is not UTF-8 text; save the file as UTF-8", char)
	default:
		return 0, model.GridErrorf(g.rows, col, "%q is not a cell; %s", letter, g.spec.advice(text[:1]))
	}
}

func (g *partialGrid) noteMark(letter byte, col int) error {
	role := model.AsGoal
	if letter == 'S' || letter == 's' {
		role = model.AsStart
	}
	if first := g.marks[role]; first.Row != model.Nowhere {
		return model.GridErrorf(g.rows, col,
			"this is a second %c, after the one at row %d, col %d; keep exactly one", model.MarkLetters[role], first.Row, first.Col)
	}
	g.marks[role] = model.Point{Row: g.rows, Col: col}
	return nil
}

// longSymbol returns the cell for the symbol that text begins with, which may be
// a number of several characters, and that symbol's length.
func (r *Reader) longSymbol(text []byte, col int) (cell byte, length int, err error) {
	for length < len(text) && !model.IsSeparator(text[length]) {
		length++
	}
	if length == 1 { // a wrong separator follows, which the caller reports
		return 0, 1, nil
	}
	symbol, valid := model.ParseSymbol(text[:length])
	if cell, known := r.learner.cellOf(symbol); known && valid {
		return cell, length, nil
	}
	g := &r.grid
	if ground, ok := g.spec.groundOf(symbol, g.header.seen); ok && valid {
		cell, err = r.learner.learn(symbol, ground)
		return cell, length, err
	}
	return 0, 0, model.GridErrorf(g.rows, col, "%.32q is not a cell; %s", text[:length], g.spec.advice(text[:length]))
}
