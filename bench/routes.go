package main

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// trial is one request to time.
type trial struct {
	name, path string
	body       []byte
}

// routes times every route, detail and form of grid.
func (s *session) routes(ctx context.Context) error {
	err := s.withServer(ctx, func(server *launch.Process) error {
		table("One grid through each route", "Puzzle", "Request", square(20), square(512), square(2048))
		for _, kind := range []model.Kind{model.Ladder, model.Turns, model.Map} {
			columns := [][]trial{s.gridTrials(kind, 20), s.gridTrials(kind, 512), s.gridTrials(kind, 2048)}
			for i, first := range columns[0] {
				cells := []string{kind.String(), first.name, "", "", ""}
				for c, column := range columns {
					if i >= len(column) {
						continue
					}
					best, err := bestCall(ctx, server.URL+column[i].path, column[i].body, []int{200, 10, 5}[c])
					if err != nil {
						return err
					}
					cells[2+c] = millis(best.took)
				}
				row(cells...)
			}
		}

		table("Many cases", "Request", "Time")
		for _, t := range s.batchTrials() {
			best, err := bestCall(ctx, server.URL+t.path, t.body, 2*repeats)
			if err != nil {
				return err
			}
			row(t.name, millis(best.took))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return codecs(ctx)
}

func usualFamily(kind model.Kind) int { return findFamily(kind, "mixed", "uniform") }

// findFamily returns the index of the puzzle's family that has one of the names.
func findFamily(kind model.Kind, names ...string) int {
	return slices.IndexFunc(workload.Families, func(f workload.Family) bool { return f.Kind == kind && slices.Contains(names, f.Name) })
}

func (s *session) gridTrials(kind model.Kind, side int) []trial {
	if kind == model.Map {
		return s.mapTrials(side)
	}
	grid, path := s.makeGrids(usualFamily(kind), side, 1)[0], "/solve/"+kind.String()
	rows, file := grid.Strings(), workload.ContestFile(kind, grid)
	cells := make([][]string, len(rows))
	for i, text := range rows {
		cells[i] = strings.Split(text, "")
	}
	var commas strings.Builder
	for _, line := range cells {
		commas.WriteString(strings.ToLower(strings.Join(line, ",")) + "\r\n")
	}
	trials := []trial{
		{"rows, `detail=path`", path, toJSON(object{"grid": rows})},
		{"rows, `detail=cost`", path, toJSON(object{"grid": rows, "detail": "cost"})},
		{"one string, `detail=cost`", path, toJSON(object{"grid": grid.String(), "detail": "cost"})},
		{"arrays of cells, `detail=cost`", path, toJSON(object{"grid": cells, "detail": "cost"})},
		{"`/text`", path + "/text", file},
		{"`/text`, lower case with commas", path + "/text", []byte(commas.String())},
	}
	if side <= 512 {
		trials = append(trials, trial{"`?format=svg`", path + "?format=svg", toJSON(object{"grid": rows})})
	}
	return trials
}

// mapTrials crosses one grid of weights from 1 to 9 in each form, and one with weights up to 200.
func (s *session) mapTrials(side int) []trial {
	rng := s.rng(side)
	grid := workload.Fill(side, side, func(int, int) byte { return '1' + byte(rng.IntN(9)) })
	digits, numbers := make([][]int, side), make([][]int, side)
	var commas strings.Builder
	for r, row := range grid {
		for _, cell := range row {
			digits[r], numbers[r] = append(digits[r], int(cell-'0')), append(numbers[r], 1+rng.IntN(200))
		}
		fmt.Fprintln(&commas, strings.Join(strings.Split(string(row), ""), ","))
	}
	body := func(grid any, detail string) []byte {
		return toJSON(object{"grid": grid, "detail": detail, "start": object{"row": 0, "col": 0}, "goal": object{"row": side - 1, "col": side - 1}})
	}
	const path = "/solve/map"
	trials := []trial{
		{"rows, `detail=path`", path, body(grid.Strings(), "path")},
		{"rows, `detail=cost`", path, body(grid.Strings(), "cost")},
		{"CSV in one string, `detail=cost`", path, body(commas.String(), "cost")},
		{"arrays of numbers, `detail=cost`", path, body(digits, "cost")},
		{"the same with weights up to 200", path, body(numbers, "cost")},
	}
	if side <= 512 {
		trials = append(trials, trial{"`?format=svg`", path + "?format=svg", trials[0].body})
	}
	return trials
}

func (s *session) batchTrials() []trial {
	oneCell := slices.Repeat([]workload.Rows{{[]byte("B")}}, 200_000)
	trials := []trial{{"200,000 one-cell cases, `/text`", "/solve/turns/text", workload.ContestFile(model.Turns, oneCell...)}}
	for _, kind := range []model.Kind{model.Ladder, model.Turns} {
		grids, path := s.makeGrids(usualFamily(kind), 20, 10_000), "/solve/"+kind.String()
		name := fmt.Sprintf("10,000 20×20 %s cases, ", kind)
		for _, detail := range []string{"cost", "path"} {
			cases := make([]object, len(grids))
			for i, grid := range grids {
				cases[i] = object{"grid": grid.Strings(), "detail": detail}
			}
			trials = append(trials, trial{name + "`/batch`, `detail=" + detail + "`", path + "/batch", toJSON(object{"cases": cases})})
		}
		trials = append(trials, trial{name + "`/text`", path + "/text", workload.ContestFile(kind, grids...)})
	}
	return trials
}

// codecs reports the benchmarks that time decoding and encoding apart from the network.
func codecs(ctx context.Context) error {
	report, err := launch.Output(exec.CommandContext(ctx, "go", "test", "-run=^$", "-bench=Decode|Encode", "gridsolve/internal/codec"))
	if err != nil {
		return err
	}
	table("Decoding and encoding", "Stage", "Cost")
	for _, line := range regexp.MustCompile(`Benchmark(\S+?)(?:-\d+)?\s.*\s(\S+ ns/(?:cell|entry))`).FindAllStringSubmatch(report, -1) {
		row(line[1], line[2])
	}
	return nil
}
