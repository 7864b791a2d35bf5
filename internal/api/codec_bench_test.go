package api

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"testing"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/worker"
	"gridsolve/internal/workload"
)

func newCall(b *testing.B, server *Server, kind model.Kind, route *route) *call {
	c := &call{
		server: server, r: httptest.NewRequestWithContext(b.Context(), http.MethodPost, "/", nil),
		kind: kind, rules: kind.RuleSets()[0], format: route.formats[0], memory: reservation{gate: server.gate},
	}
	b.Cleanup(c.finish)
	return c
}

// BenchmarkDecode times a body's way from its bytes to a valid puzzle.
func BenchmarkDecode(b *testing.B) {
	const side = 2048
	server := newServer(io.Discard)
	defer server.pool.Close()
	for _, family := range []workload.Family{workload.Families[1], workload.Families[6]} {
		grid := family.Make(rand.New(rand.NewPCG(1, 1)), side, side)
		rows, _ := json.Marshal(map[string]any{"grid": grid.Strings()})
		for _, form := range []struct {
			name  string
			route *route
			body  []byte
		}{{"text", &textRoute, workload.ContestFile(family.Kind, grid)}, {"json", &singleRoute, rows}} {
			b.Run(family.Kind.String()+"/"+form.name, func(b *testing.B) {
				c := newCall(b, server, family.Kind, form.route)
				for b.Loop() {
					b.StopTimer()
					c.raw, c.text, c.tasks = append(c.raw[:0], form.body...), nil, nil
					b.StartTimer()
					if err := c.decode(form.route); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
			})
		}
	}
}

// discardWriter is a client that reads at once.
type discardWriter struct{ http.ResponseWriter }

func (discardWriter) Write(p []byte) (int, error) { return len(p), nil }

// BenchmarkEncode times a whole answer, for each entry of its path.
func BenchmarkEncode(b *testing.B) {
	for _, family := range []workload.Family{workload.Families[3], workload.Families[6]} {
		b.Run(family.Kind.String(), func(b *testing.B) {
			var task worker.Task
			var err error
			grid := family.Make(rand.New(rand.NewPCG(1, 1)), 2048, 2048)
			if task.Puzzle, err = grid.Puzzle(model.Spec{Rules: family.Kind.RuleSets()[0]}); err != nil {
				b.Fatal(err)
			}
			if task.Route, err = new(solve.Solver).Route(b.Context(), &task.Puzzle); err != nil {
				b.Fatal(err)
			}
			out := output{w: discardWriter{httptest.NewRecorder()}}
			for b.Loop() {
				writeAnswer(&out, &task)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(task.Route.Moves)), "ns/entry")
		})
	}
}

// BenchmarkBatch times the decoding of many small cases, for profiling.
func BenchmarkBatch(b *testing.B) {
	server := newServer(io.Discard)
	defer server.pool.Close()
	rng, cases := rand.New(rand.NewPCG(1, 1)), make([]any, 10_000)
	for i := range cases {
		cases[i] = map[string]any{"grid": workload.Families[1].Make(rng, 20, 20).Strings(), "detail": "cost"}
	}
	body, _ := json.Marshal(map[string]any{"cases": cases})
	c := newCall(b, server, model.Ladder, &batchRoute)
	for b.Loop() {
		c.raw, c.tasks = append(c.raw[:0], body...), nil
		if err := c.decode(&batchRoute); err != nil {
			b.Fatal(err)
		}
	}
}
