// Package codec turns the bytes of a request into cases, and their answers into
// bytes. It is the same for the HTTP routes and for the command:
//
//	request, err := codec.Decode(form, body, limits, memory)
//	err = request.Solve(solver)
//	err = request.Write(sink)
//
// Every fault in a request is found by Decode, before any of the answer is written.
package codec

import (
	"reflect"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

// Memory is asked before a request allocates.
type Memory interface {
	Grow(bytes int) error
	Shrink(bytes int)
}

// Solver fills in answers.
type Solver interface {
	Solve(cases []model.Case) error
	SolveMatrix(matrix *model.Matrix) error
}

// Request is a body that has been decoded and checked.
type Request struct {
	form   Form
	limits *Limits
	memory Memory
	credit int // bytes that memory has granted, and that nothing uses yet
	solver Solver

	text       []byte // the body as UTF-8
	arena      []byte // the body's own memory, which the cells take over
	gridLimits gridtext.Limits
	reader     gridtext.Reader

	cases      []model.Case
	matrix     *model.Matrix
	listedEnds int // in all lists of goals so far
	// A long file is solved and written a window of cases at a time. This reads
	// those after the first.
	rest *contestFile
}

// Decode reads a body, whose memory it takes over.
func Decode(form Form, body []byte, limits *Limits, memory Memory) (*Request, error) {
	if len(body) > limits.MaxBody {
		return nil, limits.Body()
	}
	r := &Request{form: form, limits: limits, memory: memory, arena: body[:0], gridLimits: limits.grid()}
	textSize := len(body) + len(body)/2 // UTF-16 can grow by half
	if err := r.charge(textSize + bufferSize); err != nil {
		return nil, err
	}
	var err error
	if r.text, _, err = transform.Append(unicode.BOMOverride(transform.Nop), make([]byte, 0, len(body)), body); err != nil {
		return nil, NewProblem(MalformedBody, "the body is not text; save it as UTF-8")
	}

	if form.shape == Text {
		err = r.decodeFile()
	} else {
		err = r.decodeJSON()
	}
	if err == nil && form.format == asSVG {
		err = r.preparePicture()
	}
	if r.rest == nil && textSize > chargeStep {
		r.text = nil
		memory.Shrink(textSize)
	}
	return r, err
}

// chargeStep is the least that a request asks for at once.
const chargeStep = 32 << 10

// charge accounts for memory that the request is about to allocate.
func (r *Request) charge(bytes int) error {
	if bytes > r.credit {
		if err := r.memory.Grow(bytes + chargeStep); err != nil {
			return err
		}
		r.credit += bytes + chargeStep
	}
	r.credit -= bytes
	return nil
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// add appends to one of the request's lists, which it doubles when full.
func add[T any](r *Request, list *[]T, item T) error {
	if length := len(*list); length == cap(*list) {
		if err := r.charge(max(length, 1) * sizeOf[T]()); err != nil {
			return err
		}
		*list = append(make([]T, 0, max(2*length, 1)), *list...)
	}
	*list = append(*list, item)
	return nil
}

func (r *Request) preparePicture() error {
	if len(r.cases) != 1 {
		return errNotOneGrid
	}
	c := &r.cases[0]
	if limit := r.limits.pictureCells(); len(c.Board.Cells) > limit.Max {
		return limit
	}
	moves := 0
	if c.Attempt != nil {
		moves = len(c.Attempt.Moves)
	}
	if limit := r.limits.pictureMoves(); moves > limit.Max {
		return limit
	}
	c.Detail = model.WithPath
	return r.charge(pictureMemory * (len(c.Board.Cells) + moves))
}

// pictureMemory is what drawing takes for each cell, and for each move of an attempt.
const pictureMemory = 96

var errNotOneGrid = &model.FieldError{Field: "format", Reason: "can be svg only for one grid; pick one of a file's with case=N"}

// Solve finds the answers, or for a long file the first of them.
func (r *Request) Solve(solver Solver) error {
	r.solver = solver
	switch {
	case r.matrix != nil:
		return solver.SolveMatrix(r.matrix)
	case r.form.hideRoute:
		return nil
	default:
		return solver.Solve(r.cases)
	}
}
