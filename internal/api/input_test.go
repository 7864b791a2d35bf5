package api

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestInputAsPeopleWriteIt(t *testing.T) {
	s := start(t)
	spaced := func(separator string) func(string) string {
		return func(row string) string { return strings.Join(strings.Split(row, ""), separator) }
	}
	same := func(text string) string { return text }
	rowStyles := []func(string) string{
		same, strings.ToLower, spaced(" "), spaced("\t"), spaced(","), spaced(";"),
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
		path := "/solve/" + puzzle
		answer := strings.TrimSpace(s.post(path, toJSON(object{"grid": clean})).body)
		results := `{"results":[` + answer + `]}`
		for _, rowStyle := range rowStyles {
			var rows []string
			for _, row := range clean {
				rows = append(rows, rowStyle(row))
			}
			text := strings.Join(rows, "\n")
			for _, save := range fileStyles {
				s.expect(path, save(toJSON(object{"grid": append(append([]string{""}, rows...), " ")})), answer)
				s.expect(path, save(toJSON(object{"GRID": "\uFEFF\n" + text + "\n", "Detail": "PATH", "rules": nil, "start": nil})), answer)
				s.expect(path+"/batch", save(toJSON(object{"Cases": []any{object{"grid": rows}}})), results)
				s.expect(path+"/text?format=json", save(text), results)
				s.expect(path+"/text?format=json", save("3 4\n"+text), results)
			}
		}
		var cells [][]string
		for _, row := range clean {
			cells = append(cells, strings.Split(row, ""))
		}
		s.expect(path, toJSON(object{"grid": cells}), answer)
	}
	s.expect("/solve/turns", `{"grid":[[ "\u0041" , "\/" ]],"Rules":" Mirror ","detail":"cost","Goal":{"ROW":0.0,"Col":1e0,"Heading":"UP"}}`,
		`{"reachable":true,"cost":0,"rules":"mirror"}`)
}

func TestChunkedBodiesOfAnySize(t *testing.T) {
	const limit = 600_000
	s := start(t, "--max-body=600000")
	for _, size := range []int{2, chunkedSteps[0], chunkedSteps[0] + 1, chunkedSteps[1], chunkedSteps[1] + 1, limit, limit + 1} {
		body := io.MultiReader(strings.NewReader(strings.Repeat("A", size-1)), strings.NewReader("B"))
		r := s.do(s.request(http.MethodPost, "/solve/turns/text", body))
		if size > limit {
			s.expectProblem(r, tooLarge)
		} else if r.body != "1\n" {
			t.Errorf("%d bytes: got %s", size, r.body)
		}
	}
}

// FuzzJSON looks for a body that makes the service fail, on any JSON route.
func FuzzJSON(f *testing.F) {
	f.Add(`{"grid":[["S","\u007c"],["T","."]],"start":{"row":0,"col":0}}`)
	f.Add(`{"grid":"a,b\nb,a","costs":{"a":{"left":1},"b":{"back":0}},"goal":{"row":1,"col":0,"heading":"up"}}`)
	f.Add(`{"cases":[{"grid":["AB"],"rules":"steer"},{"grid":[[""]]},7]}`)
	server := newServer(io.Discard)
	f.Cleanup(server.pool.Close)
	f.Fuzz(func(t *testing.T, body string) {
		for _, path := range []string{"ladder", "turns", "turns?format=svg", "ladder/batch", "turns/batch"} {
			r := serveDirectly(t, server.router, "/solve/"+path, body)
			if r.status >= http.StatusInternalServerError || strings.Contains(r.body, `"code":"internal"`) {
				t.Fatalf("%s: %s", path, r.body)
			}
		}
	})
}
