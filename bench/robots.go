package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// robots times maps over HTTP: the daily jobs of a warehouse, and awkward inputs.
func (s *session) robots(ctx context.Context) error {
	if s.Maps == "" {
		fmt.Println("\nThe robots section needs --maps.")
		return nil
	}
	rng := s.rng(1)
	warehouse, warehouseErr := workload.MapFamilies[0].Make(rng, s.Maps)
	berlin, berlinErr := workload.MapFamilies[2].Make(rng, s.Maps)
	if err := errors.Join(warehouseErr, berlinErr); err != nil {
		return err
	}
	starts, goals := warehouse.Ends(rng, 10_000, 10_000)
	singles := make([][]byte, 100)
	for i := range singles {
		singles[i] = onMap(warehouse, object{"detail": "moves", "start": endJSON(starts[i]), "goal": endJSON(goals[i])})
	}
	trials := append([]trial{
		{"warehouse: 10,000 routes in a batch, `detail=moves`", "/solve/map/batch", routesOn(warehouse, starts, goals)},
		{"warehouse: a 200×50 matrix", "/solve/map/matrix", onMap(warehouse, object{"starts": endsJSON(starts[:200]), "goals": endsJSON(goals[:50])})},
		{"warehouse: a cost-to-go table", "/solve/map/matrix", onMap(warehouse, object{"starts": []object{{"mark": ".", "heading": "up"}}, "goals": endsJSON(goals[:1])})},
	}, slices.Concat(acrossCity(rng, berlin), awkward(rng, berlin))...)

	table("Maps over HTTP", "Request", "Time")
	return s.withServer(ctx, func(server *launch.Process) error {
		rate, err := s.wrk(ctx, server.URL+"/solve/map", singles)
		row("warehouse: single requests, each with the whole map, `detail=moves`", perSecond(rate))
		for i := 0; i < len(trials) && err == nil; i++ {
			var best reply
			best, err = bestCall(ctx, server.URL+trials[i].path, trials[i].body, repeats)
			row(trials[i].name, millis(best.took))
		}
		return err
	})
}

// acrossCity has pairs of requests, of which the second should take no longer.
func acrossCity(rng *rand.Rand, berlin workload.Map) []trial {
	starts, goals := berlin.Ends(rng, 1, 1)
	start, goal := object{"row": starts[0].Row, "col": starts[0].Col}, endJSON(goals[0])
	free := berlin
	free.Turn = 0
	return []trial{
		{"Berlin: one route, `detail=moves`", "/solve/map", onMap(free, object{"start": start, "goal": goal, "detail": "moves"})},
		{"the same with diagonal steps", "/solve/map", onMap(free, object{"start": start, "goal": goal, "detail": "moves", "diagonal": true})},
		{"Berlin: a route from a cell to itself", "/solve/map", onMap(berlin, object{"start": start, "goal": start})},
		{"a range of 6", "/solve/map/reach", onMap(berlin, object{"starts": []object{start}, "within": 6})},
		{"Berlin: a cost-to-go matrix", "/solve/map/matrix", onMap(berlin, object{"starts": []object{{"mark": "."}}, "goals": []object{goal}})},
		{"the same as a field", "/solve/map/reach", onMap(berlin, object{"goals": []object{goal}})},
	}
}

func awkward(rng *rand.Rand, berlin workload.Map) []trial {
	starts, goals := berlin.Ends(rng, 100, 100)
	trials := []trial{{"Berlin: 100 routes in a batch", "/solve/map/batch", routesOn(berlin, starts, goals)}}
	for h := range model.StraightHeadings {
		for _, goal := range goals {
			if at := goal.Next(h); at.Row >= 0 && at.Col >= 0 && max(at.Row, at.Col) < len(berlin.Rows) {
				berlin.Rows[at.Row][at.Col] = '@'
			}
		}
	}
	weights := make([][]int, 2048)
	for r := range weights {
		for range weights {
			weights[r] = append(weights[r], 1+rng.IntN(256))
		}
	}
	corners := object{"grid": weights, "start": object{"row": 0, "col": 0}, "goal": object{"row": 2047, "col": 2047}, "detail": "moves"}
	free := toJSON(corners)
	corners["turn"] = 50
	numbers := func(one func() any, terrain object) []byte {
		grid := make([][]any, 2048)
		for r := range grid {
			for range grid {
				grid[r] = append(grid[r], one())
			}
		}
		return toJSON(object{"grid": grid, "terrain": terrain, "start": corners["start"], "goal": corners["goal"], "detail": "moves"})
	}
	return append(trials,
		trial{"2048×2048 with a different fraction in every cell", "/solve/map", numbers(func() any { return 1 + 99*rng.Float32() }, nil)},
		trial{"2048×2048 with 3 tile ids, at two prices", "/solve/map", numbers(func() any { return 100 + rng.IntN(300)/149 }, object{"102": 5, "other": 1})},
		trial{"the same with 300 ids", "/solve/map", numbers(func() any { return 100 + rng.IntN(300) }, object{"102": 5, "103": 5, "other": 1})},
		trial{"Berlin: the same with every goal walled in", "/solve/map/batch", routesOn(berlin, starts, goals)},
		trial{"2048×2048 with 256 different weights", "/solve/map", free},
		trial{"the same with a price for turns", "/solve/map", toJSON(corners)},
		trial{"2048×2048 `costs` with 89 symbols and random prices up to 10⁶", "/solve/turns", toJSON(randomTable(rng, 2048))})
}

// randomTable returns a turns request in which hardly two prices are alike.
func randomTable(rng *rand.Rand, side int) object {
	var symbols []byte
	costs := object{}
	for char := byte('!'); len(symbols) < 89; char++ {
		if _, ok := model.SymbolOf(char); ok && char != '"' && char != '\\' {
			symbols = append(symbols, char)
			costs[string(rune(char))] = object{"straight": rng.IntN(1e6), "left": rng.IntN(1e6), "right": rng.IntN(1e6), "back": rng.IntN(1e6)}
		}
	}
	grid := workload.Fill(side, side, func(int, int) byte { return symbols[rng.IntN(len(symbols))] })
	return object{"grid": grid.Strings(), "costs": costs, "detail": "moves"}
}

func onMap(m workload.Map, fields object) []byte {
	maps.Copy(fields, object{"grid": m.Strings(), "terrain": m.Terrain(), "turn": m.Turn})
	return toJSON(fields)
}

func routesOn(m workload.Map, starts, goals []model.End) []byte {
	return onMap(m, object{"detail": "moves", "cases": pairsJSON(starts, goals)})
}

func pairsJSON(starts, goals []model.End) (pairs []object) {
	for i := range starts {
		pairs = append(pairs, object{"start": endJSON(starts[i]), "goal": endJSON(goals[i])})
	}
	return pairs
}

func endJSON(end model.End) object {
	fields := object{"row": end.Row, "col": end.Col}
	if end.Heading != model.NoHeading {
		fields["heading"] = end.Heading.String()
	}
	return fields
}

func endsJSON(ends []model.End) (list []object) {
	for _, end := range ends {
		list = append(list, endJSON(end))
	}
	return list
}
