package codec_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gridsolve/internal/codec"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

type discard struct{}

func (discard) Send([]byte, bool) error { return nil }

// BenchmarkDecode times a body's way from its bytes to valid cases.
func BenchmarkDecode(b *testing.B) {
	const side = 2048
	e, rng := newService(b), rand.New(rand.NewPCG(1, 1))
	grid := workload.Families[1].Make(rng, side, side)
	cells, numbers, cases := make([][]string, side), make([][]int, side), make([]object, side*side/400)
	for r, row := range grid.Strings() {
		cells[r] = strings.Split(row, "")
		for range row {
			numbers[r] = append(numbers[r], 1+rng.IntN(200))
		}
	}
	for i := range cases {
		cases[i] = object{"grid": workload.Families[1].Make(rng, 20, 20).Strings(), "detail": "cost"}
	}
	corner := object{"row": 0, "col": 0}
	for _, c := range [][3]string{
		{"text", "ladder/text", grid.String()},
		{"rows", "ladder", toJSON(object{"grid": grid.Strings()})},
		{"cells", "ladder", toJSON(object{"grid": cells})},
		{"numbers", "map", toJSON(object{"grid": numbers, "start": corner, "goal": corner})},
		{"batch", "ladder/batch", toJSON(object{"cases": cases[:10_000]})},
	} {
		b.Run(c[0], func(b *testing.B) {
			form, body := must(formFor(c[1])), []byte(c[2])
			for b.Loop() {
				b.StopTimer()
				copy(body, c[2])
				b.StartTimer()
				must(codec.NewDecoder(&form, body, &e.limits, workload.Unmetered{}).Next(new(model.Work)))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
		})
	}
}

// BenchmarkEncode times a whole answer, for each entry of its path.
func BenchmarkEncode(b *testing.B) {
	e := newService(b)
	for _, family := range []workload.Family{workload.Families[3], workload.Families[6]} {
		b.Run(family.Kind.String(), func(b *testing.B) {
			route, body := family.Kind.String(), toJSON(object{"grid": family.Make(rand.New(rand.NewPCG(1, 1)), 2048, 2048).Strings()})
			entries, job := strings.Count(e.post(route, body), `"cost"`)+strings.Count(e.post(route, body), `"time"`), e.pool.Open(b.Context(), nil)
			defer job.Close()
			form, work := must(formFor(route)), new(model.Work)
			must(codec.NewDecoder(&form, []byte(body), &e.limits, job).Next(work))
			err := job.Solve(work)
			for err == nil && b.Loop() {
				encoder := codec.NewEncoder(&form, workload.Unmetered{}, discard{})
				err = encoder.Write(work, true)
				encoder.Close()
			}
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*entries), "ns/entry")
		})
	}
}
