package codec

// The fields of a request, as they are written. A field's tags are all that the parser
// and the validator need to know:
//
//	name      in JSON
//	form      in place of a name: it takes the whole value, if that is a number, string or bool
//	on        the routes that take it, if not all do
//	board     it belongs to the board, so cases cannot give it beside a shared grid
//	validate  its range; "-" for an object, which is checked as it is read
//	want      on the blank field: what the whole value must be
//
// A rule that joins several fields is in the struct's check method.

import (
	"cmp"

	"gridsolve/internal/model"
	"gridsolve/internal/validate"
)

// request is a request on any route, or one case of a batch.
type request struct {
	_           struct{}  `want:"an object"`
	Grid        *grid     `name:"grid" board:"" validate:"-"`
	LadderRules *keyword  `name:"rules" on:"ladder" board:"" validate:"omitnil,oneof=wait step-on"`
	TurnsRules  *keyword  `name:"rules" on:"turns" board:"" validate:"omitnil,oneof=mirror steer"`
	Costs       costs     `name:"costs" on:"turns" board:"" validate:"-"`
	Terrain     terrain   `name:"terrain" on:"maps" board:"" validate:"-"`
	Turn        *turn     `name:"turn" on:"maps" board:"" validate:"-"`
	Diagonal    *diagonal `name:"diagonal" on:"maps" board:"" validate:"-"`
	Corners     *keyword  `name:"corners" on:"maps" board:"" validate:"omitnil,oneof=avoid cut squeeze"`

	Start     *end      `name:"start" on:"ladder turns map" validate:"-"`
	Goal      *end      `name:"goal" on:"ladder turns map" validate:"-"`
	Starts    []end     `name:"starts" on:"matrix reach" validate:"-"`
	Goals     []end     `name:"goals" on:"map matrix reach" validate:"-"`
	Closest   *bool     `name:"closest" on:"map" validate:"-"`
	Within    *float64  `name:"within" on:"reach" validate:"omitnil,min=0"`
	StartTime *int      `name:"start_time" on:"ladder map fleet" validate:"omitnil,time"`
	Closed    []closure `name:"closed" on:"map fleet" validate:"-"`
	Others    []other   `name:"others" on:"map fleet" validate:"-"`
	Stay      *bool     `name:"stay" on:"map" validate:"-"`
	Detail    *keyword  `name:"detail" on:"ladder turns map fleet" validate:"omitnil,oneof=path moves cost"`
	Attempt   *attempt  `name:"attempt" on:"ladder turns map" validate:"-"`

	Walkers []walker `name:"walkers" on:"fleet" validate:"-"`
	Cases   cases    `name:"cases" on:"batch" validate:"-"`
}

func (r *request) check() error {
	switch {
	case r.Starts != nil && len(r.Starts) == 0:
		return within("starts", invalid("must have at least one end"))
	case r.Goals != nil && len(r.Goals) == 0:
		return within("goals", invalid("must have at least one end"))
	default:
		return nil
	}
}

func (r *request) detail() model.Detail { return choice(r.Detail, model.DetailNames, model.WithPath) }

// end is a cell or a mark, with perhaps a heading.
type end struct {
	_        struct{} `want:"an object with row and col, such as {\"row\":0,\"col\":2}"`
	Row      *int     `name:"row" validate:"omitnil,index"`
	Col      *int     `name:"col" validate:"omitnil,index"`
	Mark     *mark    `name:"mark" on:"maps" validate:"-"`
	Straight *keyword `name:"heading" on:"turns" validate:"omitnil,oneof=up down left right"`
	Heading  *keyword `name:"heading" on:"maps" validate:"omitnil,oneof=up down left right up-left up-right down-left down-right"`
}

func (e *end) check() error {
	switch {
	case e.Mark != nil && (e.Row != nil || e.Col != nil):
		return invalid("has both a mark and a row or col; keep one of the two")
	case e.Mark == nil && e.Row == nil:
		return within("row", invalid(validate.Required))
	case e.Mark == nil && e.Col == nil:
		return within("col", invalid(validate.Required))
	default:
		return nil
	}
}

func (e *end) heading() model.Heading {
	return choice(cmp.Or(e.Heading, e.Straight), model.HeadingNames, model.NoHeading)
}

type closure struct {
	_     struct{} `want:"an object with row and col, or mark, and perhaps from, until and every"`
	Row   *int     `name:"row" validate:"omitnil,index"`
	Col   *int     `name:"col" validate:"omitnil,index"`
	Mark  *mark    `name:"mark" validate:"-"`
	From  int      `name:"from" validate:"time"`
	Until *int     `name:"until" validate:"omitnil,time"`
	Every *int     `name:"every" validate:"omitnil,time"`
}

func (c *closure) cells() *end { return &end{Row: c.Row, Col: c.Col, Mark: c.Mark} }

func (c *closure) check() error {
	switch {
	case c.Until != nil && *c.Until <= c.From:
		return within("until", invalid("must be more than from, since a cell is closed up to that tick and not at it"))
	case c.Every != nil && c.Until == nil:
		return within("every", invalid("needs until"))
	case c.Every != nil && *c.Every <= *c.Until-c.From:
		return within("every", invalid("must be more than until - from; to close a cell for ever, leave out both until and every"))
	default:
		return c.cells().check()
	}
}

type other struct {
	_         struct{} `want:"an object with start and moves"`
	Start     *end     `name:"start" validate:"-"`
	Moves     moves    `name:"moves" validate:"-"`
	StartTime int      `name:"start_time" validate:"time"`
	Repeat    bool     `name:"repeat" validate:"-"`
}

func (o *other) check() error {
	switch {
	case o.Start == nil:
		return within("start", invalid(validate.Required))
	case o.Moves == nil:
		return within("moves", invalid(`is required; write "" for a walker that stands still`))
	default:
		return nil
	}
}

type walker struct {
	_     struct{} `want:"an object with start and goal"`
	Start *end     `name:"start" validate:"-"`
	Goal  *end     `name:"goal" validate:"-"`
}

func (w *walker) check() error {
	switch {
	case w.Start == nil:
		return within("start", invalid(validate.Required))
	case w.Goal == nil:
		return within("goal", invalid(validate.Required))
	default:
		return nil
	}
}

type attempt struct {
	_       struct{} `want:"an object with moves or changes, such as {\"moves\":\"RRD\"}"`
	Moves   moves    `name:"moves" validate:"-"`
	Changes []change `name:"changes" validate:"-"`

	made *model.Attempt // once, since a batch may share it
}

// change may be outside the grid, which is for the verdict to say.
type change struct {
	_    struct{} `want:"an object with row, col and to"`
	Row  *int     `name:"row" validate:"required"`
	Col  *int     `name:"col" validate:"required"`
	To   *keyword `name:"to" validate:"required,oneofci=A B C"`
	From *keyword `name:"from" validate:"omitnil,oneofci=A B C # . \\ /"`
}
