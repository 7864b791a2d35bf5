package model

import "fmt"

// Nowhere is the row or column of a [GridError] that has none.
const Nowhere = -1

// GridError says why some rows are not a grid.
type GridError struct {
	Point
	Reason string
}

func (e *GridError) Error() string {
	switch {
	case e.Row == Nowhere:
		return e.Reason
	case e.Col == Nowhere:
		return fmt.Sprintf("row %d: %s", e.Row, e.Reason)
	default:
		return fmt.Sprintf("row %d, col %d: %s", e.Row, e.Col, e.Reason)
	}
}

// GridErrorf returns a [*GridError].
func GridErrorf(row, col int, format string, args ...any) error {
	return &GridError{Point{row, col}, fmt.Sprintf(format, args...)}
}

// FieldError says what is wrong with a part of a request other than its grid.
type FieldError struct {
	Field  string
	Reason string // continues a sentence that the field's name begins
}

func (e *FieldError) Error() string { return e.Field + " " + e.Reason }

// Limit is the most of something that one request may hold. It is also the
// error for a request that holds more.
type Limit struct {
	Max    int
	Of     string // what is counted, in the plural
	Flag   string // what raises it, if anything does
	Advice string // how else to stay within it
}

func (l Limit) Error() string {
	text := fmt.Sprintf("the limit is %d %s", l.Max, l.Of)
	if l.Flag != "" {
		text += " (" + l.Flag + ")"
	}
	if l.Advice != "" {
		text += "; " + l.Advice
	}
	return text
}
