package codec

// From a request's fields to its cases.

import (
	"bytes"
	"errors"
	"math/bits"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

func (r *Request) decodeJSON() error {
	var top fields
	var cases []fields
	if err := r.parse(&top, &cases); err != nil {
		return r.hintAtText(err)
	}
	r.reader.Reset(r.arena, &r.gridLimits)
	switch r.form.shape {
	case Batch:
		return r.decodeBatch(&top, cases)
	case Matrix:
		return r.decodeMatrix(&top)
	}
	on, err := r.newSite(&top)
	if err != nil {
		return err
	}
	r.cases = []model.Case{{Board: on.board}}
	return on.ask(&top, &r.cases[0].Question)
}

func (r *Request) parse(top *fields, cases *[]fields) error {
	p := newParser(r)
	defer p.release()
	names := caseNames[r.form.kind]
	switch r.form.shape {
	case Batch:
		names = batchNames[r.form.kind]
	case Matrix:
		names = matrixNames
	}
	if err := p.fields(names, top, cases); err != nil {
		return p.explain(err)
	}
	return p.end()
}

// hintAtText adds advice to the error for a body that is no JSON object at all.
func (r *Request) hintAtText(err error) error {
	text := bytes.TrimSpace(r.text)
	p := ProblemFor(err)
	if !p.HasType(MalformedBody) || len(text) == 0 || text[0] == '{' || text[0] == '[' {
		return err
	}
	switch {
	case bytes.HasPrefix(text, []byte("```")):
		p.Detail += "; this is a code fence, so send only what is inside it"
	case r.form.kind == model.Map:
		p.Detail += `; a map goes in a JSON request, as the string "grid", beside its start and goal`
	default:
		p.Detail += "; " + r.form.advise("a plain grid or a contest file", Text)
	}
	return p
}

func (r *Request) decodeBatch(shared *fields, cases []fields) error {
	if !shared.given.has(casesField) {
		return &model.FieldError{Field: "cases", Reason: required}
	}
	if err := r.charge(len(cases) * (sizeOf[model.Case]() + caseExtras)); err != nil {
		return err
	}
	var sharedSite *site
	if shared.given.has(gridField) {
		var err error
		if sharedSite, err = r.newSite(shared); err != nil {
			return err
		}
	}
	r.cases = make([]model.Case, len(cases))
	for i := range cases {
		c := &r.cases[i]
		if c.Err = r.decodeCase(&cases[i], shared, sharedSite, c); c.Err != nil && !isFaultOfCase(c.Err) {
			return c.Err
		}
	}
	return nil
}

func (r *Request) decodeCase(own, shared *fields, on *site, c *model.Case) (err error) {
	if own.err != nil {
		return own.err
	}
	if clash := own.given & boardFields; on != nil && clash != 0 {
		return &model.FieldError{
			Field:  fieldNames[bits.TrailingZeros16(uint16(clash))],
			Reason: "cannot differ from case to case beside a shared grid; move it out beside the grid, or give each case its own grid",
		}
	}
	own.inherit(shared)
	if on == nil {
		if on, err = r.newSite(own); err != nil {
			return err
		}
	}
	c.Board = on.board
	return on.ask(own, &c.Question)
}

// inherit takes each shared field that f does not give.
func (f *fields) inherit(shared *fields) {
	taken := shared.given &^ f.given
	if f.given.has(goalField | goalsField) {
		taken &^= goalField | goalsField
	}
	f.given |= taken
	inherit(taken, rulesField, &f.rules, shared.rules)
	inherit(taken, costsField|terrainField, &f.legend, shared.legend)
	inherit(taken, turnField, &f.turn, shared.turn)
	inherit(taken, startField, &f.start, shared.start)
	inherit(taken, goalField, &f.goal, shared.goal)
	inherit(taken, goalsField, &f.goals, shared.goals)
	inherit(taken, startTimeField, &f.startTime, shared.startTime)
	inherit(taken, detailField, &f.detail, shared.detail)
	inherit(taken, attemptField, &f.attempt, shared.attempt)
}

func inherit[T any](taken, field fieldSet, own *T, shared T) {
	if taken.has(field) {
		*own = shared
	}
}

// newSite reads the board that some fields give.
func (r *Request) newSite(f *fields) (*site, error) {
	spec := gridtext.Spec{Rules: r.form.rules, Legend: f.legend, Turn: f.turn}
	switch {
	case !f.given.has(gridField):
		return nil, &model.FieldError{Field: "grid", Reason: required}
	case f.given.has(costsField) && f.given.has(rulesField) && f.rules != model.Steer:
		return nil, &model.FieldError{Field: "costs", Reason: "belongs to the steer rules; leave out either it or rules"}
	case f.given.has(costsField):
		spec.Rules = model.Steer
	case f.given.has(rulesField):
		spec.Rules = f.rules
	}
	board, err := f.grid.board(&r.reader, spec)
	if err == nil && board.Table != nil && board.Table != model.SteerTable {
		err = r.charge(sizeOf[model.Table]() + 2*len(board.Table.Lines())*sizeOf[model.Line]())
	}
	return &site{request: r, board: board}, err
}

func (r *Request) decodeMatrix(f *fields) error {
	on, err := r.newSite(f)
	if err != nil {
		return err
	}
	lists := [...]struct {
		name    string
		written []writtenEnd
	}{{"starts", f.starts}, {"goals", f.goals}}
	entries := 1
	for _, list := range lists {
		count, err := on.count(list.written)
		if list.written == nil {
			err = invalid(required)
		}
		if err != nil {
			return within(list.name, err)
		}
		if limit := r.limits.matrixEntries(); count > limit.Max/entries {
			return limit
		}
		entries *= count
	}
	r.matrix = &model.Matrix{Board: on.board}
	var startsErr, goalsErr error
	r.matrix.Starts, startsErr = on.expand(f.starts)
	r.matrix.Goals, goalsErr = on.expand(f.goals)
	return errors.Join(startsErr, goalsErr)
}
