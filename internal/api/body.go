package api

import (
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A body of unknown length is given room in these steps, and then up to the limit.
var chunkedSteps = [...]int{32 << 10, 256 << 10}

// memoryFor bounds what a body of some size leads to: itself, its text, up to
// four moves for each cell, and room for its cases or for growth by decoding.
func (s *Server) memoryFor(size, cases int) int {
	return 2*size + 4*min(size, s.config.MaxCells) + max(2*size, cases*caseMemory)
}

// readBody reads the request's body into c.raw, reserving memory before it does.
func (c *call) readBody() error {
	if encoding := c.r.Header.Get("Content-Encoding"); encoding != "" && !strings.EqualFold(encoding, "identity") {
		return newProblem(unsupportedEncoding, "send the body as it is, without Content-Encoding")
	}
	limit := c.server.limits.body
	if c.r.ContentLength > int64(limit.Max) {
		return limit
	}
	steps := []int{int(c.r.ContentLength)}
	if c.r.ContentLength < 0 {
		steps = append(chunkedSteps[:], limit.Max)
	}

	for _, size := range steps {
		size = min(size, limit.Max)
		if err := c.reserveForBody(size); err != nil {
			return err
		}
		switch err := c.readUpTo(size); {
		case len(c.raw) > limit.Max:
			return limit
		case errors.Is(err, io.EOF):
			c.memory.shrink(c.server.memoryFor(len(c.raw), 0))
			return nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return newProblem(slowRequest, "the body did not arrive within "+c.server.config.BodyTimeout.String()+" (--body-timeout)")
		case err != nil:
			return newProblem(malformedBody, "the body broke off before its end")
		}
	}
	return io.ErrNoProgress // the last step reads to the end or past the limit
}

func (c *call) reserveForBody(size int) error {
	c.memory.shrink(cap(c.raw)) // in case this waits
	waited, err := c.memory.grow(c.r.Context(), c.server.memoryFor(size, 0))
	if waited { // that was not the client's time
		deadline := time.Now().Add(c.server.config.BodyTimeout)
		_ = http.NewResponseController(c.w).SetReadDeadline(deadline)
	}
	return err
}

// readUpTo reads to the body's end, which it reports as io.EOF, or to one byte past size.
func (c *call) readUpTo(size int) error {
	for len(c.raw) <= size {
		if len(c.raw) == cap(c.raw) || c.r.ContentLength >= int64(cap(c.raw)) {
			room := size + 1
			if c.r.ContentLength < 0 {
				room = min(room, max(4*len(c.raw), chunkedSteps[0]))
			}
			c.raw = append(make([]byte, 0, room), c.raw...)
		}
		n, err := c.r.Body.Read(c.raw[len(c.raw):min(cap(c.raw), size+1)])
		c.raw = c.raw[:len(c.raw)+n]
		if err != nil {
			return err
		}
	}
	return nil
}

// decodeText sets c.text to the body as UTF-8, without a byte-order mark.
func (c *call) decodeText() error {
	if cap(c.text) < len(c.raw) {
		c.text = make([]byte, 0, len(c.raw))
	}
	var err error
	if c.text, _, err = transform.Append(unicode.BOMOverride(transform.Nop), c.text[:0], c.raw); err != nil {
		return newProblem(malformedBody, "the body is not text; save it as UTF-8")
	}
	return nil
}
