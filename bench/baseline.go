package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gridsolve/internal/launch"
)

// baseline is a compiled program from the baseline folder, with an input file.
type baseline struct {
	program, input string
}

func (s *session) buildBaseline(ctx context.Context, name string) (baseline, error) {
	b := baseline{filepath.Join(s.dir, name), filepath.Join(s.dir, "input.txt")}
	_, err := launch.Output(exec.CommandContext(ctx, "g++", "-O3", "-march=native", "-o", b.program, "bench/baseline/"+name+".cpp"))
	return b, err
}

// race times a solver of ours and the baseline on one input, and fails if their
// costs differ. They take turns, so that a slow spell of the machine falls on both,
// and each turn is the better of two runs, the first of which warms up. A job that takes
// us over an eighth of a second needs no warming, and has two turns of one run.
func (b baseline) race(ctx context.Context, job string, input []byte, solve func(costs []float64) ([]float64, error)) (ours, theirs time.Duration, err error) {
	if err := b.setInput(input); err != nil {
		return 0, 0, err
	}
	var costs []float64
	var got, want []byte
	ours, theirs = math.MaxInt64, math.MaxInt64
	for turn, runs := 0, 2; turn <= runs; turn++ {
		for run := 0; run < runs; run++ {
			began := time.Now()
			if costs, err = solve(costs[:0]); err != nil {
				return 0, 0, err
			}
			if ours = min(ours, time.Since(began)); ours > time.Second/8 {
				runs = 1
			}
		}
		var took time.Duration
		if want, took, err = b.run(ctx, job, runs); err != nil {
			return 0, 0, err
		}
		theirs = min(theirs, took)
	}
	for _, cost := range costs {
		got = fmt.Appendf(got, "%.0f\n", cost)
	}
	return ours, theirs, sameAnswers(got, want)
}

func (b baseline) setInput(file []byte) error { return os.WriteFile(b.input, file, 0o600) }

// run returns the answers, and the best time that the baseline itself measured.
func (b baseline) run(ctx context.Context, job string, runs int) ([]byte, time.Duration, error) {
	input, err := os.Open(b.input)
	if err != nil {
		return nil, 0, err
	}
	defer input.Close()
	var timing bytes.Buffer
	cmd := exec.CommandContext(ctx, b.program, job, strconv.Itoa(runs))
	cmd.Stdin, cmd.Stderr = input, &timing
	answers, err := cmd.Output()
	if err != nil {
		return nil, 0, err
	}
	nanos, err := strconv.Atoi(strings.TrimSpace(timing.String()))
	return answers, time.Duration(nanos), err
}
