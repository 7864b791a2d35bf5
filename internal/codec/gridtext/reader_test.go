package gridtext_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

func read(text string, rules model.Rules) (*model.Board, error) {
	c, err := workload.Rows(bytes.Split([]byte(text), []byte("\n"))).Case(rules)
	return c.Board, err
}

func TestReadsRows(t *testing.T) {
	long := strings.Repeat("ABC#", 100)
	for _, c := range []struct {
		rules      model.Rules
		text, want string
	}{
		{model.Wait, "\n s . |\r\n # - t \n\n", "..|#-."},
		{model.Wait, "S,|,T", ".|."},
		{model.Wait, "  S*\n  |T", ".*|."},
		{model.Wait, "S*\n    |T", ".*|."},
		{model.Mirror, "\uFEFFa;\\;/\n.;b;#\u00a0", `A\/.B#`},
		{model.Mirror, ",,\nA, B,\n\"C\",\"A\",\n;", "ABCA"},
		{model.Steer, long + "\n" + strings.ToLower(long), long + long},
	} {
		if p, err := read(c.text, c.rules); err != nil || string(p.Cells) != c.want {
			t.Errorf("%q: got %v and %v, want %q", c.text, p, err, c.want)
		}
	}
}

func TestRefusesWhatCouldMeanTwoThings(t *testing.T) {
	const (
		gap     = "a cell is missing; write every cell, with the same one separator between every two, or none"
		uneven  = "between every two cells, as row 0 begins to, or none anywhere"
		orFloor = "if spaces are floor, write them as '.'; if not, remove them"
		orCells = "if spaces are cells, write them as another symbol, such as '.'; if not, remove them"
		shifted = "row 0: the rows have one length and different indents, so their spaces may be cells; "
	)
	for _, c := range []struct {
		rules      model.Rules
		text, want string
	}{
		{model.Wait, "S  T", "row 0, col 1: " + gap + "; " + orFloor},
		{model.Wait, "S. T", `row 0, col 0: "S." is not a cell; put one space between every two cells; ` + orFloor},
		{model.Wait, "S | T", "row 0, col 1: this grid has no '.', so its spaces may be cells; " + orFloor},
		{model.Wait, "S* \n *T", shifted + orFloor},
		{model.Wait, "S.  \n  .T", shifted + orFloor},
		{model.Steer, "AB \n AB", shifted + orCells},
		{model.Wait, "S.  \n...T", "row 1: it has 4 cells and row 0 has 2; make all rows equally long; " + orFloor},
		{model.Wait, "S.\n\n.T", "row 1: an empty row lies inside the grid; remove it, or send each grid by itself"},
		{model.Wait, "Level 1\nST", `row 0, col 0: "Level" is not a cell; if row 0 is a title or a header of columns, remove it`},
		{model.Wait, "..T", "the grid has no S; it needs exactly one"},
		{model.Mirror, "A,B;C", `row 0, col 0: "A,B" is not a cell; put one ';' ` + uneven},
		{model.Mirror, "A,B\nAB", `row 1, col 0: "AB" is not a cell; put one ',' ` + uneven},
		{model.Mirror, `" "," "`, "row 0: its cells are all blank; write every cell, or remove the row"},
		{model.Mirror, "A,,B", "row 0, col 1: " + gap},
		{model.Mirror, "AB\nA B", "row 1, col 1: " + gap + "; " + orCells},
		{model.Mirror, "A\xe9", "row 0, col 1: the byte 0xe9 is not UTF-8 text; save the file as UTF-8"},
		{model.Steer, strings.Repeat("A", 300) + "/", "row 0, col 300: '/' is not a cell; under the steer rules the cells are A B C #"},
	} {
		if _, err := read(c.text, c.rules); err == nil || err.Error() != c.want {
			t.Errorf("%q\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

// FuzzReader checks that an accepted grid holds exactly the text's symbols.
func FuzzReader(f *testing.F) {
	f.Add("S.|\n*-T", uint8(model.Wait))
	f.Add(" s , .\r\n# , t\n", uint8(model.StepOn))
	f.Add("\uFEFFa b\n/ \\", uint8(model.Mirror))
	f.Fuzz(func(t *testing.T, text string, ruleSet uint8) {
		rules := model.Rules(ruleSet) % model.Terrain
		p, err := read(text, rules)
		if err != nil {
			return
		}
		want := strings.Join(strings.Fields(strings.ToUpper(text)), "")
		want = strings.NewReplacer(",", "", ";", "", `"`, "", "\uFEFF", "", "S", ".", "T", ".").Replace(want)
		if string(p.Cells) != want || p.Rows*p.Cols != len(want) {
			t.Fatalf("got %+v, want the cells %q", p, want)
		}
	})
}

// FuzzMapReader draws numbers, writes them in some style, and must read the same numbers back.
func FuzzMapReader(f *testing.F) {
	f.Add(uint64(1), uint8(0))
	f.Add(uint64(2), uint8(7))
	for style := range uint8(25) {
		f.Add(uint64(style), style)
	}
	f.Fuzz(func(t *testing.T, seed uint64, style uint8) {
		rng := rand.New(rand.NewPCG(seed, 0))
		separator := []string{",", ", ", ";", "\t", " "}[style%5]
		notation := []string{"%.0f", "%.1f", `"%.0f"`, "%e", "%.0f"}[style/5%5]
		rows, cols, want := 1+rng.IntN(30), 3+rng.IntN(30), []model.Symbol(nil)
		var text workload.Rows
		for range rows {
			var cells []string
			for range cols {
				number := 1 + rng.IntN([]int{9, 200, 100_000}[rng.IntN(3)])
				cells, want = append(cells, fmt.Sprintf(notation, float64(number))), append(want, model.Symbol(number))
			}
			text = append(text, []byte(strings.Join(cells, separator)))
		}
		b, err := text.Board(gridtext.Spec{Rules: model.Terrain})
		if err != nil || b.Rows != rows || b.Cols != cols {
			t.Fatalf("got %v and %v from\n%s", b, err, text)
		}
		for i := range b.Cells {
			if got := b.SymbolAt(i); got != want[i] {
				t.Fatalf("cell %d is %v, want %v, in\n%s", i, got, want[i], text)
			}
		}
	})
}
