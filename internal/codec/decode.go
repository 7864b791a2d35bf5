// Package codec turns the bytes of a request into work, and its answers into bytes.
// It is the same for the HTTP routes and for the command.
//
// Every fault in a request is found by the first call of [Decoder.Next], before any of
// the answer is written.
package codec

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// Decoder reads one body.
type Decoder struct {
	BodySize int // the memory that the body holds

	form   *Form
	text   []byte
	limits *Limits
	meter  meter.Meter

	reader     gridtext.Reader
	splitter   splitter
	listedEnds int          // in all lists so far
	closures   int          // likewise
	rest       *contestFile // of a long file
}

// NewDecoder returns a decoder that tells its host of all the time and memory that
// it takes. It may overwrite the body.
func NewDecoder(form *Form, body []byte, limits *Limits, host meter.Host) *Decoder {
	return &Decoder{BodySize: cap(body), form: form, text: body, limits: limits, meter: meter.Meter{Host: host}}
}

// Next fills in the request's work, and reports whether more follows. That is so only for
// a long file, whose next cases then take the place of these. Once none follows, nothing
// refers to the body.
func (d *Decoder) Next(work *model.Work) (more bool, err error) {
	defer meter.Catch(&err)
	if d.rest != nil {
		d.nextWindow(work)
	} else {
		err = d.decode(work)
	}
	if d.rest == nil {
		d.text, d.splitter = nil, splitter{}
	}
	return d.rest != nil, err
}

func (d *Decoder) decode(work *model.Work) (err error) {
	if len(d.text) > d.limits.MaxBody {
		return d.limits.Body()
	}
	d.meter.Spend(len(d.text) / 16)                    // a long value is read without a pause
	if len(d.text) > 0 && d.text[0] >= utf8.RuneSelf { // as every byte-order mark begins
		d.meter.Reserve(2 * len(d.text))
		if d.text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), d.text); err != nil {
			return NewProblem(MalformedBody, "the body is not text; save it as UTF-8")
		}
	}
	d.reader.Reset(&d.meter, d.limits.grid(), len(d.text))
	switch d.form.shape {
	case Text:
		err = d.decodeFile(work)
	case Read:
		work.Reading, err = d.read()
	default:
		err = d.decodeJSON(work)
	}
	if err == nil && d.form.format == asSVG {
		err = d.checkPicture(work)
	}
	return err
}

func (d *Decoder) decodeJSON(work *model.Work) error {
	r, err := parse(&d.meter, d.text, d.form.route(), d.limits)
	if err != nil {
		return d.hintAtText(err)
	}
	d.splitter = splitter{meter: &d.meter, hasNumbers: d.form.kind == model.Map}
	if d.form.shape == Batch {
		work.Cases, err = d.batch(r)
		return err
	}
	a, err := d.newAsker(r)
	switch {
	case err != nil:
	case d.form.shape == Matrix:
		work.Matrix, err = a.matrix(r)
	case d.form.shape == Reach:
		work.Reach, err = a.reach(r)
	case d.form.shape == Fleet:
		work.Fleet, err = a.fleet(r)
	default:
		work.Cases = make([]model.Case, 1)
		err = a.ask(&work.Cases[0], r, sharedLists{})
	}
	return err
}

// hintAtText adds advice to the error for a body that is no JSON object at all.
func (d *Decoder) hintAtText(err error) error {
	text := bytes.TrimSpace(d.text)
	p := ProblemFor(err)
	if !p.HasType(MalformedBody) || len(text) == 0 || text[0] == '{' || text[0] == '[' {
		return err
	}
	switch cause := gridtext.Identify(text); {
	case cause != "":
		p.Detail += "; " + cause
	case d.form.kind == model.Map:
		p.Detail += `; a map goes in a JSON request, as the string "grid", beside its start and goal`
	default:
		p.Detail += "; " + d.form.advise("a plain grid or a contest file", Text)
	}
	return p
}

func (d *Decoder) checkPicture(work *model.Work) error {
	cases, view := work.Cases, &d.form.view
	if work.Fleet != nil {
		cases = work.Fleet.Cases
	} else if work.Reach == nil && len(cases) != 1 {
		return errNotOneGrid
	}
	if b := work.Board(); view.Window != nil && !b.Contains(view.Window.First) {
		return &model.FieldError{Field: "window", Reason: b.FaultOfEnd(model.End{Point: view.Window.First}, model.InList)}
	}
	view.MaxCells = d.limits.MaxPictureCells
	for i := range cases {
		cases[i].Detail = model.WithPath
		if limit := d.limits.pictureMoves(); len(valueOf(cases[i].Attempt).Moves) > limit.Max {
			return limit
		}
	}
	return nil
}

var errNotOneGrid = &model.FieldError{Field: "format", Reason: "can be svg only for one grid; pick one of a file's with case=N"}
