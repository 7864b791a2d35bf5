package worker

// What a job can ask of workers: a list of cases, or a matrix.

import (
	"reflect"
	"slices"
	"sync/atomic"

	"gridsolve/internal/model"
)

// Solve fills in the route of each case that has no error, and the judgement of its attempt.
func (j *Job) Solve(cases []model.Case) error {
	list := &caseList{job: j, cases: cases}
	return j.run(list, len(cases), sharedBoard(cases))
}

// sharedBoard returns the board of a list's first two questions, if they have the same.
func sharedBoard(cases []model.Case) *model.Board {
	var first *model.Board
	for i := range cases {
		switch c := &cases[i]; {
		case c.Err != nil:
		case first == nil:
			first = c.Board
		case first == c.Board:
			return first
		default:
			return nil
		}
	}
	return nil
}

type caseList struct {
	job   *Job
	cases []model.Case
	moves atomic.Int64
}

func (l *caseList) board(i int) *model.Board {
	if l.cases[i].Err != nil {
		return nil
	}
	return l.cases[i].Board
}

func (l *caseList) do(w *worker, i int) (reachable bool, err error) {
	c, config := &l.cases[i], &l.job.pool.config
	if c.Route, err = config.Route(w.solver, w, c.Board, &c.Question); err != nil {
		return false, err
	}
	if c.Attempt != nil {
		if c.Judgement, err = w.judge(c); err != nil {
			return false, err
		}
	}
	if length := len(c.Route.Moves); length > 0 {
		if err := w.keep(length); err != nil {
			return false, err
		}
		if l.moves.Add(int64(length)) > int64(config.MaxMoves) && len(l.cases) > 1 {
			return false, model.Limit{Max: config.MaxMoves, Of: "moves in a batch", Flag: "--max-moves", Advice: "send fewer cases at once, or ask for detail=cost"}
		}
	}
	c.Route.Moves = slices.Clone(c.Route.Moves) // they were in the solver's scratch
	return c.Route.Reachable(), nil
}

func (w *worker) judge(c *model.Case) (*model.Judgement, error) {
	const judgementSize = 256
	if err := w.keep(judgementSize); err != nil {
		return nil, err
	}
	if c.Board.Rules == model.Mirror { // the changes are made on a copy
		if err := w.grow(len(c.Board.Cells)); err != nil {
			return nil, err
		}
		defer w.account.Shrink(len(c.Board.Cells))
	}
	return c.Board.Judge(&c.Question, c.Route.Cost, w.Pause)
}

// SolveMatrix fills in a matrix's costs, by one search from each end of its shorter side.
func (j *Job) SolveMatrix(m *model.Matrix) error {
	entries := len(m.Starts) * len(m.Goals)
	rows := &matrixRows{m.Board, m.Starts, m.Goals, nil, len(m.Goals), 1}
	if len(m.Goals) < len(m.Starts) {
		if err := j.Grow((len(m.Starts) + len(m.Goals)) * int(reflect.TypeFor[model.End]().Size())); err != nil {
			return err
		}
		backwards := *m.Board
		backwards.Table = m.Board.Table.Reversed()
		rows = &matrixRows{&backwards, reversed(m.Goals), reversed(m.Starts), nil, 1, len(m.Goals)}
	}
	if err := j.Grow(8 * entries); err != nil {
		return err
	}
	m.Costs = make([]int64, entries)
	rows.costs = m.Costs
	return j.run(rows, len(rows.from), rows.on)
}

func reversed(ends []model.End) []model.End {
	back := make([]model.End, len(ends))
	for i, end := range ends {
		back[i] = end.Reversed()
	}
	return back
}

// matrixRows is a matrix as it is searched, which may be backwards.
type matrixRows struct {
	on       *model.Board
	from, to []model.End
	costs    []int64
	// The cost from from[i] to to[k] belongs in costs[i*fromStride+k*toStride].
	fromStride, toStride int
}

func (r *matrixRows) board(int) *model.Board { return r.on }

func (r *matrixRows) do(w *worker, i int) (reachable bool, err error) {
	costs, err := w.solver.Costs(w, r.on, r.from[i], r.to)
	for k, cost := range costs {
		r.costs[i*r.fromStride+k*r.toStride] = cost
		reachable = reachable || cost != model.Unreachable
	}
	return reachable, err
}
