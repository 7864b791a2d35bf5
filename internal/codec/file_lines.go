package codec

import (
	"bytes"
	"math"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

// lines is a place in a file. A copy remembers that place.
type lines struct {
	rest   []byte
	end    byte
	number int // of the line last returned
}

func (in *lines) next() ([]byte, bool) {
	if len(in.rest) == 0 {
		return nil, false
	}
	line := in.rest
	if end := bytes.IndexByte(line, in.end); end >= 0 {
		line, in.rest = line[:end], line[end+1:]
	} else {
		in.rest = nil
	}
	in.number++
	return line, true
}

// nextFilled is next, skipping blank lines.
func (in *lines) nextFilled() ([]byte, bool) {
	for {
		if line, ok := in.next(); !ok || !gridtext.IsBlank(gridtext.TrimRow(line)) {
			return line, ok
		}
	}
}

func startsWithDigit(line []byte) bool {
	line = bytes.TrimPrefix(gridtext.TrimRow(line), []byte(`"`))
	return len(line) > 0 && model.IsDigit(line[0])
}

// readNumbers reads a line of one or two whole numbers, and says how many it
// has: 0 for any other line. Numbers too large for any file are cut to size.
func readNumbers(line []byte) (numbers [2]int, count int) {
	inNumber := false
	for _, b := range gridtext.TrimRow(line) {
		switch {
		case model.IsSeparator(b) || b == '"':
			inNumber = false
			continue
		case !model.IsDigit(b) || !inNumber && count == len(numbers):
			return numbers, 0
		case !inNumber:
			inNumber = true
			count++
		}
		numbers[count-1] = int(min(int64(numbers[count-1])*10+int64(b-'0'), math.MaxInt32))
	}
	return numbers, count
}
