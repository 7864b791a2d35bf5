package codec_test

import (
	"fmt"
	"strings"
	"testing"
)

// corners asks for the cost from the first cell of a grid to some other.
func corners(grid any, row, col int, terrain object) string {
	return toJSON(object{"grid": grid, "terrain": terrain, "start": object{"row": 0, "col": 0}, "goal": object{"row": row, "col": col}, "detail": "cost"})
}

func costing(cost any) string { return fmt.Sprintf(`{"reachable":true,"cost":%v}`, cost) }

func TestGridsAreReadAsTheyWereMeant(t *testing.T) {
	e := newService(t)
	for _, c := range []struct {
		grid     any
		row, col int
		terrain  object
		cost     any
	}{
		{"\"10\"\n\"20\"\n\"#\"", 1, 0, nil, 20},
		{"10,\n20,\n30", 2, 0, nil, 50},
		{"\"1.#\"\n\"2.#\"", 1, 1, nil, 2},
		{"4,5,\n6,7", 1, 1, nil, 12},
		{"..#,\n...", 1, 2, nil, 3},
		{" 1 10\n10  2", 1, 1, nil, 12},
		{"1;0.5\r\nINF;0.25\r\n", 1, 1, nil, 0.75},
		{"1\tnull\n2\t3", 1, 1, nil, 5},
		{[][]any{{1, nil}, {0.1, 0.2}}, 1, 1, nil, 0.3},
		{[][]any{{"a", " "}, {nil, 2}}, 1, 1, object{"a": 0, " ": 1.5, "other": "value"}, 3.5},
		{"a#b\n #\n \n", 0, 2, object{" ": 1, "OTHER": 2}, 7},
		{"ab#\ncde", 1, 2, object{"other": object{"enter": 1, "leave": 1}}, 6},
		{"type octile\nheight 1\nwidth 4\nmap\n.Ex@", 0, 3, object{"x": 5, "@": 2}, 8},
		{[][]int{{0, 1, 2, 3}, {1, 1, 1, 1}, {2, 1, 1, 1}, {3, 1, 1, 1}}, 0, 3, object{"other": "value"}, 6},
		{[][]string{{"0", "1", "2", "3"}}, 0, 3, object{"other": 1}, 3},
		{"0,1,2\n1,1,1", 0, 2, object{"other": 1}, 2},
		{"3 4\n5 6", 1, 1, nil, 10},
	} {
		e.expect("map", corners(c.grid, c.row, c.col, c.terrain), costing(c.cost))
	}
}

func TestWhatCouldBeTwoGridsIsRefused(t *testing.T) {
	anything := object{"other": 1}
	on := func(grid any, terrain object) string { return corners(grid, 0, 0, terrain) }
	newService(t).expectRefusals([]refusal{
		{"map", on("1,\"2,000\"\n3,4", nil), invalidGrid, "grid row 0 col 1", "…comma"},
		{"map", on("1,5;2,5\n1;2", nil), invalidGrid, "grid row 0 col 0", "…comma"},
		{"map", on([][]string{{"1,5"}}, nil), invalidGrid, "grid row 0 col 0", "…comma"},
		{"map", on("12\n34,", nil), invalidGrid, "grid row 1", "…it has 1 cells and row 0 has 2"},
		{"map", on([]string{"..  ", "  .."}, nil), invalidGrid, "grid row 0", `…list " "`},
		{"map", on([]string{"5 6 ", " 3 4"}, nil), invalidGrid, "grid row 0", `…list " "`},
		{"map", on([]string{"a # b", "# # #"}, anything), invalidGrid, "grid", "…no floor but its ends"},
		{"map", `{"grid":["a # b","# # b"],"terrain":{"other":1},"start":{"mark":"a"},"goals":[{"mark":"b"}]}`, invalidGrid, "grid", "…no floor but its ends"},
		{"map", on("\na b", object{" ": 1, "other": 1}), invalidGrid, "grid row 0", "…a row of spaces or no row"},
		{"map", on("2,2\n1,1\n1,1", nil), invalidGrid, "grid row 0", "…size line"},
		{"map", on("2 3\n1 1\n1 1\n1 1", nil), invalidGrid, "grid row 0", "…size line"},
		{"map", on("0,1,2,3\n5,5,5,5", nil), invalidGrid, "grid row 0", "…header"},
		{"map", on(",0,1,2,3\n0,5,5,5,5", anything), invalidGrid, "grid row 0", "…header"},
		{"map", on("0,5\n1,5\n2,5\n3,5", anything), invalidGrid, "grid row 0 col 0", "…index"},
		{"map", on("```\n...\n```", anything), invalidGrid, "grid row 0", "…fence"},
		{"map", on([][]bool{{true}}, nil), malformedBody, "grid row 0 col 0", "…write 1 and 0"},
		{"map", on("True,False", nil), invalidGrid, "grid row 0 col 0", "…write 1 and 0"},
		{"map", on([]int{1, 2}, nil), malformedBody, "grid row 0", "…each row in an array"},
		{"map", on([][][]int{{{0, 0, 0}}}, nil), malformedBody, "grid row 0", "…image"},
		{"map", on("\uFFFDPNG\r\n\x1a\n", anything), invalidGrid, "grid row 0", "…image"},
		{"map", "\x89PNG\r\n\x1a\n", malformedBody, "", "…image"},
		{"map", on("version 1\n0\ta.map\t9\t9\t1\t1\t2\t2\t1.4", anything), invalidGrid, "grid row 0", "….scen"},
		{"map", on("type hex\nheight 1\nwidth 1\nmap\n.", nil), invalidGrid, "grid", "…octile"},
		{"map", on("-1,1", object{"other": "value"}), invalidGrid, "grid row 0 col 0", "…from 0 to 1000000"},
		{"map", on(".", object{".": "value"}), invalidField, `terrain["."]`, `…only for "other"`},
	})
}

func TestAdviceFitsItsCause(t *testing.T) {
	newService(t).expectRefusals([]refusal{
		{
			"map", corners("type octile\nheight 2\nwidth 3\nmap\nxy.\n...", 0, 0, nil), invalidGrid, "grid row 0 col 0",
			"row 0, col 0: 'x' is not a cell; under a map header . G S E cost 1 and @ O T W are walls; list any other symbol in terrain",
		},
		{
			"map", corners("1,2,\n1,1", 0, 0, object{"1": 1}), invalidGrid, "grid row 0 col 1",
			`row 0, col 1: '2' is not a cell; list it in terrain, where letter case counts, or price all unlisted symbols with "other"`,
		},
		{"map/batch", `{"grid":["ab"],"cases":[{"terrain":{"a":1,"b":1}}]}`, invalidField, "cases[0].terrain", "…move it out beside the grid"},
	})
}

func TestAGridHoldsAnyNumberOfNumbers(t *testing.T) {
	e, ids, prices := newService(t), make([]string, 600), object{}
	for i := range ids {
		ids[i] = fmt.Sprint(1000 + i)
		prices[ids[i]] = i
	}
	row := strings.Join(ids, ",")
	e.expect("map", corners(row, 0, 599, nil), costing(599*1300))
	e.expect("map", corners(row, 0, 599, prices), costing(599*300))
	e.expect("map", corners(row, 0, 599, object{"1001": object{"leave": 0.5}, "1002": 7, "other": "value"}), costing(599*1300-2003+7.5))
	e.expect("map/matrix", toJSON(object{"grid": row, "terrain": object{"1300": "wall", "other": 2}, "starts": []object{{"mark": 1599}, {"mark": 1000}}, "goals": []object{{"mark": 1400}}}),
		`{"costs":[[398],[null]]}`)
	for id, price := range prices {
		prices[id] = object{"leave": price}
	}
	e.expectRefusals([]refusal{
		{"map", corners(row, 0, 0, prices), tooLarge, "", "the limit is 254 different objects…"},
		{"map", corners(row+",0", 0, 0, nil), invalidGrid, "grid row 0 col 600", "…0 is floor to some"},
	})
}

func TestAnAttemptWithinRoundingIsOptimal(t *testing.T) {
	const request = `{"grid":[[1,0.1,0.2],[0.3,1e-99,1e-99]],"start":{"row":0,"col":0},"goal":{"row":1,"col":2},"attempt":{"moves":"%s"}}`
	e := newService(t)
	for moves, verdict := range map[string]string{"RDR": "optimal", "DRR": "longer", "RDRLR": "optimal"} {
		if got := e.post("map", fmt.Sprintf(request, moves)); !strings.Contains(got, verdict) {
			t.Errorf("%s gets %s", moves, got)
		}
	}
}
