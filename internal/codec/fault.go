package codec

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"gridsolve/internal/model"
)

const givenTwice = "is given twice; keep one"

// fieldFault is what is wrong with one JSON value. Its path grows as it is returned
// through the values that hold it.
type fieldFault struct {
	kind   ProblemType
	path   string
	reason string      // continues a sentence that the path begins
	at     model.Point // in a grid, or nowhere
}

func (f *fieldFault) Error() string { return cmp.Or(f.path, "a request") + " " + f.reason }

var nowhere = model.Point{Row: model.Nowhere, Col: model.Nowhere}

func invalid(reason string) *fieldFault {
	return &fieldFault{InvalidField, "", reason, nowhere}
}

func malformed(reason string) *fieldFault {
	return &fieldFault{MalformedBody, "", reason, nowhere}
}

func wrongType(want string) *fieldFault { return malformed("must be " + want) }

var plainName = regexp.MustCompile(`^\w+$`)

// within adds the name of a member to the path of a fault in its value. A name that
// is not a plain word is quoted in brackets, as in costs["."].left.
func within(name string, err error) error {
	if err == nil {
		return nil
	}
	if name = shorten(name); !plainName.MatchString(name) {
		name = "[" + strconv.Quote(name) + "]"
	}
	return prefixed(name, err)
}

// withinIndex is likewise for an element of an array.
func withinIndex(index int, err error) error {
	if err == nil {
		return nil
	}
	return prefixed(fmt.Sprintf("[%d]", index), err)
}

func prefixed(step string, err error) error {
	if fault, ok := errors.AsType[*fieldFault](err); ok {
		if fault.path != "" && fault.path[0] != '[' {
			step += "."
		}
		return &fieldFault{fault.kind, step + fault.path, fault.reason, fault.at}
	}
	return err
}

// shorten bounds a piece of the client's text that an error repeats.
func shorten(text string) string { return fmt.Sprintf("%.48s", text) }

// isFaultOfCase reports whether an error spoils only its own case of a batch.
func isFaultOfCase(err error) bool {
	_, inValue := errors.AsType[*fieldFault](err)
	_, inField := errors.AsType[*model.FieldError](err)
	_, inGrid := errors.AsType[*model.GridError](err)
	return inValue || inField || inGrid
}

func isLimit(err error) bool {
	_, ok := errors.AsType[model.Limit](err)
	return ok
}
