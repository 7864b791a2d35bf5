package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gridsolve/internal/workload"
)

// TestKnownCosts replays testdata/cases.json, or the file that TEST_CASES names.
func TestKnownCosts(t *testing.T) {
	s := start(t)
	var cases []struct {
		Name, Puzzle  string
		Request, Cost json.RawMessage
	}
	if err := json.Unmarshal(must(os.ReadFile(cmp.Or(os.Getenv("TEST_CASES"), "testdata/cases.json"))), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, c := range cases {
		alone := strings.TrimSpace(s.post("/solve/"+c.Puzzle, string(c.Request)).body)
		if !strings.Contains(alone, `"cost":`+string(c.Cost)+`,"rules"`) {
			t.Errorf("%s: got %s, want cost %s", c.Name, alone, c.Cost)
		}
		s.expect("/solve/"+c.Puzzle+"/batch", `{"cases":[`+string(c.Request)+`]}`, `{"results":[`+alone+`]}`)
	}
	t.Logf("replayed %d cases", len(cases))
}

func TestAnswers(t *testing.T) {
	s := start(t)
	const robot = `"costs":{".":{"straight":1,"left":4,"right":4,"back":7}}`
	for _, c := range [][3]string{
		{"ladder", `{"grid":["S|T"],"start_time":999999999}`, `{"reachable":true,"cost":1,"rules":"wait","moves":"R","path":[` +
			`{"row":0,"col":0,"time":999999999,"action":"start"},{"row":0,"col":2,"time":1000000000,"action":"cross"}]}`},
		{
			"ladder", `{"grid":["."],"start":{"row":0,"col":0},"goal":{"row":0,"col":0}}`,
			`{"reachable":true,"cost":0,"rules":"wait","moves":"","path":[{"row":0,"col":0,"time":0,"action":"start"}]}`,
		},
		{"ladder", `{"grid":["SST"],"start":{"row":0,"col":1},"detail":"moves"}`, `{"reachable":true,"cost":1,"rules":"wait","moves":"R"}`},
		{"turns", `{"grid":["A"],"detail":"moves"}`, `{"reachable":true,"cost":0,"rules":"mirror","moves":"R","changes":[]}`},
		{"turns", `{"grid":["#"]}`, `{"reachable":false,"cost":null,"rules":"mirror"}`},
		{
			"turns", `{"grid":[".."],` + robot + `,"start":{"row":0,"col":1},"goal":{"row":0,"col":0}}`,
			`{"reachable":true,"cost":1,"rules":"steer","moves":"L","path":[` +
				`{"row":0,"col":1,"in":"left","out":"left","cost":1},{"row":0,"col":0,"in":"left","cost":0}]}`,
		},
		{
			"turns", `{"grid":["."],` + robot + `,"goal":{"row":0,"col":0}}`,
			`{"reachable":true,"cost":0,"rules":"steer","moves":"","path":[{"row":0,"col":0,"in":"right","cost":0}]}`,
		},
		// Leaving the goal is the same crossing as entering the start, and still has to be done.
		{
			"turns", `{"grid":[".."],` + robot + `,"start":{"row":0,"col":1,"heading":"right"},"goal":{"row":0,"col":0,"heading":"right"},"detail":"moves"}`,
			`{"reachable":true,"cost":14,"rules":"steer","moves":"LR"}`,
		},
		{"turns", `{"grid":["aA"],"costs":{"a":{"straight":1},"A":{"straight":10}},"detail":"cost"}`, `{"reachable":true,"cost":11,"rules":"steer"}`},
		{"turns/batch", `{"cases":[]}`, `{"results":[]}`},
		{"turns/text?rules=steer", "ABCB\nCACC\nBCBA", "2"},
		{"turns/text?FORMAT=Json&rules=STEER", "1 1\n#\n1 1\nX\n", `{"results":[{"reachable":false,"cost":null,"rules":"steer"},{"error":` +
			`{"title":"Unprocessable Entity","status":422,"detail":"line 4: row 0, col 0: 'X' is not a cell; under the steer rules the cells are A B C #",` +
			`"code":"invalid_grid","row":0,"col":0,"line":4}}]}`},
		{"ladder/text", "1 2\nST\n\n1 3\nS*T\n0 0\n", "1\n-1"},
	} {
		s.expect("/solve/"+c[0], c[1], c[2])
	}
}

func TestABadCaseSpoilsOnlyItself(t *testing.T) {
	s := start(t)
	const good = `{"grid":["AB"],"detail":"cost"}`
	bad := []string{`7`, `null`, `{"grid":7}`, `{"grid":["AB","A?"]}`, `{"grid":["A"],"grid":["A"]}`, `{"grid":["A"],"x":[{}]}`, `{"grid":["A"],"rules":"x"}`}
	var cases, want []string
	for _, body := range bad {
		cases = append(cases, body, good)
		want = append(want, `{"error":`+strings.TrimSpace(s.post("/solve/turns", body).body)+`}`, `{"reachable":true,"cost":1,"rules":"mirror"}`)
	}
	hint := "; post a plain grid or a contest file to /solve/turns/text" // is for whole bodies
	s.expect("/solve/turns/batch", `{"cases":[`+strings.Join(cases, ",")+`]}`,
		strings.ReplaceAll(`{"results":[`+strings.Join(want, ",")+`]}`, hint, ""))
}

func TestALongPathIsStreamedWhole(t *testing.T) {
	s := start(t)
	const cols = 30_000
	body := toJSON(object{"grid": workload.Serpentine(3, cols).Strings(), "start_time": 99_990_000})
	r := s.begin("/solve/ladder", len(body), body).reply()
	var answer struct {
		Moves string
		Path  []struct{ Row, Col, Time int }
	}
	if err := json.Unmarshal([]byte(r.body), &answer); err != nil || r.header.Get("Content-Length") != "" {
		t.Fatalf("%v, with the headers %v", err, r.header)
	}
	if len(answer.Moves) != 2*cols || len(answer.Path) != 2*cols+1 {
		t.Fatalf("%d moves and %d entries", len(answer.Moves), len(answer.Path))
	}
	for i, entry := range answer.Path {
		if entry.Time != 99_990_000+i || entry.Col != min(i, 2*cols-i, cols-1) {
			t.Fatalf("entry %d is %+v", i, entry)
		}
	}
}

func TestEntryNumbers(t *testing.T) {
	for power := 1; power <= 1e9; power *= 10 {
		for _, n := range []int{power - 1, power, power + 7, 2*power + power/3} {
			var e entry
			if got := string(e[:e.number(0, n)]); got != strconv.Itoa(n) {
				t.Errorf("%d is written as %s", n, got)
			}
		}
	}
}

func TestTheSameRequestGivesTheSameBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	requests := map[string]string{}
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			grids := make([]workload.Rows, 150)
			for i := range grids {
				grids[i] = family.Make(rng, 3+rng.IntN(60), 3+rng.IntN(60))
			}
			path := fmt.Sprintf("/solve/%s/text?format=json&rules=%s", family.Kind, rules)
			requests[string(workload.ContestFile(family.Kind, grids...))] = path
		}
	}
	alone, crowded := start(t, "--workers=1"), start(t, "--workers=5")
	var clients sync.WaitGroup
	for file, path := range requests {
		want := alone.begin(path, len(file), file).reply()
		clients.Go(func() {
			if got := crowded.begin(path, len(file), file).reply(); got.status != http.StatusOK || got.body != want.body {
				t.Errorf("%s: the answers differ", path)
			}
		})
	}
	clients.Wait()
}

func TestPictures(t *testing.T) {
	s := start(t)
	picture := s.post("/solve/ladder?format=svg", `{"grid":["S|T"],"detail":"cost"}`)
	if picture.header.Get("Content-Type") != "image/svg+xml" || !strings.Contains(picture.body, "<title>Cost 2</title>") {
		t.Fatalf("got %.200s", picture.body)
	}
	s.expect("/solve/ladder/text?format=svg", "1 3\nS|T\n", picture.body)
}
