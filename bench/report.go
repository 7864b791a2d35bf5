package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// table starts a Markdown table.
func table(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	row(slices.Repeat([]string{"---"}, len(columns))...)
}

func row(cells ...string) {
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

func times(ratio float64) string { return fmt.Sprintf("%.1f×", ratio) }

func millis(d time.Duration) string {
	if d < 100*time.Microsecond {
		return fmt.Sprintf("%.1f µs", d.Seconds()*1e6)
	}
	if d < time.Millisecond {
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func perSecond(rate float64) string { return fmt.Sprintf("%.0f/s", rate) }

func square(side int) string { return fmt.Sprintf("%d×%d", side, side) }

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}

// repeats is how often each side of a comparison runs; the best time counts.
const repeats = 5

func bestOf(run func() error) (time.Duration, error) {
	best := time.Duration(math.MaxInt64)
	for range repeats {
		began := time.Now()
		if err := run(); err != nil {
			return 0, err
		}
		best = min(best, time.Since(began))
	}
	return best, nil
}
