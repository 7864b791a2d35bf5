package codec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridsolve/internal/workload"
)

func TestMapAnswers(t *testing.T) {
	e := newService(t)
	const corner = `"start":{"row":0,"col":0}`
	for _, c := range [][3]string{
		{
			"map", `{"grid":["S..#","~~..","...E"],"terrain":{".":1,"~":5,"S":1,"E":1},"turn":3,"start":{"mark":"S","heading":"right"},"goal":{"mark":"E","heading":"up"}}`,
			`{"reachable":true,"cost":14,"moves":"RRDDR","path":[{"row":0,"col":0,"in":"right","out":"right","cost":0},{"row":0,"col":1,"in":"right","out":"right","cost":1},` +
				`{"row":0,"col":2,"in":"right","out":"down","cost":4},{"row":1,"col":2,"in":"down","out":"down","cost":1},` +
				`{"row":2,"col":2,"in":"down","out":"right","cost":4},{"row":2,"col":3,"in":"right","out":"up","cost":4}]}`,
		},
		{
			"map", `{"grid":["."],"turn":3,` + corner + `,"goal":{"row":0,"col":0,"heading":"up"}}`,
			`{"reachable":true,"cost":0,"moves":"","path":[{"row":0,"col":0,"in":"up","out":"up","cost":0}]}`,
		},
		{
			"map", `{"grid":["ab"],"terrain":{"a":{"enter":100,"leave":2},"b":{"enter":{"right":5},"leave":100}},` + corner + `,"goal":{"mark":"b"}}`,
			`{"reachable":true,"cost":7,"moves":"R","path":[{"row":0,"col":0,"in":"right","out":"right","cost":2},{"row":0,"col":1,"in":"right","cost":5}]}`,
		},
		{"map", `{"grid":[".#"],` + corner + `,"goals":[{"mark":"#"}]}`, `{"reachable":false,"cost":null}`},
		{"map", `{"grid":[".#"],"terrain":{".":0,"#":4},` + corner + `,"goals":[{"mark":"#"}],"detail":"cost"}`, `{"reachable":true,"cost":4,"goal":{"row":0,"col":1}}`},
		{"map", `{"grid":[[10],[20]],` + corner + `,"goal":{"row":1,"col":0},"detail":"cost"}`, `{"reachable":true,"cost":20}`},
		{"map/matrix", `{"grid":["12#"],"starts":[{"row":0,"col":0}],"goals":[{"mark":"#"},{"mark":2},{"mark":1}]}`, `{"costs":[[null,2,0]]}`},
		{"map/matrix", `{"grid":["..","#."],"turn":3,"starts":[{"mark":".","heading":"up"},{"mark":"#"}],"goals":[{"row":1,"col":1}]}`, `{"costs":[[8],[7],[0],[null]]}`},
	} {
		e.expect(c[0], c[1], c[2])
	}
}

func TestAMapWithEverySymbolThatFits(t *testing.T) {
	e, weights, sum := newService(t), []string{"."}, 0
	for weight := 1000; weight > 754; weight-- { // these take the bytes that the digits would have had
		weights, sum = append(weights, fmt.Sprint(weight)), sum+weight
	}
	weights = append(weights, "1", "2", "3", "4", "5", "6", "7", "8", "9")
	request := `{"grid":"%s","start":{"mark":"."},"goal":{"mark":9},"detail":"cost"}`
	e.expect("map", fmt.Sprintf(request, strings.Join(weights, ",")), fmt.Sprintf(`{"reachable":true,"cost":%d}`, sum+45))
	e.expect("map", fmt.Sprintf(request, "10,"+strings.Join(weights, ",")), fmt.Sprintf(`{"reachable":true,"cost":%d}`, sum+45)) // and one more
}

func TestBadMaps(t *testing.T) {
	const ends = `,"start":{"row":0,"col":0},"goal":{"row":0,"col":0}}`
	newService(t, "--max-matrix-entries=4", "--max-moves=100").expectRefusals([]refusal{
		{"map", `{"grid":["."],"goal":{"row":0,"col":0}}`, invalidField, "start", "start is required"},
		{"map", `{"grid":["."],"start":{"row":0,"col":0}}`, invalidField, "goal", "goal is required, or else goals"},
		{"map", `{"grid":["."],"goals":[{"mark":"."}]` + ends, invalidField, "goals", "goals takes the place of goal…"},
		{"map", `{"grid":["."],"goals":[]}`, invalidField, "goals", "goals must have at least one end"},
		{"map", `{"grid":[".."],"start":{"mark":"."}}`, invalidField, "start.mark", `start.mark "." is on 2 cells; it must be on exactly one`},
		{"map", `{"grid":["."],"start":{"mark":".","row":0}}`, invalidField, "start", "start has both…"},
		{"map", `{"grid":["#"]` + ends, invalidField, "start", "start is on a wall…"},
		{"map", `{"grid":["."],"start":{"mark":"."},"goals":[{"mark":"."},{"mark":"T"}]}`, invalidField, "goals[1].mark", `goals[1].mark "T" is on no cell`},
		{"map", `{"grid":["."],"start":{"mark":"."},"goals":[{"row":1,"col":0}]}`, invalidField, "goals[0]", "goals[0] is outside the grid…"},
		{"map", `{"grid":["10"]` + ends, invalidGrid, "grid row 0 col 1", "…0 is floor to some"},
		{"map", `{"grid":[[1,1000001]]` + ends, invalidGrid, "grid row 0 col 1", "…up to 1000000"},
		{"map", `{"grid":[".1"],"terrain":{".":1}` + ends, invalidGrid, "grid row 0 col 1", "…list it in terrain"},
		{"map", `{"grid":["1,,2"]` + ends, invalidGrid, "grid row 0 col 1", "…a cell is missing"},
		{"map", `{"grid":[[1,02]]` + ends, malformedBody, "", "the body stops being one JSON value…"},
		{"map", `{"grid":"type octile\nheight 2\nwidth 1\nmap\n."` + ends, invalidGrid, "grid", "…height 2 and width 1"},
		{"map", `{"terrain":{".":{}}}`, invalidField, `terrain["."]`, `…write "wall"`},
		{"map", `{"terrain":{"7":1,"7.0":2}}`, malformedBody, `terrain["7.0"]`, "…is given twice"},
		{"turns", `{"costs":{"~":{"left":1.5}}}`, malformedBody, `costs["~"].left`, "…whole"},
		{"map", `{"turn":{"straight":1}}`, malformedBody, "turn.straight", "…is not a field"},
		{"map", `{"costs":{}}`, malformedBody, "costs", "…terrain"},
		{"map/matrix", `{"grid":["."],"goals":[{"mark":"."}]}`, invalidField, "starts", "starts is required"},
		{"map/matrix", `{"grid":["..."],"starts":[{"mark":"."}],"goals":[{"mark":"."}]}`, tooLarge, "", "the limit is 4 entries in a matrix (--max-matrix-entries)"},
		{"map", `{"grid":["1.."],"start":{"mark":1},"goals":[{"mark":"."},{"mark":"."},{"mark":"."}]}`, tooLarge, "", "the limit is 4 ends…"},
		{"map/batch", `{"start":{"mark":1},"goals":[{"mark":1},{"mark":1},{"mark":2}],"cases":[{"grid":"1"},{"grid":"1"}]}`, tooLarge, "", "the limit is 4 ends…"},
		{
			"ladder/batch", toJSON(object{"grid": workload.Serpentine(9, 9).Strings(), "cases": []object{{}, {}, {}}}),
			tooLarge, "", "the limit is 100 moves in a batch (--max-moves)…",
		},
	})
}

func TestAMatrixOfTheMostEntriesFitsItsMemory(t *testing.T) {
	body := toJSON(object{
		"grid": slices.Repeat([]string{strings.Repeat("ab......", 512)}, 4096), "terrain": object{"a": 1, "b": 1, ".": 1}, "turn": 3,
		"starts": []object{{"mark": "a"}, {"mark": "b"}}, "goals": []object{{"row": 0, "col": 2}},
	})
	if got := newService(t, "--solve-timeout=10m").post("map/matrix", body); !strings.HasPrefix(got, `{"costs":[[2],[6],`) || strings.Count(got, "[") != 1+1<<22 {
		t.Errorf("got %.200s", got)
	}
}
