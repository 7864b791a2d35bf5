package codec

// Reading the three JSON forms of a grid. Which cells are valid depends on fields
// that may come later, so the rows are first only gathered, in the arena.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

// gatheredGrid is pieces of a grid, each between a byte for its kind and pieceEnd. That
// is never longer than the JSON that it came from.
type gatheredGrid []byte

// The kinds of piece.
const (
	manyRows   = iota // a string with line breaks
	textRow           // a string
	charsRow          // an array whose cells are each one character
	symbolsRow        // any other array, with commas between its cells

	pieceEnd = 0xff // which UTF-8 never has
)

// board reads the rows.
func (g gatheredGrid) board(reader *gridtext.Reader, spec gridtext.Spec) (*model.Board, error) {
	reader.Begin(spec)
	for len(g) > 0 {
		end := bytes.IndexByte(g, pieceEnd)
		kind, piece := g[0], g[1:end]
		g = g[end+1:]
		var err error
		switch kind {
		case textRow:
			_, err = reader.Row(piece)
		case charsRow:
			_, err = reader.Chars(piece)
		case symbolsRow:
			_, err = reader.Symbols(piece)
		default:
			for row := range bytes.SplitSeq(piece, []byte{gridtext.LineEnd(piece)}) {
				if _, err = reader.Row(row); err != nil {
					break
				}
			}
		}
		if err != nil {
			return nil, err
		}
	}
	board, err := reader.End()
	return &board, err
}

// grid reads the value after the name "grid". It returns nil for null.
func (p *parser) grid() (gatheredGrid, error) {
	s := gridScanner{text: p.text, pieces: p.arena, hasNumbers: p.form.kind == model.Map}
	first, err := p.source.offset(p.decoder.InputOffset()), errNotJSON
	if s.at = first; s.take(':') {
		first, err = skipSpace(s.text, s.at), s.grid()
	}
	switch {
	case errors.Is(err, errNotJSON): // the library says how, or finds null
		return nil, p.decoder.SkipValue()
	case err != nil:
		return nil, err
	}
	grid := s.pieces[len(p.arena):len(s.pieces):len(s.pieces)]
	p.arena = s.pieces
	p.source.leaveOut(first+1, s.at-1)
	return grid, p.decoder.SkipValue()
}

var errNotJSON = errors.New("the grid is not JSON")

// gridScanner gathers one grid.
type gridScanner struct {
	text       []byte
	at         int
	pieces     []byte
	hasNumbers bool
	row        int // as the reader counts them
}

func skipSpace(text []byte, at int) int {
	for at < len(text) && text[at] <= ' ' && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
		at++
	}
	return at
}

// peek returns the next byte that is not white space, or 0 at the end.
func (s *gridScanner) peek() byte {
	if s.at = skipSpace(s.text, s.at); s.at < len(s.text) {
		return s.text[s.at]
	}
	return 0
}

func (s *gridScanner) take(b byte) bool {
	if s.peek() != b {
		return false
	}
	s.at++
	return true
}

func (s *gridScanner) grid() error {
	switch s.peek() {
	case 'n':
		return errNotJSON
	case '"':
		return s.piece(manyRows)
	case '[':
		s.at++
	default:
		return s.unexpected(model.Nowhere)
	}
	for more := s.peek() != ']'; more; more = s.take(',') {
		before := len(s.pieces)
		if err := s.piece(textRow); err != nil {
			return err
		}
		if s.row > 0 || !gridtext.IsBlank(gridtext.TrimRow(s.pieces[before+1:len(s.pieces)-1])) {
			s.row++
		}
	}
	if !s.take(']') {
		return errNotJSON
	}
	return nil
}

// piece gathers a string as the given kind, or an array of cells.
func (s *gridScanner) piece(kind byte) (err error) {
	first := len(s.pieces)
	s.pieces = append(s.pieces, kind)
	switch s.peek() {
	case '"':
		err = s.string()
	case '[':
		s.at++
		kind, err = s.cells()
	default:
		err = s.unexpected(s.row)
	}
	s.pieces = append(s.pieces, pieceEnd)
	s.pieces[first] = kind
	return err
}

// unexpected returns the error for a value that has no place in a grid.
func (s *gridScanner) unexpected(row int) error {
	first := s.peek()
	if bytes.IndexByte([]byte(`{["-0123456789tfn`), first) < 0 {
		return errNotJSON
	}
	want := "an array of strings, one string with line breaks, or an array of arrays of one-character strings"
	if s.hasNumbers {
		want += " or numbers"
	} else if row != model.Nowhere && (first == '-' || model.IsDigit(first)) {
		want += "; " + gridtext.UseMapRoute
	}
	fault := wrongType(want)
	fault.path, fault.row = "grid", row
	return fault
}

// string appends the contents of the string that comes next.
func (s *gridScanner) string() (err error) {
	end := s.at + 1 + plainLength(s.text[s.at+1:])
	if end < len(s.text) && s.text[end] == '"' {
		s.pieces, s.at = append(s.pieces, s.text[s.at+1:end]...), end+1
		return nil
	}
	for end < len(s.text) && s.text[end] != '"' {
		if end++; s.text[end-1] == '\\' {
			end = min(end+1, len(s.text))
		}
		end += plainLength(s.text[end:])
	}
	if end >= len(s.text) {
		return errNotJSON
	}
	if s.pieces, err = jsontext.AppendUnquote(s.pieces, s.text[s.at:end+1]); err != nil {
		return errNotJSON
	}
	s.at = end + 1
	return nil
}

// plainLength returns how many bytes at the start of text are printable ASCII other
// than a quote or a backslash. It looks at eight at a time.
func plainLength(text []byte) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	at := 0
	for ; at+8 <= len(text); at += 8 {
		// Subtracting sets the high bit of the first byte that is too small or is zero.
		word := binary.LittleEndian.Uint64(text[at:])
		if special := (word | (word - ' '*ones) | ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)) & highBits; special != 0 {
			return at + bits.TrailingZeros64(special)/8
		}
	}
	for at < len(text) && ' ' <= text[at] && text[at] < 0x80 && text[at] != '"' && text[at] != '\\' {
		at++
	}
	return at
}
