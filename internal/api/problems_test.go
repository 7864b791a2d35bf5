package api

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"gridsolve/internal/codec"
	"gridsolve/internal/workload"
)

func TestMethodsAndHeaders(t *testing.T) {
	s := start(t)
	for methods, r := range map[string]reply{"POST": s.get("/solve/turns"), "GET, HEAD": s.post("/healthz", "x")} {
		if s.expectProblem(r, codec.MethodNotAllowed); r.header.Get("Allow") != methods {
			t.Errorf("Allow is %q, want %q", r.header.Get("Allow"), methods)
		}
	}
	if r := s.do(s.request(http.MethodHead, "/healthz", nil)); r.status != http.StatusOK {
		t.Errorf("HEAD: status %d", r.status)
	}
	for _, page := range []string{"/healthz?probe=1", "/readyz?verbose", "/metrics?name[]=gridsolve_workers", "/?utm_source=x", "/docs/"} {
		if r := s.get(page); r.status != http.StatusOK {
			t.Errorf("%s: status %d", page, r.status)
		}
	}
	s.expectProblem(s.post("/solve/turns?probe=1", `{"grid":["A"]}`), codec.InvalidField)
	s.expectProblem(s.post("/solve/turns?%zz", `{"grid":["A"]}`), codec.InvalidField)
	s.expectProblem(s.post("/solve/map/text", "."), codec.NotFound)
	s.expectProblem(s.get("/debug/pprof/"), codec.NotFound)
	s.expectProblem(s.do(s.request("BREW", "/coffee", nil)), codec.NotFound)

	packed := s.request(http.MethodPost, "/solve/turns/text", strings.NewReader("A"))
	packed.Header.Set("Content-Encoding", "gzip")
	r := s.do(packed)
	if s.expectProblem(r, codec.UnsupportedEncoding); r.header.Get("Accept-Encoding") != "identity" {
		t.Errorf("a 415 has the headers %v", r.header)
	}

	form := s.request(http.MethodPost, "/solve/turns/text", strings.NewReader("CBAA"))
	form.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	s.expectProblem(s.do(form), codec.InvalidGrid)

	if r := start(t, "--pprof").get("/debug/pprof/"); r.status != http.StatusOK {
		t.Errorf("--pprof: status %d", r.status)
	}
}

func TestAnswersHaveTheirHeaders(t *testing.T) {
	s := start(t)
	picture := s.post("/solve/ladder?format=svg", `{"grid":["S|T"]}`)
	if picture.header.Get("Content-Type") != "image/svg+xml" || picture.header.Get("Content-Security-Policy") == "" {
		t.Errorf("a picture has %v", picture.header)
	}
	long := s.send("/solve/ladder", toJSON(object{"grid": workload.Serpentine(3, 30_000).Strings()})).reply()
	if long.header.Get("Content-Length") != "" || !strings.HasSuffix(long.body, "]}\n") {
		t.Errorf("a long answer has %v", long.header)
	}
}

func TestBodiesOfAnySize(t *testing.T) {
	const limit = 600_000
	s := start(t, "--max-body=600000")
	first := nextRoom(0, limit+1)
	for _, size := range []int{2, first - 1, first, first + 1, firstRoom - 1, firstRoom, firstRoom + 1, limit, limit + 1} {
		text := strings.Repeat("A", size-1) + "B"
		for _, body := range []io.Reader{strings.NewReader(text), io.MultiReader(strings.NewReader(text))} { // with a length, and chunked
			r := s.do(s.request(http.MethodPost, "/solve/turns/text", body))
			if size > limit {
				s.expectProblem(r, codec.TooLarge)
			} else if r.body != "1\n" {
				t.Errorf("%d bytes: got %s", size, r.body)
			}
		}
	}
}

func TestAPanicIsA500AndHarmsNothing(t *testing.T) {
	s := start(t, "--workers=1")
	s.server.router.Post("/solve/bug", func(http.ResponseWriter, *http.Request) { panic("in a handler") })
	for _, path := range []string{"/solve/bug", "/solve/ladder"} {
		r := s.post(path, startingAt(buggy))
		s.expectProblem(r, codec.Internal)
		logged := `"msg":"bug","id":"` + r.header.Get(requestIDHeader)
		s.eventually(logged, func() bool { return strings.Contains(s.log.String(), logged) })
		s.expectCosts("CB\nAA", "2")
	}
	s.awaitMetric(`gridsolve_http_requests_total{code="500",method="POST",route="/solve/ladder"}`, 1)
}
