package main

import (
	"cmp"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"gridsolve/internal/launch"
)

// knownCase has a puzzle or a route, and one of a cost, a whole answer and the words of a refusal.
type knownCase struct {
	Name, Topic, Puzzle, Route string
	Request, Cost, Answer      json.RawMessage
	Refused                    []string
}

// TestKnownCases replays testdata/cases.json, or the file that TEST_CASES names, through
// the server and the command. Each topic is a subtest.
func TestKnownCases(t *testing.T) {
	var cases []knownCase
	text, err := os.ReadFile(cmp.Or(os.Getenv("TEST_CASES"), "testdata/cases.json"))
	if err != nil || json.Unmarshal(text, &cases) != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	server := launch.ForTest(t)
	for _, c := range cases {
		t.Run(cmp.Or(c.Topic, c.Puzzle)+"/"+c.Name, func(t *testing.T) { c.replay(t, server) })
	}
}

func (c *knownCase) replay(t *testing.T, server *launch.Process) {
	route, request := cmp.Or(c.Route, "/solve/"+c.Puzzle), string(c.Request)
	puzzle, shape, _ := strings.Cut(strings.TrimPrefix(route, "/solve/"), "/")
	served, err := launch.Post(t.Context(), server.URL+route, request)
	printed, errs, _ := run(t, server.Program, request, "solve", puzzle, "--input", cmp.Or(shape, "json"))
	for _, word := range c.Refused {
		var problem struct{ Detail string }
		if json.Unmarshal([]byte(served), &problem) != nil || !strings.Contains(problem.Detail, word) || !strings.Contains(errs, word) {
			t.Errorf("got %s and %s, want a refusal with %q", served, errs, word)
		}
	}
	if c.Refused != nil {
		return
	}
	want := `^{"reachable":\w+,"cost":` + regexp.QuoteMeta(string(c.Cost)) + `[,}]`
	if c.Answer != nil {
		want = "^" + regexp.QuoteMeta(strings.Join(strings.Fields(string(c.Answer)), "")) + "\n$"
	}
	if err != nil || printed != served || !regexp.MustCompile(want).MatchString(served) {
		t.Fatalf("got %s and %s, want %s%s", served, printed, c.Cost, c.Answer)
	}
	if shape != "" {
		return
	}
	alone := strings.TrimSpace(served)
	for batch, want := range map[string]string{`{"cases":[` + request + `]}`: alone, `{"cases":[{},{}],` + request[1:]: alone + "," + alone} {
		if got, _ := launch.Post(t.Context(), server.URL+route+"/batch", batch); got != `{"results":[`+want+"]}\n" {
			t.Errorf("%s gets %s", batch, got)
		}
	}
}
