// Package contest reads the judges' input files, and bare grids.
//
// A ladder file is "ROWS COLS" and that many rows, again and again, up to its
// end or a line "0 0". A turns file has the same cases after an optional line
// with their number. A file without a size line is one bare grid.
package contest

import (
	"errors"
	"fmt"

	"gridsolve/internal/model"
)

// Error is a fault with its line, counted from 1.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

func errorf(line int, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// Parser reads files under one rule set.
type Parser struct {
	Rules    model.Rules
	Reader   *model.Reader // must not write to the file's memory
	MaxCases model.Limit
	// Case receives each case in order: a puzzle, or what is wrong with its
	// cells. An error from it ends the parse.
	Case func(model.Puzzle, error) error
}

// Parse reads a file. It returns an [*Error] if the file's layout is broken, or
// a [model.Limit]. Sizes are only ever compared with what follows, so one that
// lies costs nothing.
func (p *Parser) Parse(file []byte) error {
	in := lines{rest: file, end: model.LineEnd(file)}
	top := in
	header, ok := in.nextFilled()
	if !ok || !startsWithDigit(header) {
		return p.parseBare(top)
	}

	promised, countLine := -1, in.number
	if numbers, count := readNumbers(header); count == 1 && p.Rules.Kind() == model.Turns {
		promised = numbers[0]
		header, ok = in.nextFilled()
	}
	cases := 0
	for ; ok; header, ok = in.nextFilled() {
		size, count := readNumbers(header)
		switch {
		case count != 2:
			return errorf(in.number, "%s", whyNoSize(header, cases, &in))
		case size == [2]int{} && p.Rules.Kind() == model.Ladder:
			if _, more := in.nextFilled(); more {
				return errorf(in.number, "this follows the line 0 0, which ends the file; remove one of the two")
			}
			return nil
		case size[0] == 0 || size[1] == 0:
			return errorf(in.number, "a grid needs at least one row and one column")
		case cases == promised:
			return errorf(in.number, "this is case %d, but line %d says that there are %d", cases+1, countLine, promised)
		case cases == p.MaxCases.Max:
			return p.MaxCases
		}
		if err := p.parseSized(&in, size[0], size[1]); err != nil {
			return err
		}
		cases++
	}
	if cases < promised {
		return errorf(countLine, "this says that there are %d cases, but the file has %d", promised, cases)
	}
	return nil
}

func whyNoSize(line []byte, cases int, in *lines) string {
	switch {
	case in.number == 1 && len(in.rest) == 0:
		return "the file is one line; if curl -d removed its line breaks, use --data-binary"
	case cases > 0 && !startsWithDigit(line):
		return "expected a size line, ROWS COLS; if this is a row, the size above it is too small"
	default:
		return "expected a size line, ROWS COLS"
	}
}

func (p *Parser) parseSized(in *lines, rows, cols int) error {
	before, sizeLine := *in, in.number
	var fault error
	p.Reader.Begin(model.Spec{Rules: p.Rules})
	for row := range rows {
		line, ok := in.nextFilled()
		if _, count := readNumbers(line); !ok || count == 2 {
			return errorf(sizeLine, "this says that there are %d rows, but %d follow", rows, row)
		}
		if fault != nil {
			continue
		}
		var width int
		width, fault = p.Reader.Row(line)
		if limit, ok := errors.AsType[model.Limit](fault); ok {
			return limit
		}
		if width != 0 && width != cols {
			return &Error{in.number, &model.GridError{
				Point:  model.Point{Row: row, Col: model.Nowhere},
				Reason: fmt.Sprintf("it has %d cells, but line %d says %d", width, sizeLine, cols),
			}}
		}
	}
	if fault != nil {
		return p.Case(model.Puzzle{}, locate(fault, before))
	}
	puzzle, err := p.Reader.End()
	return p.Case(puzzle, locate(err, before))
}

func (p *Parser) parseBare(in lines) error {
	before := in
	p.Reader.Begin(model.Spec{Rules: p.Rules})
	for line, ok := in.next(); ok; line, ok = in.next() {
		if _, err := p.Reader.Row(line); err != nil {
			return locate(err, before)
		}
	}
	puzzle, err := p.Reader.End()
	if err != nil {
		return locate(err, before)
	}
	return p.Case(puzzle, nil)
}

// locate adds the line to an error in the grid that follows in. A fault of the
// whole grid has the line before it, or the first.
func locate(err error, in lines) error {
	fault, ok := errors.AsType[*model.GridError](err)
	if !ok {
		return err
	}
	for row := range fault.Row + 1 {
		if row == fault.Row && fault.IsEmptyRow() {
			in.next()
		} else {
			in.nextFilled()
		}
	}
	return &Error{max(in.number, 1), err}
}
