package api

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"gridsolve/internal/codec"
)

func TestMetricsAndLogs(t *testing.T) {
	s := start(t)
	s.post("/solve/ladder/text", "1 2\nST\n1 3\nS*T\n")
	if log := s.log.String(); log != "" {
		t.Errorf("a successful request logged %s", log)
	}
	refused := s.do(s.request("SECRET", "/secret", nil))
	for series, want := range map[string]float64{
		`gridsolve_http_requests_total{code="200",method="POST",route="/solve/ladder/text"}`:                 1,
		`gridsolve_http_request_duration_seconds_count{code="200",method="POST",route="/solve/ladder/text"}`: 1,
		`gridsolve_http_requests_total{code="404",method="other",route="none"}`:                              1,
		`gridsolve_solve_duration_seconds_count{puzzle="ladder",rules="wait"}`:                               2,
		`gridsolve_solve_duration_seconds_bucket{puzzle="turns",rules="steer",le="1e-06"}`:                   0,
		`gridsolve_solves_total{outcome="reachable",puzzle="ladder",rules="wait"}`:                           1,
		`gridsolve_solves_total{outcome="unreachable",puzzle="ladder",rules="wait"}`:                         1,
		`gridsolve_grid_cells_sum{puzzle="ladder"}`:                                                          5,
		`gridsolve_solves_total{outcome="reachable",puzzle="map",rules="terrain"}`:                           0,
		`gridsolve_http_requests_total{code="503",method="POST",route="/solve/map/matrix"}`:                  0,
		`gridsolve_queue_wait_seconds_count`:                                                                 1,
		`gridsolve_queue_depth`:                                                                              0,
		`gridsolve_workers`:                                                                                  2,
		`gridsolve_workers_busy`:                                                                             0,
		`gridsolve_build_info{version="test"}`:                                                               1,
	} {
		s.awaitMetric(series, want)
	}
	s.eventually("the refusal's log line", func() bool { return strings.Contains(s.log.String(), refused.header.Get(requestIDHeader)) })
	if !strings.Contains(s.log.String(), `"code":"not_found"`) || s.metric("gridsolve_workers_busy_seconds_total") <= 0 {
		t.Errorf("no busy time, or no code in %s", s.log.String())
	}
	if strings.Contains(strings.ToLower(s.get("/metrics").body+s.log.String()), "secret") {
		t.Error("a client's text reached a label or the log")
	}
}

func TestCORS(t *testing.T) {
	const game = "https://game.example"
	allowed := func(s *service, method, origin string) string {
		request := s.request(method, "/solve/turns/text", strings.NewReader("A"))
		request.Header.Set("Origin", origin)
		request.Header.Set("Access-Control-Request-Method", http.MethodPost)
		request.Header.Set("Access-Control-Request-Headers", "content-type")
		return s.do(request).header.Get("Access-Control-Allow-Origin")
	}
	closed, open := start(t), start(t, "--cors-origin=https://b.example, HTTPS://game.example:443/")
	for _, method := range []string{http.MethodOptions, http.MethodPost} {
		if allowed(open, method, game) != game {
			t.Errorf("%s: the origin is refused", method)
		}
		if allowed(open, method, "https://other.example") != "" || allowed(closed, method, game) != "" {
			t.Errorf("%s: an origin is allowed that should not be", method)
		}
	}
}

func TestAnOriginThatCanNeverMatchIsRefused(t *testing.T) {
	for origin, isValid := range map[string]bool{
		"*": true, "https://*.example": true, "http://localhost:3000/": true, "http://localhost:*": true,
		"game.example": false, "localhost:3000": false, "https://game.example/play": false, "https://a.example https://b.example": false,
	} {
		if _, err := (&Config{CORSOrigin: []string{origin}}).origins(); (err == nil) != isValid {
			t.Errorf("%s: got %v", origin, err)
		}
	}
}

func TestShutdownFailsReadinessAndFinishesRequests(t *testing.T) {
	s := start(t, "--shutdown-delay=1s")
	arriving := s.beginAdmitted(5)
	must(io.WriteString(arriving, "CB\n"))
	inHeaders := s.dial("POST /solve/turns/text HTTP/1.1\r\nHo")
	// Shutdown must not wait for either of these.
	s.dial("")
	s.expectProblem(s.begin("/solve/turns", 1<<30, "", "Expect: 100-continue").reply(), codec.TooLarge)

	s.shutdown()
	s.eventually("readiness to fail", func() bool { return s.get("/readyz").status == http.StatusServiceUnavailable })
	s.expectCosts("B", "1")
	s.eventually("the listener to close", func() bool {
		response, err := s.client.Do(s.request(http.MethodGet, "/healthz", nil))
		return err != nil || response.Body.Close() != nil
	})

	time.Sleep(2 * idleAtShutdown)
	must(io.WriteString(inHeaders, "st: test\r\nContent-Length: 1\r\n\r\nB"))
	if r := inHeaders.reply(); r.body != "1\n" {
		t.Errorf("got %q", r.body)
	}
	must(io.WriteString(arriving, "AA"))
	if r, err := arriving.reply(), s.wait(); r.body != "2\n" || err != nil {
		t.Errorf("got %q, and the server ended with %v", r.body, err)
	}
}

func TestShutdownGivesUpAtTheDrainTimeout(t *testing.T) {
	s := start(t, "--drain-timeout=20ms")
	s.beginAdmitted(5)
	s.shutdown()
	if err := s.wait(); err == nil || !strings.Contains(err.Error(), "--drain-timeout") {
		t.Errorf("the server ended with %v", err)
	}
}
