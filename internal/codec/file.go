package codec

// The judges' input files.
//
// A ladder file is "ROWS COLS" and that many rows, again and again, up to its end or
// a line "0 0". A turns file has the same cases after an optional line with their
// number. A file without a size line is one bare grid.

import (
	"errors"
	"fmt"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

// lineError is a fault with its line, counted from 1.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }

func lineErrorf(line int, format string, args ...any) error {
	return &lineError{line, fmt.Errorf(format, args...)}
}

// contestFile is a place between two cases of a file. A copy remembers that place.
// Sizes are only ever compared with what follows, so one that lies costs nothing.
type contestFile struct {
	in     lines
	rules  model.Rules
	reader *gridtext.Reader

	isBare              bool
	needsNoEnds         bool
	promised, countLine int // the number of cases that a line gives, or -1
	read                int
}

func openFile(text []byte, rules model.Rules, reader *gridtext.Reader) contestFile {
	f := contestFile{in: lines{rest: text, end: gridtext.LineEnd(text)}, rules: rules, reader: reader, promised: -1}
	afterFirst := f.in
	first, ok := afterFirst.nextFilled()
	f.isBare = !ok || !startsWithDigit(first)
	if numbers, count := readNumbers(first); count == 1 && !f.isBare && rules.Kind() == model.Turns {
		f.in, f.promised, f.countLine = afterFirst, numbers[0], afterFirst.number
	}
	return f
}

// next reads a case into board and c, and reports whether there was one. A fault in
// its cells is the case's own error; one in the file's layout is returned.
func (f *contestFile) next(board *model.Board, c *model.Case) (bool, error) {
	if f.isBare {
		if f.read++; f.read > 1 {
			return false, nil
		}
		return true, f.readBare(board, c)
	}
	header, ok := f.in.nextFilled()
	size, count := readNumbers(header)
	switch line := f.in.number; {
	case !ok && f.read < f.promised:
		return false, lineErrorf(f.countLine, "this says that there are %d cases, but the file has %d", f.promised, f.read)
	case !ok:
		return false, nil
	case count != 2:
		return false, lineErrorf(line, "%s", f.whyNoSize(header))
	case size == [2]int{} && f.rules.Kind() == model.Ladder:
		if _, more := f.in.nextFilled(); more {
			return false, lineErrorf(f.in.number, "this follows the line 0 0, which ends the file; remove one of the two")
		}
		return false, nil
	case size[0] == 0 || size[1] == 0:
		return false, lineErrorf(line, "a grid needs at least one row and one column")
	case f.read == f.promised:
		return false, lineErrorf(line, "this is case %d, but line %d says that there are %d", f.read+1, f.countLine, f.promised)
	}
	f.read++
	return true, f.readSized(size[0], size[1], board, c)
}

const useDataBinary = "if curl -d removed its line breaks, use --data-binary"

func (f *contestFile) whyNoSize(line []byte) string {
	const expected = "expected a size line, ROWS COLS"
	switch {
	case f.in.number == 1 && len(f.in.rest) == 0:
		return "the file is one line; " + useDataBinary
	case f.read > 0 && !startsWithDigit(line):
		return expected + "; if this is a row, the size above it is too small"
	case f.read == 0 && startsWithDigit(line):
		return expected + "; " + gridtext.UseMapRoute
	default:
		return expected
	}
}

func (f *contestFile) readSized(rows, cols int, board *model.Board, c *model.Case) error {
	before, sizeLine := f.in, f.in.number
	for row := range rows {
		line, ok := f.in.nextFilled()
		if _, count := readNumbers(line); !ok || count == 2 {
			advice := ""
			if ok && row == 0 {
				advice = "; " + gridtext.UseMapRoute
			}
			return lineErrorf(sizeLine, "this says that there are %d rows, but %d follow%s", rows, row, advice)
		}
	}
	err := f.readCase(board, c, cols, func(yield func(gridtext.Row) bool) {
		for in := before; in.number < f.in.number; {
			if line, _ := in.nextFilled(); !yield(gridtext.Row{Text: line}) {
				return
			}
		}
	})
	if wrong, ok := errors.AsType[*gridtext.WidthError](err); ok {
		return locate(model.GridErrorf(wrong.Row, model.Nowhere, "%v, but line %d says %d", wrong, sizeLine, cols), before)
	}
	if err != nil && !isLimit(err) {
		*c, err = model.Case{Err: locate(err, before)}, nil
	}
	return err
}

func (f *contestFile) readBare(board *model.Board, c *model.Case) error {
	return locate(f.readCase(board, c, 0, gridtext.Lines(f.in.rest)), f.in)
}

func (f *contestFile) readCase(board *model.Board, c *model.Case, width int, rows gridtext.Rows) (err error) {
	*c = model.Case{Board: board}
	if err = f.reader.Read(board, &gridtext.Spec{Rules: f.rules, Width: width}, rows); err == nil && !f.needsNoEnds {
		c.Question, err = board.DefaultQuestion()
	}
	return err
}

// locate adds the line to an error in the grid that follows in. A fault of the
// whole grid has the line before it, or the first.
func locate(err error, in lines) error {
	fault, ok := errors.AsType[*model.GridError](err)
	if !ok {
		return err
	}
	for row := range fault.Row + 1 {
		if row == fault.Row && gridtext.IsEmptyRow(fault) {
			in.next()
		} else {
			in.nextFilled()
		}
	}
	return &lineError{max(in.number, 1), err}
}
