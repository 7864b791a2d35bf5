package gridtext

// A grid often fails because of what surrounds it, and then the character at
// fault tells its author little. This file names the cause.

import (
	"bytes"
	"errors"
	"regexp"

	"gridsolve/internal/model"
)

// UseMapRoute is the advice for what only a map can have.
const UseMapRoute = "a grid of numbers, terrain, turn prices and goals belong to /solve/map"

// firstRow keeps the beginning of row 0, whose text the cells may overwrite.
type firstRow struct {
	text   [48]byte
	length int
}

func (f *firstRow) keep(row []byte) { f.length = copy(f.text[:], row) }

var (
	fence      = regexp.MustCompile("^(```|~~~)")
	sizeLine   = regexp.MustCompile(`^[0-9]+([ \t,;]+|\s*[x×]\s*)[0-9]+[,;]*$`)
	numbersRow = regexp.MustCompile(`^"?-?[0-9][-+"0-9.eE \t,;]*$`)
	letters    = regexp.MustCompile(`\pL`)
)

// diagnose replaces the reason of an error in a row with its cause, if that is a known one.
func (g *partialGrid) diagnose(err error, row []byte) error {
	fault, ok := errors.AsType[*model.GridError](err)
	if !ok {
		return err
	}
	first, rules := g.firstRow.text[:g.firstRow.length], g.spec.Rules
	isSizeLine := sizeLine.Match(first)
	switch {
	case fault.Col == 0 && fence.Match(row):
		return model.GridErrorf(fault.Row, model.Nowhere, "this is a code fence; send only the rows between the fences")
	case fault.Row == 0 && opensMapHeader(first):
		return model.GridErrorf(0, model.Nowhere, "this is a map header, which only /solve/map takes; send the file there")
	case fault.Row == 0 && isSizeLine && !g.spec.learnsSymbols():
		return model.GridErrorf(0, model.Nowhere, "this looks like a size line; remove it, or post the file to /solve/%s/text; %s", rules.Kind(), UseMapRoute)
	case fault.Row == 0 && isSizeLine:
		return model.GridErrorf(0, fault.Col, "%s; if this row is a size line, remove it", fault.Reason)
	case fault.Row == 1 && isSizeLine && g.isUnlikeRow0(fault, row): // its digits were cells
		return model.GridErrorf(0, model.Nowhere, "this looks like a size line, for row 1 is unlike it; remove it, or make all rows equally long")
	case fault.Row == 0 && rules != model.Terrain && g.spec.Legend == nil && numbersRow.Match(first):
		return model.GridErrorf(0, fault.Col, "%s; %s", fault.Reason, UseMapRoute)
	case fault.Row == 0 && g.isTitle(first):
		return model.GridErrorf(0, fault.Col, "%s; if this row is a title or a header of columns, remove it", fault.Reason)
	case fault.Row == 1 && fault.Col == model.Nowhere && g.isTitle(first):
		return model.GridErrorf(1, model.Nowhere, "%s; if row 0 is a title, remove it", fault.Reason)
	default:
		return err
	}
}

// isUnlikeRow0 reports whether row 1 failed for its shape, and not for one of its symbols.
func (g *partialGrid) isUnlikeRow0(fault *model.GridError, row []byte) bool {
	return fault.Col == model.Nowhere || bytes.IndexByte(row, g.layout.separator) < 0
}

// isTitle reports whether a row has several letters that are not cells, and is not JSON.
func (g *partialGrid) isTitle(row []byte) bool {
	strangers := 0
	for _, letter := range letters.FindAll(row, -1) {
		symbol, _ := model.SymbolOf(letter[0])
		if _, listed := g.spec.Legend[symbol]; !listed && g.alphabet.changes[letter[0]] == unknown {
			strangers++
		}
	}
	return strangers >= 2 && row[0] != '{'
}

// spaceWatch looks out for a ladder grid whose floor is drawn with spaces, which
// the Reader would take for separators or indentation.
type spaceWatch struct {
	sawFloor              bool
	length, indent        int // of row 0
	lengthVaries, shifted bool
}

func (s *spaceWatch) note(text []byte, row int) {
	if s.sawFloor {
		return
	}
	s.sawFloor = bytes.IndexByte(text, model.Floor) >= 0
	text = bytes.TrimRight(text, "\r\n")
	length, indent := len(text), len(text)-len(bytes.TrimLeft(text, " "))
	if row == 0 {
		s.length, s.indent = length, indent
	}
	s.lengthVaries = s.lengthVaries || length != s.length
	s.shifted = s.shifted || indent != s.indent
}

func (s *spaceWatch) check(separator byte) error {
	const spaceAsFloor = "this grid has no '.', so its spaces may be meant as floor; write floor as '.', or remove them"
	switch {
	case s.sawFloor:
		return nil
	case separator == ' ':
		return model.GridErrorf(0, 1, spaceAsFloor)
	case s.shifted && !s.lengthVaries:
		return model.GridErrorf(0, model.Nowhere, spaceAsFloor)
	default:
		return nil
	}
}
