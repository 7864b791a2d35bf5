package render_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/render"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// draw solves a case and returns a picture that it has found to be well-formed and inert.
func draw(t *testing.T, c model.Case) string { return drawPart(t, c, nil) }

func drawPart(t *testing.T, c model.Case, window *model.Box) string {
	t.Helper()
	c.Route = must(workload.Solve(new(solve.Solver), c.Board, &c.Question))
	if c.Attempt != nil {
		c.Judgement = must(c.Board.Judge(&c.Question, c.Route.Cost, workload.Unmetered{}.Pause))
	}
	var picture strings.Builder
	render.Draw(&picture, &model.Work{Cases: []model.Case{c}}, &render.View{Window: window, MaxCells: 1 << 18})

	inert := strings.Fields("svg title desc rect text g path pattern clipPath circle set animate animateMotion animateTransform")
	for tokens := xml.NewDecoder(strings.NewReader(picture.String())); ; {
		token, err := tokens.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if element, ok := token.(xml.StartElement); ok && !slices.Contains(inert, element.Name.Local) {
			t.Fatalf("the picture has a <%s>", element.Name.Local)
		}
	}
	if slip := regexp.MustCompile(`%!|NaN|Inf|style=`).FindString(picture.String()); slip != "" {
		t.Fatalf("the picture has %s", slip)
	}
	return picture.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rows(text string) workload.Rows { return bytes.Fields([]byte(text)) }

func puzzle(grid string, rules model.Rules, change func(*model.Case)) model.Case {
	c := must(rows(grid).Case(rules))
	if change != nil {
		change(&c)
	}
	return c
}

func trying(attempt model.Attempt) func(*model.Case) {
	return func(c *model.Case) { c.Attempt = &attempt }
}

// onMap asks for a route between two corners.
func onMap(grid workload.Rows, legend model.Legend, turn model.Prices) model.Case {
	b := must(grid.Board(gridtext.Spec{Rules: model.Terrain, Legend: legend, Turn: turn}))
	return model.Case{Board: b, Question: model.Question{Goal: model.End{Point: model.Point{Row: b.Rows - 1, Col: b.Cols - 1}, Heading: model.Up}}}
}

func symbol(char byte) model.Symbol {
	symbol, _ := model.SymbolOf(char)
	return symbol
}

func TestPicturesShowTheRoute(t *testing.T) {
	oneWay := model.Legend{symbol('.'): {}, symbol('>'): {Enter: model.Everywhere(2), Leave: model.Prices{0, model.Forbidden, model.Forbidden, model.Forbidden}}}
	for _, c := range []struct {
		model.Case
		want []string
	}{
		{puzzle("S|T", model.Wait, nil), []string{"<title>Cost 2<", `values=" 0,0;0,0;2,0;2,0;2,0"`, `d="M0 0h2"`, `d="M0 0m-0.33 0a`, `"url(#crossed90)" d="M1 0m`, `class="index"`}},
		{puzzle("S|T", model.Wait, func(c *model.Case) { c.StartTime = 1 }), []string{"<title>Cost 1<", `dur="2.400000s"`}},
		{puzzle("S*T", model.Wait, nil), []string{">No route</text>", `d="M1 0.5h1"`}},
		{puzzle("#A", model.Mirror, nil), []string{"The start is on a wall."}},
		{puzzle("A#", model.Steer, nil), []string{"The goal is on a wall."}},
		{puzzle("CB AA", model.Mirror, nil), []string{"C→B", "A→B", "changed: 2"}},
		{puzzle("AB", model.Steer, nil), []string{"1 cell marked: 1", "B left"}},
		{onMap(rows(".>."), oneWay, model.Prices{}), []string{"&gt; costs 2, one-way", "map · 1×3"}},
		{puzzle("S|T", model.Wait, trying(model.Attempt{Moves: []byte("WWR")})), []string{"<title>Illegal, cost 2<", "Move 3: the ladder", `class="fault" transform="translate(0.5 0)`}},
		{puzzle("S.T", model.Wait, trying(model.Attempt{Moves: []byte("RWR")})), []string{"<title>Longer, cost 3<", "The least cost is 2."}},
		{puzzle("AA", model.Steer, trying(model.Attempt{Moves: []byte("RRR")})), []string{"<title>Illegal, cost 0<"}},
		{puzzle("AA AA", model.Mirror, trying(model.Attempt{Changes: []model.Change{{To: 'B'}}})), []string{"<title>Unfinished, cost 1<", `class="stop" cx="0" cy="1.5"`, `class="exit"`, "The beam leaves the grid at row 1, col 0, heading down"}},
	} {
		picture := draw(t, c.Case)
		for _, want := range c.want {
			if !strings.Contains(picture, want) {
				t.Errorf("%s lacks %s:\n%s", c.Board.Cells, want, picture)
			}
		}
	}
}

// TestTheMarksAddUpToTheCost forbids left turns, so that routes cross themselves.
func TestTheMarksAddUpToTheCost(t *testing.T) {
	rng, checked := rand.New(rand.NewPCG(2, 2)), 0
	total := func(pattern, picture string) (sum int) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(picture, -1) {
			sum += must(strconv.Atoi(match[1]))
		}
		return sum
	}
	for range 100 {
		side, scale := []int{3, 8, 40}[rng.IntN(3)], []float64{1, 100_000}[rng.IntN(2)]
		legend := model.Legend{symbol('.'): {Enter: model.Everywhere(scale)}, symbol('~'): {Enter: model.Everywhere(3 * scale), Leave: model.Everywhere(1)}}
		grid := workload.Fill(side, side, func(int, int) byte { return "..~"[rng.IntN(3)] })
		picture := draw(t, onMap(grid, legend, model.Prices{model.RightTurn: 2, model.Back: 5, model.LeftTurn: model.Forbidden}))
		cost := total(`<title>Cost (\d+)`, picture)
		inLegend, inCells := total(`cells? (?:marked|at \d+): (\d+)<`, picture), total(`class="sum"[^>]*>(\d+)`, picture)
		if inLegend != cost || side < 40 && inCells != cost {
			t.Fatalf("cost %d, with %d in the legend and %d in the cells of\n%s", cost, inLegend, inCells, grid)
		}
		checked += min(cost, 1)
	}
	if checked < 90 {
		t.Errorf("only %d pictures had a route", checked)
	}
}

func TestSymbolsStayText(t *testing.T) {
	const symbols = `<>&"'%`
	legend := model.Legend{}
	for _, char := range []byte(symbols) {
		legend[symbol(char)] = model.Ground{}
	}
	picture := draw(t, onMap(rows(symbols), legend, model.Prices{}))
	for _, want := range []string{"&lt;", "&gt;", "&amp;", "&#34;", "%"} {
		if !strings.Contains(picture, ">"+want+"</text>") {
			t.Errorf("the picture lacks %s", want)
		}
	}
}

func TestTheLargestPicturesStaySmallAndReadable(t *testing.T) {
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			t.Run(fmt.Sprint(rules, "/", family.Name), func(t *testing.T) {
				picture := draw(t, must(family.Make(rand.New(rand.NewPCG(1, 1)), 1100, 1100).Case(rules)))
				if len(picture) > 8<<20 || !strings.Contains(picture[:80], `viewBox="0 0 728.0 `) {
					t.Errorf("%d bytes, beginning %.80s", len(picture), picture)
				}
			})
		}
	}
}

func TestAWindowHasTheDetailOfASmallGrid(t *testing.T) {
	grid := workload.Fill(1200, 1200, func(row, col int) byte { return "1117"[min(3, (row^col)%9)] })
	picture := drawPart(t, onMap(grid, nil, model.QuarterTurns(1500)), &model.Box{First: model.Point{Row: 1190, Col: 1188}, Last: model.Point{Row: 5000, Col: 5000}})
	for _, want := range []string{">1190</text>", ">1199</text>", `class="sum"`, `class="goal"`, `width="12" height="10"`, `clip-path="url(#window)"`} {
		if !strings.Contains(picture, want) {
			t.Errorf("the picture lacks %s", want)
		}
	}
	if strings.Contains(picture, `class="start"`) || strings.Count(picture, "<text") > 200 {
		t.Errorf("the picture has what is outside its window: %.2000s", picture)
	}
}

func TestADearTurnIsLabelledOnSmallCells(t *testing.T) {
	if picture := draw(t, onMap(workload.Fill(28, 28, func(int, int) byte { return '.' }), nil, model.QuarterTurns(1500))); !strings.Contains(picture, ">1501</text>") {
		t.Errorf("got %s", picture)
	}
}
