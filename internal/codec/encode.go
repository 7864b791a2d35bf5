package codec

// Answers are appended by hand: through reflection, a path entry takes longer to
// write than a small grid takes to solve.

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/render"
)

// Encoder writes one answer, of any length, through one buffer.
type Encoder struct {
	form   *Form
	out    output
	buffer *[bufferSize]byte
}

// NewEncoder returns an encoder that must be closed.
func NewEncoder(form *Form, host meter.Host, sink Sink) Encoder {
	return Encoder{form: form, out: output{host: host, sink: sink}}
}

// Write adds some solved work to the answer. An error is the sink's, or the host's.
func (e *Encoder) Write(work *model.Work, isLast bool) error {
	out, isList := &e.out, e.form.format == asJSON && (e.form.shape == Batch || e.form.shape == Text)
	if e.buffer == nil {
		if err := out.host.Reserve(bufferSize); err != nil {
			return err
		}
		e.buffer, _ = buffers.Get().(*[bufferSize]byte)
		if out.buf = e.buffer[:0]; isList {
			out.put(`{"results":[`)
		}
	}
	switch {
	case e.form.format == asSVG:
		e.draw(work)
	case work.Reading != nil:
		out.reading(work.Reading)
	case work.Matrix != nil:
		out.put("{")
		out.costs(work.Matrix.Costs, work.Matrix.Goals.Len())
	case work.Reach != nil:
		out.reach(work.Reach)
	case work.Fleet != nil:
		out.fleet(work.Fleet)
	case e.form.shape == Single:
		out.answer(&work.Cases[0])
		out.put("\n")
	default:
		for i := 0; i < len(work.Cases) && out.more(); i++ {
			if c := &work.Cases[i]; isList {
				out.result(c)
			} else {
				out.number(int64(c.Route.Cost))
				out.put("\n")
			}
		}
	}
	if isLast && isList {
		out.closeList()
		out.put("}\n")
	}
	if isLast {
		out.send(true)
	}
	return out.err
}

func (e *Encoder) draw(work *model.Work) {
	const quickPicture = 128 << 10 // in bytes of work
	size := render.Size(work, &e.form.view)
	if e.out.err = e.out.host.Reserve(size); size > quickPicture || len(work.Board().Cells) > quickPicture {
		e.out.pause()
	}
	if e.out.err == nil {
		render.Draw(&e.out, work, &e.form.view)
	}
}

// Close gives back the buffer.
func (e *Encoder) Close() {
	if e.buffer != nil {
		buffers.Put(e.buffer)
	}
}

func (o *output) number(n int64) { o.buf = strconv.AppendInt(o.buf, n, 10) }

func (o *output) cost(cost float64) {
	if cost == model.Unreachable {
		o.put("null")
	} else {
		o.buf = model.AppendCost(o.buf, cost)
	}
}

// place writes the members for a point, which in an attempt may be outside the grid.
func (o *output) place(at model.Point) {
	o.put(`"row":`)
	o.number(int64(at.Row))
	o.put(`,"col":`)
	o.number(int64(at.Col))
}

func (o *output) result(c *model.Case) {
	if c.Err != nil {
		o.put(`{"error":`)
		o.buf = append(ProblemFor(c.Err).AppendJSON(o.buf), '}')
	} else {
		o.answer(c)
	}
	o.put(",")
}

func (o *output) answer(c *model.Case) {
	rules, route := c.Board.Rules, &c.Route
	o.buf = strconv.AppendBool(append(o.buf, `{"reachable":`...), route.Reachable())
	if route.FallsShort {
		o.put(`,"cost":null,"closest":{`)
		o.place(route.Goal.Point)
	}
	o.put(`,"cost":`)
	o.cost(route.Cost)
	if rules != model.Terrain {
		o.buf = append(append(append(o.buf, `,"rules":"`...), rules.String()...), '"')
	}
	if route.Reachable() && c.Goals != nil {
		o.put(`,"goal":{`)
		o.place(route.Goal.Point)
		o.put("}")
	}
	if route.Cost != model.Unreachable && c.Detail != model.CostOnly {
		o.put(`,"moves":"`)
		_, _ = o.Write(route.Moves) // o keeps the error
		o.put(`"`)
		if rules == model.Mirror {
			o.changes(c)
		}
		if c.Detail == model.WithPath && rules.Kind() == model.Ladder {
			o.minutes(c)
		} else if c.Detail == model.WithPath {
			o.passes(c)
		}
	}
	if route.FallsShort {
		o.put("}")
	}
	if c.Judgement != nil {
		o.judgement(c.Judgement, rules)
	}
	o.put("}")
}

func (o *output) judgement(j *model.Judgement, rules model.Rules) {
	o.put(`,"attempt":{"verdict":"` + j.Verdict.String() + `","cost":`)
	o.cost(j.Cost)
	if rules != model.Mirror || j.Verdict == model.Illegal {
		o.put(",")
		o.place(j.Place)
	}
	if j.Verdict == model.Illegal {
		o.put(`,"index":`)
		o.number(int64(j.Index))
	}
	if j.Detail != "" {
		o.buf, _ = jsontext.AppendQuote(append(o.buf, `,"detail":`...), j.Detail) // it is ASCII
	}
	o.put("}")
}

func (o *output) fleet(f *model.Fleet) {
	o.put(`{"results":[`)
	for i := 0; i < len(f.Cases) && o.more(); i++ {
		o.result(&f.Cases[i])
	}
	o.closeList()
	o.put(`,"total":`)
	o.cost(f.Total)
	o.put(`,"bound":`)
	o.cost(f.Bound)
	o.put(`,"makespan":`)
	o.cost(f.Makespan)
	o.put("}\n")
}

func (o *output) reach(r *model.Reach) {
	corner := r.Box.First
	if len(r.Costs) == 0 {
		corner = model.Point{}
	}
	o.put("{")
	o.place(corner)
	o.put(",")
	_, cols := r.Box.Size()
	o.costs(r.Costs, cols)
}

// costs ends an answer with some rows of them.
func (o *output) costs(costs []float64, cols int) {
	o.put(`"costs":[`)
	for first := 0; first < len(costs) && o.more(); first += cols {
		o.put("[")
		for _, cost := range costs[first:][:cols] {
			if !o.more() {
				return
			}
			if whole := int(cost); whole >= 0 && float64(whole) == cost {
				e := o.entry()
				o.keep(e.word(e.number(0, whole), ","))
			} else {
				o.cost(cost)
				o.put(",")
			}
		}
		o.closeList()
		o.put(",")
	}
	o.closeList()
	o.put("}\n")
}
