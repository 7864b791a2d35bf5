package api

// These show that one client cannot shut out another. Nothing here is timed: where a
// request must not wait, the queue's timeout is too short for it to.

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gridsolve/internal/codec"
	"gridsolve/internal/workload"
)

const noWaiting = "--queue-timeout=400ms"

// openGrid returns a bare turns grid whose cost is 2.
func openGrid(rows, cols int) string { return strings.Repeat(strings.Repeat("A", cols)+"\n", rows) }

func tinyCases(count int) (file, costs string) {
	return strings.Repeat("1 1\nB\n", count), strings.Repeat("1\n", count)
}

func (s *service) awaitLadderRequests(code int, count float64) {
	s.Helper()
	s.awaitMetric(fmt.Sprintf(`gridsolve_http_requests_total{code="%d",method="POST",route="/solve/ladder"}`, code), count)
}

func TestDeclaredBodiesHoldNothing(t *testing.T) {
	s := start(t, noWaiting)
	for _, length := range slices.Concat(slices.Repeat([]int{64 << 20}, 4), slices.Repeat([]int{512 << 10}, 40)) {
		s.beginAdmitted(length)
	}
	file, costs := tinyCases(600)
	s.expectCosts(file, costs)
	s.expectCosts(openGrid(200, 200), "2")
	s.expectCosts(openGrid(1000, 1000), "2")
}

func TestAPausedUploadHarmsNobodyAndFinishes(t *testing.T) {
	s, part := start(t, noWaiting), openGrid(300, 999)
	chunk := fmt.Sprintf("%x\r\n%s\r\n", len(part), part)
	paused := s.dial("POST /solve/turns/text HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n" + chunk)
	s.expectCosts(openGrid(1000, 1000), "2")
	must(io.WriteString(paused, chunk+"0\r\n\r\n"))
	if r := paused.reply(); r.body != "2\n" {
		t.Errorf("got %s", r.body)
	}
}

func TestLongFilesRunSideBySide(t *testing.T) {
	s := start(t)
	file, costs := tinyCases(600_000)
	var clients sync.WaitGroup
	for range 3 {
		clients.Go(func() {
			if r := s.send("/solve/turns/text", file).reply(); r.body != costs {
				t.Errorf("got %.200s", r.body)
			}
		})
	}
	clients.Wait()
}

func TestASlowReaderOfALongFileHoldsLittle(t *testing.T) {
	s := start(t, noWaiting, "--request-memory=100000000")
	file, _ := tinyCases(1_000_000)
	for range 2 {
		must(s.send("/solve/turns/text?format=json", file).in.ReadByte())
	}
	s.expectCosts(openGrid(2048, 2048), "2")
}

func TestLongSolvesLetShortOnesThrough(t *testing.T) {
	batch := `{"cases":[` + strings.Repeat(startingAt(endless)+",", 3999) + `{}]}`
	for path, bodies := range map[string][]string{"/solve/ladder": slices.Repeat([]string{startingAt(endless)}, 48), "/solve/ladder/batch": {batch}} {
		s := start(t, "--queue-timeout=20s")
		for _, body := range bodies {
			s.send(path, body)
		}
		s.awaitMetric("gridsolve_workers_busy", 2)
		s.expectCosts("CB\nAA", "2")
		s.expectCosts(openGrid(513, 512), "2")
	}
}

func TestEveryWorkerSolvesLargeGrids(t *testing.T) {
	s := start(t, "--workers=3")
	for range 4 {
		s.send("/solve/ladder", toJSON(object{"grid": workload.Serpentine(1201, 1200).Strings(), "start_time": endless}))
	}
	s.awaitMetric("gridsolve_workers_busy", 3)
	s.awaitMetric("gridsolve_queue_depth", 1)
}

func TestUnderPressureAStalledUploadIsDropped(t *testing.T) {
	s := start(t, "--request-memory=6000000", "--queue-timeout=20s")
	grid := openGrid(2000, 999)
	// The first fills the share, and the second takes the reserve.
	var stalled []*rawClient
	for range 2 {
		stalled = append(stalled, s.begin("/solve/turns/text", len(grid)+1, grid))
		s.eventually("the upload to be charged", func() bool { return s.metric("gridsolve_request_memory_bytes") > float64(len(stalled)*len(grid)) })
	}
	s.expectCosts("B", "1")
	s.expectCosts(grid, "2")
	if dropped := s.metric(`gridsolve_http_requests_total{code="503",method="POST",route="/solve/turns/text"}`); dropped < 1 {
		t.Errorf("%v of %d were dropped", dropped, len(stalled))
	}
}

func TestADroppedClientThatSendsOnIsToldWhy(t *testing.T) {
	rest := openGrid(4000, 3999) // more than the sockets can buffer
	for framing, body := range map[string]string{
		fmt.Sprint("Content-Length: ", len(rest)): rest,
		"Transfer-Encoding: chunked":              fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(rest), rest),
	} {
		s := start(t, "--request-memory=1") // so that a request needs the reserve
		stalled := s.dial("POST /solve/turns/text HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n" + framing + "\r\n\r\n")
		stalled.reply()
		s.expectCosts("B", "1")
		if _, err := io.WriteString(stalled, body); err != nil {
			t.Errorf("with %s: %v", framing, err)
		} else if r := stalled.reply(); r.status != 503 || !strings.Contains(r.body, "stalled") {
			t.Errorf("with %s, got %d %s", framing, r.status, r.body)
		}
	}
}

func TestADisconnectFreesTheWorkerAndTheQueue(t *testing.T) {
	s := start(t, "--workers=1")
	clients := []*rawClient{s.send("/solve/ladder", startingAt(endless)), s.send("/solve/ladder", startingAt(endless))}
	s.awaitMetric("gridsolve_queue_depth", 1)
	for _, client := range clients {
		_ = client.Close()
	}
	s.awaitMetric(`gridsolve_solves_total{outcome="cancelled",puzzle="ladder",rules="wait"}`, 2)
	s.awaitMetric("gridsolve_workers_busy", 0)
	s.awaitLadderRequests(499, 2)
}

func TestClosingTheSendingSideEndsOnlyALongSolve(t *testing.T) {
	s := start(t)
	for range 50 {
		client := s.send("/solve/turns/text", "CB\nAA")
		if client.closeSendingSide(); client.reply().body != "2\n" {
			t.Fatal("a quick solve did not finish")
		}
	}
	client := s.send("/solve/ladder", startingAt(endless))
	client.closeSendingSide()
	r := client.reply()
	s.checkAgainstSpec(s.request(http.MethodPost, "/solve/ladder", nil), r)
	s.expectProblem(r, codec.Cancelled)
}

func TestAFullQueueIs503(t *testing.T) {
	s := start(t, "--workers=1", "--queue-size=0")
	s.send("/solve/ladder", startingAt(endless))
	s.awaitMetric("gridsolve_workers_busy", 1)
	r := s.post("/solve/turns/text", "A")
	if s.expectProblem(r, codec.Overloaded); r.header.Get("Retry-After") == "" || s.get("/readyz").status != http.StatusOK {
		t.Error("no Retry-After, or not ready")
	}
}

func TestASolvePastItsDeadlineIs504(t *testing.T) {
	s := start(t, "--solve-timeout=5ms")
	s.expectProblem(s.post("/solve/ladder", startingAt(endless)), codec.Timeout)
	s.expectProblem(s.post("/solve/ladder/batch", `{"cases":[{},{},{}],`+startingAt(endless)[1:]), codec.Timeout)
	s.awaitMetric(`gridsolve_solves_total{outcome="timeout",puzzle="ladder",rules="wait"}`, 4)
	if busy := s.metric("gridsolve_workers_busy_seconds_total"); busy < 0.01 {
		t.Errorf("the workers were busy for %v s", busy)
	}
}

func TestAnAnswerThatIsCutOffNeverLooksWhole(t *testing.T) {
	s := start(t, "--solve-timeout=2s")
	file, _ := tinyCases(66_000)
	file += fmt.Sprintf("1 %d\n%s", endless, openGrid(1, endless))
	for _, version := range []string{"1.0", "1.1"} {
		client := s.dial(fmt.Sprintf("POST /solve/turns/text HTTP/%s\r\nHost: test\r\nContent-Length: %d\r\n\r\n%s", version, len(file), file))
		response := must(http.ReadResponse(client.in, nil)) //nolint:bodyclose // it does not see through must
		if n, err := io.Copy(io.Discard, response.Body); err == nil && response.StatusCode == http.StatusOK {
			t.Errorf("HTTP/%s: a 200 ended well after %d bytes", version, n)
		}
	}
}

func TestARefusalReachesAClientThatWritesFirst(t *testing.T) {
	s := start(t, "--max-body=1000")
	body := strings.Repeat("A", 30<<20)
	for path, want := range map[string]codec.ProblemType{"/solve/turns": codec.TooLarge, "/nowhere": codec.NotFound, "/solve/turns?x": codec.InvalidField} {
		s.expectProblem(s.send(path, body).reply(), want)
	}
}

func TestAStalledSenderIsCutOff(t *testing.T) {
	s := start(t, "--body-timeout=200ms")
	client := s.begin("/solve/turns/text", 10, "AB")
	r := client.reply()
	s.checkAgainstSpec(s.request(http.MethodPost, "/solve/turns/text", nil), r)
	s.expectProblem(r, codec.SlowRequest)
	if _, err := client.in.ReadByte(); err != io.EOF {
		t.Errorf("the connection is not closed: %v", err)
	}
}

func TestAClientThatNeverReadsIsCutOffAndCountedSo(t *testing.T) {
	s := start(t, "--workers=1", "--write-timeout=200ms")
	client := s.send("/solve/ladder", toJSON(object{"grid": workload.Serpentine(1, 1<<20).Strings()}))
	s.expectCosts("B", "1")
	s.awaitLadderRequests(499, 1)
	s.awaitLadderRequests(200, 0)

	response := must(http.ReadResponse(client.in, nil)) //nolint:bodyclose // it does not see through must
	defer response.Body.Close()
	if held, err := io.Copy(io.Discard, response.Body); err == nil || held > 1<<20 {
		t.Errorf("the answer ended with %v, after the kernel had held %d bytes of it", err, held)
	}
}

func TestUnreadAnswersCountAsConnections(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux says what it holds")
	}
	s := start(t, "--max-connections=20")
	long := toJSON(object{"grid": workload.Serpentine(1, 1<<20).Strings()})
	for range 4 { // each counts as nine
		must(s.send("/solve/ladder", long).in.ReadByte())
	}
	s.eventually("two to be closed", func() bool {
		return s.metric(`gridsolve_http_requests_total{code="499",method="POST",route="/solve/ladder"}`) >= 2
	})
}

func TestAnUploadThatIsAbandonedIs499(t *testing.T) {
	s := start(t)
	_ = s.begin("/solve/ladder", 100, "{").Close()
	s.awaitLadderRequests(499, 1)
	s.expectProblem(s.dial("POST /solve/ladder HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n").reply(), codec.MalformedBody)
}

func TestAnswersOfEveryLengthArrive(t *testing.T) {
	s := start(t)
	for count := 1; count < 70_000; count += 1 + count/4 {
		s.expectCosts(tinyCases(count))
	}
}

func TestASteadyReaderFinishes(t *testing.T) {
	s := start(t, "--write-timeout=1s")
	client := s.send("/solve/ladder", toJSON(object{"grid": workload.Serpentine(1, 100_000).Strings()}))
	response := must(http.ReadResponse(client.in, nil)) //nolint:bodyclose // it does not see through must
	defer response.Body.Close()
	for range 75 { // 400 KB a second, for longer than the timeout
		must(io.CopyN(io.Discard, response.Body, 8<<10))
		time.Sleep(20 * time.Millisecond)
	}
	must(io.Copy(io.Discard, response.Body))
	s.awaitLadderRequests(200, 1)
}

func TestQuietConnectionsMakeRoomForNewOnes(t *testing.T) {
	s := start(t, "--max-connections=20")
	solving := s.send("/solve/ladder", startingAt(endless))
	s.awaitMetric("gridsolve_workers_busy", 1)
	// Each of these counts as eight, for its headers.
	var stalled []*rawClient
	for range 10 {
		stalled = append(stalled, s.begin("/solve/turns/text", 1, "", "Expect: 100-continue", "Filler: "+strings.Repeat("a", 15_000)))
		stalled[len(stalled)-1].reply() // so the server has read them
	}
	if _, err := stalled[0].in.ReadByte(); err == nil || strings.Contains(err.Error(), "timeout") {
		t.Errorf("the first connection is still open: %v", err)
	}
	for range 30 {
		s.dial("")
	}
	if r := s.send("/solve/turns/text", "B").reply(); r.body != "1\n" {
		t.Errorf("got %s", r.body)
	}
	solving.closeSendingSide()
	s.expectProblem(solving.reply(), codec.Cancelled) // it was not closed
}
