package api

import (
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"gridsolve/internal/workload"
)

// slowSolve is a request that keeps a worker busy for far longer than a test
// needs to act on it: the search visits every state and finds no route.
var slowSolve = sync.OnceValue(func() string {
	return toJSON(object{
		"grid":  workload.Fill(3000, 3000, func(int, int) byte { return '.' }).Strings(),
		"costs": object{".": object{"straight": 3, "left": 7, "right": 11, "back": 13}},
		"goal":  object{"row": 0, "col": 0, "heading": "down"},
		"start": object{"row": 2999, "col": 2999},
	})
})

func (s *service) beginSlowSolve() *rawClient {
	return s.begin("/solve/turns", len(slowSolve()), slowSolve())
}

func TestADisconnectFreesTheWorkerAndTheQueue(t *testing.T) {
	s := start(t, "--queue-timeout=1m")
	const cancelled = `gridsolve_solves_total{outcome="cancelled",puzzle="turns",rules="steer"}`
	solving := s.beginSlowSolve()
	s.awaitMetric("gridsolve_workers_busy", 1)
	large := strings.Repeat("A", 300_000)
	queued := s.begin("/solve/turns/text?rules=steer", len(large), large)
	s.awaitMetric("gridsolve_queue_depth", 1)
	s.expect("/solve/turns/text", "B", "1") // the other worker is kept for small grids

	_ = queued.Close()
	s.awaitMetric(cancelled, 1)
	s.awaitMetric("gridsolve_queue_depth", 0)
	_ = solving.Close()
	s.awaitMetric(cancelled, 2)
	s.awaitMetric("gridsolve_workers_busy", 0)
	s.awaitMetric(`gridsolve_http_requests_total{code="499",method="POST",route="/solve/turns"}`, 1)
}

func TestClosingTheSendingSideCountsAsLeaving(t *testing.T) {
	s := start(t)
	client := s.beginSlowSolve()
	if conn, ok := client.Conn.(*net.TCPConn); !ok || conn.CloseWrite() != nil {
		t.Fatal("could not close the sending side")
	}
	r := client.reply()
	s.checkAgainstSpec(s.request(http.MethodPost, "/solve/turns", nil), r)
	s.expectProblem(r, clientGone)
}

func TestAFullOrSlowQueueIs503(t *testing.T) {
	for _, flag := range []string{"--queue-size=0", "--queue-timeout=5ms"} {
		s := start(t, "--workers=1", flag)
		solving := s.beginSlowSolve()
		s.awaitMetric("gridsolve_workers_busy", 1)
		r := s.post("/solve/turns/text", "A")
		if s.expectProblem(r, overloaded); r.header.Get("Retry-After") == "" || s.get("/readyz").status != http.StatusOK {
			t.Errorf("%s: no Retry-After, or not ready", flag)
		}
		_ = solving.Close()
	}
}

func TestASolvePastItsDeadlineIs504(t *testing.T) {
	s := start(t, "--solve-timeout=1ns")
	s.expectProblem(s.post("/solve/turns", slowSolve()), timeout)
	s.expectProblem(s.post("/solve/turns/text?rules=steer", "1 1\nA\n1 1\nA\n"), timeout)
	s.awaitMetric(`gridsolve_solves_total{outcome="timeout",puzzle="turns",rules="steer"}`, 3)
}

func TestStalledSendersHoldMemoryButShutOutNoSmallRequest(t *testing.T) {
	s := start(t, "--queue-timeout=20ms")
	const huge = 60 << 20
	stalled := s.beginAdmitted(huge)
	for range 50 {
		s.beginAdmitted(30_000)
	}
	// These are refused before their bodies are read, with or without a length.
	s.expectProblem(s.begin("/solve/turns/text", huge, "").reply(), overloaded)
	chunked := io.MultiReader(strings.NewReader(strings.Repeat("A", 1<<20)))
	s.expectProblem(s.do(s.request(http.MethodPost, "/solve/turns/text", chunked)), overloaded)

	s.expect("/solve/turns/text", "B", "1")
	s.expect("/solve/turns/text", strings.Repeat(strings.Repeat("A", 447)+"\n", 447), "2")
	s.awaitMetric("gridsolve_workers_busy", 0)

	_ = stalled.Close()
	s.eventually("the memory to come back", func() bool {
		return s.begin("/solve/turns/text", huge, "", "Expect: 100-continue").reply().status == http.StatusContinue
	})
}

func TestARequestThatHasBeenReadDoesNotQueueForMemoryAgain(t *testing.T) {
	s := start(t, "--queue-timeout=1m")
	file := strings.Repeat("20 20\n"+strings.Repeat(strings.Repeat("A", 20)+"\n", 20), 2000)
	admitted := s.beginAdmitted(len(file))
	s.begin("/solve/turns/text", 60<<20, "")
	s.eventually("a request to wait for memory", func() bool { return s.server.gate.large.waiting.Load() == 1 })
	must(io.WriteString(admitted, file))
	if r := admitted.reply(); r.body != strings.Repeat("2\n", 2000) {
		t.Errorf("got %.200s", r.body)
	}
}

func TestManyTinyCasesReserveTheirMemory(t *testing.T) {
	s := start(t)
	file := strings.Repeat("1 1\nA\n", 200_000)
	s.expect("/solve/turns/text", file, strings.Repeat("0\n", 200_000))
	s.beginAdmitted(50 << 20)
	s.expectProblem(s.post("/solve/turns/text", file), overloaded)
}

func TestARefusalReachesAClientThatWritesFirst(t *testing.T) {
	s := start(t, "--max-body=1000")
	body := strings.Repeat("A", 30<<20)
	for path, want := range map[string]problemType{"/solve/turns": tooLarge, "/nowhere": notFound, "/solve/turns?x": invalidField} {
		s.expectProblem(s.begin(path, len(body), body).reply(), want)
	}
}

func TestAStalledSenderIsCutOff(t *testing.T) {
	s := start(t, "--body-timeout=200ms")
	client := s.begin("/solve/turns/text", 10, "AB")
	r := client.reply()
	s.checkAgainstSpec(s.request(http.MethodPost, "/solve/turns/text", nil), r)
	s.expectProblem(r, slowRequest)
	if _, err := client.in.ReadByte(); err != io.EOF {
		t.Errorf("the connection is not closed: %v", err)
	}
}

func TestAClientThatNeverReadsHoldsNoWorkerAndIsCutOff(t *testing.T) {
	s := start(t, "--workers=1", "--write-timeout=500ms")
	body := toJSON(object{"grid": workload.Serpentine(1, 1<<20).Strings()})
	client := s.begin("/solve/ladder", len(body), body)
	s.awaitMetric(`gridsolve_solves_total{outcome="reachable",puzzle="ladder",rules="wait"}`, 1)
	s.expect("/solve/turns/text", "B", "1")

	s.awaitMetric(`gridsolve_http_requests_total{code="200",method="POST",route="/solve/ladder"}`, 1)
	response, err := http.ReadResponse(client.in, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err == nil {
		t.Error("a cut-off answer ended as if it were whole")
	}
}
