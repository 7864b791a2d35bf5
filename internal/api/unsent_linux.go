package api

import (
	"net"

	"golang.org/x/sys/unix"
)

// unsent returns the bytes that the kernel holds for a client that has not taken them.
func unsent(conn *net.TCPConn) (bytes int) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(socket uintptr) { bytes, _ = unix.IoctlGetInt(int(socket), unix.SIOCOUTQ) }) // a closed socket holds none
	}
	return bytes
}
