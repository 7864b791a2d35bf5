package api

import (
	"bytes"
	"context"
	"net"
	"sync/atomic"
	"time"
)

// connection knows how far its present request has got, and how much memory it holds.
type connection struct {
	net.Conn
	socket     *net.TCPConn // the same
	all        *listener
	stage      atomic.Int32
	lastActive atomic.Int64 // since all.began

	// What it adds to all.count. These change only under all.mutex.
	forHeaders, forUnsent atomic.Int32
	isClosed              bool

	headerBytes   int
	written       int // since the kernel was last asked what it holds
	writeDeadline time.Time
	isJoining     bool // see joinWrites
	heldBack      []byte
}

// The stages of a connection.
const (
	idle int32 = iota
	readingHeaders
	readingBody
	withServer
	writing
	answered // only the rest of a refused body, or the client's reading, is still to come
)

func (c *connection) touch() { c.lastActive.Store(int64(time.Since(c.all.began))) }

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n == 0 {
		return n, err
	}
	c.touch()
	if c.stage.CompareAndSwap(idle, readingHeaders) || c.stage.Load() == readingHeaders {
		headers, _, _ := bytes.Cut(p[:n], []byte("\r\n\r\n"))
		c.headerBytes += len(headers)
		c.count(&c.forHeaders, c.headerBytes*headerGrowth/connectionMemory)
	}
	return n, err
}

// rest is for when a request is over, and its headers are let go.
func (c *connection) rest() {
	c.headerBytes = 0
	c.count(&c.forHeaders, 0)
	c.stage.Store(idle)
}

// count sets one of the parts that the connection adds to the listener's count.
func (c *connection) count(part *atomic.Int32, extra int) {
	if extra == int(part.Load()) {
		return
	}
	c.all.mutex.Lock()
	defer c.all.mutex.Unlock()
	if !c.isClosed {
		c.all.count += extra - int(part.Swap(int32(extra)))
		c.all.makeRoom()
	}
}

func (c *connection) unsentCount() int {
	return (unsent(c.socket) + connectionMemory/2) / connectionMemory
}

// joinWrites has the next write, if it is short, wait for the one after it or for flush.
// net/http sends the beginning of an answer by itself, which costs a tenth of the rate at 24 KB.
func (c *connection) joinWrites() { c.isJoining = true }

func (c *connection) flush() (err error) {
	if c.isJoining = false; len(c.heldBack) > 0 {
		_, err = c.Write(nil)
	}
	return err
}

// Write gives up if the client takes too little for the whole timeout. It never tries
// again, since on Windows a write that has timed out may have sent more than it reports.
func (c *connection) Write(p []byte) (n int, err error) {
	const longestHeld = 4 << 10
	if joins := c.isJoining && len(p) <= longestHeld; joins {
		c.isJoining, c.heldBack = false, append(c.heldBack, p...)
		return len(p), nil
	}
	// The deadline is set a little late, which spares most writes a timer.
	now, timeout := time.Now(), c.all.writeTimeout
	if now.Add(timeout).After(c.writeDeadline) {
		c.writeDeadline = now.Add(timeout + timeout/8)
		_ = c.socket.SetWriteDeadline(c.writeDeadline)
	}
	c.lastActive.Store(int64(now.Sub(c.all.began)))
	if c.written += len(c.heldBack) + len(p); c.written >= connectionMemory/2 { // counted first, as the write may block
		c.count(&c.forUnsent, min(c.unsentCount()+len(p)/connectionMemory, 2*sendBuffer/connectionMemory))
		c.written = 0
	}
	if len(c.heldBack) == 0 {
		return c.socket.Write(p)
	}
	both, err := (&net.Buffers{c.heldBack, p}).WriteTo(c.socket)
	n, c.heldBack = max(0, int(both)-len(c.heldBack)), c.heldBack[:0]
	return n, err
}

// SetWriteDeadline keeps net/http from clearing the deadline that Write looks after.
func (*connection) SetWriteDeadline(time.Time) error { return nil }

// CloseWrite lets net/http end an answer before it closes, so that none is lost to a reset.
func (c *connection) CloseWrite() error { return c.socket.CloseWrite() }

// abort ends the connection with a reset. Over HTTP/1.0, an orderly end would make
// half an answer look whole.
func (c *connection) abort() {
	c.all.mutex.Lock()
	defer c.all.mutex.Unlock()
	_ = c.socket.SetLinger(0)
	c.forgetLocked()
}

// Close keeps counting a connection for as long as the kernel holds much of its answer.
func (c *connection) Close() error {
	if c.forUnsent.Load() == 0 || c.unsentCount() == 0 {
		c.all.mutex.Lock()
		defer c.all.mutex.Unlock()
		c.forgetLocked()
		return nil
	}
	c.stage.Store(answered)
	go func() {
		for held, since := unsent(c.socket), time.Now(); time.Since(since) < c.all.writeTimeout; time.Sleep(50 * time.Millisecond) {
			if left := unsent(c.socket); left < connectionMemory/2 {
				_ = c.Close()
				return
			} else if left < held {
				held, since = left, time.Now()
			}
		}
		c.abort()
	}()
	return c.CloseWrite()
}

// closeLocked makes room at once, so whatever the kernel still holds is thrown away.
func (c *connection) closeLocked() {
	if c.forUnsent.Load() > 0 || c.stage.Load() == writing {
		_ = c.socket.SetLinger(0)
	}
	c.forgetLocked()
}

func (c *connection) forgetLocked() {
	if !c.isClosed {
		c.isClosed = true
		c.all.count -= int(1 + c.forHeaders.Load() + c.forUnsent.Load())
		delete(c.all.open, c)
		_ = c.socket.Close()
	}
}

type connectionKey struct{}

// connectionOf returns the connection that a request came on.
func connectionOf(ctx context.Context) *connection {
	c, _ := ctx.Value(connectionKey{}).(*connection)
	return c
}
