package codec_test

import (
	"strings"
	"testing"

	"gridsolve/internal/codec"
	"gridsolve/internal/model"
)

func TestBadRequests(t *testing.T) {
	e := newService(t, "--max-cells=30", "--max-side=10", "--max-body=400", "--max-batch-cases=2", "--max-file-cases=2", "--max-picture-cells=4")
	const (
		wide      = `{"grid":["AAAAAAAAAA","AAAAAAAAAA"]}`
		gridForms = "an array of strings, one string with line breaks, or an array of arrays of one-character strings"
	)
	e.expectRefusals([]refusal{
		{"ladder", ``, malformedBody, "", "the body ends before its JSON value does"},
		{"ladder", `{"grid":["ST"]} 1`, malformedBody, "", `the body stops being one JSON value at byte 16, with "1"`},
		{"ladder", "S.\n.T", malformedBody, "", `the body stops being one JSON value at byte 0, with "S.\n.T"; post a plain grid or a contest file to /solve/ladder/text`},
		{"ladder", `["ST"]`, malformedBody, "", "a request must be an object"},
		{"ladder", `{"grid":["ST"],"startTime":1}`, malformedBody, "startTime", "startTime is not a field of this request; remove it or correct its spelling"},
		{"ladder", `{"grid":["ST"],"Grid":["ST"]}`, malformedBody, "Grid", "Grid is given twice; keep one"},
		{"ladder", `{"grid":["ST"],"start_time":"1"}`, malformedBody, "start_time", "start_time must be a whole number"},
		{"ladder", `{"grid":["ST"],"rules":1}`, malformedBody, "rules", "rules must be a string"},
		{"ladder", `{"grid":["ST",null]}`, malformedBody, "grid row 1", "grid must be " + gridForms},
		{"turns", `{"grid":[["A",true]]}`, malformedBody, "grid row 0 col 1", "grid must be " + gridForms},
		{"turns", `{"grid":["A"],"costs":[]}`, malformedBody, "costs", "costs must be an object from symbols to prices"},
		{"turns", `{"grid":["A"],"costs":{"A":{},"A":{}}}`, malformedBody, "costs.A", "costs.A is given twice; keep one"},
		{"turns/batch", `{"cases":[{"grid":["A"]},{]}`, malformedBody, "", `the body stops being one JSON value at byte 26, with "]}"`},
		{"turns/batch", `{"cases":null,"cases":[]}`, malformedBody, "cases", "cases is given twice; keep one"},
		{"turns", `{"grid":null,"GRID":["A"]}`, malformedBody, "GRID", "GRID is given twice; keep one"},
		{"turns/batch", `{"cases":[],"cases":[]}`, malformedBody, "cases", "cases is given twice; keep one"},

		{"ladder", `{"grid":null}`, invalidField, "grid", "grid is required"},
		{"ladder/batch", `{}`, invalidField, "cases", "cases is required"},
		{"ladder", `{"grid":["ST"],"rules":"mirror"}`, invalidField, "rules", "rules must be one of wait, step-on"},
		{"turns", `{"grid":["A"],"rules":"wait"}`, invalidField, "rules", "rules must be one of mirror, steer"},
		{"ladder", `{"grid":["ST"],"detail":""}`, invalidField, "detail", "detail must be one of path, moves, cost"},
		{"turns", `{"grid":["A"],"detail":"all"}`, invalidField, "detail", "detail must be one of path, moves, cost"},
		{"ladder", `{"grid":["ST"],"start_time":-1}`, invalidField, "start_time", "start_time must be at least 0"},
		{"ladder", `{"grid":["ST"],"start_time":1000000001}`, invalidField, "start_time", "start_time must be at most 1000000000"},
		{"ladder", `{"grid":["ST"],"start_time":99999999999999999999}`, invalidField, "start_time", "start_time must be at most 1000000000"},
		{"ladder", `{"grid":["ST"],"start_time":1e999}`, invalidField, "start_time", "start_time is out of range"},
		{"ladder", `{"grid":["ST"],"start_time":1.5}`, malformedBody, "start_time", "start_time must be a whole number"},
		{"ladder", `{"grid":["ST"],"start":{"row":0}}`, invalidField, "start.col", "start.col is required"},
		{"ladder", `{"grid":["ST"],"goal":{}}`, invalidField, "goal.row", "goal.row is required"},
		{"turns", `{"grid":["A"],"start":{}}`, invalidField, "start.row", "start.row is required"},
		{"turns", `{"grid":["A"],"goal":{"row":0,"col":0,"heading":"north"}}`, invalidField, "goal.heading", "goal.heading must be one of up, down, left, right"},
		{"ladder", `{"grid":["ST"],"goal":{"row":1,"col":0}}`, invalidField, "goal", "goal is outside the grid, whose last cell is row 0, col 1"},
		{"ladder", `{"grid":["*T"],"start":{"row":0,"col":0}}`, invalidField, "start", "start is on a wall; choose a cell that a route can use"},
		{"ladder", `{"grid":["|T"],"start":{"row":0,"col":0}}`, invalidField, "start", "start is on a ladder; choose a floor cell"},
		{"ladder", `{"grid":["|S"],"rules":"step-on","goal":{"row":0,"col":0}}`, invalidField, "goal", "goal is on a ladder; choose a floor cell"},
		{"turns", `{"grid":["x"],"costs":{"x":{}},"goal":{"row":0,"col":0}}`, invalidField, "goal", "goal is on a wall; choose a cell that a route can use"},
		{"turns", `{"grid":["AA"],"start":{"row":0,"col":0}}`, invalidField, "start", "start needs a heading under the mirror rules"},
		{"turns", `{"grid":["AA"],"start":{"row":0,"col":1,"heading":"right"}}`, invalidField, "start", "start must come in across the grid's border under the mirror rules"},
		{"turns", `{"grid":["AA"],"goal":{"row":0,"col":0,"heading":"right"}}`, invalidField, "goal", "goal must go out across the grid's border under the mirror rules"},
		{"turns", `{"grid":["A"],"rules":"mirror","costs":{}}`, invalidField, "costs", "costs belongs to the steer rules; leave out either it or rules"},
		{"turns", `{"grid":["A"],"costs":{"A":{"back":1000001}}}`, invalidField, "costs.A.back", "costs.A.back must be at most 1000000"},
		{"turns", `{"grid":["A"],"costs":{",":{}}}`, invalidField, "costs", `costs has the key ","; a symbol is one printable ASCII character other than space, comma and semicolon`},
		{"turns?rules=steer", `{"grid":["A"]}`, invalidField, "rules", "rules is not a query parameter of this route; it takes format, route, window"},
		{"turns/batch?format=json", `{"cases":[]}`, invalidField, "format", "format is not a query parameter of this route; it takes none"},
		{"turns/text?format=png", `A`, invalidField, "format", "format must be one of text, json, svg"},
		{"turns/text?rules=steer&Rules=steer", `A`, invalidField, "rules", "rules is given twice; keep one"},
		{"turns/text?format=svg", "1 1\nA\n1 1\nA", invalidField, "format", "format can be svg only for one grid; pick one of a file's with case=N"},
		{"turns/text?format=svg", "0", invalidField, "format", "format can be svg only for one grid; pick one of a file's with case=N"},

		{"turns", `{"grid":["."],"costs":{".":{"straight":-1}}}`, invalidField, `costs["."].straight`, `costs["."].straight must be at least 0`},
		{"turns", `{"grid":["A"],"start.row":1}`, malformedBody, `["start.row"]`, `["start.row"] is not a field…`},
		{"turns/text?detail=cost", "A", invalidField, "detail", "detail needs format=json"},
		{"turns?route=none", `{"grid":["A"]}`, invalidField, "route", "route needs format=svg"},
		{"turns/text?case=0", "A", invalidField, "case", "case must be a whole number from 1"},
		{"turns/text?case=2", "A", invalidField, "case", "case is past the file's last case"},

		{"ladder", `{"grid":[]}`, invalidGrid, "grid", "the grid is empty; give it at least one cell"},
		{"ladder", `{"grid":["S.","T"]}`, invalidGrid, "grid row 1", "row 1: it has 1 cells and row 0 has 2; make all rows equally long"},
		{"ladder", `{"grid":["ST",".s"]}`, invalidGrid, "grid row 1 col 1", "row 1, col 1: this is a second S, after the one at row 0, col 0; keep exactly one"},
		{"turns", `{"grid":["Aa"],"costs":{"A":{}}}`, invalidGrid, "grid row 0 col 1", "row 0, col 1: 'a' is not a cell; give it a line in costs, where letter case counts"},
		{"turns", `{"grid":[[],["A"],["A","BC"]]}`, invalidGrid, "grid row 1 col 1", `row 1, col 1: "BC" is not a cell; write each as a string of one symbol`},
		{"turns", `{"grid":[["A"," ","B"]]}`, invalidGrid, "grid row 0 col 1", `row 0, col 1: " " is not a cell; write each as a string of one symbol`},
		{"turns/text", "12 2CBAA", invalidGrid, "line 1", "line 1: the file is one line; if curl -d removed its line breaks, use --data-binary"},
		{"turns/text", `{"grid":1}`, invalidGrid, "row 0 line 1", "…; post JSON to /solve/turns"},
		{"ladder/text", "1 2\nST\n1 2\nS.\n", invalidGrid, "line 3", "line 3: the grid has no T; it needs exactly one"},

		{"turns", strings.Repeat(" ", 401), tooLarge, "", "the limit is 400 bytes in a body (--max-body)"},
		{"turns", `{"grid":["AAAAAAAAAAA"]}`, tooLarge, "", "the limit is 10 rows, or columns (--max-side)"},
		{"turns/text", strings.Repeat("A\n", 11), tooLarge, "", "the limit is 10 rows, or columns (--max-side)"},
		{"turns/batch", `{"cases":[` + wide + "," + wide + `]}`, tooLarge, "", "the limit is 30 cells in a request (--max-cells)"},
		{"turns/batch", `{"cases":[1,2,3]}`, tooLarge, "", "the limit is 2 cases in a batch (--max-batch-cases)"},
		{"turns/text", strings.Repeat("1 1\nA\n", 3), tooLarge, "", "the limit is 2 cases in a file (--max-file-cases)"},
		{"turns?format=svg&window=1,0,1,1", `{"grid":["AAAAA"]}`, invalidField, "window", "window is outside the grid…"},
		{"turns?format=svg&window=0,0,1", `{"grid":["A"]}`, invalidField, "window", "window must be ROW,COL,ROWS,COLS…"},
		{"turns?window=0,0,1,1", `{"grid":["A"]}`, invalidField, "window", "window needs format=svg"},
	})
}

// TestARefusalNamesItsCause covers what surrounds a grid, and what belongs to another puzzle.
func TestARefusalNamesItsCause(t *testing.T) {
	const ends, header = `,"start":{"row":0,"col":0},"goal":{"row":0,"col":0}}`, `type octile\nheight 1\nwidth 2\nmap\n..`
	newService(t).expectRefusals([]refusal{
		{"ladder", `{"grid":["2 2","S.",".T"]}`, invalidGrid, "grid row 0", "…size line"},
		{"turns", `{"grid":"12 10\nAB"}`, invalidGrid, "grid row 0", "…size line"},
		{"turns", `{"grid":["2 3","010","000"],"costs":{"0":{},"1":{},"2":{},"3":{}}}`, invalidGrid, "grid row 0", "…size line"},
		{"turns", `{"grid":["2 3","...","..."],"costs":{".":{}}}`, invalidGrid, "grid row 0", "…size line"},
		{"map", `{"grid":["2 3","...","..."]` + ends, invalidGrid, "grid row 0", "…size line"},
		{"map", `{"grid":["2 3","1 2 3","4 5 6"]` + ends, invalidGrid, "grid row 0", "…size line"},
		{"map", `{"grid":["2 3","...","..."],"terrain":{".":1}` + ends, invalidGrid, "grid row 0", "…size line"},
		{"ladder", `{"grid":["Level 1","S.T"]}`, invalidGrid, "grid row 0 col 0", "…title"},
		{"turns/text", "# My level\nAB\n", invalidGrid, "row 0 col 1 line 1", "…title"},
		{"map", `{"grid":"x,y,weight\n1,2,3"` + ends, invalidGrid, "grid row 0 col 0", "…title"},
		{"map", "```json\n{}\n```", malformedBody, "", "…fence"},
		{"ladder/text", "```text\nS.T\n```\n", invalidGrid, "row 0 line 1", "…fence"},
		{"map", `{"grid":"..\n` + "```" + `"` + ends, invalidGrid, "grid row 1", "…fence"},
		{"turns", `{"grid":"` + header + `","costs":{".":{}}}`, invalidGrid, "grid row 0", "…header"},
		{"ladder/text", "type octile\nheight 1\n", invalidGrid, "row 0 line 1", "…header"},
		{"ladder", `{"grid":["ST"],"start":{"x":0,"y":0}}`, malformedBody, "start.x", `…"row":…,"col"`},
		{"map", `{"grid":["."],"goals":[[0,0]]}`, malformedBody, "goals[0]", "…row and col"},
		{"turns", `{"grid":[[0,1]]}`, malformedBody, "grid row 0 col 0", "…/solve/map"},
		{"ladder", `{"grid":["0,1,0"]}`, invalidGrid, "grid row 0 col 0", "…/solve/map"},
		{"turns/text", "0 1 0\n1 1 0\n", invalidGrid, "line 1", "…/solve/map"},
		{"turns/text", "010\n110\n", invalidGrid, "line 2", "…/solve/map"},
		{"turns", `{"grid":["A"],"terrain":{}}`, malformedBody, "terrain", "…/solve/map"},
		{
			"ladder", `{"grid":[".....","TTTT.","....."],"start":{"row":0,"col":1},"goal":{"row":2,"col":1}}`,
			invalidGrid, "grid row 1 col 1", "row 1, col 1: this is a second T…",
		},
	})
}

func TestAFlattenedGridIsRefused(t *testing.T) {
	e := newService(t)
	for body, isRefused := range map[string]bool{"CBAA": true, "CBAA\n": false, "CB\rAA": false} {
		form, job := must(formFor("turns/text")), e.pool.Open(t.Context(), nil)
		form.MayBeFlattened = true
		if _, err := codec.NewDecoder(&form, []byte(body), &e.limits, job).Next(new(model.Work)); (err != nil && strings.Contains(err.Error(), "--data-binary")) != isRefused {
			t.Errorf("%q: got %v", body, err)
		}
		job.Close()
	}
}

// TestAWrongTypeIsRefusedAtItsFirstByte gives each field a value that never ends. A
// reader that went on into it would report that instead.
func TestAWrongTypeIsRefusedAtItsFirstByte(t *testing.T) {
	e := newService(t)
	for route, beginnings := range map[string][]string{
		"ladder":      {`{"grid":{`, `{"grid":[{`, `{"grid":[[{`, `{"grid":[[[`, `{"rules":{`, `{"start_time":[`, `{"start":[`, `{"start":{"row":{`, `[`},
		"turns":       {`{"costs":[`, `{"costs":{"A":[`, `{"costs":{"A":{"left":{`, `{"attempt":[`, `{"attempt":{"moves":{`, `{"attempt":{"changes":[[`},
		"map":         {`{"terrain":{".":[`, `{"terrain":{".":{"enter":[`, `{"turn":[`, `{"goals":{`, `{"goal":{"mark":{`, `{"detail":[`},
		"turns/batch": {`{"cases":{`},
	} {
		for _, beginning := range beginnings {
			if got := e.post(route, beginning+`"a`); !strings.Contains(got, " must be ") {
				t.Errorf("%s %s: got %s", route, beginning, got)
			}
		}
	}
}

func TestAnErrorRepeatsLittleOfTheRequest(t *testing.T) {
	e, long := newService(t), strings.Repeat("é", 5000)
	for _, body := range []string{`{"` + long + `":1}`, `{"costs":{"` + long + `":{}}}`, `{"grid":[["` + long + `"]]}`, `{"grid":` + strings.Repeat("[", 20_000)} {
		if got := e.post("turns", body); !strings.Contains(got, `"status":4`) || len(got) > 600 {
			t.Errorf("%d bytes: %.100s", len(got), got)
		}
	}
}
