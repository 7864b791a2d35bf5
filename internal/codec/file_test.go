package codec

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// parseFile returns each case as "ROWS×COLS CELLS", or as its error.
func parseFile(file string, rules model.Rules) (cases []string, err error) {
	limit := model.Limit{Max: 1 << 24}
	var reader gridtext.Reader
	reader.Reset(&meter.Meter{Host: workload.Unmetered{}}, gridtext.Limits{Cells: limit, Side: limit}, len(file))
	in := openFile([]byte(file), rules, &reader)
	for {
		var c model.Case
		switch more, err := in.next(new(model.Board), &c); {
		case err != nil || !more:
			return cases, err
		case c.Err != nil:
			cases = append(cases, c.Err.Error())
		default:
			cases = append(cases, fmt.Sprintf("%d×%d %s", c.Board.Rows, c.Board.Cols, c.Board.Cells))
		}
	}
}

func TestContestFiles(t *testing.T) {
	const ladder, turns = model.Wait, model.Steer
	for _, c := range []struct {
		rules      model.Rules
		file, want string
	}{
		{ladder, "1 2\nST\n2 1\nT\nS", "1×2 .. | 2×1 .."},
		{ladder, "\r\n 2\t2 \r\n\r\nS.\r\n\r\n*T\r\n0 0\r\n\r\n", "2×2 ..*."},
		{ladder, "\nS.\n|T\n\n", "2×2 ..|."},
		{ladder, "0 0", ""},
		{turns, "2\n1 1\nA\n1 2\nBC\n", "1×1 A | 1×2 BC"},
		{turns, "1,3,\nA,B,C\n\uFEFF1 1\nc", "1×3 ABC | 1×1 C"},
		{turns, "0\n", ""},
		{ladder, "2 2\nST\n\n.S\n1 2\nST", "line 4: row 1, col 1: this is a second S, after the one at row 0, col 0; keep exactly one | 1×2 .."},
		{turns, "2 1\nX\nA\n1 1\nB", "line 2: row 0, col 0: 'X' is not a cell; under the steer rules the cells are A B C # | 1×1 B"},
	} {
		if cases, err := parseFile(c.file, c.rules); err != nil || strings.Join(cases, " | ") != c.want {
			t.Errorf("%q: got %q and %v, want %s", c.file, cases, err, c.want)
		}
	}

	for _, c := range []struct {
		rules      model.Rules
		file, want string
	}{
		{turns, "", "line 1: the grid is empty; give it at least one cell"},
		{turns, "3\n1 1\nA\n", "line 1: this says that there are 3 cases, but the file has 1"},
		{turns, "1\n1 1\nA\n1 1\nA\n", "line 4: this is case 2, but line 1 says that there are 1"},
		{turns, "1\nAB\n", "line 2: expected a size line, ROWS COLS"},
		{turns, "2 1\nA\n1 1\nA\n", "line 1: this says that there are 2 rows, but 1 follow"},
		{turns, "1 1\nA\nA\n", "line 3: expected a size line, ROWS COLS; if this is a row, the size above it is too small"},
		{turns, "2 2\nAB\nABC\n", "line 3: row 1: it has 3 cells, but line 1 says 2"},
		{turns, "0 0\n", "line 1: a grid needs at least one row and one column"},
		{turns, ",1\nA\n", "line 1: row 0, col 0: a cell is missing; write every cell, with the same one separator between every two, or none"},
		{turns, "\nAB\n\n\nAB\n", "line 3: row 1: an empty row lies inside the grid; remove it, or send each grid by itself"},
		{turns, "Test\n1 1\nA\n", "line 1: row 0, col 0: 'T' is not a cell; if row 0 is a title or a header of columns, remove it"},
		{ladder, "1\n1 2\nST\n", "line 1: expected a size line, ROWS COLS; " + gridtext.UseMapRoute},
		{ladder, "1 2\nST\n0 0\n1 2\nST\n", "line 4: this follows the line 0 0, which ends the file; remove one of the two"},
		{ladder, "2 2S..T", "line 1: the file is one line; if curl -d removed its line breaks, use --data-binary"},
	} {
		if _, err := parseFile(c.file, c.rules); err == nil || err.Error() != c.want {
			t.Errorf("%q\n got %v\nwant %s", c.file, err, c.want)
		}
	}
}

func TestASizeThatLiesAllocatesNothing(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, file := range []string{"4000 4000\nA\n", "999999999\n1 1\nA\n", "99999999999999999999999 1\nA\n"} {
		if _, err := parseFile(file, model.Mirror); err == nil {
			t.Errorf("%q is accepted", file)
		}
	}
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 64<<10 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

// FuzzFile checks that every refusal names a line of the file, and that line
// ends do not change what an accepted file means.
func FuzzFile(f *testing.F) {
	f.Add("2 2\nS|\n*T\n1 3\nS.T\n0 0\n", uint8(model.Wait))
	f.Add("2\n1 2\nA B\n2 1\nc\n/\n", uint8(model.Mirror))
	f.Add("AB\n\nBA", uint8(model.Steer))
	f.Fuzz(func(t *testing.T, file string, ruleSet uint8) {
		rules := model.Rules(ruleSet) % model.Terrain
		end := string(gridtext.LineEnd([]byte(file)))
		cases, err := parseFile(file, rules)
		if err != nil {
			if fault, ok := errors.AsType[*lineError](err); !ok || fault.line < 1 || fault.line > strings.Count(file, end)+1 {
				t.Fatalf("no line in %v", err)
			}
			return
		}
		again, err := parseFile(strings.ReplaceAll(file, end, "\r\n")+"\r\n", rules)
		if err != nil || fmt.Sprint(again) != fmt.Sprint(cases) {
			t.Fatalf("got %q, but with CRLF %q and %v", cases, again, err)
		}
	})
}
