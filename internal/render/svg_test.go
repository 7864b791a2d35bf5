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
	"strings"
	"testing"

	"gridsolve/internal/model"
	"gridsolve/internal/render"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// draw returns a picture that it has found to be well-formed and inert.
func draw(t *testing.T, grid workload.Rows, spec model.Spec) string {
	t.Helper()
	puzzle, err := grid.Puzzle(spec)
	if err != nil {
		t.Fatal(err)
	}
	route, err := new(solve.Solver).Route(t.Context(), &puzzle)
	if err != nil {
		t.Fatal(err)
	}
	var picture strings.Builder
	render.SVG(&picture, &puzzle, route)

	inert := strings.Fields("svg title desc rect text g path pattern circle set animateMotion animateTransform")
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

func rows(text string) workload.Rows { return bytes.Fields([]byte(text)) }

func TestPicturesShowTheRoute(t *testing.T) {
	anywhere := &model.End{Heading: model.NoHeading}
	for _, c := range []struct {
		grid string
		spec model.Spec
		want []string
	}{
		{"S|T", model.Spec{}, []string{"<title>Cost 2<", `values=" 0,0;0,0;2,0;2,0;2,0"`, `d="M0 0h2"`, `d="M0 0m-0.27 0a`, "rotate(0)"}},
		{"S|T", model.Spec{StartTime: 1}, []string{"<title>Cost 1<", "rotate(90)", `dur="2.400000s"`}},
		{"S*T", model.Spec{}, []string{">No route</text>", `d="M1 0.5h1"`}},
		{"CB AA", model.Spec{Rules: model.Mirror}, []string{"C→B", "A→B"}},
		{"AB", model.Spec{Rules: model.Steer}, []string{"cost paid", `d="M1 0h0"`}},
		{"A", model.Spec{Rules: model.Steer, Start: anywhere, Goal: anywhere}, []string{"<title>Cost 0<"}},
	} {
		picture := draw(t, rows(c.grid), c.spec)
		for _, want := range c.want {
			if !strings.Contains(picture, want) {
				t.Errorf("%s lacks %s:\n%s", c.grid, want, picture)
			}
		}
	}
}

func TestSymbolsStayText(t *testing.T) {
	const symbols = `<>&"'%`
	var lines []model.PricedSymbol
	for _, symbol := range []byte(symbols) {
		lines = append(lines, model.PricedSymbol{Symbol: symbol})
	}
	picture := draw(t, rows(symbols), model.Spec{Rules: model.Steer, Costs: model.NewCostTable(lines)})
	for _, want := range []string{"&lt;", "&gt;", "&amp;", "&#34;", "%"} {
		if !strings.Contains(picture, ">"+want+"</text>") {
			t.Errorf("the picture lacks %s", want)
		}
	}
}

func TestTheLargestPicturesStaySmall(t *testing.T) {
	for _, family := range workload.Families {
		for _, rules := range family.Kind.RuleSets() {
			t.Run(fmt.Sprint(rules, "/", family.Name), func(t *testing.T) {
				if size := len(draw(t, family.Make(rand.New(rand.NewPCG(1, 1)), 512, 512), model.Spec{Rules: rules})); size > 2<<20 {
					t.Errorf("%d bytes", size)
				}
			})
		}
	}
}
