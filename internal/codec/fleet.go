package codec

import (
	"fmt"
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/validate"
)

func (a *asker) fleet(r *request) (*model.Fleet, error) {
	if limit := a.decoder.limits.walkers(); len(r.Walkers) > limit.Max {
		return nil, limit
	}
	if r.Walkers == nil {
		return nil, within("walkers", invalid(validate.Required))
	}
	r.Stay = new(true)
	clock, err := a.clock(r, sharedLists{})
	if err != nil {
		return nil, err
	}
	f := &model.Fleet{Board: a.board, Cases: meter.Make[model.Case](&a.decoder.meter, len(r.Walkers))}
	owners := [2]map[model.Point]int{{}, {}} // of starts, and of goals
	a.decoder.meter.Reserve(128 * len(r.Walkers))
	var all []model.End
	for i, w := range r.Walkers {
		var ends [2]model.End
		for role, written := range [...]*end{model.AsStart: w.Start, model.AsGoal: w.Goal} {
			ends[role], err = a.end(written, model.Role(role))
			if owner, isTaken := owners[role][ends[role].Point]; err == nil && isTaken {
				err = within(endNames[role], invalid(fmt.Sprintf("is on the same cell as that of walkers[%d]; no two can stand there at once", owner)))
			}
			if err != nil {
				return nil, within("walkers", withinIndex(i, err))
			}
			owners[role][ends[role].Point] = i
		}
		q := model.Question{Start: ends[0], Goal: ends[1], StartTime: valueOf(r.StartTime), Clock: clock, Detail: r.detail()}
		f.Cases[i], all = model.Case{Board: a.board, Question: q}, append(all, ends[:]...)
	}
	return f, a.checkSpaces(slices.Values(all))
}
