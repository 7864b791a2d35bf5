package codec

// From closed and others as they are written to a clock.

import (
	"cmp"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// clock returns nil for a request that has none.
func (a *asker) clock(r *request, shared sharedLists) (*model.Clock, error) {
	if a.board.Rules != model.Terrain || r.StartTime == nil && r.Closed == nil && r.Others == nil && r.Stay == nil {
		return nil, nil
	}
	m := &a.decoder.meter
	_, err := a.ticks.get(true, func() (struct{}, error) {
		m.Spend(len(a.board.Weights))
		return struct{}{}, a.board.FaultOfTicks()
	})
	c := meter.New[model.Clock](m)
	if c.Stays = valueOf(r.Stay); err == nil && len(r.Closed) > 0 {
		c.Closed, err = a.closed.get(shared.closed, func() (*model.Schedule, error) { return a.closures(r.Closed) })
	}
	if err == nil && len(r.Others) > 0 {
		c.Others, err = a.others.get(shared.others, func() (*model.Schedule, error) { return a.walks(r.Others) })
	}
	return c, err
}

func (d *Decoder) countClosures(count int) error {
	if d.closures += count; d.closures > d.limits.MaxClosures {
		return d.limits.closures()
	}
	return nil
}

func (a *asker) closures(written []closure) (*model.Schedule, error) {
	for i := range written {
		count, fault := a.countOne(written[i].cells())
		if err := cmp.Or(a.decoder.countClosures(max(count, 1)), within("closed", withinIndex(i, fault))); err != nil {
			return nil, err
		}
	}
	return model.NewSchedule(&a.decoder.meter, func(yield func(model.Closure) bool) {
		for i := range written {
			w := &written[i]
			c := model.Closure{From: int64(w.From), Until: model.Forever, Every: int64(valueOf(w.Every)), Source: int32(i)}
			if w.Until != nil {
				c.Until = int64(*w.Until)
			}
			for at := range a.points(w.cells()) {
				if c.Place = a.board.PlaceOf(at); !a.board.IsWall(a.board.At(at)) && !yield(c) {
					return
				}
			}
		}
	}), nil
}

// visitSize covers the two rounds of visits that tracing the longest walk takes, for each step.
const visitSize = 160

func (a *asker) walks(written []other) (*model.Schedule, error) {
	m, longest := &a.decoder.meter, 0
	if limit := a.decoder.limits.walkers(); len(written) > limit.Max {
		return nil, limit
	}
	walks := meter.Make[model.Walk](m, len(written))
	for i := range written {
		o := &written[i]
		start, err := a.end(o.Start, model.AsStart)
		walks[i] = model.Walk{Start: start, StartTime: o.StartTime, Moves: o.Moves, Repeats: o.Repeat}
		if limit := a.decoder.countClosures(1 + len(o.Moves)); limit != nil {
			return nil, limit
		}
		if m.Spend(len(o.Moves)); err == nil {
			if reason := a.board.FaultOfWalk(&walks[i]); reason != "" {
				err = within("moves", invalid(reason))
			}
		}
		if err != nil {
			return nil, within("others", withinIndex(i, err))
		}
		longest = max(longest, walks[i].Steps())
	}
	m.Reserve(visitSize * longest)
	schedule := model.NewSchedule(m, a.board.ClosuresOf(walks))
	schedule.Walks = walks
	return schedule, nil
}
