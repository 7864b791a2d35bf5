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
	base, err := s.buildBaseline(ctx)
	if err != nil {
		return err
	}
	var all, original [model.RulesCount][]float64
	table("Solvers, by family", "Rules", "Family", square(sizes[0].side), square(sizes[1].side), square(sizes[2].side))
	for rules := range model.Rules(model.RulesCount) {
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
				if family.Original() {
					original[rules] = append(original[rules], ratio)
				}
				cells = append(cells, fmt.Sprintf("%s (%.2f)", times(ratio), float64(ours)/float64(size.grids*size.side*size.side)))
			}
			row(cells...)
		}
	}
	table("Solvers, in sum", "Rules", "Geometric mean", "Without the added families", "Worst")
	for rules := range model.Rules(model.RulesCount) {
		if ratios := all[rules]; ratios != nil {
			row("`"+rules.String()+"`", times(geometricMean(ratios)), times(geometricMean(original[rules])), times(slices.Min(ratios)))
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
	puzzles := make([]model.Puzzle, len(grids))
	for i, grid := range grids {
		if puzzles[i], err = grid.Puzzle(model.Spec{Rules: rules}); err != nil {
			return 0, 0, err
		}
	}
	var solver solve.Solver
	routes := make([]model.Route, len(puzzles))
	ours, err = bestOf(func() (err error) {
		for i := 0; i < len(puzzles) && err == nil; i++ {
			routes[i], err = solver.Route(ctx, &puzzles[i])
		}
		return err
	})
	if err != nil {
		return 0, 0, err
	}
	if err := base.setInput(workload.ContestFile(rules.Kind(), grids...)); err != nil {
		return 0, 0, err
	}
	want, theirs, err := base.run(ctx, rules, repeats)
	if err != nil {
		return 0, 0, err
	}
	var got []byte
	for _, route := range routes {
		got = fmt.Appendln(got, route.Cost)
	}
	return ours, theirs, sameAnswers(got, want)
}

func sameAnswers(got, want []byte) error {
	if !bytes.Equal(got, want) {
		return fmt.Errorf("the answers differ: ours begin %.40q, the baseline's %.40q", got, want)
	}
	return nil
}
