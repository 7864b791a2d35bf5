package codec

// Reading a row that is an array of cells.

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/model"
)

// cells appends the rest of an array of cells, and returns what kind of row that made.
func (s *gridScanner) cells() (kind byte, err error) {
	if s.take(']') {
		return charsRow, nil
	}
	first, begin := len(s.pieces), s.at
	kind = charsRow
	for col := 0; ; col++ {
		if kind == charsRow {
			s.plainCells()
			col = len(s.pieces) - first
		}
		before := len(s.pieces)
		if err := s.cell(); err != nil {
			return kind, err
		}
		switch cell := s.pieces[before:]; {
		case len(cell) == 1 && cell[0] > ' ' && !model.IsSeparator(cell[0]):
		case !s.hasNumbers || len(cell) == 0 || bytes.ContainsAny(cell, " \t,;"):
			return kind, &model.GridError{
				Point:  model.Point{Row: s.row, Col: col},
				Reason: fmt.Sprintf("%.8q is not a cell; write each as a string of one symbol", cell),
			}
		case kind == charsRow: // begin again, with commas
			kind, col, s.pieces, s.at = symbolsRow, -1, s.pieces[:first], begin
			if s.plainNumbers() {
				return kind, nil
			}
			continue
		}
		switch {
		case s.take(']'):
			return kind, nil
		case !s.take(','):
			return kind, errNotJSON
		case kind == symbolsRow:
			s.pieces = append(s.pieces, ',')
		}
	}
}

// plainCells appends the cells that come next for as long as each is a plain
// character in quotes, or a digit, with a comma after it.
func (s *gridScanner) plainCells() {
	text, at, pieces := s.text, s.at, s.pieces
	// Four cells in quotes at once, as most encoders write them.
	for ; at+16 <= len(text); at += 16 {
		const frame, quotesAndCommas = 0xffff00ff_ffff00ff, ('"' | '"'<<16 | ','<<24) * (1 + 1<<32)
		next := (*[16]byte)(text[at:])
		a, b, c, d := next[1], next[5], next[9], next[13]
		if binary.LittleEndian.Uint64(next[:])&frame != quotesAndCommas || binary.LittleEndian.Uint64(next[8:])&frame != quotesAndCommas ||
			!isPlainCell[a] || !isPlainCell[b] || !isPlainCell[c] || !isPlainCell[d] {
			break
		}
		pieces = append(pieces, a, b, c, d)
	}
	for at+5 <= len(text) {
		next := text[at : at+5 : at+5]
		switch {
		case binary.LittleEndian.Uint32(next)&0xffff00ff == '"'|'"'<<16|','<<24 && isPlainCell[next[1]]:
			pieces, at = append(pieces, next[1]), at+4
		case next[1] == ',' && model.IsDigit(next[0]) && s.hasNumbers:
			pieces, at = append(pieces, next[0]), at+2
		case next[0] == ' ':
			at++
		default:
			s.at, s.pieces = at, pieces
			return
		}
	}
	s.at, s.pieces = at, pieces
}

var isPlainCell = func() (plain [256]bool) {
	for char := range byte(0x80) {
		_, isSymbol := model.SymbolOf(char)
		plain[char] = isSymbol && char != '"' && char != '\\'
	}
	return plain
}()

// plainNumbers appends a whole row, if it has only whole numbers with a comma, and
// perhaps a space, between them. It takes no branch that depends on their lengths.
func (s *gridScanner) plainNumbers() bool {
	length := bytes.IndexByte(s.text[s.at:], ']')
	if length < 1 || !model.IsDigit(s.text[s.at+length-1]) {
		return false
	}
	row, recent, faults := s.text[s.at:][:length], uint(aComma), byte(0)
	for _, b := range row {
		recent = recent<<3 | uint(numberParts[b])
		faults |= numberFaults[recent%uint(len(numberFaults))]
	}
	if faults == 0 {
		s.pieces, s.at = append(s.pieces, row...), s.at+length+1
	}
	return faults == 0
}

// What a byte is to plainNumbers, in three bits.
const (
	unplain = iota
	aZero
	aDigit
	aComma
	aSpace
)

var numberParts = [256]byte{
	'0': aZero, '1': aDigit, '2': aDigit, '3': aDigit, '4': aDigit, '5': aDigit, '6': aDigit, '7': aDigit, '8': aDigit, '9': aDigit,
	',': aComma, ' ': aSpace,
}

// numberFaults is 1 for each three bytes in a row whose last may not follow the others.
var numberFaults = func() (faults [8 * 8 * 8]byte) {
	for i := range faults {
		first, second, third := i>>6, i>>3&7, i&7
		afterDigit, afterLeadingZero := second == aZero || second == aDigit, second == aZero && first >= aComma
		if third == unplain || third == aComma && !afterDigit || third == aSpace && second != aComma || third < aComma && afterLeadingZero {
			faults[i] = 1
		}
	}
	return faults
}()

// cell appends the string or number that comes next.
func (s *gridScanner) cell() error {
	switch first := s.peek(); {
	case first == '"':
		return s.string()
	case !s.hasNumbers || first != '-' && !model.IsDigit(first):
		return s.unexpected(s.row)
	}
	end := s.at + 1
	for end < len(s.text) && (model.IsDigit(s.text[end]) || s.text[end] == '.' || s.text[end]|' ' == 'e' || s.text[end] == '+' || s.text[end] == '-') {
		end++
	}
	number := s.text[s.at:end]
	if whole := bytes.TrimSuffix(number, []byte(".0")); isPlainInteger(whole) {
		number = whole
	} else if !jsontext.Value(number).IsValid() {
		return errNotJSON
	}
	s.pieces, s.at = append(s.pieces, number...), end
	return nil
}

func isPlainInteger(text []byte) bool {
	text = bytes.TrimPrefix(text, []byte("-"))
	for _, b := range text {
		if !model.IsDigit(b) {
			return false
		}
	}
	return len(text) == 1 || len(text) > 1 && text[0] != '0'
}
