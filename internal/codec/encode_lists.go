package codec

import (
	"strconv"

	"gridsolve/internal/model"
)

var (
	actionPhrases = func() (phrases [4]phrase) {
		for action := range phrases {
			phrases[action] = newPhrase(`,"action":"` + model.Action(action).String() + `"},`)
		}
		return phrases
	}()

	// headingPhrases is indexed by the headings in and out.
	headingPhrases = func() (phrases [model.AllHeadings][model.AllHeadings + 1]phrase) {
		for in := range model.AllHeadings {
			entered := `,"in":"` + in.String() + `"`
			for out := range model.AllHeadings {
				phrases[in][out] = newPhrase(entered + `,"out":"` + out.String() + `","cost":`)
			}
			phrases[in][model.NoHeading] = newPhrase(entered + `,"cost":`)
		}
		return phrases
	}()
)

func (o *output) minutes(c *model.Case) {
	o.put(`,"path":[`)
	for minute := range c.Board.Minutes(&c.Question, &c.Route) {
		if !o.more() {
			return
		}
		e := o.entry()
		n := e.word(e.place(minute.Point), `,"time":`)
		o.keep(e.phrase(e.number(n, minute.Time), &actionPhrases[minute.Action&3]))
	}
	o.closeList()
}

func (o *output) passes(c *model.Case) {
	o.put(`,"path":[`)
	for pass := range c.Board.Passes(&c.Question, &c.Route) {
		if !o.more() {
			return
		}
		e := o.entry()
		n := e.place(pass.Point)
		if c.Clock != nil {
			n = uint8(len(strconv.AppendInt(e[:e.word(n, `,"time":`)], pass.Time, 10)))
		}
		n = e.phrase(n, &headingPhrases[pass.In&7][pass.Out])
		if whole := int(pass.Cost); float64(whole) == pass.Cost {
			o.keep(e.word(e.number(n, whole), "},"))
		} else {
			o.keep(n)
			o.buf = append(model.AppendCost(o.buf, pass.Cost), "},"...)
		}
	}
	o.closeList()
}

func (o *output) changes(c *model.Case) {
	o.put(`,"changes":[`)
	for change := range c.Board.Changes(&c.Question, &c.Route) {
		if !o.more() {
			return
		}
		o.keep(o.entry().place(change.Point))
		o.buf = append(append(o.buf, `,"from":"`...), change.From)
		o.buf = append(append(append(o.buf, `","to":"`...), change.To), `"},`...)
	}
	o.closeList()
}

// closeList turns the last entry's comma into a bracket. That comma is still in
// the buffer, because a list calls more before an entry and not after.
func (o *output) closeList() {
	if last := len(o.buf) - 1; last >= 0 && o.buf[last] == ',' {
		o.buf = o.buf[:last]
	}
	o.buf = append(o.buf, ']')
}
