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
		requests: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gridsolve_http_requests_total", Help: "Requests answered.",
		}, labels),
		duration: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gridsolve_http_request_duration_seconds", Help: "Time from a request's headers to its answer's end.",
			Buckets: worker.DurationBuckets,
		}, labels),
	}
}

func (m *metrics) countRequest(route, method string, status int, took time.Duration) {
	method, code := methodLabel(method), strconv.Itoa(status)
	m.requests.WithLabelValues(route, method, code).Inc()
	m.duration.WithLabelValues(route, method, code).Observe(took.Seconds())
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
