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
	"gridsolve/internal/workload"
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
	return errors.Join(s.extremes(ctx), s.scaling(ctx))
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

// extremes sends the longest route and the thinnest grids, each to a new server.
func (s *session) extremes(ctx context.Context) error {
	const long = 1 << 20
	straight := func(int, int) byte { return 'A' }
	open := workload.Fill(4096, 4096, straight).Strings()
	// Free moves reach half of all states, and each leaves a paid one queued.
	hoarding := object{"A": object{"straight": 0, "right": 0, "left": 999_999, "back": 1_000_000}}
	trials := []trial{
		{"4095×4095 serpentine", "/solve/ladder", toJSON(object{"grid": workload.Serpentine(4095, 4095).Strings()})},
		{"1×1,048,576 ladder", "/solve/ladder", toJSON(object{"grid": workload.Serpentine(1, long).Strings()})},
		{"1,048,576×1 ladder", "/solve/ladder", toJSON(object{"grid": workload.Serpentine(long, 1).Strings()})},
		{"1×1,048,576 mirror", "/solve/turns", toJSON(object{"grid": workload.Fill(1, long, straight).Strings()})},
		{"1,048,576×1 steer", "/solve/turns", toJSON(object{"grid": workload.Fill(long, 1, straight).Strings(), "rules": "steer"})},
		{"4096×4096 cost table, every state searched", "/solve/turns", toJSON(object{
			"grid": open, "costs": hoarding, "start": object{"row": 9, "col": 9}, "goal": object{"row": 0, "col": 0, "heading": "down"},
		})},
	}
	table("Extreme grids", "Grid", "Time", "Answer", "Peak memory")
	for _, t := range trials {
		if err := s.measureAlone(ctx, t, func(r reply, peak int) {
			row(t.name, millis(r.took), fmt.Sprintf("%.1f MB", float64(r.size)/1e6), mebibytes(peak))
		}); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) measureAlone(ctx context.Context, t trial, report func(r reply, peak int)) error {
	return s.withServer(ctx, func(server *launch.Process) error {
		r, err := call(ctx, server.URL+t.path, t.body, io.Discard)
		if err != nil {
			return err
		}
		_, peak, err := server.Memory()
		report(r, peak)
		return err
	})
}

// scaling shows time and memory against cells, and tiny grids around a huge one.
func (s *session) scaling(ctx context.Context) error {
	sides := []int{447, 1024, 2048, 4096}
	table("Growth", "Rules", square(sides[0]), square(sides[1]), square(sides[2]), square(sides[3]), "Tiny grids before, and after")
	for rules := range model.Rules(model.RulesCount) {
		kind := rules.Kind()
		cells, t := []string{"`" + rules.String() + "`"}, trial{path: fmt.Sprintf("/solve/%s/text?rules=%s", kind, rules)}
		for _, side := range sides {
			t.body = workload.ContestFile(kind, s.makeGrids(usualFamily(kind), side, 1)...)
			if err := s.measureAlone(ctx, t, func(r reply, peak int) {
				cells = append(cells, fmt.Sprintf("%.1f ns, %s", float64(r.took)/float64(side*side), mebibytes(peak)))
			}); err != nil {
				return err
			}
		}
		tiny := workload.ContestFile(kind, s.makeGrids(usualFamily(kind), 8, 20_000)...)
		if err := s.withServer(ctx, func(server *launch.Process) error {
			before, beforeErr := bestCall(ctx, server.URL+t.path, tiny, repeats)
			_, hugeErr := call(ctx, server.URL+t.path, t.body, io.Discard)
			after, afterErr := bestCall(ctx, server.URL+t.path, tiny, repeats)
			row(append(cells, millis(before.took)+", "+millis(after.took))...)
			return errors.Join(beforeErr, hugeErr, afterErr)
		}); err != nil {
			return err
		}
	}
	return nil
}
