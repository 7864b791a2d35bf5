package codec_test

import (
	"strings"
	"testing"
)

func TestDiagonalSteps(t *testing.T) {
	e := newService(t)
	const across = `"start":{"row":0,"col":0},"goal":{"row":1,"col":1}`
	e.expect("map", `{"grid":["..",".3"],"diagonal":1.5,"turn":4,"start":{"row":0,"col":0,"heading":"Right"},"goal":{"row":1,"col":1,"heading":"down-right"}}`,
		`{"reachable":true,"cost":6.5,"moves":"C","path":[{"row":0,"col":0,"in":"right","out":"down-right","cost":2},`+
			`{"row":1,"col":1,"in":"down-right","out":"down-right","cost":4.5}]}`)
	e.expect("map", `{"grid":["..",".."],"diagonal":false,"detail":"cost",`+across+`}`, `{"reachable":true,"cost":2}`)
	e.expect("map", `{"grid":["ab","bb"],"terrain":{"a":{"leave":{"up":0,"down":0,"left":0,"right":0}},"b":1},"diagonal":true,"detail":"cost",`+across+`}`,
		`{"reachable":true,"cost":2}`)
	e.expect("map/matrix", `{"grid":[".#",".."],"diagonal":true,"corners":"cut","starts":[{"mark":"."}],"goals":[{"row":1,"col":1}]}`,
		`{"costs":[[1.41421356237],[1],[0]]}`)
	e.expect("map/batch", `{"detail":"cost","attempt":{"moves":"c"},`+across+`,"cases":[{"grid":"..\n..","diagonal":true},{"grid":".#\n..","diagonal":true},{"grid":"..\n.."}]}`,
		`{"results":[{"reachable":true,"cost":1.41421356237,"attempt":{"verdict":"optimal","cost":1.41421356237,"row":1,"col":1}},`+
			`{"reachable":true,"cost":2,"attempt":{"verdict":"illegal","cost":0,"row":0,"col":0,"index":0,"detail":"move 0: a wall's corner is in the way of the cell below right"}},`+
			`{"reachable":true,"cost":2,"attempt":{"verdict":"illegal","cost":0,"row":0,"col":0,"index":0,"detail":"move 0: these rules allow no diagonal steps"}}]}`)
	e.expectRefusals([]refusal{
		{"map", `{"grid":"..","diagonal":2.5}`, invalidField, "diagonal", "diagonal must be at most 2"},
		{"map", `{"grid":"..","diagonal":"yes"}`, malformedBody, "diagonal", "diagonal must be true, false, or a number from 1 to 2"},
		{"map", `{"grid":"..","diagonal":false,"corners":"cut"}`, invalidField, "corners", "…add diagonal"},
		{"map", `{"grid":"..","diagonal":true,"turn":{"left":1}}`, invalidField, "turn", "…beside diagonal"},
		{"map", `{"grid":"..","start":{"row":0,"col":0,"heading":"up-left"}}`, invalidField, "start", "…needs a map with diagonal"},
		{"map/reach", `{"grid":"..","starts":[{"mark":".","heading":"up-left"}]}`, invalidField, "starts[0]", "…needs a map with diagonal"},
		{"turns", `{"grid":"A","start":{"row":0,"col":0,"heading":"up-left"}}`, invalidField, "start.heading", "…one of up, down, left, right"},
	})
}

func TestReach(t *testing.T) {
	e := newService(t)
	e.expect("map/reach", `{"grid":["####","#..#","##.#"],"turn":5,"starts":[{"row":1,"col":1,"heading":"up"}]}`, `{"row":1,"col":1,"costs":[[0,6],[null,12]]}`)
	e.expect("map/reach", `{"grid":[[0.1,0.1,0.2,0.2]],"starts":[{"row":0,"col":0}],"within":0.3}`, `{"row":0,"col":0,"costs":[[0,0.1,0.3]]}`)
	e.expect("map/reach", `{"grid":["19..1"],"goals":[{"mark":1}],"within":2}`, `{"row":0,"col":0,"costs":[[0,1,2,1,0]]}`)
	e.expect("map/reach", `{"grid":[".#"],"starts":[{"mark":"#"}]}`, `{"row":0,"col":0,"costs":[]}`)
	for query, want := range map[string]string{"": "3 cells within 1", "&route=none": "<title>Map"} {
		if picture := e.post("map/reach?format=svg"+query, `{"grid":["..",".."],"starts":[{"row":0,"col":0}],"within":1}`); !strings.Contains(picture, want) {
			t.Errorf("the picture lacks %q: %s", want, picture)
		}
	}
	e.expectRefusals([]refusal{
		{"map/reach", `{"grid":"."}`, invalidField, "starts", "starts is required, or else goals"},
		{"map/reach", `{"grid":".","starts":[{"mark":"."}],"goals":[{"mark":"."}]}`, invalidField, "goals", "…keep one"},
		{"map/reach", `{"grid":".","within":-1}`, invalidField, "within", "within must be at least 0"},
	})
}

func TestClosest(t *testing.T) {
	e := newService(t)
	const ends = `"closest":true,"start":{"row":0,"col":0},"goal":{"row":0,"col":2}`
	e.expect("map", `{"grid":"..#",`+ends+`}`, `{"reachable":false,"cost":null,"closest":{"row":0,"col":1,"cost":1,"moves":"R",`+
		`"path":[{"row":0,"col":0,"in":"right","out":"right","cost":0},{"row":0,"col":1,"in":"right","cost":1}]}}`)
	e.expect("map", `{"grid":"...","detail":"moves",`+ends+`}`, `{"reachable":true,"cost":2,"moves":"RR"}`)
	e.expect("map", `{"grid":".#.","detail":"moves","attempt":{"moves":""},`+ends+`}`,
		`{"reachable":false,"cost":null,"closest":{"row":0,"col":0,"cost":0,"moves":""},"attempt":{"verdict":"unfinished","cost":0,"row":0,"col":0}}`)
	e.expectRefusals([]refusal{
		{"map", `{"grid":".","closest":true,"start":{"mark":"."},"goals":[{"mark":"."}]}`, invalidField, "closest", "…not goals"},
		{"map", `{"grid":".","closest":1}`, malformedBody, "closest", "closest must be true or false"},
	})
}
