//go:build !linux

package api

import "net"

// unsent is 0, since only Linux charges socket buffers to a container.
func unsent(*net.TCPConn) int { return 0 }
