package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// rates compares the rate of small requests with that of a handler that only sends as many bytes.
func (s *session) rates(ctx context.Context) error {
	empty, err := launch.Build(ctx, "gridsolve/bench/empty", s.dir)
	if err != nil {
		return err
	}
	table("Small requests", "Puzzle", "Fixed answer of the same size", "gridsolve", "Ratio")
	for _, kind := range []model.Kind{model.Ladder, model.Turns} {
		if err := s.withServer(ctx, func(server *launch.Process) error { return s.raceRates(ctx, server, empty, kind) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) raceRates(ctx context.Context, server *launch.Process, empty string, kind model.Kind) error {
	ctx, stopPeers := context.WithCancel(ctx)
	defer stopPeers()
	path, bodies, total := "/solve/"+kind.String(), s.smallBodies(kind), int64(0)
	for _, body := range bodies {
		r, err := call(ctx, server.URL+path, body, io.Discard)
		if err != nil {
			return err
		}
		total += r.size
	}
	peer, err := launch.Start(ctx, empty, fmt.Sprint("--answer=", total/int64(len(bodies))))
	if err != nil {
		return err
	}

	// The two take turns, and each one's median counts.
	var rates [2][5]float64
	for round := range rates[0] {
		for i, url := range []string{peer.URL, server.URL} {
			if rates[i][round], err = s.wrk(ctx, url+path, bodies); err != nil {
				return err
			}
		}
	}
	slices.Sort(rates[0][:])
	slices.Sort(rates[1][:])
	theirs, ours := rates[0][2], rates[1][2]
	row(kind.String(), perSecond(theirs), perSecond(ours), fmt.Sprintf("%.2f", ours/theirs))
	return nil
}

func (s *session) smallBodies(kind model.Kind) (bodies [][]byte) {
	for i, family := range workload.Families {
		if family.Kind == kind && family.CornerToCorner() {
			for _, grid := range s.makeGrids(i, 20, 1000) {
				bodies = append(bodies, toJSON(object{"grid": grid.Strings()}))
			}
		}
	}
	s.rng(0).Shuffle(len(bodies), func(i, j int) { bodies[i], bodies[j] = bodies[j], bodies[i] })
	return bodies
}

func (s *session) wrk(ctx context.Context, url string, bodies [][]byte) (float64, error) {
	input := filepath.Join(s.dir, "bodies")
	if err := os.WriteFile(input, bytes.Join(bodies, []byte("\n")), 0o600); err != nil {
		return 0, err
	}
	report, err := launch.Output(exec.CommandContext(ctx, "wrk", "-t1", "-c64", "-d2s", "-s", "bench/post.lua", url, "--", input))
	if err != nil {
		return 0, err
	}
	if strings.Contains(report, "Non-2xx") || strings.Contains(report, "Socket errors") {
		return 0, fmt.Errorf("requests failed:\n%s", report)
	}
	_, figure, _ := strings.Cut(report, "Requests/sec:")
	var rate float64
	_, err = fmt.Sscan(figure, &rate)
	return rate, err
}
