package codec

// From ends as they are written to ends on a board.

import (
	"fmt"
	"iter"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/validate"
)

type markedEnd struct {
	mark    mark
	heading model.Heading
}

var endNames = [...]string{model.AsStart: "start", model.AsGoal: "goal", model.InList: "goal"}

// end returns a question's start or goal. A goal that may be on a wall has the role InList.
func (a *asker) end(written *end, role model.Role) (model.End, error) {
	if written == nil {
		return a.board.DefaultEnd(min(role, model.AsGoal))
	}
	name := endNames[role]
	end := model.End{Point: model.Point{Row: valueOf(written.Row), Col: valueOf(written.Col)}, Heading: written.heading()}
	if written.Mark != nil {
		cells := a.marked(*written.Mark)
		if len(cells) != 1 {
			return end, within(name, within("mark", invalid(fmt.Sprintf("%q is on %d cells; it must be on exactly one", model.Symbol(*written.Mark), len(cells)))))
		}
		end.Point = a.board.PointAt(int(cells[0]))
	}
	if reason := a.board.FaultOfEnd(end, role); reason != "" {
		return end, within(name, invalid(reason))
	}
	return end, nil
}

// marked returns the index of each cell that has a mark.
func (a *asker) marked(symbol mark) []int32 {
	cells, known := a.marks[symbol]
	if known {
		return cells
	}
	m := &a.decoder.meter
	for index := range a.board.Marked(model.Symbol(symbol)) {
		cells = meter.Append(m, cells, int32(index))
	}
	if a.marks == nil {
		a.marks, a.markLists = map[mark][]int32{}, map[markedEnd]*model.Ends{}
	}
	a.marks[symbol] = cells
	m.Reserve(128)
	m.Spend(len(a.board.Cells)/64 + len(cells))
	return cells
}

// list returns the ends that a list stands for. It counts them against the limit even
// if one has a fault, for a list that a batch shares is checked against each case's own grid.
func (a *asker) list(name string, written []end) (*model.Ends, error) {
	var alone markedEnd
	isOneMark := len(written) == 1 && written[0].Mark != nil
	if isOneMark {
		if alone = (markedEnd{*written[0].Mark, written[0].heading()}); a.markLists[alone] != nil {
			return a.markLists[alone], nil
		}
	}
	count, err := a.count(name, written)
	if err := a.decoder.countEnds(max(count, len(written))); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, err
	}
	ends := a.expand(written, count)
	if isOneMark {
		a.markLists[alone] = ends
	}
	return ends, nil
}

func (d *Decoder) countEnds(count int) error {
	if d.listedEnds += count; d.listedEnds > d.limits.MaxMatrixEntries {
		return d.limits.listedEnds()
	}
	return nil
}

// count checks a list, and returns how many ends it stands for, or just past the limit.
func (a *asker) count(name string, written []end) (total int, _ error) {
	if written == nil {
		return 0, within(name, invalid(validate.Required))
	}
	for i := range written {
		count, err := a.countOne(&written[i])
		if err != nil {
			return 0, within(name, withinIndex(i, err))
		}
		total = min(total+count, a.decoder.limits.MaxMatrixEntries+1)
	}
	a.decoder.meter.Spend(len(written))
	return total, nil
}

func (a *asker) countOne(e *end) (int, error) {
	// A mark is inside the grid, as the first cell is, so only its heading can be wrong.
	written := model.End{Point: model.Point{Row: valueOf(e.Row), Col: valueOf(e.Col)}, Heading: e.heading()}
	if reason := a.board.FaultOfEnd(written, model.InList); reason != "" {
		return 0, invalid(reason)
	}
	if e.Mark == nil {
		return 1, nil
	}
	if count := len(a.marked(*e.Mark)); count > 0 {
		return count, nil
	}
	return 0, within("mark", invalid(fmt.Sprintf("%q is on no cell", model.Symbol(*e.Mark))))
}

// points yields the cells of an end that has been counted.
func (a *asker) points(e *end) iter.Seq[model.Point] {
	return func(yield func(model.Point) bool) {
		if e.Mark == nil {
			yield(model.Point{Row: *e.Row, Col: *e.Col})
			return
		}
		for _, index := range a.marked(*e.Mark) {
			if !yield(a.board.PointAt(int(index))) {
				return
			}
		}
	}
}

// expand returns the ends of a list that has been counted.
func (a *asker) expand(written []end, count int) *model.Ends {
	m := &a.decoder.meter
	m.Reserve(model.EndsSize(&a.board.Grid, count))
	return model.NewEnds(a.board, count, func(yield func(model.End) bool) {
		for i := range written {
			heading := written[i].heading()
			for at := range a.points(&written[i]) {
				if m.Spend(4); !yield(model.End{Point: at, Heading: heading}) {
					return
				}
			}
		}
	})
}
