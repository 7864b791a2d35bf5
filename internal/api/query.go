package api

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"gridsolve/internal/model"
)

// parameters lists the query parameters that a route takes, each with its
// values, the default first.
type parameters map[string][]string

// parseQuery returns the parameters that a query gives, in lower case.
func parseQuery(query string, takes parameters) (given map[string]string, err error) {
	if query == "" {
		return given, nil
	}
	values, err := url.ParseQuery(query)
	if err != nil {
		return nil, newProblem(invalidField, "the query is not of the form name=value&name=value")
	}
	given = make(map[string]string, len(values))
	for _, written := range slices.Sorted(maps.Keys(values)) {
		name, value := strings.ToLower(written), strings.ToLower(values[written][0])
		choices, known := takes[name]
		switch {
		case !known:
			return nil, &model.FieldError{Field: shorten(written), Reason: "is not a query parameter of this route; " + takes.describe()}
		case len(values[written]) > 1 || given[name] != "":
			return nil, &model.FieldError{Field: name, Reason: "is given twice; keep one"}
		case !slices.Contains(choices, value):
			return nil, &model.FieldError{Field: name, Reason: mustBeOneOf(choices)}
		}
		given[name] = value
	}
	return given, nil
}

func (p parameters) describe() string {
	if len(p) == 0 {
		return "it takes none"
	}
	return "it takes " + strings.Join(slices.Sorted(maps.Keys(p)), " and ")
}

func mustBeOneOf(choices []string) string { return "must be one of " + strings.Join(choices, ", ") }

// shorten bounds a piece of the client's text that an error repeats.
func shorten(text string) string { return fmt.Sprintf("%.64s", text) }
