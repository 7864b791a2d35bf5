package api

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

var (
	requestOptions = json.JoinOptions(
		json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true), jsonv1.MatchCaseSensitiveDelimiter(true))
	// A name that a case repeats is that case's fault, found when it is decoded.
	batchOptions = json.JoinOptions(requestOptions, jsontext.AllowDuplicateNames(true))
)

func (c *call) decodeSingle() error {
	task, err := c.decodeCase(c.text)
	if err != nil {
		return c.hintAtTextRoute(err)
	}
	if c.format == &pictureFormat {
		task.Detail = model.WithPath
	}
	return c.add(task, nil)
}

func (c *call) decodeCase(text []byte) (task worker.Task, err error) {
	var req request
	if c.kind == model.Ladder {
		req = new(ladderRequest)
	} else {
		req = new(turnsRequest)
	}
	shared := req.shared()
	shared.Grid.rows = c.reader.Spare()
	if err := json.Unmarshal(text, req, requestOptions); err != nil {
		return task, explainJSON(err, text)
	}
	grid := shared.Grid
	shared.Grid = gridField{} // the validator keeps the last request that it saw
	if grid.rowEnd == 0 {
		return task, &model.FieldError{Field: "grid", Reason: "is required"}
	}
	// The validator costs as much as a small solve, and a bare grid leaves it nothing to check.
	if !reflect.ValueOf(req).Elem().IsZero() {
		if err := validateFields(req, ""); err != nil {
			return task, err
		}
	}
	spec, err := req.spec()
	if err != nil {
		return task, err
	}
	task.Detail = shared.detail()
	task.Puzzle, err = grid.puzzle(&c.reader, spec)
	return task, err
}

func (c *call) decodeBatch() error {
	batch := struct {
		Cases casesField `json:"cases"`
	}{casesField{call: c}}
	if err := json.Unmarshal(c.text, &batch, batchOptions); err != nil {
		return c.hintAtTextRoute(explainJSON(err, c.text))
	}
	if !batch.Cases.given {
		return &model.FieldError{Field: "cases", Reason: "is required"}
	}
	return nil
}

// casesField adds each case of a batch to its call as it is read.
type casesField struct {
	call  *call
	named bool // even as null
	given bool
}

func (f *casesField) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if f.named {
		return repeatedField("cases")
	}
	f.named, f.given = true, dec.PeekKind() != 'n'
	if !f.given {
		return dec.SkipValue()
	}
	if err := enter(dec, '[', "cases", "an array of requests"); err != nil {
		return err
	}
	for c := f.call; dec.PeekKind() != ']'; {
		text, err := dec.ReadValue()
		if err != nil {
			return err
		}
		if limit := c.server.limits.batchCases; c.count() == limit.Max {
			return limit
		}
		task, err := c.decodeCase(text)
		if limit, ok := errors.AsType[model.Limit](err); ok {
			return limit
		}
		if err := c.add(task, err); err != nil {
			return err
		}
	}
	_, err := dec.ReadToken()
	return err
}

// enter reads the bracket that opens a field's array or object.
func enter(dec *jsontext.Decoder, bracket jsontext.Kind, field, want string) error {
	token, err := dec.ReadToken()
	if err == nil && token.Kind() != bracket {
		return wrongType(field, want)
	}
	return err
}

func wrongType(field, want string) *problem {
	return newProblem(malformedBody, fmt.Sprintf("%s must be %s", cmp.Or(field, "a request"), want)).withField(field)
}

func repeatedField(field string) *problem {
	return newProblem(malformedBody, field+" is given twice; keep one").withField(field)
}

// explainJSON puts an error from the JSON library into words of our own: its
// wording varies on purpose, and can repeat much of the body.
func explainJSON(err error, text []byte) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return repeatedField(fieldAt(syntax.JSONPointer))
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return newProblem(malformedBody, "the body ends before its JSON value does")
		}
		return newProblem(malformedBody, fmt.Sprintf("the body stops being one JSON value at byte %d, with %.12q",
			syntax.ByteOffset, text[min(syntax.ByteOffset, int64(len(text))):]))
	}
	meaning, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	switch field := fieldAt(meaning.JSONPointer); {
	case problemFor(meaning.Err).Code != internal.code: // from one of our own fields
		return meaning.Err
	case errors.Is(err, json.ErrUnknownName):
		return newProblem(malformedBody, field+" is not a field of this request; remove it or correct its spelling").withField(field)
	case errors.Is(err, strconv.ErrRange):
		return &model.FieldError{Field: field, Reason: "is out of range"}
	default:
		return wrongType(field, describeType(meaning.GoType))
	}
}

func fieldAt(pointer jsontext.Pointer) string {
	var names []string
	for name := range pointer.Tokens() {
		if names = append(names, shorten(name)); len(names) == 3 {
			break // no field lies deeper
		}
	}
	return strings.Join(names, ".")
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Int32, reflect.Float64:
		return "a whole number"
	default:
		return "an object"
	}
}

// hintAtTextRoute adds advice to the error for a body that is no JSON object at all.
func (c *call) hintAtTextRoute(err error) error {
	text := bytes.TrimSpace(c.text)
	if p, ok := errors.AsType[*problem](err); ok && len(text) > 0 && text[0] != '{' && text[0] != '[' {
		p.Detail += fmt.Sprintf("; post a plain grid or a contest file to /solve/%s/text", c.kind)
	}
	return err
}
