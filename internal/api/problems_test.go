package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

func TestBadRequests(t *testing.T) {
	s := start(t, "--max-cells=30", "--max-side=10", "--max-body=400", "--max-batch-cases=2", "--max-file-cases=2", "--max-picture-cells=4")
	const wide = `{"grid":["AAAAAAAAAA","AAAAAAAAAA"]}`
	for _, c := range []struct {
		path, body    string
		want          problemType
		place, detail string
	}{
		{"ladder", ``, malformedBody, "", "the body ends before its JSON value does"},
		{"ladder", `{"grid":["ST"]} 1`, malformedBody, "", `the body stops being one JSON value at byte 16, with "1"`},
		{"ladder", "S.\n.T", malformedBody, "", `the body stops being one JSON value at byte 0, with "S.\n.T"; post a plain grid or a contest file to /solve/ladder/text`},
		{"ladder", `["ST"]`, malformedBody, "", "a request must be an object"},
		{"ladder", `{"grid":["ST"],"startTime":1}`, malformedBody, "startTime", "startTime is not a field of this request; remove it or correct its spelling"},
		{"ladder", `{"grid":["ST"],"Grid":["ST"]}`, malformedBody, "Grid", "Grid is given twice; keep one"},
		{"ladder", `{"grid":["ST"],"start_time":"1"}`, malformedBody, "start_time", "start_time must be a whole number"},
		{"ladder", `{"grid":["ST"],"rules":1}`, malformedBody, "rules", "rules must be a string"},
		{"ladder", `{"grid":["ST",null]}`, malformedBody, "grid row 1", "grid must be " + gridForms},
		{"turns", `{"grid":[["A",1]]}`, malformedBody, "grid row 0", "grid must be " + gridForms},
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
		{"turns?rules=steer", `{"grid":["A"]}`, invalidField, "rules", "rules is not a query parameter of this route; it takes format"},
		{"turns/batch?format=json", `{"cases":[]}`, invalidField, "format", "format is not a query parameter of this route; it takes none"},
		{"turns/text?format=png", `A`, invalidField, "format", "format must be one of text, json, svg"},
		{"turns/text?rules=steer&Rules=steer", `A`, invalidField, "rules", "rules is given twice; keep one"},
		{"turns/text?format=svg", "1 1\nA\n1 1\nA", invalidField, "format", "format can be svg only for a file with exactly one grid"},
		{"turns/text?format=svg", "0", invalidField, "format", "format can be svg only for a file with exactly one grid"},

		{"ladder", `{"grid":[]}`, invalidGrid, "grid", "the grid is empty; give it at least one cell"},
		{"ladder", `{"grid":["S.","T"]}`, invalidGrid, "grid row 1", "row 1: it has 1 cells and row 0 has 2; make all rows equally long"},
		{"ladder", `{"grid":["ST",".s"]}`, invalidGrid, "grid row 1 col 1", "row 1, col 1: this is a second S, after the one at row 0, col 0; keep exactly one"},
		{"turns", `{"grid":["Aa"],"costs":{"A":{}}}`, invalidGrid, "grid row 0 col 1", "row 0, col 1: 'a' is not a cell; give it a line in costs, where letter case counts"},
		{"turns", `{"grid":[[],["A"],["A","BC"]]}`, invalidGrid, "grid row 1 col 1", `row 1, col 1: "BC" is not a cell; write each as a string of one symbol`},
		{"turns", `{"grid":[["A"," ","B"]]}`, invalidGrid, "grid row 0 col 1", `row 0, col 1: " " is not a cell; write each as a string of one symbol`},
		{"turns/text", "12 2CBAA", invalidGrid, "line 1", "line 1: the file is one line; if curl -d removed its line breaks, use --data-binary"},
		{"turns/text", `{"grid":1}`, invalidGrid, "row 0 col 0 line 1", `line 1: row 0, col 0: '{' is not a cell; under the mirror rules the cells are A B C # . \ /; post JSON to /solve/turns`},
		{"ladder/text", "1 2\nST\n1 2\nS.\n", invalidGrid, "line 3", "line 3: the grid has no T; it needs exactly one"},

		{"turns", strings.Repeat(" ", 401), tooLarge, "", "the limit is 400 bytes in a body (--max-body)"},
		{"turns", `{"grid":["AAAAAAAAAAA"]}`, tooLarge, "", "the limit is 10 rows, or columns (--max-side)"},
		{"turns/text", strings.Repeat("A\n", 11), tooLarge, "", "the limit is 10 rows, or columns (--max-side)"},
		{"turns/batch", `{"cases":[` + wide + "," + wide + `]}`, tooLarge, "", "the limit is 30 cells in a request (--max-cells)"},
		{"turns/batch", `{"cases":[1,2,3]}`, tooLarge, "", "the limit is 2 cases in a batch (--max-batch-cases)"},
		{"turns/text", strings.Repeat("1 1\nA\n", 3), tooLarge, "", "the limit is 2 cases in a file (--max-file-cases)"},
		{"turns?format=svg", `{"grid":["AAAAA"]}`, tooLarge, "", "the limit is 4 cells in a picture (--max-picture-cells)"},

		{"maze", `{}`, notFound, "", "there is no such route; /docs lists them"},
	} {
		r := s.post("/solve/"+c.path, c.body)
		s.expectProblem(r, c.want)
		if p := r.problem(); placeOf(p) != c.place || p.Detail != c.detail {
			t.Errorf("%s %q\n got [%s] %s\nwant [%s] %s", c.path, c.body, placeOf(p), p.Detail, c.place, c.detail)
		}
	}
}

func placeOf(p problem) string {
	place := p.Field
	if p.Row != nil {
		place += fmt.Sprint(" row ", *p.Row)
	}
	if p.Col != nil {
		place += fmt.Sprint(" col ", *p.Col)
	}
	if p.Line != 0 {
		place += fmt.Sprint(" line ", p.Line)
	}
	return strings.TrimSpace(place)
}

func TestMethodsAndHeaders(t *testing.T) {
	s := start(t)
	for methods, r := range map[string]reply{"POST": s.get("/solve/turns"), "GET, HEAD": s.post("/healthz", "x")} {
		if s.expectProblem(r, methodNotAllowed); r.header.Get("Allow") != methods {
			t.Errorf("Allow is %q, want %q", r.header.Get("Allow"), methods)
		}
	}
	if r := s.do(s.request(http.MethodHead, "/healthz", nil)); r.status != http.StatusOK {
		t.Errorf("HEAD: status %d", r.status)
	}
	s.expectProblem(s.get("/healthz?verbose"), invalidField)
	s.expectProblem(s.get("/debug/pprof/"), notFound)
	s.expectProblem(s.do(s.request("BREW", "/coffee", nil)), notFound)

	packed := s.request(http.MethodPost, "/solve/turns/text", strings.NewReader("A"))
	packed.Header.Set("Content-Encoding", "gzip")
	s.expectProblem(s.do(packed), unsupportedEncoding)

	if r := start(t, "--pprof").get("/debug/pprof/"); r.status != http.StatusOK {
		t.Errorf("--pprof: status %d", r.status)
	}
}

func TestAnErrorRepeatsLittleOfTheRequest(t *testing.T) {
	s := start(t)
	long := strings.Repeat("é", 5000)
	for _, body := range []string{`{"` + long + `":1}`, `{"costs":{"` + long + `":{}}}`, `{"grid":[["` + long + `"]]}`, `{"grid":` + strings.Repeat("[", 20_000)} {
		if r := s.post("/solve/turns", body); r.status/100 != 4 || len(r.body) > 600 {
			t.Errorf("status %d, %d bytes", r.status, len(r.body))
		}
	}
}

func serveDirectly(t *testing.T, handler http.Handler, path, body string) reply {
	t.Helper()
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), http.MethodPost, path, strings.NewReader(body)))
	return reply{recorder.Code, recorder.Header(), recorder.Body.String()}
}

func TestAPanicIsA500AndHarmsNothing(t *testing.T) {
	s := start(t, "--workers=1")
	for name, decode := range map[string]func(*call) error{
		"handler": func(*call) error { panic("in a handler") },
		"worker": func(c *call) error {
			return c.add(worker.Task{Puzzle: model.Puzzle{Rules: model.Mirror, Grid: model.Grid{Rows: 9, Cols: 9}}}, nil)
		},
	} {
		broken := singleRoute
		broken.decode = decode
		r := serveDirectly(t, s.server.supervise(s.server.solve(model.Turns, &broken)), "/", "{}")
		s.checkAgainstSpec(s.request(http.MethodPost, "/solve/turns", nil), r)
		s.expectProblem(r, internal)
		if logged := `"msg":"bug","id":"` + r.header.Get(requestIDHeader); !strings.Contains(s.log.String(), logged) {
			t.Errorf("%s: the log lacks %s", name, logged)
		}
		s.expect("/solve/turns/text", "CB\nAA", "2")
	}
	s.awaitMetric(`gridsolve_http_requests_total{code="500",method="POST",route="none"}`, 2)
}
