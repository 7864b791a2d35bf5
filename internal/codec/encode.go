package codec

// Answers are appended by hand: through reflection, a path entry takes longer to
// write than a small grid takes to solve.

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/model"
	"gridsolve/internal/render"
)

// Write sends the answer. An error is the sink's, or comes from solving the later
// cases of a long file.
func (r *Request) Write(sink Sink) error {
	buffer, _ := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	out := &output{sink: sink, buf: buffer[:0]}
	switch {
	case r.matrix != nil:
		out.matrix(r.matrix)
	case r.form.format == asSVG && r.form.hideRoute:
		render.Grid(out, &r.cases[0])
	case r.form.format == asSVG:
		render.Answer(out, &r.cases[0])
	case r.form.format == asText:
		r.eachCase(out, func(c *model.Case) {
			out.number(int64(c.Route.Cost))
			out.put("\n")
		})
	case r.form.shape == Single:
		out.answer(&r.cases[0])
		out.put("\n")
	default:
		out.put(`{"results":[`)
		r.eachCase(out, out.result)
		out.closeList()
		out.put("}\n")
	}
	out.send(true)
	return out.err
}

func (r *Request) eachCase(out *output, write func(*model.Case)) {
	for more := true; more && out.err == nil; {
		for i := 0; i < len(r.cases) && out.more(); i++ {
			write(&r.cases[i])
		}
		if out.err == nil {
			more, out.err = r.nextWindow()
		}
	}
}

func (o *output) number(n int64) { o.buf = strconv.AppendInt(o.buf, n, 10) }

func (o *output) cost(cost float64) {
	if cost == model.Unreachable {
		o.put("null")
	} else {
		o.number(int64(cost))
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
	if route.Reachable() && c.Detail != model.CostOnly {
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
		o.buf, _ = jsontext.AppendQuote(append(o.buf, `,"detail":`...), j.Detail) // it is ASCII
	}
	o.put("}")
}

func (o *output) matrix(m *model.Matrix) {
	o.put(`{"costs":[`)
	for first := 0; first < len(m.Costs) && o.more(); first += m.Goals.Len() {
		o.put("[")
		for _, cost := range m.Costs[first:][:m.Goals.Len()] {
			if !o.more() {
				return
			}
			o.cost(cost)
			o.put(",")
		}
		o.closeList()
		o.put(",")
	}
	o.closeList()
	o.put("}\n")
}
