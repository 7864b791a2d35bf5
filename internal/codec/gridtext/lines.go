package gridtext

import (
	"bytes"

	"gridsolve/internal/model"
)

// Lines yields the lines of a text.
func Lines(text []byte) Rows {
	end := []byte{LineEnd(text)}
	return func(yield func(Row) bool) {
		for line := range bytes.SplitSeq(bytes.TrimSuffix(text, end), end) {
			if !yield(Row{Text: line}) {
				return
			}
		}
	}
}

// LineEnd returns the byte that ends the lines of a text: a line feed, or if it has
// none, a carriage return.
func LineEnd(text []byte) byte {
	if bytes.IndexByte(text, '\n') < 0 {
		return '\r'
	}
	return '\n'
}

// TrimRow removes the white space around a row.
func TrimRow(line []byte) []byte {
	if len(line) > 0 && model.IsGraphic(line[0]) && model.IsGraphic(line[len(line)-1]) {
		return line
	}
	return bytes.TrimSpace(bare(line))
}

// bare removes what ends a line, and a byte-order mark before it: a file that is pasted
// into a request, or joined to another, brings its own.
func bare(line []byte) []byte {
	return bytes.TrimRight(bytes.TrimPrefix(line, []byte("\uFEFF")), "\r\n")
}

// IsBlank reports whether a trimmed row has only separators and empty CSV quotes,
// which is how a spreadsheet saves an empty row.
func IsBlank(row []byte) bool {
	for i := 0; i < len(row); i++ {
		if row[i] == '"' && i+1 < len(row) && row[i+1] == '"' {
			i++
		} else if !model.IsSeparator(row[i]) {
			return false
		}
	}
	return true
}
