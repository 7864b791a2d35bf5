package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

type fleetAnswer struct {
	Results []struct {
		Reachable bool
		Moves     string
	}
	Total, Bound float64
}

// clocks times fleets, and then single routes with a clock, over HTTP.
func (s *session) clocks(ctx context.Context) error {
	if s.Maps == "" {
		fmt.Println("\nThe clocks section needs --maps.")
		return nil
	}
	rng := s.rng(2)
	turning, warehouseErr := workload.MapFamilies[0].Make(rng, s.Maps)
	small, smallErr := workload.MapFamily{File: small32}.Make(rng, s.Maps)
	public, publicErr := readScenario(filepath.Join(s.Maps, "random-32-32-10-random-1.scen"), filepath.Join(s.Maps, small32))
	if err := errors.Join(warehouseErr, smallErr, publicErr); err != nil {
		return err
	}
	warehouse, crowded := turning, workload.Crowded(rng, 32)
	warehouse.Turn, small.Prices = 0, warehouse.Prices
	starts, goals := warehouse.Ends(rng, 3000, 3000)
	crowdStarts, crowdGoals := crowded.Ends(rng, 300, 300)

	return s.withServer(ctx, func(server *launch.Process) error {
		table("Fleets over HTTP", "Fleet", "Time", "Routed", "`total` over `bound`")
		var plan fleetAnswer
		for _, f := range []trial{
			{"the first 300 of random-32-32-10", "", fleetOn(small, public.starts[:300], public.goals)},
			{"300 on a 32×32 grid of which a fifth is wall", "", fleetOn(crowded, crowdStarts, crowdGoals)},
			{"warehouse: 300, with headings and `turn` 1", "", fleetOn(turning, starts[:300], goals)},
			{"warehouse: 3,000", "", fleetOn(warehouse, starts, goals)},
			{"warehouse: 1,000", "", fleetOn(warehouse, starts[:1000], goals)},
		} {
			var err error
			if plan, err = timeFleet(ctx, server.URL+"/solve/map/fleet", f); err != nil {
				return err
			}
		}
		others := make([]object, 100)
		for i := range others {
			others[i] = object{"start": endJSON(starts[i]), "moves": plan.Results[i].Moves}
		}
		table("A clock over HTTP", "Request", "Time")
		for _, t := range []trial{
			{"warehouse: a route past 100 others", "", onMap(warehouse, object{"others": others, "start": endJSON(starts[100]), "goal": endJSON(goals[100]), "stay": true})},
			valley(rng),
		} {
			best, err := bestCall(ctx, server.URL+"/solve/map", t.body, repeats)
			if row(t.name, millis(best.took)); err != nil {
				return err
			}
		}
		return nil
	})
}

const small32 = "random-32-32-10.map"

func timeFleet(ctx context.Context, url string, f trial) (plan fleetAnswer, err error) {
	var answer bytes.Buffer
	var best reply
	if _, err = call(ctx, url, f.body, &answer); err == nil {
		best, err = bestCall(ctx, url, f.body, 2)
	}
	if err := errors.Join(err, json.Unmarshal(answer.Bytes(), &plan)); err != nil {
		return plan, err
	}
	routed := 0
	for _, result := range plan.Results {
		if result.Reachable {
			routed++
		}
	}
	row(f.name, millis(best.took), strconv.Itoa(routed), fmt.Sprintf("%.3f", plan.Total/plan.Bound))
	return plan, nil
}

func fleetOn(m workload.Map, starts, goals []model.End) []byte {
	return onMap(m, object{"detail": "moves", "walkers": pairsJSON(starts, goals)})
}

// valley has a storm on nearly every cell, each of which blows straight on and comes round again.
func valley(rng *rand.Rand) trial {
	const rows, cols = 25, 120
	var closed []object
	for at := range (model.Box{Last: model.Point{Row: rows - 1, Col: cols - 1}}).Points() {
		step, period := model.Point{}.Next(model.Heading(rng.IntN(4))), cols
		if step.Row != 0 {
			period = rows
		}
		for tick := range period * min(1, rng.IntN(12)) {
			row, col := (at.Row+step.Row*tick+rows)%rows, (at.Col+step.Col*tick+cols)%cols
			closed = append(closed, object{"row": 1 + row, "col": col, "from": tick, "until": tick + 1, "every": period})
		}
	}
	grid := workload.Fill(rows+2, cols, func(row, col int) byte {
		if row == 0 && col != 0 || row == rows+1 && col != cols-1 {
			return model.Wall
		}
		return model.Floor
	})
	ends := object{"grid": grid.Strings(), "closed": closed, "start": object{"row": 0, "col": 0}, "goal": object{"row": rows + 1, "col": cols - 1}}
	return trial{fmt.Sprintf("a 120×25 valley with %d closures", len(closed)), "", toJSON(ends)}
}
