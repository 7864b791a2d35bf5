// Package validate checks a tagged struct, be it a request or a group of settings, and
// says in plain words what is wrong with it.
package validate

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/go-playground/validator/v10"

	"gridsolve/internal/model"
)

// ranges holds the tags for numbers that have a usual range. The library's own min and max
// parse their bounds for every value, which is most of the time that a long list takes.
var ranges = map[string][2]int{"index": {0, math.MaxInt32}, "price": {0, model.MaxPrice}, "time": {0, model.MaxTime}, "cells": {1, model.MaxCells}}

var checker = func() *validator.Validate {
	v := validator.New()
	for tag, bounds := range ranges {
		least, most := float64(bounds[0]), float64(bounds[1])
		err := v.RegisterValidation(tag, func(field validator.FieldLevel) bool {
			value := numberIn(field.Field())
			return least <= value && value <= most
		})
		if err != nil {
			panic(err)
		}
	}
	return v
}()

func numberIn(v reflect.Value) float64 {
	if v.CanInt() {
		return float64(v.Int())
	}
	return v.Float()
}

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
	bounds, hasRange := ranges[fault.Tag()]
	switch tag := fault.Tag(); {
	case hasRange && numberIn(reflect.ValueOf(fault.Value())) < float64(bounds[0]):
		return fmt.Sprint("must be at least ", bounds[0])
	case hasRange:
		return fmt.Sprint("must be at most ", bounds[1])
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
