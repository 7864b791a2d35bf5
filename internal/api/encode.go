package api

// Answers are appended by hand: through reflection, a path entry takes longer to
// write than a small grid takes to solve. Nothing in them needs escaping.

import (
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
