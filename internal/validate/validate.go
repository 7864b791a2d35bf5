// Package validate checks a tagged struct, be it a request or a group of settings, and
// says in plain words what is wrong with it.
package validate

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/go-playground/validator/v10"

	"gridsolve/internal/model"
)

var checker = func() *validator.Validate {
	v := validator.New()
	v.RegisterAlias("price", fmt.Sprint("min=0,max=", model.MaxPrice))
	v.RegisterAlias("time", fmt.Sprint("min=0,max=", model.MaxTime))
	v.RegisterAlias("cells", fmt.Sprint("min=1,max=", model.MaxCells))
	return v
}()

// Fault is a field that breaks the rule in its validate tag.
type Fault struct {
	Field  reflect.StructField
	Reason string // continues a sentence that the field's name begins
}

// Required is the reason for a field that is missing.
const Required = "is required"

// MustBeOneOf returns the reason for a word that is none of some choices.
func MustBeOneOf(choices []string) string { return "must be one of " + strings.Join(choices, ", ") }

// Struct returns the first fault in the struct that value points to, or nil. A field
// that is a struct itself must be tagged so that it is passed over.
func Struct(value any) *Fault {
	err := checker.Struct(value)
	if err == nil {
		return nil
	}
	faults, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		panic(err) // value is no struct
	}
	field, _ := reflect.TypeOf(value).Elem().FieldByName(faults[0].StructField())
	return &Fault{field, reason(faults[0])}
}

func reason(fault validator.FieldError) string {
	switch tag := fault.ActualTag(); {
	case tag == "required":
		return Required
	case tag == "min":
		return "must be at least " + fault.Param()
	case tag == "max":
		return "must be at most " + fault.Param()
	case tag == "gt":
		return "must be more than " + fault.Param()
	default:
		return MustBeOneOf(strings.Fields(fault.Param()))
	}
}
