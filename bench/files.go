package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// files compares a contest file through /text with the baseline's whole process.
func (s *session) files(ctx context.Context) error {
	base, err := s.buildBaseline(ctx)
	if err != nil {
		return err
	}
	table("Contest files", "Rules", square(447), "Worst", square(2048), "Worst")
	return s.withServer(ctx, func(server *launch.Process) error {
		for rules := range model.Rules(model.RulesCount) {
			cells := []string{"`" + rules.String() + "`"}
			for _, side := range []int{447, 2048} {
				var ratios []float64
				for i, family := range workload.Families {
					if family.Kind != rules.Kind() {
						continue
					}
					ratio, err := raceFile(ctx, base, server, rules, workload.ContestFile(rules.Kind(), s.makeGrids(i, side, 1)...))
					if err != nil {
						return fmt.Errorf("%s, %s: %w", rules, family.Name, err)
					}
					ratios = append(ratios, ratio)
				}
				cells = append(cells, times(geometricMean(ratios)), times(slices.Min(ratios)))
			}
			row(cells...)
		}
		return nil
	})
}

func raceFile(ctx context.Context, base baseline, server *launch.Process, rules model.Rules, file []byte) (float64, error) {
	if err := base.setInput(file); err != nil {
		return 0, err
	}
	var want []byte
	theirs, err := bestOf(func() (err error) {
		want, _, err = base.run(ctx, rules, 1)
		return err
	})
	if err != nil {
		return 0, err
	}
	var got bytes.Buffer
	ours, err := bestOf(func() error {
		got.Reset()
		_, err := call(ctx, fmt.Sprintf("%s/solve/%s/text?rules=%s", server.URL, rules.Kind(), rules), file, &got)
		return err
	})
	if err != nil {
		return 0, err
	}
	return float64(theirs) / float64(ours), sameAnswers(got.Bytes(), want)
}
