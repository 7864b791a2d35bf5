package api

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
)

// fullRequests use every field between them, and stay valid when any one value
// changes to another that its schema allows.
var fullRequests = map[string][]string{
	"/solve/ladder": {`{"grid":["S.","T."],"rules":"wait","detail":"cost","start_time":1,"start":{"row":1,"col":1},"goal":{"row":1,"col":1},"attempt":{"moves":"U"}}`},
	"/solve/turns": {
		`{"grid":[["A"]],"rules":"steer"}`,
		`{"grid":"A","attempt":{"changes":[{"row":0,"col":0,"to":"B"}]}}`,
		`{"grid":["A"],"costs":{"A":{"straight":1,"left":1,"right":1,"back":1}},"goal":{"row":0,"col":0,"heading":"up"}}`,
	},
	"/solve/map": {
		`{"grid":[[1,"S"]],"terrain":{"1":1,"S":{"enter":1,"leave":{"up":1}},"other":"wall"},"turn":1,"diagonal":1.5,"corners":"cut","start":{"mark":"S"},"goals":[{"row":0,"col":0,"heading":"up"}]}`,
		`{"grid":["."],"turn":{"left":1},"start":{"row":0,"col":0},"goal":{"row":0,"col":0}}`,
	},
	"/solve/ladder/batch": {`{"grid":["ST"],"start_time":1,"cases":[{"detail":"cost"}]}`},
	"/solve/map/fleet": {`{"grid":[".."],"start_time":1,"closed":[{"row":0,"col":1,"from":1}],"walkers":[{"start":{"row":0,"col":0},"goal":{"row":0,"col":0}}],` +
		`"others":[{"start":{"row":0,"col":1},"moves":"W","start_time":1,"repeat":true}]}`},
	"/solve/map/reach":  {`{"grid":["."],"starts":[{"mark":"."}],"within":1}`},
	"/solve/map/matrix": {`{"grid":["."],"starts":[{"mark":"."}],"goals":[{"row":0,"col":0}]}`},
}

// TestTheServerAgreesWithTheRequestSchemas moves each value to its schema's bounds
// and just past them. The server must accept exactly what the schema does.
func TestTheServerAgreesWithTheRequestSchemas(t *testing.T) {
	s, tried := start(t), map[*openapi3.Schema]bool{}
	for path, requests := range fullRequests {
		schema := spec().Paths.Value(path).Post.RequestBody.Value.Content["application/json"].Schema.Value
		for _, text := range requests {
			var request any
			if err := json.Unmarshal([]byte(text), &request); err != nil {
				t.Fatal(err)
			}
			vary(schema, request, tried, func(varied any, choices []any) {
				r := s.post(path, toJSON(varied))
				isAllowed := schema.VisitJSON(varied, openapi3.EnableJSONSchema2020()) == nil
				if accepted := r.status == http.StatusOK && !strings.Contains(r.body, `"error"`); accepted != isAllowed {
					t.Errorf("%s %s: the schema's verdict is %v, and the server's %s", path, toJSON(varied), isAllowed, r.body)
				}
				// A refusal lists the server's own choices, so none can be missing from the schema.
				if _, listed, ok := strings.Cut(r.problem().Detail, "must be one of "); ok && strings.Count(listed, ",")+1 != len(choices) {
					t.Errorf("%s: the server has %s, and the schema %v", path, listed, choices)
				}
			})
		}
	}
	for name := range strings.FieldsSeq("Index Price MapPrice StartTime Detail Heading MapHeading Corners Tick LadderRules TurnsRules CellType CostTable Terrain Tolls MapEnds") {
		if !tried[spec().Components.Schemas[name].Value] {
			t.Errorf("no request has a %s", name)
		}
	}
}

// vary calls try with value, and then with each copy of it that has one part changed.
// If that part has an enum, try gets its choices.
func vary(schema *openapi3.Schema, value any, tried map[*openapi3.Schema]bool, try func(varied any, choices []any)) {
	for _, branch := range schema.AnyOf {
		if branch.Value.VisitJSON(value) == nil {
			vary(branch.Value, value, tried, try)
			return
		}
	}
	tried[schema] = true
	try(value, nil)
	for _, edge := range edgesOf(schema, value) {
		try(edge, schema.Enum)
	}
	switch whole := value.(type) {
	case []any:
		vary(schema.Items.Value, whole[0], tried, func(part any, choices []any) { try(slices.Concat([]any{part}, whole[1:]), choices) })
	case object:
		for name, part := range whole {
			of := schema.Properties[name]
			if of == nil {
				of = schema.AdditionalProperties.Schema
			}
			vary(of.Value, part, tried, func(part any, choices []any) { try(with(whole, name, part), choices) })
		}
	}
}

func edgesOf(schema *openapi3.Schema, value any) (edges []any) {
	if schema.Min != nil {
		edges = append(edges, *schema.Min, *schema.Min-1)
	}
	if schema.Max != nil {
		edges = append(edges, *schema.Max, *schema.Max+1)
	}
	if len(schema.Enum) > 0 || schema.Pattern != "" {
		edges = append(append(edges, schema.Enum...), "other")
	}
	switch whole := value.(type) {
	case []any:
		edges = append(edges, []any{})
	case object:
		for _, name := range []string{"AB", "12", "-3", ",", ";", " ", "~", "!", "é"} {
			edges = append(edges, with(whole, name, whole[slices.Min(slices.Collect(maps.Keys(whole)))]))
		}
		for _, name := range schema.Required {
			without := maps.Clone(whole)
			delete(without, name)
			edges = append(edges, without)
		}
		if schema.MinProps > 0 {
			edges = append(edges, object{})
		}
	}
	return edges
}

func with(whole object, name string, part any) object {
	changed := maps.Clone(whole)
	changed[name] = part
	return changed
}
