package codec_test

import (
	"fmt"
	"strings"
	"testing"
)

const alongRow = `"grid":["....."],"start":{"row":0,"col":0},"goal":{"row":0,"col":4}`

func TestClock(t *testing.T) {
	e := newService(t)
	e.expect("map", `{`+alongRow+`,"detail":"moves","closed":[{"row":0,"col":2,"until":4,"every":6}]}`, `{"reachable":true,"cost":6,"moves":"RWWRRR"}`)
	e.expect("map", `{"grid":".2","start":{"mark":"."},"goal":{"mark":2},"start_time":7,"closed":[{"mark":2,"from":3,"until":11}]}`,
		`{"reachable":true,"cost":4,"moves":"WWR","path":[{"row":0,"col":0,"time":7,"in":"right","out":"right","cost":2},{"row":0,"col":1,"time":11,"in":"right","cost":2}]}`)
	e.expect("map", `{`+alongRow+`,"detail":"cost","closed":[{"row":0,"col":4,"until":1e9}]}`, `{"reachable":true,"cost":1000000000}`)
	e.expect("map", `{"grid":[[10,10],[10,10]],"diagonal":1.1,"stay":true,"start":{"row":0,"col":0},"goal":{"row":1,"col":1},"detail":"cost"}`, `{"reachable":true,"cost":11}`)
	e.expect("map/batch", `{`+alongRow+`,"detail":"cost","closed":[{"row":0,"col":4,"from":9}],"cases":[{},{"stay":true},{"start_time":5},{"closed":[],"stay":true},`+
		`{"others":[{"start":{"row":0,"col":0},"moves":""}]}]}`,
		`{"results":[{"reachable":true,"cost":4},{"reachable":false,"cost":null},{"reachable":false,"cost":null},{"reachable":true,"cost":4},{"reachable":false,"cost":null}]}`)

	for fields, want := range map[string]string{
		`"closed":[{"row":0,"col":0,"from":9},{"row":0,"col":2,"until":3}]`: "move 1: the cell to the right is closed at tick 2, by closed[1]",
		`"closed":[{"row":0,"col":0}]`:                                      "move 0: this cell is closed at tick 0, by closed[0]",
		`"others":[{"start":{"row":0,"col":4},"moves":"LL"}]`:               "move 1: another walker, others[0], is in the cell to the right at tick 2",
		`"others":[{"start":{"row":0,"col":2},"moves":"L","start_time":1}]`: "move 1: another walker, others[0], crosses this step at tick 2",
		`"stay":true,"closed":[{"row":0,"col":4,"from":50,"until":51}]`:     `"verdict":"unfinished"`,
	} {
		if got := e.post("map", `{`+alongRow+`,"detail":"cost","attempt":{"moves":"RRRR"},`+fields+`}`); !strings.Contains(got, want) {
			t.Errorf("%s gets %s", fields, got)
		}
	}

	picture := e.post("map?format=svg", `{`+alongRow+`,"closed":[{"row":0,"col":2,"until":4,"every":6}]}`)
	for _, want := range []string{`data-steps="6"`, `values=".6;0;.6;.6" keyTimes="0;0.5;0.75;1"`, `values="0,0;1,0;1,0;2,0;3,0;4,0;4,0"`} {
		if !strings.Contains(picture, want) {
			t.Errorf("the picture lacks %s: %s", want, picture)
		}
	}
}

// Ten cases would pass the limit, if each counted the lists again.
func TestSharedListsArePreparedOnce(t *testing.T) {
	newService(t, "--max-closures=9").expect("map/batch",
		`{`+alongRow+`,"detail":"cost","closed":[{"mark":".","from":50}],"others":[{"start":{"row":0,"col":4},"moves":"W"}],"cases":[{}`+strings.Repeat(",{}", 9)+`]}`,
		`{"results":[`+strings.Repeat(`,{"reachable":false,"cost":null}`, 10)[1:]+`]}`)
}

func TestClockRefusals(t *testing.T) {
	with := func(fields string) string { return `{` + alongRow + `,` + fields + `}` }
	priced := func(fields string) string {
		return `{"grid":"ab\nbb","start":{"row":0,"col":0},"goal":{"row":0,"col":1},"stay":false,` + fields + `}`
	}
	newService(t, "--max-closures=20", "--max-walkers=2").expectRefusals([]refusal{
		{"map", with(`"closed":[{"row":0,"col":1,"every":3}]`), invalidField, "closed[0].every", "closed[0].every needs until"},
		{"map", with(`"closed":[{"row":0,"col":1,"until":3,"every":3}]`), invalidField, "closed[0].every", "…more than until - from"},
		{"map", with(`"closed":[{"row":0,"col":1,"from":3,"until":3}]`), invalidField, "closed[0].until", "…more than from"},
		{"map", with(`"closed":[{"row":0,"col":1,"from":1000000001}]`), invalidField, "closed[0].from", "…at most"},
		{"map", with(`"closed":[{"row":0,"col":9}]`), invalidField, "closed[0]", "…outside the grid"},
		{"map", with(`"others":[{"start":{"row":0,"col":1}}]`), invalidField, "others[0].moves", "…is required"},
		{"map", with(`"others":[{"start":{"row":0,"col":1},"moves":"RU"}]`), invalidField, "others[0].moves", "…at move 1: the grid ends here"},
		{"map", with(`"others":[{"start":{"row":0,"col":1},"moves":"R","repeat":true}]`), invalidField, "others[0].moves", "…must end where it begins"},
		{"map", with(`"stay":true,"closest":true`), invalidField, "closest", "…does not go with a clock"},
		{"map", priced(`"terrain":{"a":1,"b":1.5}`), invalidField, "terrain", `…a step into "b" cost 1.5`},
		{"map", priced(`"terrain":{"a":{"enter":1,"leave":0.5},"b":1}`), invalidField, "terrain", "…cost 1.5"},
		{"map", priced(`"terrain":{"a":0,"b":1}`), invalidField, "terrain", `…entering "a" cost 0`},
		{"map", priced(`"terrain":{"other":2},"diagonal":1.5,"turn":1`), invalidField, "turn", "…cost 0.5"},
		{"map", priced(`"terrain":{"other":1},"diagonal":1.5`), invalidField, "diagonal", "…cost 1.5"},
		{"map", with(`"closed":[{"row":0,"col":4,"until":1e9}]`), tooLarge, "", "…--max-moves"},
		{"map", with(`"closed":[` + strings.Repeat(`{"mark":"."},`, 4) + `{"mark":"."}]`), tooLarge, "", "…--max-closures"},
		{"map", with(fmt.Sprintf(`"others":[%s,%[1]s,%[1]s]`, `{"start":{"row":0,"col":1},"moves":""}`)), tooLarge, "", "…--max-walkers"},
	})
}

func TestFleet(t *testing.T) {
	e := newService(t, "--max-walkers=2", "--max-moves=9")
	walker := func(from, to int) string {
		return fmt.Sprintf(`{"start":{"row":0,"col":%d},"goal":{"row":0,"col":%d}}`, from, to)
	}
	fleet := func(fields string, walkers ...string) string {
		return `{"grid":"....#.","detail":"moves",` + fields + `"walkers":[` + strings.Join(walkers, ",") + `]}`
	}
	e.expect("map/fleet", fleet("", walker(0, 2), walker(1, 3)),
		`{"results":[{"reachable":true,"cost":2,"moves":"RR"},{"reachable":true,"cost":2,"moves":"RR"}],"total":4,"bound":4,"makespan":2}`)
	// The first cannot cross the wall, so it stands in the second's way.
	e.expect("map/fleet", fleet("", walker(1, 5), walker(0, 3)),
		`{"results":[{"reachable":false,"cost":null},{"reachable":false,"cost":null}],"total":0,"bound":0,"makespan":0}`)
	e.expect("map/fleet", fleet(""), `{"results":[],"total":0,"bound":0,"makespan":0}`)
	if picture := e.post("map/fleet?format=svg", fleet("", walker(0, 2), walker(3, 5))); strings.Count(picture, `class="walker"`) != 2 || !strings.Contains(picture, "no route: 1") {
		t.Errorf("got %s", picture)
	}
	e.expectRefusals([]refusal{
		{"map/fleet", fleet("", walker(0, 2), walker(0, 3)), invalidField, "walkers[1].start", "…that of walkers[0]"},
		{"map/fleet", fleet("", walker(0, 2), walker(1, 2)), invalidField, "walkers[1].goal", "…that of walkers[0]"},
		{"map/fleet", fleet("", walker(0, 4)), invalidField, "walkers[0].goal", "…on a wall"},
		{"map/fleet", fleet(`"turn":0.5,`, walker(0, 2)), invalidField, "turn", "…whole"},
		{"map/fleet", `{"grid":"."}`, invalidField, "walkers", "walkers is required"},
		{"map/fleet", fleet("", walker(0, 1), walker(1, 2), walker(2, 3)), tooLarge, "", "…--max-walkers"},
		{"map/fleet", fleet(`"closed":[{"row":0,"col":1,"until":20}],`, walker(0, 1)), tooLarge, "", "…--max-moves"},
	})
}
