package codec

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridsolve/internal/model"
	"gridsolve/internal/validate"
)

// The parameters of a query, which are also flags of the command.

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
