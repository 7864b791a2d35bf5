package api

import (
	"bytes"
	"context"
	"errors"
	"net"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// connectionMemory is what net/http holds for a connection with ordinary headers.
	connectionMemory = 32 << 10
	// Parsed headers can take 16 times their size, so a connection counts once more
	// for each headerUnit bytes of them.
	headerUnit = connectionMemory / 16
	// sendBuffer bounds what the kernel holds for a client that does not read. It
	// would otherwise grow to megabytes.
	sendBuffer  = 128 << 10
	writeBuffer = 4 << 10
)

// connections is a listener that keeps track of what it has accepted. When there
// are too many, it makes room by closing the one that has been quiet longest, so
// stalled and idle clients never shut out a new one.
type connections struct {
	net.Listener
	limit        int
	writeTimeout time.Duration
	began        time.Time

	mutex sync.Mutex
	open  map[*connection]struct{}
	count int // with large headers counted in
}

// connection is one of those, and knows how far its present request has got.
type connection struct {
	net.Conn
	all         *connections
	stage       atomic.Int32
	lastActive  atomic.Int64 // since all.began
	headerBytes int
	extraCount  int  // what its headers add to all.count; guarded by all.mutex
	isClosed    bool // likewise

	// net/http sends an answer's first writeBuffer bytes by themselves. Holding those
	// back for the rest saves a system call, and a sixth of a small request's time.
	joinsWrites bool
	heldBack    []byte
}

// The stages of a connection.
const (
	idle int32 = iota
	readingHeaders
	readingBody
	withServer
	writing
	refused // it has been answered, and the rest of its body is being discarded
)

func (l *connections) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // without it the connection still works
	}
	_ = conn.SetWriteDeadline(l.began)
	c := &connection{Conn: conn, all: l}
	c.touch()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.count++
	l.makeRoom()
	l.open[c] = struct{}{}
	return c, nil
}

func (l *connections) makeRoom() {
	for l.count > l.limit {
		var quietest *connection
		for c := range l.open {
			if c.stage.Load() != withServer && (quietest == nil || c.lastActive.Load() < quietest.lastActive.Load()) {
				quietest = c
			}
		}
		if quietest == nil { // the queue bounds how many can be with the server
			return
		}
		_ = quietest.closeLocked()
	}
}

// closeIdle closes the connections that have had nothing to do for some time,
// and returns how many are left.
func (l *connections) closeIdle(quietFor time.Duration) int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for c := range l.open {
		if stage := c.stage.Load(); (stage == idle || stage == refused) && time.Since(l.began)-time.Duration(c.lastActive.Load()) > quietFor {
			_ = c.closeLocked()
		}
	}
	return len(l.open)
}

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
		c.countAs(c.headerBytes / headerUnit)
	}
	return n, err
}

// rest is for when a request is over, and its headers are let go.
func (c *connection) rest() {
	c.headerBytes = 0
	c.countAs(0)
	c.stage.Store(idle)
}

// countAs makes the connection count as 1 + extra.
func (c *connection) countAs(extra int) {
	if extra == c.extraCount { // which only this connection's own goroutine changes
		return
	}
	c.all.mutex.Lock()
	defer c.all.mutex.Unlock()
	if !c.isClosed {
		c.all.count += extra - c.extraCount
		c.extraCount = extra
		c.all.makeRoom()
	}
}

// Write gives up only when the client has taken nothing for the whole timeout. The
// deadline is set again only when it has passed, which spares most writes a timer.
func (c *connection) Write(p []byte) (int, error) {
	if c.joinsWrites {
		c.joinsWrites, c.heldBack = false, append(c.heldBack, p...)
		return len(p), nil
	}
	const looks = 4
	unwritten := p
	for stalls := 0; ; stalls++ {
		n, err := c.writeSome(&unwritten)
		if n > 0 {
			stalls = 0
			c.touch()
		}
		if stalls > looks || !errors.Is(err, os.ErrDeadlineExceeded) {
			return len(p) - len(unwritten), err
		}
		_ = c.Conn.SetWriteDeadline(time.Now().Add(c.all.writeTimeout / looks))
	}
}

// writeSome writes what is held back and then p, and leaves in both what it could not.
func (c *connection) writeSome(p *[]byte) (int, error) {
	if len(c.heldBack) == 0 {
		n, err := c.Conn.Write(*p)
		*p = (*p)[n:]
		return n, err
	}
	n, err := (&net.Buffers{c.heldBack, *p}).WriteTo(c.Conn)
	ofHeld := min(int(n), len(c.heldBack))
	c.heldBack, *p = slices.Delete(c.heldBack, 0, ofHeld), (*p)[int(n)-ofHeld:]
	return int(n), err
}

// SetWriteDeadline keeps net/http from clearing the deadline that Write looks after.
func (*connection) SetWriteDeadline(time.Time) error { return nil }

// CloseWrite lets net/http end an answer before it closes, so that none is lost to a reset.
func (c *connection) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

// abort makes the connection end in a reset. Over HTTP/1.0, an orderly end would make
// half an answer look whole.
func (c *connection) abort() {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0)
	}
}

func (c *connection) Close() error {
	c.all.mutex.Lock()
	defer c.all.mutex.Unlock()
	return c.closeLocked()
}

func (c *connection) closeLocked() error {
	if c.isClosed {
		return nil
	}
	c.isClosed = true
	c.all.count -= 1 + c.extraCount
	delete(c.all.open, c)
	return c.Conn.Close()
}

type connectionKey struct{}

// connectionOf returns the connection that a request came on.
func connectionOf(ctx context.Context) *connection {
	c, _ := ctx.Value(connectionKey{}).(*connection)
	return c
}
