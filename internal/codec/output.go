package codec

import (
	"sync"

	"gridsolve/internal/meter"
)

// Sink takes an answer a piece at a time, and is told which is the last.
type Sink interface {
	Send(piece []byte, isLast bool) error
}

// sendSize is how much of an answer is gathered before it is sent.
const sendSize = 64 << 10

// bufferSize leaves room for the entry that fills a buffer.
const bufferSize = sendSize + 1024

// buffers spares each small request the zeroing of one.
var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// output streams an answer of any length through one buffer. Encoders append to
// buf, and call more between pieces.
type output struct {
	host meter.Host
	sink Sink
	buf  []byte
	err  error
}

// more sends the buffer if it is full, and reports whether the sink still takes it.
func (o *output) more() bool {
	if len(o.buf) >= sendSize {
		o.send(false)
		o.pause()
	}
	return o.err == nil
}

func (o *output) pause() {
	if o.err == nil {
		o.err = o.host.Pause()
	}
}

func (o *output) send(isLast bool) {
	if o.err == nil {
		o.err = o.sink.Send(o.buf, isLast)
	}
	o.buf = o.buf[:0]
}

func (o *output) put(text string) { o.buf = append(o.buf, text...) }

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
