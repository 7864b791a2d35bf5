package api

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"gridsolve/internal/worker"
)

type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	duration *prometheus.HistogramVec
	// solved has the series of each solve route's 200s, which spares them two look-ups.
	solved map[string]series
}

type series struct {
	requests prometheus.Counter
	duration prometheus.Observer
}

func newMetrics(version string) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with, labels := promauto.With(registry), []string{"route", "method", "code"}
	with.NewGauge(prometheus.GaugeOpts{
		Name: "gridsolve_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	return &metrics{
		registry: registry,
		solved:   map[string]series{},
		requests: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gridsolve_http_requests_total", Help: "Requests answered.",
		}, labels),
		duration: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gridsolve_http_request_duration_seconds", Help: "Time from a request's headers to its answer's end.",
			Buckets: worker.DurationBuckets,
		}, labels),
	}
}

// addSolveRoute must be called before any request is counted. It starts the series
// that alerts watch at zero, because rate() cannot see the rise to a first value.
func (m *metrics) addSolveRoute(route string) {
	for _, status := range []int{http.StatusInternalServerError, http.StatusServiceUnavailable, http.StatusGatewayTimeout} {
		m.requests.WithLabelValues(route, http.MethodPost, strconv.Itoa(status))
	}
	m.solved[route] = m.seriesFor(route, http.MethodPost, http.StatusOK)
}

func (m *metrics) seriesFor(route, method string, status int) series {
	labels := []string{route, methodLabel(method), strconv.Itoa(status)}
	return series{m.requests.WithLabelValues(labels...), m.duration.WithLabelValues(labels...)}
}

func (m *metrics) countRequest(route, method string, status int, took time.Duration) {
	s, known := m.solved[route]
	if !known || status != http.StatusOK {
		s = m.seriesFor(route, method, status)
	}
	s.requests.Inc()
	s.duration.Observe(took.Seconds())
}

// methodLabel keeps a method that the client made up out of labels and logs.
func methodLabel(method string) string {
	switch method {
	case http.MethodPost, http.MethodGet, http.MethodHead, http.MethodOptions,
		http.MethodPut, http.MethodPatch, http.MethodDelete:
		return method
	default:
		return "other"
	}
}
