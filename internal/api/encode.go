package api

// Answers are appended by hand: through reflection, a path entry takes longer to
// write than a small grid takes to solve. Nothing in them needs escaping.

import (
	"encoding/binary"
	"strconv"

	"gridsolve/internal/model"
	"gridsolve/internal/render"
	"gridsolve/internal/worker"
)

func encodeAnswer(out *output, a *answers) {
	writeAnswer(out, &a.tasks[0])
	out.buf = append(out.buf, '\n')
}

func encodeResults(out *output, a *answers) {
	out.buf = append(out.buf, `{"results":[`...)
	task, faults := 0, a.faults
	for i := 0; i < a.count() && out.more(); i++ {
		if i > 0 {
			out.buf = append(out.buf, ',')
		}
		if len(faults) > 0 && faults[0].tasksBefore == task {
			out.buf = append(problemFor(faults[0].err).appendJSON(append(out.buf, `{"error":`...)), '}')
			faults = faults[1:]
		} else {
			writeAnswer(out, &a.tasks[task])
			task++
		}
	}
	out.buf = append(out.buf, "]}\n"...)
}

func encodeCosts(out *output, a *answers) {
	for i := 0; i < len(a.tasks) && out.more(); i++ {
		out.buf = append(strconv.AppendInt(out.buf, a.tasks[i].Route.Cost, 10), '\n')
	}
}

func encodePicture(out *output, a *answers) {
	out.w.Header().Set("Content-Security-Policy", "default-src 'none'")
	render.SVG(out, &a.tasks[0].Puzzle, a.tasks[0].Route)
}

func writeAnswer(out *output, task *worker.Task) {
	p, route := &task.Puzzle, task.Route
	if route.Reachable() {
		out.buf = strconv.AppendInt(append(out.buf, `{"reachable":true,"cost":`...), route.Cost, 10)
	} else {
		out.buf = append(out.buf, `{"reachable":false,"cost":null`...)
	}
	out.buf = append(append(append(out.buf, `,"rules":"`...), p.Rules.String()...), '"')

	if route.Reachable() && task.Detail != model.CostOnly {
		out.buf = append(out.buf, `,"moves":"`...)
		_, _ = out.Write(route.Moves) // out keeps the error
		out.buf = append(out.buf, '"')
		if p.Rules == model.Mirror {
			writeChanges(out, p, route.Moves)
		}
		if task.Detail == model.WithPath && p.Rules.Kind() == model.Ladder {
			writeMinutes(out, p, route.Moves)
		} else if task.Detail == model.WithPath {
			writePasses(out, p, route.Moves)
		}
	}
	out.buf = append(out.buf, '}')
}

// Each entry of a list ends in a comma, and is appended after a call of more,
// so the list's last byte is still in the buffer when it is closed.
func closeList(out *output) {
	if n := len(out.buf); n > 0 && out.buf[n-1] == ',' {
		out.buf = out.buf[:n-1]
	}
	out.buf = append(out.buf, ']')
}

func writeChanges(out *output, p *model.Puzzle, moves []byte) {
	out.buf = append(out.buf, `,"changes":[`...)
	for change := range p.Changes(moves) {
		if !out.more() {
			return
		}
		buf := append(append(appendPlace(out.buf, change.Point), `,"from":"`...), change.From)
		out.buf = append(append(append(buf, `","to":"`...), change.To), `"},`...)
	}
	closeList(out)
}

var actionFields = func() (fields [4]string) {
	for action := range fields {
		fields[action] = `,"action":"` + model.Action(action).String() + `"},`
	}
	return fields
}()

func writeMinutes(out *output, p *model.Puzzle, moves []byte) {
	out.buf = append(out.buf, `,"path":[`...)
	for minute := range p.Minutes(moves) {
		if !out.more() {
			return
		}
		buf := appendNumber(append(appendPlace(out.buf, minute.Point), `,"time":`...), minute.Time)
		out.buf = append(buf, actionFields[minute.Action]...)
	}
	closeList(out)
}

// headingFields is indexed by the headings in and out.
var headingFields = func() (fields [4][5]string) {
	for in := range model.NoHeading {
		entered := `,"in":"` + in.String() + `"`
		for out := range model.NoHeading {
			fields[in][out] = entered + `,"out":"` + out.String() + `","cost":`
		}
		fields[in][model.NoHeading] = entered + `,"cost":`
	}
	return fields
}()

func writePasses(out *output, p *model.Puzzle, moves []byte) {
	out.buf = append(out.buf, `,"path":[`...)
	for pass := range p.Passes(moves) {
		if !out.more() {
			return
		}
		buf := append(appendPlace(out.buf, pass.Point), headingFields[pass.In][pass.Out]...)
		out.buf = append(appendNumber(buf, int(pass.Cost)), "},"...)
	}
	closeList(out)
}

func appendPlace(buf []byte, at model.Point) []byte {
	buf = appendNumber(append(buf, `{"row":`...), at.Row)
	return appendNumber(append(buf, `,"col":`...), at.Col)
}

// fourDigits holds the text of each number below 10,000, with leading zeros.
var fourDigits = func() (table [10_000]uint32) {
	for n := range uint32(len(table)) {
		table[n] = '0'*0x01010101 + n/1000 + n/100%10<<8 + n/10%10<<16 + n%10<<24
	}
	return table
}()

// appendNumber is strconv.AppendInt for n ≥ 0, in a third of the time.
func appendNumber(buf []byte, n int) []byte {
	if uint(n) >= 10_000 {
		return binary.LittleEndian.AppendUint32(appendNumber(buf, n/10_000), fourDigits[uint(n)%10_000])
	}
	zeros := int(uint64(n-10)>>63 + uint64(n-100)>>63 + uint64(n-1000)>>63)
	buf = binary.LittleEndian.AppendUint32(buf, fourDigits[n]>>(8*zeros&31))
	return buf[:len(buf)-zeros]
}
