package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// Small sizes take many grids, so that no branch predictor learns them.
var sizes = []struct{ side, grids int }{{20, 4000}, {447, 16}, {2048, 4}}

// solvers compares each search, route recovery included, with the baseline.
func (s *session) solvers(ctx context.Context) error {
	base, err := s.buildBaseline(ctx, "baseline")
	if err != nil {
		return err
	}
	var all [model.RulesCount][]float64
	table("Solvers, by family", "Rules", "Family", square(sizes[0].side), square(sizes[1].side), square(sizes[2].side))
	for rules := range model.Terrain {
		for i, family := range workload.Families {
			if family.Kind != rules.Kind() || s.Rules != "" && s.Rules != rules.String() {
				continue
			}
			cells := []string{"`" + rules.String() + "`", family.Name}
			for _, size := range sizes {
				ours, theirs, err := race(ctx, base, rules, s.makeGrids(i, size.side, size.grids))
				if err != nil {
					return fmt.Errorf("%s, %s, %s: %w", rules, family.Name, square(size.side), err)
				}
				ratio := float64(theirs) / float64(ours)
				all[rules] = append(all[rules], ratio)
				cells = append(cells, times(ratio))
			}
			row(cells...)
		}
	}
	table("Solvers, in sum", "Rules", "Geometric mean", "Worst")
	for rules := range model.Terrain {
		if ratios := all[rules]; ratios != nil {
			row("`"+rules.String()+"`", times(geometricMean(ratios)), times(slices.Min(ratios)))
		}
	}
	return nil
}

func (s *session) makeGrids(family, side, count int) []workload.Rows {
	rng := s.rng(family<<16 + side)
	grids := make([]workload.Rows, count)
	for i := range grids {
		grids[i] = workload.Families[family].Make(rng, side, side)
	}
	return grids
}

// race times both solvers on the same grids, and fails if their answers differ.
func race(ctx context.Context, base baseline, rules model.Rules, grids []workload.Rows) (ours, theirs time.Duration, err error) {
	cases := make([]model.Case, len(grids))
	for i, grid := range grids {
		if cases[i], err = grid.Case(rules); err != nil {
			return 0, 0, err
		}
	}
	var solver solve.Solver
	return base.race(ctx, rules.String(), workload.ContestFile(rules.Kind(), grids...), func(costs []float64) ([]float64, error) {
		for i := range cases {
			route, err := workload.Solve(&solver, cases[i].Board, &cases[i].Question)
			if err != nil {
				return nil, err
			}
			costs = append(costs, route.Cost)
		}
		return costs, nil
	})
}

func sameAnswers(got, want []byte) error {
	if !bytes.Equal(got, want) {
		return fmt.Errorf("the answers differ: ours begin %.40q, the baseline's %.40q", got, want)
	}
	return nil
}
