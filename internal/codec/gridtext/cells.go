package gridtext

// From the text of cells to the bytes that stand for them.

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// store fills cells with a row, and returns how many it has filled.
func (r *Reader) store(cells, row []byte, separator byte) (int, error) {
	switch {
	case separator != 0:
		return r.storeFields(cells, row, separator)
	case r.grid.alphabet.holdsAll(row):
		return copy(cells, row), nil
	}
	changes, hasMarks := &r.grid.alphabet.changes, r.grid.spec.Rules.Kind() == model.Ladder
	cells = cells[:len(row)]
	for col, char := range row {
		change := changes[char]
		if change == unknown || hasMarks && change != 0 {
			_, length := utf8.DecodeRune(row[col:])
			cell, err := r.rareCell(row[col:][:length], col)
			if err != nil {
				return 0, err
			}
			change = uint16(cell ^ char)
		}
		cells[col] = char ^ byte(change)
	}
	return len(row), nil
}

func (r *Reader) storeFields(cells, row []byte, separator byte) (int, error) {
	g := &r.grid
	changes, hasMarks, hasNumbers := &g.alphabet.changes, g.spec.Rules.Kind() == model.Ladder, g.spec.Rules == model.Terrain
	for col, at := 0, 0; ; col++ {
		if hasNumbers {
			col, at = r.learner.storeShortNumbers(cells, row, separator, col, at)
		}
		if at+2 < len(row) && row[at+1] == separator && row[at+2] != ' ' { // one character, as most cells are
			if change := changes[row[at]]; change == 0 || change != unknown && !hasMarks {
				cells[col], at = row[at]^byte(change), at+2
				continue
			}
		}
		end := at
		for end < len(row) && row[end] != separator {
			end++
		}
		field := row[at:end]
		if !g.spaces.areCells || len(field) != 1 {
			field = TrimRow(field)
		}
		cell, err := r.rareCell(field, col)
		if err != nil {
			return 0, err
		}
		if cells[col] = cell; end == len(row) {
			return col + 1, nil
		}
		// Several spaces may line numbers up in columns.
		if at = end + 1; separator == ' ' && hasNumbers {
			if rest := bytes.TrimLeft(row[at:], " "); looksLikeNumber(field) || looksLikeNumber(rest[:1]) || rest[0] == '-' {
				at = len(row) - len(rest)
			}
		}
	}
}

func looksLikeNumber(field []byte) bool { return len(field) > 1 || model.IsDigit(field[0]) }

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

// rareCell returns the byte for any cell: a long one, a ladder grid's mark, or a symbol
// that has not been seen yet.
func (r *Reader) rareCell(text []byte, col int) (byte, error) {
	g := &r.grid
	if len(text) == 1 && g.alphabet.changes[text[0]] != unknown {
		cell := text[0] ^ byte(g.alphabet.changes[text[0]])
		if cell != text[0] && g.spec.Rules.Kind() == model.Ladder {
			return cell, g.noteMark(text[0], col)
		}
		return cell, nil
	}
	symbol, isSymbol := model.ParseSymbol(text)
	switch {
	case !isSymbol || !g.spec.hasOwnSymbols() || len(text) > 1 && g.spec.Rules != model.Terrain:
	case g.symbols != nil:
		g.symbols = meter.Append(r.meter, g.symbols, float64(symbol))
		return 0, nil
	default:
		if cell, known := r.learner.cellOf(symbol); known {
			return cell, nil
		}
		if ground, ok := g.groundOf(symbol); ok {
			return r.learner.learn(r.meter, symbol, ground)
		}
	}
	return 0, g.notACell(text, model.Point{Row: g.rows, Col: col})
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
