package api

import "gridsolve/internal/model"

var (
	actionPhrases = func() (phrases [4]phrase) {
		for action := range phrases {
			phrases[action] = newPhrase(`,"action":"` + model.Action(action).String() + `"},`)
		}
		return phrases
	}()

	// headingPhrases is indexed by the headings in and out.
	headingPhrases = func() (phrases [4][5]phrase) {
		for in := range model.NoHeading {
			entered := `,"in":"` + in.String() + `"`
			for out := range model.NoHeading {
				phrases[in][out] = newPhrase(entered + `,"out":"` + out.String() + `","cost":`)
			}
			phrases[in][model.NoHeading] = newPhrase(entered + `,"cost":`)
		}
		return phrases
	}()
)

func writeMinutes(out *output, p *model.Puzzle, moves []byte) {
	out.buf = append(out.buf, `,"path":[`...)
	for minute := range p.Minutes(moves) {
		if !out.more() {
			return
		}
		e := out.entry()
		n := e.word(e.place(minute.Point), `,"time":`)
		out.keep(e.phrase(e.number(n, minute.Time), &actionPhrases[minute.Action&3]))
	}
	closeList(out)
}

func writePasses(out *output, p *model.Puzzle, moves []byte) {
	out.buf = append(out.buf, `,"path":[`...)
	for pass := range p.Passes(moves) {
		if !out.more() {
			return
		}
		e := out.entry()
		n := e.phrase(e.place(pass.Point), &headingPhrases[pass.In&3][pass.Out])
		out.keep(e.word(e.number(n, int(pass.Cost)), "},"))
	}
	closeList(out)
}

func writeChanges(out *output, p *model.Puzzle, moves []byte) {
	out.buf = append(out.buf, `,"changes":[`...)
	for change := range p.Changes(moves) {
		if !out.more() {
			return
		}
		out.keep(out.entry().place(change.Point))
		out.buf = append(append(out.buf, `,"from":"`...), change.From)
		out.buf = append(append(append(out.buf, `","to":"`...), change.To), `"},`...)
	}
	closeList(out)
}

// closeList turns the last entry's comma into a bracket. That comma is still in
// the buffer, because a list calls more before an entry and not after.
func closeList(out *output) {
	if last := len(out.buf) - 1; out.buf[last] == ',' {
		out.buf = out.buf[:last]
	}
	out.buf = append(out.buf, ']')
}
