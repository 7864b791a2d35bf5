package codec_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
)

func TestInputAsPeopleWriteIt(t *testing.T) {
	e := newService(t)
	spaced := func(separator string) func(string) string {
		return func(row string) string { return strings.Join(strings.Split(row, ""), separator) }
	}
	same := func(text string) string { return text }
	rowStyles := []func(string) string{
		same, strings.ToLower, spaced(" "), spaced("\t"), spaced(","), spaced(";"), spaced(", "), spaced("; "),
		func(row string) string { return spaced(",")(row) + "," },
		func(row string) string { return `"` + spaced(`","`)(row) + `"` },
		func(row string) string { return `"` + spaced(`"; "`)(row) + `";` },
		func(row string) string { return `"` + row + `"` },
		func(row string) string { return "  " + row + " \t" },
		func(row string) string { return "\t" + strings.ToLower(spaced(" ")(row)) + "\r" },
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string { return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)) }
	}
	fileStyles := []func(string) string{
		same, utf16(unicode.LittleEndian), utf16(unicode.BigEndian),
		func(text string) string { return "\uFEFF" + text },
		func(text string) string {
			return strings.NewReplacer("\r\n", "\r", "\n", "\r", `\r\n`, `\r`, `\n`, `\r`).Replace(text)
		},
		func(text string) string { return strings.ReplaceAll("\n \n"+text+"\n\n", "\n", "\r\n") },
	}

	for puzzle, clean := range map[string][]string{"ladder": {"S|.*", "#T-.", ".|.."}, "turns": {"ABCB", `C.\C`, "B/BA"}} {
		path := puzzle
		answer := must(e.answer(path, toJSON(object{"grid": clean})))
		results := `{"results":[` + answer + `]}`
		for _, rowStyle := range rowStyles {
			var rows []string
			for _, row := range clean {
				rows = append(rows, rowStyle(row))
			}
			text := strings.Join(rows, "\n")
			for _, save := range fileStyles {
				e.expect(path, save(toJSON(object{"grid": append(append([]string{""}, rows...), " ")})), answer)
				e.expect(path, save(toJSON(object{"GRID": "\uFEFF\n" + text + "\n", "Detail": "PATH", "rules": nil, "start": nil})), answer)
				e.expect(path+"/batch", save(toJSON(object{"Cases": []any{object{"grid": rows}}})), results)
				e.expect(path+"/text?format=json", save(text), results)
				e.expect(path+"/text?format=json", save(",,,\n"+text+"\n;;\n"+`"",""`), results)
				e.expect(path+"/text?format=json", save("3 4\n"+text), results)
			}
		}
		var cells [][]string
		for _, row := range clean {
			cells = append(cells, strings.Split(row, ""))
		}
		e.expect(path, toJSON(object{"grid": cells}), answer)
	}
	e.expect("turns", `{"grid":[[ "\u0041" , "\/" ]],"Rules":" Mirror ","detail":"cost","Goal":{"ROW":0.0,"Col":1e0,"Heading":"UP"}}`,
		`{"reachable":true,"cost":0,"rules":"mirror"}`)
}

func TestNumberGridsAsPeopleWriteThem(t *testing.T) {
	e := newService(t)
	const rest = `,"terrain":{"0":"wall","-1":2,"255":1,"7":3},"start":{"row":0,"col":0},"goal":{"mark":7},"detail":"moves"}`
	for _, grid := range []string{
		`[[255,0,7],[255,-1,255]]`, `[ [255.0, 0, 7e0] , [2.55e2, -1.0, 255] ]`, `[["255","0","7"],[255,"-1",255]]`,
		`["255,0,7","255,-1,255"]`, `"255; 0; 7;\r\n255; -1; 255;\r\n;;;"`, `"255\t0\t7\n255\t-1\t255"`,
		`"255   0   7\n255  -1 255\n"`, `"\"255\",\"0\",\"7\"\n\"255\",\"-1\",\"255\""`, `"2.55e+02 0.0e+00 7.0e+00\n255.0 -1.0 255.0"`,
	} {
		e.expect("map", `{"grid":`+grid+rest, `{"reachable":true,"cost":7,"moves":"DRRU"}`)
	}
}

// FuzzJSON looks for a body that makes the codec fail, or that it accepts although it is not JSON.
func FuzzJSON(f *testing.F) {
	f.Add(`{"grid":[["S","\u007c"],["T","."]],"start":{"row":0,"col":0},"attempt":{"moves":"DRW"}}`)
	f.Add(`{"grid":"a,b\nb,a","costs":{"a":{"left":1},"b":{"back":0}},"goal":{"row":1,"col":0,"heading":"up"}}`)
	f.Add(`{"cases":[{"grid":["AB"],"rules":"steer"},{"grid":[[""]]},7,{"grid":["AB"],"attempt":{"changes":[{"row":0,"col":1,"to":"A"}]}}]}`)
	f.Add(`{"grid":[[1,20, 3.0],[4,5e0,"#"]],"turn":{"left":1},"start":{"mark":1},"goals":[{"mark":20,"heading":"up"}],"attempt":{"moves":"R"}}`)
	f.Add(`{"grid":"1 20\n\"3\" 4","terrain":{"1":{"leave":{"up":1}},"20":1,"3":"wall","4":0},"starts":[{"mark":1}],"goals":[{"row":1,"col":1}]}`)
	e := newService(f)
	f.Fuzz(func(t *testing.T, body string) {
		for _, route := range []string{"ladder?format=svg", "turns", "turns?format=svg", "turns/batch", "map", "map?format=svg", "map/batch", "map/matrix"} {
			got, err := e.answer(route, body)
			if err != nil {
				got = e.post(route, body)
			}
			isText := strings.HasPrefix(strings.TrimSpace(body), "{")
			if strings.Contains(got, `"code":"internal"`) || err == nil && isText && !json.Valid([]byte(body)) || got[0] == '{' && !json.Valid([]byte(got)) {
				t.Fatalf("%s: %s, %v", route, got, err)
			}
		}
	})
}

// FuzzJSONMeaning has the standard library write a request again, which changes its
// spacing, order and escapes but not its meaning. Both must get the same answer.
func FuzzJSONMeaning(f *testing.F) {
	f.Add(` { "grid" : [ [ "S" ,"\u007c"], ["T", "."] ] , "start":{"row":0e3,"col":0.0}} `)
	f.Add(`{"grid":["A\/","\\B"],"\u0064etail":"c\u006fst"}`)
	f.Add("{\"grid\":[[1,\n20 , 3.0],[4,5e0,\"#\"]],\"start\":{\"mark\":1},\"goals\":[{\"mark\":2e1}]}")
	f.Add(`{"grid":[["]","["],["\"","<"]],"costs":{"]":{"right":1},"[":{},"\"":{"left":2},"<":{"straight":3}}}`)
	e := newService(f)
	f.Fuzz(func(t *testing.T, body string) {
		var value any
		// The newer library refuses repeated names and bad UTF-8, which the older would mend.
		if !jsontext.Value(body).IsValid() || json.Unmarshal([]byte(body), &value) != nil {
			return
		}
		again := string(must(json.MarshalIndent(value, "", "\t")))
		for _, route := range []string{"ladder", "turns", "map", "map/matrix"} {
			got, err := e.answer(route, body)
			want, wantErr := e.answer(route, again)
			if got != want || (err == nil) != (wantErr == nil) || err != nil && strings.Contains(err.Error(), "JSON value") {
				t.Fatalf("%s: got %s and %v, but written as %s, %s and %v", route, got, err, again, want, wantErr)
			}
		}
	})
}
