package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// wrkScript posts the lines of a file in turn.
const wrkScript = `
local requests, sent = {}, 0
function init(args)
  for body in io.lines(args[1]) do requests[#requests + 1] = wrk.format("POST", nil, nil, body) end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end`

// rates compares the rate of small requests with that of an empty handler.
func (s *session) rates(ctx context.Context) error {
	ctx, stopEmpty := context.WithCancel(ctx)
	defer stopEmpty()
	program, err := launch.Build(ctx, "gridsolve/bench/empty", s.dir)
	if err != nil {
		return err
	}
	empty, err := launch.Start(ctx, program)
	if err != nil {
		return err
	}
	table("Small requests", "Puzzle", "Requests a second", "Empty handler", "Ratio")
	return s.withServer(ctx, func(server *launch.Process) error {
		for _, kind := range []model.Kind{model.Ladder, model.Turns} {
			var ours, theirs [3]float64
			for i := range ours {
				if theirs[i], err = s.wrk(ctx, empty.URL, kind); err != nil {
					return err
				}
				if ours[i], err = s.wrk(ctx, server.URL, kind); err != nil {
					return err
				}
			}
			slices.Sort(ours[:])
			slices.Sort(theirs[:])
			row(kind.String(), fmt.Sprintf("%.0f", ours[1]), fmt.Sprintf("%.0f", theirs[1]), fmt.Sprintf("%.2f", ours[1]/theirs[1]))
		}
		return nil
	})
}

func (s *session) wrk(ctx context.Context, url string, kind model.Kind) (float64, error) {
	var bodies [][]byte
	for i, family := range workload.Families {
		if family.Kind == kind && family.Original() {
			for _, grid := range s.makeGrids(i, 20, 1000) {
				bodies = append(bodies, toJSON(object{"grid": grid.Strings()}))
			}
		}
	}
	s.rng(0).Shuffle(len(bodies), func(i, j int) { bodies[i], bodies[j] = bodies[j], bodies[i] })
	script, input := filepath.Join(s.dir, "post.lua"), filepath.Join(s.dir, "bodies")
	for name, content := range map[string][]byte{script: []byte(wrkScript), input: bytes.Join(bodies, []byte("\n"))} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			return 0, err
		}
	}

	report, err := launch.Output(exec.CommandContext(ctx, "wrk", "-t1", "-c64", "-d4s", "-s", script, url+"/solve/"+kind.String(), "--", input))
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
