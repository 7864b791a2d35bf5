package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gridsolve/internal/launch"
	"gridsolve/internal/model"
)

// baseline is the compiled baseline/baseline.cpp, with an input file.
type baseline struct {
	program, input string
}

func (s *session) buildBaseline(ctx context.Context) (baseline, error) {
	b := baseline{filepath.Join(s.dir, "baseline"), filepath.Join(s.dir, "input.txt")}
	_, err := launch.Output(exec.CommandContext(ctx, "g++", "-O3", "-march=native", "-o", b.program, "bench/baseline/baseline.cpp"))
	return b, err
}

func (b baseline) setInput(file []byte) error { return os.WriteFile(b.input, file, 0o600) }

// run returns the answers, and the best time that the baseline itself measured.
func (b baseline) run(ctx context.Context, rules model.Rules, runs int) ([]byte, time.Duration, error) {
	input, err := os.Open(b.input)
	if err != nil {
		return nil, 0, err
	}
	defer input.Close()
	var timing bytes.Buffer
	cmd := exec.CommandContext(ctx, b.program, rules.String(), strconv.Itoa(runs))
	cmd.Stdin, cmd.Stderr = input, &timing
	answers, err := cmd.Output()
	if err != nil {
		return nil, 0, err
	}
	nanos, err := strconv.Atoi(strings.TrimSpace(timing.String()))
	return answers, time.Duration(nanos), err
}
