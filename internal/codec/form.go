package codec

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridsolve/internal/model"
	"gridsolve/internal/render"
	"gridsolve/internal/validate"
)

// Shape is a kind of body.
type Shape uint8

// The shapes.
const (
	Single Shape = iota // one JSON request
	Batch
	Text // a contest file, or one bare grid
	Matrix
	Reach
	Fleet
	Read // any file of grids, to be read and not solved
)

func (s Shape) String() string {
	return [...]string{Single: "json", Batch: "batch", Text: "text", Matrix: "matrix", Reach: "reach", Fleet: "fleet", Read: "read"}[s]
}

// Shapes returns the kinds of body that a puzzle takes.
func Shapes(kind model.Kind) []Shape {
	if kind == model.Map {
		return []Shape{Single, Batch, Matrix, Reach, Fleet}
	}
	return []Shape{Single, Batch, Text}
}

// routeSet says which routes take a field.
type routeSet uint8

const (
	onLadder routeSet = 1 << iota
	onTurns
	onMap // one route on a map, alone or in a batch
	onMatrix
	onReach
	onFleet
	onBatch // beside the cases

	onMaps = onMap | onMatrix | onReach | onFleet
)

// routesNamed reads a field's on tag.
func routesNamed(tag string) (set routeSet) {
	for name := range strings.FieldsSeq(tag) {
		set |= map[string]routeSet{
			"ladder": onLadder, "turns": onTurns, "map": onMap, "matrix": onMatrix, "reach": onReach, "fleet": onFleet, "batch": onBatch, "maps": onMaps,
		}[name]
	}
	return cmp.Or(set, ^routeSet(0))
}

func (f *Form) route() routeSet {
	puzzle := onLadder << f.kind
	return [...]routeSet{Single: puzzle, Batch: puzzle | onBatch, Matrix: onMatrix, Reach: onReach, Fleet: onFleet}[f.shape]
}

type format uint8

const (
	asJSON format = iota
	asText
	asSVG
)

var formatNames = [...]string{asJSON: "json", asText: "text", asSVG: "svg"}

// Form is all that is known about a request apart from its body: what the route
// and the query say, or the command's arguments.
type Form struct {
	// MayBeFlattened says that the sender may have removed the body's line breaks,
	// as curl -d does.
	MayBeFlattened bool
	// IsCommand makes advice name flags and not routes.
	IsCommand bool

	kind       model.Kind
	shape      Shape
	format     format
	rules      model.Rules
	detail     model.Detail
	view       render.View
	caseNumber int // from 1; 0 for all cases
	// For reading: the sender has named the puzzle, and a map's spaces are cells.
	knowsKind, spacesAreCells bool
}

// NewForm returns the form of a request with no options.
func NewForm(kind model.Kind, shape Shape) Form {
	f := Form{kind: kind, shape: shape, rules: kind.RuleSets()[0]}
	if shape == Text {
		f.format = asText
	}
	return f
}

// Path returns the form's HTTP route.
func (f *Form) Path() string {
	switch f.shape {
	case Single:
		return "/solve/" + f.kind.String()
	case Read:
		return "/read"
	default:
		return "/solve/" + f.kind.String() + "/" + f.shape.String()
	}
}

// advise tells the sender how to have a body read as another shape.
func (f *Form) advise(what string, shape Shape) string {
	if f.IsCommand {
		return "read " + what + " with --input " + shape.String()
	}
	other := NewForm(f.kind, shape)
	return "post " + what + " to " + other.Path()
}

// ContentType returns the media type of the answer.
func (f *Form) ContentType() string {
	return [...]string{asJSON: "application/json", asText: "text/plain; charset=utf-8", asSVG: "image/svg+xml"}[f.format]
}

// NeedsSolving reports whether the answer shows any solution.
func (f *Form) NeedsSolving() bool { return !f.view.HidesRoute && f.shape != Read }

func (f *Form) fileDetail() model.Detail {
	if f.format == asText {
		return model.CostOnly
	}
	return f.detail
}

// IsPicture reports whether the answer is an SVG image.
func (f *Form) IsPicture() bool { return f.format == asSVG }

// options returns those that the form takes, each with its values. For numbers, those are nil.
func (f *Form) options() map[string][]string {
	routes := []string{"cheapest", "none"}
	switch f.shape {
	case Single, Reach, Fleet:
		return map[string][]string{"format": {"json", "svg"}, "route": routes, "window": nil}
	case Text:
		return map[string][]string{"format": {"text", "json", "svg"}, "route": routes, "rules": rulesNames[f.kind], "detail": model.DetailNames, "case": nil, "window": nil}
	case Read:
		return map[string][]string{"puzzle": {"ladder", "turns", "map"}, "case": nil, "spaces": {"cells"}}
	default:
		return nil
	}
}

var rulesNames = func() (names [model.KindCount][]string) {
	for rules := range model.RulesCount {
		names[rules.Kind()] = append(names[rules.Kind()], rules.String())
	}
	return names
}()

// SetOptions applies the parameters of a query, or the flags of the same names.
func (f *Form) SetOptions(options map[string][]string) error {
	takes, given := f.options(), map[string]bool{}
	for _, written := range slices.Sorted(maps.Keys(options)) {
		name, value := strings.ToLower(written), strings.ToLower(options[written][0])
		choices, known := takes[name]
		switch {
		case !known:
			names := "none"
			if len(takes) > 0 {
				names = strings.Join(slices.Sorted(maps.Keys(takes)), ", ")
			}
			if f.IsCommand {
				return &model.FieldError{Field: name, Reason: "does not go with --input " + f.shape.String() + ", which takes " + names}
			}
			return &model.FieldError{Field: shorten(written), Reason: "is not a query parameter of this route; it takes " + names}
		case len(options[written]) > 1 || given[name]:
			return &model.FieldError{Field: name, Reason: givenTwice}
		case choices != nil && !slices.Contains(choices, value):
			return &model.FieldError{Field: name, Reason: validate.MustBeOneOf(choices)}
		}
		given[name] = true
		f.set(name, value, slices.Index(choices, value))
	}
	switch {
	case given["case"] && f.caseNumber < 1:
		return &model.FieldError{Field: "case", Reason: "must be a whole number from 1"}
	case given["detail"] && f.format != asJSON:
		return &model.FieldError{Field: "detail", Reason: "needs format=json"}
	case given["window"] && f.view.Window == nil:
		return &model.FieldError{Field: "window", Reason: "must be ROW,COL,ROWS,COLS: a corner, and a size of at least 1 by 1"}
	case given["window"] && f.format != asSVG:
		return &model.FieldError{Field: "window", Reason: "needs format=svg"}
	case f.view.HidesRoute && f.format != asSVG:
		return &model.FieldError{Field: "route", Reason: "needs format=svg"}
	default:
		return nil
	}
}

func (f *Form) set(name, value string, choice int) {
	switch name {
	case "format":
		f.format = format(slices.Index(formatNames[:], value))
	case "rules":
		f.rules = f.kind.RuleSets()[choice]
	case "detail":
		f.detail = model.Detail(choice)
	case "route":
		f.view.HidesRoute = value == "none"
	case "window":
		f.view.Window = parseWindow(value)
	case "puzzle":
		f.kind, f.knowsKind = model.Kind(choice), true
	case "spaces":
		f.spacesAreCells = true
	case "case":
		f.caseNumber, _ = strconv.Atoi(value) // 0 if it is no number
	}
}

// parseWindow returns nil if the text is none.
func parseWindow(text string) *model.Box {
	var numbers [4]int
	parts := strings.SplitN(text, ",", len(numbers))
	for i, part := range parts {
		number, err := strconv.ParseUint(strings.TrimSpace(part), 10, 30)
		if numbers[i] = int(number); err != nil {
			return nil
		}
	}
	if min(numbers[2], numbers[3]) < 1 {
		return nil
	}
	first := model.Point{Row: numbers[0], Col: numbers[1]}
	return &model.Box{First: first, Last: model.Point{Row: first.Row + numbers[2] - 1, Col: first.Col + numbers[3] - 1}}
}
