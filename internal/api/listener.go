package api

import (
	"context"
	"net"
	"sync"
	"time"
)

const (
	// connectionMemory is what net/http holds for a connection with ordinary headers. A
	// connection counts once more for each time as much that it holds besides.
	connectionMemory = 32 << 10
	// Parsed headers can take so many times their size.
	headerGrowth = 16
	// sendBuffer bounds what the kernel holds for a client that does not read, which
	// would otherwise grow to megabytes. Linux doubles it.
	sendBuffer = 128 << 10
)

// listener keeps track of the connections that it has accepted. When there are too
// many, it makes room by closing the one that has been quiet longest, so stalled and
// idle clients never shut out a new one.
type listener struct {
	*net.TCPListener
	limit        int
	writeTimeout time.Duration
	began        time.Time

	mutex sync.Mutex
	open  map[*connection]struct{}
	count int // with large headers and unread answers counted in
}

// Listen opens the socket for [Server.Serve].
func Listen(ctx context.Context, addr string) (*net.TCPListener, error) {
	opened, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	socket, _ := opened.(*net.TCPListener)
	return socket, err
}

func (l *listener) Accept() (net.Conn, error) {
	conn, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	_ = conn.SetWriteBuffer(sendBuffer) // without it the connection still works
	c := &connection{Conn: conn, socket: conn, all: l}
	c.touch()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.count++
	l.makeRoom()
	l.open[c] = struct{}{}
	return c, nil
}

func (l *listener) makeRoom() {
	for l.count > l.limit {
		var quietest, stalest *connection
		for c := range l.open {
			if c.stage.Load() == withServer {
				continue
			}
			if quietest == nil || c.lastActive.Load() < quietest.lastActive.Load() {
				quietest = c
			}
			if c.forUnsent.Load() > 0 && (stalest == nil || c.lastActive.Load() < stalest.lastActive.Load()) {
				stalest = c
			}
		}
		switch {
		case quietest == nil: // the queue bounds how many can be with the server
			return
		case stalest != nil && stalest.unsentCount() == 0: // its client has read on since
			l.count -= int(stalest.forUnsent.Swap(0))
		default:
			quietest.closeLocked()
		}
	}
}

// closeIdle closes the connections that have had nothing to do for some time,
// and returns how many are left.
func (l *listener) closeIdle(quietFor time.Duration) int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for c := range l.open {
		if stage := c.stage.Load(); (stage == idle || stage == answered) && time.Since(l.began)-time.Duration(c.lastActive.Load()) > quietFor {
			c.forgetLocked()
		}
	}
	return len(l.open)
}

// abortAll is for the connections that a shutdown has given up on.
func (l *listener) abortAll() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for c := range l.open {
		c.closeLocked()
	}
}
