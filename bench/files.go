package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// files compares a contest file, through /text and through the command, with the baseline's whole process.
func (s *session) files(ctx context.Context) error {
	base, err := s.buildBaseline(ctx, "baseline")
	if err != nil {
		return err
	}
	table("Contest files", "Rules", "`/text`, "+square(447), "Command", "`/text`, "+square(2048), "Command")
	return s.withServer(ctx, func(server *launch.Process) error {
		for rules := range model.Terrain {
			cells := []string{"`" + rules.String() + "`"}
			for _, side := range []int{447, 2048} {
				var served, commanded []float64
				for i, family := range workload.Families {
					if family.Kind != rules.Kind() {
						continue
					}
					ratios, err := s.raceFile(ctx, base, server, rules, workload.ContestFile(rules.Kind(), s.makeGrids(i, side, 1)...))
					if err != nil {
						return fmt.Errorf("%s, %s: %w", rules, family.Name, err)
					}
					served, commanded = append(served, ratios[0]), append(commanded, ratios[1])
				}
				cells = append(cells, times(geometricMean(served)), times(geometricMean(commanded)))
			}
			row(cells...)
		}
		return nil
	})
}

func (s *session) raceFile(ctx context.Context, base baseline, server *launch.Process, rules model.Rules, file []byte) (ratios [2]float64, err error) {
	if err := base.setInput(file); err != nil {
		return ratios, err
	}
	var want, printed []byte
	var served bytes.Buffer
	theirs, baseErr := bestOf(func() (err error) {
		want, _, err = base.run(ctx, rules.String(), 1)
		return err
	})
	overHTTP, callErr := bestOf(func() error {
		served.Reset()
		_, err := call(ctx, fmt.Sprintf("%s/solve/%s/text?rules=%s", server.URL, rules.Kind(), rules), file, &served)
		return err
	})
	byCommand, commandErr := bestOf(func() (err error) {
		printed, err = exec.CommandContext(ctx, s.server, "solve", rules.Kind().String(), "--rules", rules.String(), base.input).Output()
		return err
	})
	return [2]float64{float64(theirs) / float64(overHTTP), float64(theirs) / float64(byCommand)},
		errors.Join(baseErr, callErr, commandErr, sameAnswers(served.Bytes(), want), sameAnswers(printed, want))
}
