package api

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/go-playground/validator/v10"

	"gridsolve/internal/model"
)

// A request is the JSON form of one puzzle.
type request interface {
	shared() *sharedFields
	spec() (model.Spec, error)
}

type sharedFields struct {
	Grid   gridField `json:"grid"   validate:"-"`
	Detail *keyword  `json:"detail" validate:"omitnil,oneof=path moves cost"`
}

type ladderRequest struct {
	sharedFields
	Rules     *keyword `json:"rules"      validate:"omitnil,oneof=wait step-on"`
	StartTime whole    `json:"start_time" validate:"omitzero,min=0,max=1000000000"`
	Start     *place   `json:"start"`
	Goal      *place   `json:"goal"`
}

type turnsRequest struct {
	sharedFields
	Rules *keyword     `json:"rules" validate:"omitnil,oneof=mirror steer"`
	Start *headedPlace `json:"start"`
	Goal  *headedPlace `json:"goal"`
	Costs costsField   `json:"costs" validate:"-"`
}

type place struct {
	Row *whole `json:"row" validate:"required,min=0"`
	Col *whole `json:"col" validate:"required,min=0"`
}

type headedPlace struct {
	place
	Heading *keyword `json:"heading" validate:"omitnil,oneof=up down left right"`
}

type prices struct {
	Straight *whole `json:"straight" validate:"omitnil,min=0,max=1000000"`
	Left     *whole `json:"left"     validate:"omitnil,min=0,max=1000000"`
	Right    *whole `json:"right"    validate:"omitnil,min=0,max=1000000"`
	Back     *whole `json:"back"     validate:"omitnil,min=0,max=1000000"`
}

// whole is an integer that may be written as 2.0, as languages with one number type do.
type whole int32

func (w *whole) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	var number float64
	if err := json.UnmarshalDecode(dec, &number); err != nil {
		return err
	}
	if number != math.Trunc(number) {
		return errors.New("a fraction")
	}
	*w = whole(max(math.MinInt32, min(number, math.MaxInt32))) // beyond every field's range either way
	return nil
}

// keyword is a string whose letter case does not count.
type keyword string

func (k *keyword) UnmarshalText(text []byte) error {
	const longest = 16 // longer than any keyword, so what is cut stays invalid
	text = bytes.TrimSpace(text)
	*k = keyword(strings.ToLower(string(text[:min(len(text), longest)])))
	return nil
}

func (k *keyword) String() string {
	if k == nil {
		return ""
	}
	return string(*k)
}

func (f *sharedFields) shared() *sharedFields { return f }

func (f *sharedFields) detail() model.Detail {
	switch f.Detail.String() {
	case "cost":
		return model.CostOnly
	case "moves":
		return model.WithMoves
	default:
		return model.WithPath
	}
}

func (r *ladderRequest) spec() (model.Spec, error) {
	return model.Spec{
		Rules:     model.Ladder.RulesNamed(r.Rules.String()),
		Start:     r.Start.end(model.NoHeading),
		Goal:      r.Goal.end(model.NoHeading),
		StartTime: int(r.StartTime),
	}, nil
}

func (r *turnsRequest) spec() (model.Spec, error) {
	spec := model.Spec{Rules: model.Turns.RulesNamed(r.Rules.String()), Start: r.Start.end(), Goal: r.Goal.end(), Costs: r.Costs.table}
	if spec.Costs != nil {
		if r.Rules != nil && spec.Rules == model.Mirror {
			return spec, &model.FieldError{Field: "costs", Reason: "belongs to the steer rules; leave out either it or rules"}
		}
		spec.Rules = model.Steer
	}
	return spec, nil
}

func (p *place) end(heading model.Heading) *model.End {
	if p == nil {
		return nil
	}
	return &model.End{Point: model.Point{Row: int(*p.Row), Col: int(*p.Col)}, Heading: heading}
}

func (p *headedPlace) end() *model.End {
	if p == nil {
		return nil
	}
	return p.place.end(model.HeadingNamed(p.Heading.String()))
}

// costsField checks each line of a cost table as it is read, so that a table
// never holds more lines than there are symbols.
type costsField struct {
	table *model.CostTable
}

func (f *costsField) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == 'n' {
		return dec.SkipValue()
	}
	if err := enter(dec, '{', "costs", "an object from symbols to prices"); err != nil {
		return err
	}
	var lines []model.PricedSymbol
	for dec.PeekKind() != '}' {
		key, err := dec.ReadToken()
		if err != nil {
			return err
		}
		symbol, err := model.ParseSymbol(key.String())
		if err != nil {
			return err
		}
		var given *prices
		if err := json.UnmarshalDecode(dec, &given); err != nil {
			return err
		}
		if given == nil {
			continue
		}
		if err := validateFields(given, "costs."+string(symbol)+"."); err != nil {
			return err
		}
		lines = append(lines, model.PricedSymbol{Symbol: symbol, Prices: given.byTurn()})
	}
	f.table = model.NewCostTable(lines)
	_, err := dec.ReadToken()
	return err
}

func (p *prices) byTurn() model.Prices {
	byTurn := model.Impassable
	given := [...]*whole{model.Straight: p.Straight, model.LeftTurn: p.Left, model.RightTurn: p.Right, model.Back: p.Back}
	for turn, price := range given {
		if price != nil {
			byTurn[turn] = int32(*price)
		}
	}
	return byTurn
}

// embedded stands in a field's name for a struct that JSON does not show.
const embedded = "~"

var fieldValidator = func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(field reflect.StructField) string {
		if field.Anonymous {
			return embedded
		}
		return field.Tag.Get("json")
	})
	return v
}()

// validateFields reports the first field that breaks its validate tag.
func validateFields(fields any, prefix string) error {
	err := fieldValidator.Struct(fields)
	faults, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	fault := faults[0]
	_, name, _ := strings.Cut(strings.ReplaceAll(fault.Namespace(), embedded+".", ""), ".")
	reason := "is required"
	switch fault.Tag() {
	case "oneof":
		reason = mustBeOneOf(strings.Fields(fault.Param()))
	case "min":
		reason = fmt.Sprint("must be at least ", fault.Param())
	case "max":
		reason = fmt.Sprint("must be at most ", fault.Param())
	}
	return &model.FieldError{Field: prefix + name, Reason: reason}
}
