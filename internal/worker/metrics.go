package worker

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"gridsolve/internal/model"
)

// DurationBuckets runs from 1 µs to 50 s in steps of 1, 2 and 5.
var DurationBuckets = []float64{
	1e-6, 2e-6, 5e-6, 1e-5, 2e-5, 5e-5, 1e-4, 2e-4, 5e-4, 1e-3, 2e-3, 5e-3,
	0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50,
}

type metrics struct {
	queueWait prometheus.Histogram
	// Labels are resolved once: a look-up costs more than a tiny solve, and a
	// series that starts at zero shows its first rise.
	byRules [model.RulesCount]rulesMetrics
}

type rulesMetrics struct {
	duration, cells                            prometheus.Observer
	reachable, unreachable, cancelled, timeout prometheus.Counter
}

func newMetrics(registry prometheus.Registerer, p *Pool) *metrics {
	with := promauto.With(registry)
	with.NewGauge(prometheus.GaugeOpts{Name: "gridsolve_workers", Help: "Solver workers."}).Set(float64(p.config.Workers))
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "gridsolve_queue_depth", Help: "Solves that wait for a worker."}, func() float64 {
		_, waiting := p.cores.count()
		return float64(waiting)
	})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "gridsolve_workers_busy", Help: "Workers that are solving."}, func() float64 {
		free, _ := p.cores.count()
		return float64(p.config.Workers - free)
	})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "gridsolve_request_memory_bytes", Help: "Memory that requests are charged for."}, p.memory.charged)
	p.cores.busySeconds = with.NewCounter(prometheus.CounterOpts{
		Name: "gridsolve_workers_busy_seconds_total", Help: "Time that workers have spent solving, however that ended.",
	})
	m := &metrics{
		queueWait: with.NewHistogram(prometheus.HistogramOpts{
			Name: "gridsolve_queue_wait_seconds", Help: "Time that a request waited for a worker to begin.", Buckets: DurationBuckets,
		}),
	}
	duration := with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "gridsolve_solve_duration_seconds", Help: "Time to solve one grid, set-up included.", Buckets: DurationBuckets,
	}, []string{"puzzle", "rules"})
	cells := with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "gridsolve_grid_cells", Help: "Cells in each solved grid.", Buckets: prometheus.ExponentialBuckets(1, 4, 13),
	}, []string{"puzzle"})
	solves := with.NewCounterVec(prometheus.CounterOpts{
		Name: "gridsolve_solves_total", Help: "Grids, by how their solve ended.",
	}, []string{"puzzle", "rules", "outcome"})

	for rules := range model.RulesCount {
		puzzle, name := rules.Kind().String(), rules.String()
		m.byRules[rules] = rulesMetrics{
			duration:    duration.WithLabelValues(puzzle, name),
			cells:       cells.WithLabelValues(puzzle),
			reachable:   solves.WithLabelValues(puzzle, name, "reachable"),
			unreachable: solves.WithLabelValues(puzzle, name, "unreachable"),
			cancelled:   solves.WithLabelValues(puzzle, name, "cancelled"),
			timeout:     solves.WithLabelValues(puzzle, name, "timeout"),
		}
	}
	return m
}

func (m *metrics) countSolved(board *model.Board, reachable bool, took time.Duration) {
	of := &m.byRules[board.Rules]
	of.duration.Observe(took.Seconds())
	of.cells.Observe(float64(len(board.Cells)))
	if reachable {
		of.reachable.Inc()
	} else {
		of.unreachable.Inc()
	}
}

func (m *metrics) countUnsolved(list tasks, unsolved span, cause error) {
	cancelled, timeout := errors.Is(cause, context.Canceled), errors.Is(cause, ErrTimeout)
	for i := unsolved.first; i < unsolved.end; i++ {
		switch board := list.board(i); {
		case board == nil:
		case cancelled:
			m.byRules[board.Rules].cancelled.Inc()
		case timeout:
			m.byRules[board.Rules].timeout.Inc()
		}
	}
}
