package codec

import (
	"bytes"
	"io"
)

// source feeds a body to the JSON library, but can leave out the inside of a grid.
//
// The library takes 6 ns for a token, which for an array of cells is more than the
// search takes. So json_grid.go reads a grid from the text itself, and the library
// then sees only an empty array or string. That needs the library not to have read
// ahead, so each Read ends after the name "grid". If the name is spelt another way,
// nothing is left out, and the library skips the grid at its own pace.
type source struct {
	text     []byte
	at       int
	from, to int // the span to leave out, if from is still ahead
	leftOut  int // bytes so far

	request *Request // which is charged for the library's buffer
	largest int      // of the library's buffers
	err     error    // from that
}

var gridName = []byte(`"grid"`)

func (s *source) Read(buf []byte) (int, error) {
	if len(buf) > 2*s.largest { // a long token makes the library grow its buffer, and us copy it
		if s.largest, s.err = len(buf), s.request.charge(4*len(buf)); s.err != nil {
			return 0, s.err
		}
	}
	if s.at == s.from {
		s.at, s.leftOut = s.to, s.leftOut+s.to-s.from
	}
	next := s.text[s.at:min(s.at+len(buf), len(s.text))]
	if s.from > s.at {
		next = next[:min(len(next), s.from-s.at)]
	} else if i := bytes.Index(next, gridName); i >= 0 {
		next = next[:i+len(gridName)]
	} else if len(next) == len(buf) && len(next) > len(gridName) {
		next = next[:len(next)-len(gridName)] // the name may be about to begin
	}
	if len(next) == 0 {
		return 0, io.EOF
	}
	s.at += len(next)
	return copy(buf, next), nil
}

// leaveOut hides a span of the text, unless the library has begun to read it.
func (s *source) leaveOut(from, to int) {
	if s.at <= from {
		s.from, s.to = from, to
	}
}

// offset returns where in the text the library is, given how much it has consumed.
func (s *source) offset(consumed int64) int { return int(consumed) + s.leftOut }
