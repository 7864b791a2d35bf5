package codec

import (
	"cmp"
	"strings"

	"gridsolve/internal/model"
	"gridsolve/internal/render"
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
