package codec

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"slices"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/validate"
)

// asker turns requests into questions about one board.
type asker struct {
	decoder *Decoder
	board   *model.Board
	// Finding a mark takes a pass over the grid, and a list can be long, so each is done once.
	marks          map[mark][]int32
	markLists      map[markedEnd]*model.Ends
	goals          once[*model.Ends]
	closed, others once[*model.Schedule]
	ticks          once[struct{}]

	// If the grid's spaces may be floor: its other floor cells, and the error if those are all ends.
	floor       int
	spacesDoubt error
}

// sharedLists says which of a case's lists are those of its batch.
type sharedLists struct{ goals, closed, others bool }

// once holds what is made of a list that a batch shares.
type once[T any] struct {
	value  T
	err    error
	isDone bool
}

func (o *once[T]) get(isShared bool, build func() (T, error)) (T, error) {
	if !isShared {
		return build()
	}
	if !o.isDone {
		o.value, o.err = build()
		o.isDone = true
	}
	return o.value, o.err
}

// newAsker reads a request's board.
func (d *Decoder) newAsker(r *request) (*asker, error) {
	spec := gridtext.Spec{Rules: d.form.rules, Legend: model.Legend(r.Terrain), Turn: r.Turn.prices()}
	spec.Rules = choice(cmp.Or(r.LadderRules, r.TurnsRules), model.RulesNames, spec.Rules)
	switch {
	case r.Grid == nil:
		return nil, within("grid", invalid(validate.Required))
	case r.Costs != nil && r.TurnsRules != nil && spec.Rules != model.Steer:
		return nil, within("costs", invalid("belongs to the steer rules; leave out either it or rules"))
	case r.Corners != nil && r.Diagonal.factor() == 0:
		return nil, within("corners", invalid("is for diagonal steps; add diagonal, or leave it out"))
	case r.Turn != nil && r.Turn.Quarter == nil && r.Diagonal.factor() != 0:
		return nil, within("turn", invalid("must be one number beside diagonal: the price of a quarter turn"))
	case r.Costs != nil:
		spec.Rules, spec.Legend = model.Steer, model.Legend(r.Costs)
	}
	board, err := d.splitter.board(&d.reader, r.Grid, spec)
	if err != nil {
		return nil, err
	}
	board.Diagonal, board.Corners = r.Diagonal.factor(), choice[model.Corners](r.Corners, model.CornersNames, 0)
	a := &asker{decoder: d, board: board}
	if a.floor, a.spacesDoubt = d.reader.SpacesInDoubt(board); a.spacesDoubt != nil && a.floor <= 2 {
		return nil, a.spacesDoubt
	}
	return a, nil
}

// ask fills in a case's board and question.
func (a *asker) ask(c *model.Case, r *request, shared sharedLists) (err error) {
	c.Board, c.StartTime, c.Detail = a.board, valueOf(r.StartTime), r.detail()
	if c.Start, err = a.end(r.Start, model.AsStart); err != nil {
		return err
	}
	if c.Clock, err = a.clock(r, shared); err != nil {
		return err
	}
	switch c.Closest = valueOf(r.Closest); {
	case c.Closest && c.Clock != nil:
		err = within("closest", invalid("does not go with a clock; leave out either it, or start_time, closed, others and stay"))
	case c.Closest && r.Goals != nil:
		err = within("closest", invalid("needs one goal, and not goals"))
	case c.Closest:
		c.Goal, err = a.end(r.Goal, model.InList)
	case r.Goals == nil:
		c.Goal, err = a.end(r.Goal, model.AsGoal)
	case r.Goal != nil:
		err = within("goals", invalid("takes the place of goal; keep one of the two"))
	default:
		c.Goals, err = a.goals.get(shared.goals, func() (*model.Ends, error) { return a.list("goals", r.Goals) })
	}
	if err == nil && c.Goals != nil && a.spacesDoubt != nil {
		err = a.checkSpaces(slices.Values([]model.End{c.Start}), c.Goals.All())
	}
	if err == nil && r.Attempt != nil {
		c.Attempt, err = r.Attempt.under(a.board.Rules, &a.decoder.meter)
	}
	return err
}

// under returns the attempt, if it has the form that some rules call for.
func (t *attempt) under(rules model.Rules, m *meter.Meter) (*model.Attempt, error) {
	switch {
	case rules == model.Mirror && (t.Moves != nil || t.Changes == nil):
		return nil, within("attempt", invalid("must have changes, and no moves, under the mirror rules"))
	case rules != model.Mirror && (t.Changes != nil || t.Moves == nil):
		return nil, within("attempt", invalid("must have moves; changes belong to the mirror rules"))
	case t.made != nil:
		return t.made, nil
	}
	t.made = &model.Attempt{Moves: t.Moves, Changes: meter.Make[model.Change](m, len(t.Changes))}
	for i, c := range t.Changes {
		letters := bytes.ToUpper([]byte(*c.To + valueOf(c.From) + "\x00"))
		t.made.Changes[i] = model.Change{Point: model.Point{Row: *c.Row, Col: *c.Col}, To: letters[0], From: letters[1]}
	}
	return t.made, nil
}

func (a *asker) matrix(r *request) (*model.Matrix, error) {
	starts, startsErr := a.count("starts", r.Starts)
	goals, goalsErr := a.count("goals", r.Goals)
	if err := cmp.Or(startsErr, goalsErr); err != nil {
		return nil, err
	}
	if limit := a.decoder.limits.matrixEntries(); starts > limit.Max/goals {
		return nil, limit
	}
	m := &model.Matrix{Board: a.board, Starts: a.expand(r.Starts, starts), Goals: a.expand(r.Goals, goals)}
	return m, a.checkSpaces(m.Starts.All(), m.Goals.All())
}

func (a *asker) reach(r *request) (_ *model.Reach, err error) {
	reach := &model.Reach{Board: a.board, AreGoals: r.Goals != nil, Within: *cmp.Or(r.Within, new(math.Inf(1))), Box: model.EmptyBox}
	switch {
	case r.Starts == nil && r.Goals == nil:
		err = within("starts", invalid("is required, or else goals"))
	case r.Starts == nil:
		reach.Ends, err = a.list("goals", r.Goals)
	case r.Goals == nil:
		reach.Ends, err = a.list("starts", r.Starts)
	default:
		err = within("goals", invalid("takes the place of starts; keep one of the two, or ask for a matrix"))
	}
	if err != nil {
		return nil, err
	}
	return reach, a.checkSpaces(reach.Ends.All())
}

// checkSpaces refuses a map whose spaces are in doubt, if it has no floor but its ends.
func (a *asker) checkSpaces(lists ...iter.Seq[model.End]) error {
	const mostEnds = 1 << 10 // a map with more floor than this needs no spaces for it
	if a.spacesDoubt == nil || a.floor > mostEnds {
		return nil
	}
	ends := map[model.Point]bool{}
	for _, list := range lists {
		for end := range list {
			if a.decoder.meter.Spend(2); !a.board.IsWall(a.board.At(end.Point)) {
				ends[end.Point] = true
			}
		}
	}
	if len(ends) == a.floor {
		return a.spacesDoubt
	}
	return nil
}
