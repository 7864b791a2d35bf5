package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"gridsolve/internal/launch"
)

// neighbours times one request while others try to hog the server.
func (s *session) neighbours(ctx context.Context) error {
	rng := s.rng(2)
	post := func(path string, body []byte, length int) string {
		return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: bench\r\nContent-Length: %d\r\n\r\n%s", path, max(length, len(body)), body)
	}
	many := func(count int, request string) []string { return slices.Repeat([]string{request}, count) }
	oneCellTables := make([]object, 4000)
	for i := range oneCellTables {
		oneCellTables[i] = randomTable(rng, 1)
	}
	const text = "/solve/turns/text"

	table("Beside greedy clients", "Others", "Then", "Time", "Peak memory")
	for _, c := range []struct {
		name     string
		requests []string // sent, and never read
		side     int
	}{
		{"44 declare up to 64 MiB and send nothing", append(many(4, post(text, nil, 64<<20)), many(40, post(text, nil, 512<<10))...), 1000},
		{"12 send 60 MB of 64 and stall", many(12, post(text, make([]byte, 60e6), 64e6)), 2048},
		{"4,500 stall in 16 KB of headers", many(4500, "POST / HTTP/1.1\r\n"+headerLines(16e3)), 1000},
		{"8 do not read the answers to a million cases", many(8, post(text+"?format=json", []byte(strings.Repeat("1 1\nB\n", 1e6)), 0)), 2048},
		{"48 post 512×512 with random prices", many(48, post("/solve/turns", toJSON(randomTable(rng, 512)), 0)), 2},
		{"4,000 such tables in a batch", many(1, post("/solve/turns/batch", toJSON(object{"cases": oneCellTables}), 0)), 2},
		{"2 post 3072×3072 with random prices", many(2, post("/solve/turns", toJSON(randomTable(rng, 3072)), 0)), 513},
	} {
		err := s.withServer(ctx, func(server *launch.Process) error {
			for _, request := range c.requests {
				conn, err := new(net.Dialer).DialContext(ctx, "tcp", server.Addr)
				if err != nil {
					return err
				}
				defer conn.Close()
				go func() { _, _ = io.WriteString(conn, request) }() // the server may close it
			}
			time.Sleep(150 * time.Millisecond)
			r, err := call(ctx, server.URL+text, []byte(strings.Repeat(strings.Repeat("B", c.side)+"\n", c.side)), io.Discard)
			time.Sleep(time.Second)
			_, peak, _ := server.Memory()
			row(c.name, square(c.side), millis(r.took), mebibytes(peak))
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// headerLines returns as many different headers as fit a size, which is what takes most memory.
func headerLines(size int) string {
	var lines strings.Builder
	for i := 0; lines.Len() < size; i++ {
		fmt.Fprintf(&lines, "%x:\r\n", i)
	}
	return lines.String()
}
