package codec

import (
	"errors"
	"reflect"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/validate"
)

// cases is the cases of a batch.
type cases []writtenCase

type writtenCase struct {
	request request
	err     error // if it could not be read
}

// read keeps each case, or else its fault, and then skips the rest of it.
func (c *cases) read(p *parser) error {
	*c, p.on = cases{}, p.on&^onBatch
	defer func() { p.on |= onBatch }()
	return p.each('[', "an array of requests", func() error {
		if len(*c) == p.limits.MaxBatchCases {
			return p.limits.batchCases()
		}
		*c = meter.Append(p.meter, *c, writtenCase{})
		last, depth := &(*c)[len(*c)-1], p.decoder.StackDepth()
		_, before := p.decoder.StackIndex(depth)
		if last.err = p.object(reflect.ValueOf(&last.request).Elem()); last.err == nil || !isFaultOfCase(last.err) {
			return last.err
		}
		return p.skipRest(depth, before)
	})
}

func (d *Decoder) batch(shared *request) (_ []model.Case, err error) {
	if shared.Cases == nil {
		return nil, within("cases", invalid(validate.Required))
	}
	var sharedBoard *asker
	if shared.Grid != nil {
		if sharedBoard, err = d.newAsker(shared); err != nil {
			return nil, shared.blameForGrid(err)
		}
	}
	list, given := meter.Make[model.Case](&d.meter, len(shared.Cases)), shared.given()
	for i := range list {
		c, own := &list[i], &shared.Cases[i]
		if c.Err = own.err; c.Err == nil {
			c.Err = d.batchCase(c, &own.request, shared, given, sharedBoard)
		}
		if c.Err != nil && !isFaultOfCase(c.Err) {
			return nil, c.Err
		}
		if c.Err != nil {
			d.meter.Reserve(errorSize)
		}
	}
	return list, nil
}

// errorSize covers the error of a case.
const errorSize = 320

func (d *Decoder) batchCase(c *model.Case, own, shared *request, given []member, a *asker) (err error) {
	if a != nil {
		if err := own.besideSharedGrid(); err != nil {
			return err
		}
	}
	hasOwnGoal := own.Goal != nil || own.Goals != nil // which replaces either
	lists := sharedLists{goals: !hasOwnGoal, closed: own.Closed == nil, others: own.Others == nil}
	for _, m := range given {
		if field := own.field(m); field.IsZero() && (!hasOwnGoal || m.name != "goal" && m.name != "goals") {
			field.Set(shared.field(m))
		}
	}
	if a == nil {
		if a, err = d.newAsker(own); err != nil {
			return err
		}
	}
	return a.ask(c, own, lists)
}

var requestLayout = layoutOf(reflect.TypeFor[request]())

func (r *request) field(m member) reflect.Value { return reflect.ValueOf(r).Elem().Field(m.field) }

// given returns the members that a batch gives to its cases.
func (r *request) given() (members []member) {
	for _, m := range requestLayout.members {
		if m.name != "cases" && !r.field(m).IsZero() {
			members = append(members, m)
		}
	}
	return members
}

// besideSharedGrid refuses a case that would change a board which it shares.
func (r *request) besideSharedGrid() error {
	for _, m := range requestLayout.members {
		if m.isBoard && !r.field(m).IsZero() {
			return within(m.name, invalid("cannot differ from case to case beside a shared grid; move it out beside the grid, or give each case its own grid"))
		}
	}
	return nil
}

// blameForGrid is for a shared grid that cannot be read. If a case has the prices that the
// grid lacks, their place is the fault.
func (r *request) blameForGrid(err error) error {
	if _, inGrid := errors.AsType[*model.GridError](err); inGrid && r.Terrain == nil && r.Costs == nil {
		for i := range r.Cases {
			if c := &r.Cases[i].request; c.Grid == nil && (c.Terrain != nil || c.Costs != nil || c.TurnsRules != nil) {
				return within("cases", withinIndex(i, c.besideSharedGrid()))
			}
		}
	}
	return err
}
