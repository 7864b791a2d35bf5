package codec_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"gridsolve/internal/workload"
)

func TestAnswers(t *testing.T) {
	e := newService(t)
	const robot = `"costs":{".":{"straight":1,"left":4,"right":4,"back":7}}`
	for _, c := range [][3]string{
		{"ladder", `{"grid":["S|T"],"start_time":999999999}`, `{"reachable":true,"cost":1,"rules":"wait","moves":"R","path":[` +
			`{"row":0,"col":0,"time":999999999,"action":"start"},{"row":0,"col":2,"time":1000000000,"action":"cross"}]}`},
		{
			"ladder", `{"grid":["."],"start":{"row":0,"col":0},"goal":{"row":0,"col":0}}`,
			`{"reachable":true,"cost":0,"rules":"wait","moves":"","path":[{"row":0,"col":0,"time":0,"action":"start"}]}`,
		},
		{"ladder", `{"grid":["S.T"],"start":{"row":0,"col":1},"detail":"moves"}`, `{"reachable":true,"cost":1,"rules":"wait","moves":"R"}`},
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
		{"ladder/text?format=json&detail=moves&case=2", "1 2\nS?\n1 3\nS.T\n", `{"results":[{"reachable":true,"cost":2,"rules":"wait","moves":"RR"}]}`},
		{"ladder/text", "1 2\nST\n\n1 3\nS*T\n0 0\n", "1\n-1"},
	} {
		e.expect(c[0], c[1], c[2])
	}
}

func TestABadCaseSpoilsOnlyItself(t *testing.T) {
	e := newService(t)
	const good = `{"grid":["AB"],"detail":"cost"}`
	bad := []string{`7`, `null`, `{"grid":7}`, `{"grid":["AB","A?"]}`, `{"grid":["A"],"grid":["A"]}`, `{"grid":["A"],"x":[{}]}`, `{"grid":["A"],"rules":"x"}`,
		`{"grid":[["A",{"a":[1]}]],"detail":"cost"}`, `{"start":{"row":"0","col":0},"grid":["A"]}`, `[[]]`, `{"rules":true}`}
	var cases, want []string
	for _, body := range bad {
		cases = append(cases, body, good)
		want = append(want, `{"error":`+e.post("turns", body)+`}`, `{"reachable":true,"cost":1,"rules":"mirror"}`)
	}
	hint := "; post a plain grid or a contest file to /solve/turns/text" // is for whole bodies
	e.expect("turns/batch", `{"cases":[`+strings.Join(cases, ",")+`]}`,
		strings.ReplaceAll(`{"results":[`+strings.Join(want, ",")+`]}`, hint, ""))
}

func TestABatchHoldsAPublicScenarioFile(t *testing.T) {
	got := newService(t).post("ladder/batch", toJSON(object{"grid": "ST", "cases": slices.Repeat([]object{{}}, 10_510)}))
	if strings.Count(got, `"cost":1,`) != 10_510 {
		t.Errorf("got %.200s", got)
	}
}

func TestALongPathIsWrittenWhole(t *testing.T) {
	e := newService(t)
	const cols = 30_000
	body := toJSON(object{"grid": workload.Serpentine(3, cols).Strings(), "start_time": 99_990_000})
	var answer struct {
		Moves string
		Path  []struct{ Row, Col, Time int }
	}
	if err := json.Unmarshal([]byte(e.post("ladder", body)), &answer); err != nil {
		t.Fatal(err)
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

func TestTheSameRequestGivesTheSameBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	requests := map[string]string{}
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			grids := make([]workload.Rows, 150)
			for i := range grids {
				grids[i] = family.Make(rng, 3+rng.IntN(60), 3+rng.IntN(60))
			}
			path := fmt.Sprintf("%s/text?format=json&rules=%s", family.Kind, rules)
			requests[string(workload.ContestFile(family.Kind, grids...))] = path
		}
	}
	alone, crowded := newService(t, "--workers=1"), newService(t, "--workers=5")
	var clients sync.WaitGroup
	for file, path := range requests {
		want := must(alone.answer(path, file))
		clients.Go(func() {
			if crowded.post(path, file) != want {
				t.Errorf("%s: the answers differ", path)
			}
		})
	}
	clients.Wait()
}

func TestALongFileIsAnsweredInWindows(t *testing.T) {
	e := newService(t)
	for _, cases := range []int{1 << 14, 1<<14 + 1, 1 << 15, 40_000} {
		var file, costs strings.Builder
		for i := range cases {
			fmt.Fprintf(&file, "1 %d\nS%sT\n", 2+i%7, strings.Repeat(".", i%7))
			fmt.Fprintln(&costs, 1+i%7)
		}
		e.expect("ladder/text", file.String(), strings.TrimSpace(costs.String()))
		if got := e.post("ladder/text", file.String()+"1 1\n"); !strings.Contains(got, fmt.Sprintf(`"line":%d}`, 2*cases+1)) {
			t.Errorf("a fault after %d cases gives %.200s", cases, got)
		}
	}
	results := e.post("turns/text?format=json&detail=cost", strings.Repeat("1 1\nA\n1 1\n?\n1 1\nB\n", 12_000))
	if !json.Valid([]byte(results)) || strings.Count(results, `"cost":1`) != 12_000 || strings.Count(results, `"error"`) != 12_000 {
		t.Errorf("got %.200s", results)
	}
}

func TestPictures(t *testing.T) {
	e := newService(t, "--max-picture-cells=3")
	picture := e.post("ladder?format=svg", `{"grid":["S|T"],"detail":"cost"}`)
	if !strings.Contains(picture, "<title>Cost 2</title>") {
		t.Fatalf("got %.200s", picture)
	}
	e.expect("ladder/text?format=svg", "1 3\nS|T\n", picture)
	e.expect("ladder/text?format=svg&case=2", "1 4\nS..T\n1 3\nS|T\n1 2\nST\n", picture)
	if bare := e.post("ladder?format=svg&route=none", `{"grid":["S|T"]}`); !strings.Contains(bare, `id="board"`) || regexp.MustCompile("Cost|walker|route").MatchString(bare) {
		t.Errorf("got %s", bare)
	}
}

func TestSharedFields(t *testing.T) {
	e := newService(t, "--max-cells=8")
	e.expect("ladder/batch", `{"cases":[{},{"start_time":1},{"detail":"moves","goal":{"row":0,"col":0}},{"rules":"wait"}],"grid":["S|T"],"detail":"cost"}`,
		`{"results":[{"reachable":true,"cost":2,"rules":"wait"},{"reachable":true,"cost":1,"rules":"wait"},{"reachable":true,"cost":0,"rules":"wait","moves":""},`+
			`{"error":{"title":"Unprocessable Entity","status":422,"detail":"rules cannot differ from case to case beside a shared grid; `+
			`move it out beside the grid, or give each case its own grid","code":"invalid_field","field":"rules"}}]}`)
	e.expect("turns/batch", `{"rules":"steer","detail":"cost","cases":[{"grid":["B"]},{"grid":["AA"],"rules":"mirror"}]}`,
		`{"results":[{"reachable":true,"cost":1,"rules":"steer"},{"reachable":true,"cost":0,"rules":"mirror"}]}`)
	e.expect("map/batch", `{"grid":["1231"],"detail":"cost","start":{"mark":2},"goals":[{"mark":1}],"cases":[{},{"goal":{"mark":"3"}},{"start":{"mark":3}}]}`,
		`{"results":[{"reachable":true,"cost":1,"goal":{"row":0,"col":0}},{"reachable":true,"cost":3},{"reachable":true,"cost":1,"goal":{"row":0,"col":3}}]}`)
	e.expectRefusals([]refusal{
		{"turns/batch", `{"grid":["A?"],"cases":[{}]}`, invalidGrid, "grid row 0 col 1", "…is not a cell"},
		{"turns/batch", `{"detail":"all","cases":[]}`, invalidField, "detail", "detail must be…"},
	})
}

func TestAttempts(t *testing.T) {
	e := newService(t)
	const ladder, mirror = `{"grid":["S|T"],"detail":"cost","attempt":`, `{"grid":["CB","AA"],"detail":"cost","attempt":{"changes":[`
	const dock = `{"grid":[".."],"turn":3,"start":{"row":0,"col":0},"goal":{"row":0,"col":1,"heading":"up"},"detail":"cost","attempt":`
	for _, c := range [][3]string{
		{"ladder", ladder + `{"moves":"wr"}}`, `"optimal","cost":2,"row":0,"col":2`},
		{"ladder", ladder + `{"moves":"WWWR"}}`, `"longer","cost":4,"row":0,"col":2`},
		{"ladder", ladder + `{"moves":""}}`, `"unfinished","cost":0,"row":0,"col":0`},
		{"ladder", ladder + `{"moves":"R"}}`, `"illegal","cost":0,"row":0,"col":0,"index":0,"detail":"move 0: the ladder to the right lies up and down at minute 0; wait a minute"`},
		{"ladder", `{"grid":["S*T"],"attempt":{"moves":"RR"}}`, `"illegal","cost":0,"row":0,"col":0,"index":0,"detail":"move 0: the cell to the right is a wall"`},
		{"turns", mirror + `{"row":0,"col":0,"from":"C","to":"B"},{"row":1,"col":0,"to":"b"}]}}`, `"optimal","cost":2`},
		{"turns", mirror + `]}}`, `"unfinished","cost":0,"detail":"the beam leaves the grid at row 0, col 0, heading up, which is not the goal's way out"`},
		{"turns", mirror + `{"row":0,"col":0,"to":"A"},{"row":1,"col":1,"from":"B","to":"C"}]}}`, `"illegal","cost":1,"row":1,"col":1,"index":1,"detail":"change 1: the cell is A, not B"`},
		{"turns", mirror + `{"row":-1,"col":0,"to":"A"}]}}`, `"illegal","cost":0,"row":-1,"col":0,"index":0,"detail":"change 0: the cell is outside the grid, whose last cell is row 1, col 1"`},
		{"turns", `{"grid":["A"],"rules":"steer","attempt":{"moves":"RR"}}`, `"illegal","cost":0,"row":0,"col":0,"index":1,"detail":"move 1: the route has already left by its goal"`},
		{"map", dock + `{"moves":"R"}}`, `"optimal","cost":4,"row":0,"col":1`},
		{"map", dock + `{"moves":"RW"}}`, `"illegal","cost":1,"row":0,"col":1,"index":1,"detail":"move 1: these rules allow no waiting"`},
	} {
		if got, want := e.post(c[0], c[1]), `,"attempt":{"verdict":`+c[2]+`}}`; !strings.HasSuffix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", c[1], got, want)
		}
	}
	e.expectRefusals([]refusal{
		{"ladder", ladder + `{"moves":"RX"}}`, invalidField, "attempt.moves", `attempt.moves has "X" at index 1…`},
		{"ladder", ladder + `{"changes":[]}}`, invalidField, "attempt", "attempt must have moves…"},
		{"turns", `{"grid":["A"],"attempt":{"moves":"R"}}`, invalidField, "attempt", "attempt must have changes…"},
		{"turns", mirror + `{"row":0,"col":0,"to":"#"}]}}`, invalidField, "attempt.changes[0].to", "attempt.changes[0].to must be one of A, B, C"},
		{"turns", mirror + `{"row":0,"col":0}]}}`, invalidField, "attempt.changes[0].to", "attempt.changes[0].to is required"},
	})
}
