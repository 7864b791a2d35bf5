package worker_test

// The memory ceiling rests on requests being charged for what they allocate.

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/alecthomas/kong"

	"gridsolve/internal/codec"
	"gridsolve/internal/engine"
	"gridsolve/internal/model"
	"gridsolve/internal/worker"
	"gridsolve/internal/workload"
)

type object = map[string]any

type shape struct {
	name  string
	kind  model.Kind
	shape codec.Shape
	query string
	body  any // a string as it is, or else as JSON
}

func cell(row, col int) object { return object{"row": row, "col": col} }

func many[T any](count int, one func(i int) T) []T {
	list := make([]T, count)
	for i := range list {
		list[i] = one(i)
	}
	return list
}

// shapes has a request for each thing that can make one large.
func shapes() []shape {
	rng := rand.New(rand.NewPCG(1, 1))
	grid := func(side int, cells string) []string {
		return workload.Fill(side, side, func(int, int) byte { return cells[rng.IntN(len(cells))] }).Strings()
	}
	open := func(side int, cells string) []string {
		rows := grid(side, cells)
		rows[0], rows[side-1] = strings.Repeat(".", side), strings.Repeat(".", side)
		return rows
	}
	across := func(side int, fields object) object {
		fields["start"], fields["goal"] = cell(0, 0), cell(side-1, side-1)
		return fields
	}
	numbers := func(side int, one func() any) [][]any {
		return many(side, func(int) []any { return many(side, func(int) any { return one() }) })
	}
	scattered := many(50_000, func(i int) object { return cell(i/250, i%250) })
	terrain := object{"1": 1}
	for i := range 20_000 {
		terrain[fmt.Sprint(i+2)] = object{"enter": i}
	}
	return []shape{
		{"a long ladder route", model.Ladder, codec.Single, "", object{"grid": workload.Serpentine(1501, 1500).Strings(), "detail": "moves"}},
		{"mirrors in one string", model.Turns, codec.Single, "", object{"grid": strings.Join(grid(1500, "ABC"), "\n")}},
		{"steering by arrays", model.Turns, codec.Single, "", object{"rules": "steer", "grid": many(2, func(int) []string { return slices.Repeat([]string{"A"}, 500_000) })}},
		{"changes", model.Turns, codec.Single, "", object{"grid": grid(1500, "A"), "attempt": object{"changes": many(50_000, func(i int) object { return object{"row": i / 250, "col": i % 250, "to": "B"} })}}},
		{"moves", model.Ladder, codec.Single, "", object{"grid": "S.T", "attempt": object{"moves": strings.Repeat("RL", 2_000_000)}}},
		{"a file", model.Turns, codec.Text, "format=json", strings.Repeat("1 1\nB\n1 1\n?\n", 10_000)},
		{"a byte-order mark", model.Turns, codec.Text, "", "\uFEFF" + strings.Join(grid(1500, "ABC"), "\n")},
		{"long answers", model.Ladder, codec.Batch, "", object{"grid": workload.Serpentine(201, 200).Strings(), "detail": "moves", "cases": slices.Repeat([]object{{}}, 400)}},
		{"many attempts", model.Ladder, codec.Batch, "", object{"grid": "S.T", "attempt": object{"moves": "U"}, "cases": slices.Repeat([]object{{}}, 10_000)}},
		{"many faults", model.Map, codec.Batch, "", object{"cases": slices.Repeat([]object{{"grid": "?"}}, 10_000)}},
		{"many maps", model.Map, codec.Batch, "", object{"start": object{"mark": 1}, "goals": []object{{"mark": 9}}, "cases": slices.Repeat([]object{{"grid": "123456789"}}, 3000)}},
		{"even ground", model.Map, codec.Single, "", across(1500, object{"grid": grid(1500, "."), "turn": 1})},
		{"rough ground", model.Map, codec.Single, "", across(1000, object{"grid": grid(1000, "123456789"), "turn": 100})},
		{"a raster", model.Map, codec.Single, "", across(700, object{"turn": 0.5, "grid": numbers(700, func() any { return rng.Float32() + 1 })})},
		{"tile ids", model.Map, codec.Single, "", across(700, object{"terrain": terrain, "grid": numbers(700, func() any { return 1 + rng.IntN(999) })})},
		{"rows to fill", model.Map, codec.Single, "", across(1500, object{"terrain": object{" ": 1}, "grid": strings.Repeat(" ", 1500) + strings.Repeat("\n ", 1499)})},
		{"a long terrain", model.Map, codec.Single, "", across(1, object{"grid": "1", "terrain": terrain})},
		{"listed goals", model.Map, codec.Single, "", object{"grid": grid(250, "."), "start": cell(249, 249), "goals": scattered}},
		{"a matrix of marks", model.Map, codec.Matrix, "", object{"grid": grid(500, "12"), "starts": []object{{"mark": 1}, {"mark": 2}}, "goals": scattered[:2]}},
		{"many corners", model.Map, codec.Batch, "", across(600, object{"grid": open(600, "....#"), "diagonal": true, "cases": slices.Repeat([]object{{"detail": "cost"}}, 50)})},
		{"landmarks", model.Map, codec.Batch, "", across(200, object{"grid": grid(200, "123"), "diagonal": true, "cases": slices.Repeat([]object{{"detail": "cost"}}, 50)})},
		{"a field", model.Map, codec.Reach, "", object{"grid": grid(1000, "."), "goals": scattered[:1]}},
		{"a range", model.Map, codec.Reach, "", object{"grid": grid(1000, "."), "diagonal": true, "starts": scattered[:9], "within": 700}},
		{"doors", model.Map, codec.Single, "", across(250, object{"grid": grid(250, "."), "closed": many(50_000, func(i int) object {
			return object{"row": i / 250, "col": i % 250, "from": 1 + i%7, "until": 3 + i%7, "every": 9}
		})})},
		{"others", model.Map, codec.Single, "", across(250, object{"grid": grid(250, "."), "others": many(1000, func(i int) object {
			return object{"start": cell(1+i%248, 0), "start_time": i, "moves": strings.Repeat("R", 249)}
		})})},
		{"a fleet", model.Map, codec.Fleet, "", object{"grid": grid(250, "."), "walkers": many(250, func(i int) object {
			return object{"start": cell(i, 0), "goal": cell(249-i, 249)}
		})}},
		{"a reading", model.Map, codec.Read, "", strings.Join(grid(1500, ".#"), "\n")},
		{"a picture scaled down", model.Ladder, codec.Single, "format=svg", object{"grid": workload.Serpentine(1201, 1200).Strings()}},
		{"a picture", model.Map, codec.Single, "format=svg", across(512, object{"grid": grid(512, "123456789")})},
	}
}

// heap returns the bytes that are alive, and that have ever been allocated.
func heap() (alive, allocated int) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // for what pools hold
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc), int(stats.TotalAlloc)
}

type sinkFunc func()

func (f sinkFunc) Send([]byte, bool) error {
	f()
	return nil
}

func TestRequestsAreChargedForWhatTheyAllocate(t *testing.T) {
	var config struct {
		Limits   codec.Limits  `embed:""`
		Capacity worker.Config `embed:""`
	}
	if _, err := kong.Must(&config).Parse([]string{"--workers=1", "--solve-timeout=10m"}); err != nil {
		t.Fatal(err)
	}
	config.Capacity.Fit(0, worker.Needs{LargestRequest: config.Limits.LargestRequest()})
	pool := worker.New(config.Capacity, nil)
	defer pool.Close()

	all := shapes()
	for _, s := range all {
		text, isText := s.body.(string)
		if !isText {
			encoded, _ := json.Marshal(s.body)
			text = string(encoded)
		}
		form, job := codec.NewForm(s.kind, s.shape), pool.Open(t.Context(), nil)
		options, _ := url.ParseQuery(s.query)
		aliveBefore, allocatedBefore := heap()
		var alive, allocated, held, peak int
		// The answer begins when all has been decoded and solved.
		measure := sinkFunc(sync.OnceFunc(func() {
			pool.DropScratch()
			alive, allocated = heap()
			alive, allocated = alive-aliveBefore, allocated-allocatedBefore
			held, peak = job.Held()
		}))
		if err := errors.Join(form.SetOptions(options), job.Reserve(len(text)), engine.Answer(job, &form, slices.Clip([]byte(text)), &config.Limits, measure)); err != nil {
			t.Fatalf("%s: %v", s.name, err)
		}
		job.Close()
		runtime.KeepAlive(text)

		// What is allocated includes garbage, such as the old halves of lists that have doubled.
		const slack = 256 << 10
		t.Logf("%s: %d KiB alive of %d charged; %d KiB allocated, and %d charged at most", s.name, alive>>10, held>>10, allocated>>10, peak>>10)
		if alive > held+slack || allocated > 3*peak+slack || peak > 5*allocated {
			t.Errorf("%s is charged wrongly", s.name)
		}
	}
	runtime.KeepAlive(all)
}
