package api

import (
	"net/http"
	"strconv"
)

// sendSize is how much of an answer is gathered before it is sent.
const sendSize = 64 << 10

// output streams an answer of any length through one buffer. Encoders append to
// buf, and call more between pieces.
type output struct {
	w     http.ResponseWriter
	buf   []byte
	begun bool
	err   error
}

// more sends the buffer if it is full, and reports whether the client still reads.
func (o *output) more() bool {
	if len(o.buf) >= sendSize {
		o.send()
	}
	return o.err == nil
}

func (o *output) send() {
	if o.begun = true; o.err == nil {
		_, o.err = o.w.Write(o.buf)
	}
	o.buf = o.buf[:0]
}

// Write adds p, however long, a buffer at a time.
func (o *output) Write(p []byte) (int, error) {
	written := 0
	for written < len(p) && o.more() {
		piece := p[written:min(len(p), written+sendSize-len(o.buf))]
		o.buf = append(o.buf, piece...)
		written += len(piece)
	}
	return written, o.err
}

func (o *output) finish() {
	if !o.begun {
		o.w.Header()["Content-Length"] = []string{strconv.Itoa(len(o.buf))}
	}
	o.send()
}
