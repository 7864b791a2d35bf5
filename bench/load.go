package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
)

const (
	floodClients = 48
	floodTime    = 15 * time.Second
	settleTime   = 5 * time.Second
)

// load shows how the server holds up under default flags. It needs Linux.
func (s *session) load(ctx context.Context) error {
	ladder := toJSON(object{"grid": s.makeGrids(usualFamily(model.Ladder), 4096, 1)[0].Strings()})
	turns := toJSON(object{"grid": s.makeGrids(usualFamily(model.Turns), 4096, 1)[0].Strings(), "rules": "steer"})
	big := []trial{{path: "/solve/ladder", body: ladder}, {path: "/solve/turns", body: turns}}

	table("Flood", "Bodies", "200", "503", "Peak memory", "5 s later", "Small requests", "Their p99", "Probes' p99")
	for _, chunked := range []bool{false, true} {
		if err := s.withServer(ctx, func(server *launch.Process) error { return flood(ctx, server, big, chunked) }); err != nil {
			return err
		}
	}
	return errors.Join(s.neighbours(ctx), s.extremes(ctx), s.scaling(ctx), s.quickEnds(ctx))
}

func flood(ctx context.Context, server *launch.Process, big []trial, chunked bool) error {
	var answered, refused atomic.Int64
	var small, probes []time.Duration
	clients, ctx := errgroup.WithContext(ctx)
	end := time.Now().Add(floodTime)
	repeat := func(step func() error) {
		clients.Go(func() (err error) {
			for err == nil && ctx.Err() == nil && time.Now().Before(end) {
				err = step()
			}
			return err
		})
	}
	for i := range floodClients {
		repeat(func() error {
			status, err := postThenRead(ctx, server.Addr, big[i%len(big)], chunked)
			switch {
			case err != nil:
			case status == http.StatusOK:
				answered.Add(1)
			case status == http.StatusServiceUnavailable:
				refused.Add(1)
			default:
				err = fmt.Errorf("a large request got status %d", status)
			}
			return err
		})
	}
	watch := func(times *[]time.Duration, body []byte, paths ...string) {
		repeat(func() error {
			time.Sleep(5 * time.Millisecond)
			r, err := call(ctx, server.URL+paths[len(*times)%len(paths)], body, io.Discard)
			*times = append(*times, r.took)
			return err
		})
	}
	watch(&small, []byte(`{"grid":["**..T","**.*.","..|..",".*.*.","S...."]}`), "/solve/ladder")
	watch(&probes, nil, "/healthz", "/readyz", "/metrics")
	if err := clients.Wait(); err != nil {
		return err
	}

	time.Sleep(settleTime)
	now, peak, err := server.Memory()
	row(map[bool]string{false: "with a length", true: "chunked"}[chunked], fmt.Sprint(answered.Load()), fmt.Sprint(refused.Load()),
		mebibytes(peak), mebibytes(now), fmt.Sprint(len(small)), millis(p99(small)), millis(p99(probes)))
	return err
}

// postThenRead writes its whole body before it reads, as Python's http.client does.
func postThenRead(ctx context.Context, addr string, t trial, chunked bool) (status int, err error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		return 0, err
	}
	framing, body, ending := fmt.Sprint("Content-Length: ", len(t.body)), io.Writer(conn), ""
	if chunked {
		framing, body, ending = "Transfer-Encoding: chunked", httputil.NewChunkedWriter(conn), "0\r\n\r\n"
	}
	_, headErr := fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: bench\r\n%s\r\n\r\n", t.path, framing)
	_, bodyErr := body.Write(t.body)
	_, endErr := io.WriteString(conn, ending)
	if err := errors.Join(headErr, bodyErr, endErr); err != nil {
		return 0, err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") == "" {
		return 0, errors.New("a 503 has no Retry-After")
	}
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}

func p99(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)*99/100]
}

func mebibytes(n int) string { return fmt.Sprintf("%d MiB", n) }
