package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// extremes sends the longest route and the thinnest grids, each to a new server.
func (s *session) extremes(ctx context.Context) error {
	const long = 1 << 20
	straight := func(int, int) byte { return 'A' }
	// Free moves reach most states, and each leaves paid ones queued. The one B makes
	// the table too uneven for tiles.
	open := workload.Fill(4096, 4096, straight)
	open[7][7] = 'B'
	hoarding := object{"A": object{"straight": 0, "right": 0, "left": 999_999, "back": 1_000_000}, "B": object{"left": 1}}
	trials := []trial{
		{"4095×4095 serpentine", "/solve/ladder", toJSON(object{"grid": workload.Serpentine(4095, 4095).Strings()})},
		{"1,048,576×1 ladder", "/solve/ladder", toJSON(object{"grid": workload.Serpentine(long, 1).Strings()})},
		{"1×1,048,576 mirror", "/solve/turns", toJSON(object{"grid": workload.Fill(1, long, straight).Strings()})},
		{"1,048,576×1 steer", "/solve/turns", toJSON(object{"grid": workload.Fill(long, 1, straight).Strings(), "rules": "steer"})},
		{"4096×4096 cost table, every state searched", "/solve/turns", toJSON(object{
			"grid": open.Strings(), "costs": hoarding, "start": object{"row": 9, "col": 9}, "goal": object{"row": 0, "col": 0, "heading": "down"},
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

// scaling shows time and memory against cells.
func (s *session) scaling(ctx context.Context) error {
	sides := []int{1024, 2048, 4096}
	table("Growth", "Rules", square(sides[0]), square(sides[1]), square(sides[2]))
	for rules := range model.RulesCount {
		cells := []string{"`" + rules.String() + "`"}
		for _, side := range sides {
			if err := s.measureAlone(ctx, s.crossing(rules, side), func(r reply, peak int) {
				cells = append(cells, fmt.Sprintf("%.1f ns, %s", float64(r.took)/float64(side*side), mebibytes(peak)))
			}); err != nil {
				return err
			}
		}
		row(cells...)
	}
	return nil
}

// crossing returns a request for a route between two corners of a large grid.
func (s *session) crossing(rules model.Rules, side int) trial {
	if rules == model.Terrain {
		return s.mapTrials(side)[1]
	}
	kind := rules.Kind()
	return trial{path: fmt.Sprintf("/solve/%s/text?rules=%s", kind, rules), body: workload.ContestFile(kind, s.makeGrids(usualFamily(kind), side, 1)...)}
}

// quickEnds times how soon a worker is free after its client leaves, and a refusal.
func (s *session) quickEnds(ctx context.Context) error {
	table("Ending early", "Event", "Median of ten", "Worst")
	return s.withServer(ctx, func(server *launch.Process) error {
		for _, rules := range []model.Rules{model.Wait, model.Steer, model.Terrain} {
			t := s.crossing(rules, 4096)
			var took [10]time.Duration
			for i := range took {
				var err error
				if took[i], err = disconnect(ctx, server, t, time.Duration(20+2*i)*time.Millisecond); err != nil {
					return err
				}
			}
			spread("from a disconnect under `"+rules.String()+"` to a free worker on `/metrics`", took)
		}

		tooMany := trial{path: "/solve/turns/text", body: []byte(strings.Repeat(strings.Repeat("A", 8000)+"\n", 8000))}
		tooMany.name = "64 MB with too many cells, and its 413"
		wrongType := trial{"64 MB of keys where a row should be, and its 400", "/solve/turns", []byte(`{"grid":[{` + strings.Repeat(`"abcd":1,`, 7_000_000))}
		tooLong := trial{"2,000 routes on one 2045×2045 serpentine, and their 413", "/solve/ladder/batch", toJSON(object{
			"grid": workload.Serpentine(2045, 2045).Strings(), "detail": "moves", "cases": slices.Repeat([]object{{}}, 2000),
		})}
		for _, t := range []trial{tooMany, wrongType, tooLong} {
			var took [10]time.Duration
			for i := range took {
				began := time.Now()
				if status, err := postThenRead(ctx, server.Addr, t, false); err != nil || !strings.HasSuffix(t.name, fmt.Sprint(status)) {
					return errors.Join(fmt.Errorf("%s: got status %d", t.name, status), err)
				}
				took[i] = time.Since(began)
			}
			spread(t.name, took)
		}
		return nil
	})
}

func spread(event string, took [10]time.Duration) {
	slices.Sort(took[:])
	row(event, millis(took[len(took)/2]), millis(took[len(took)-1]))
}

// disconnect leaves a while into a solve, and returns how long the worker stays busy.
func disconnect(ctx context.Context, server *launch.Process, t trial, after time.Duration) (time.Duration, error) {
	ctx, giveUp := context.WithTimeout(ctx, 10*time.Second)
	defer giveUp()
	awaitBusy := func(workers int) error {
		for {
			var metrics strings.Builder
			if _, err := call(ctx, server.URL+"/metrics", nil, &metrics); err != nil ||
				strings.Contains(metrics.String(), fmt.Sprintf("\ngridsolve_workers_busy %d\n", workers)) {
				return err
			}
		}
	}
	client, leave := context.WithCancel(ctx)
	defer leave()
	go func() { _, _ = call(client, server.URL+t.path, t.body, io.Discard) }()
	if err := awaitBusy(1); err != nil {
		return 0, err
	}
	time.Sleep(after)
	leave()
	left := time.Now()
	err := awaitBusy(0)
	return time.Since(left), err
}
