package worker

// What a job can ask of workers: a list of cases, or a matrix.

import (
	"slices"
	"sync/atomic"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
)

// Solve fills in the route of each case that has no error, and the judgement of its attempt.
func (j *Job) Solve(cases []model.Case) error {
	list := &caseList{job: j, cases: cases}
	return j.run(list, len(cases))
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
	job    *Job
	cases  []model.Case
	moves  atomic.Int64
	shared solve.Prepared // if the cases have one board
}

func (l *caseList) prepare(w *worker) (err error) {
	if board := sharedBoard(l.cases); board != nil {
		l.shared, err = solve.Prepare(w, board)
	}
	return err
}

func (l *caseList) board(i int) *model.Board {
	if l.cases[i].Err != nil {
		return nil
	}
	return l.cases[i].Board
}

func (l *caseList) do(w *worker, i int) (reachable bool, err error) {
	c, config := &l.cases[i], &l.job.pool.config
	prepared := l.shared
	if prepared.Board != c.Board {
		prepared, err = solve.Prepare(w, c.Board)
		if prepared.Size > 0 {
			w.scratch -= prepared.Size
			defer w.account.Shrink(prepared.Size)
		}
		if err != nil {
			return false, err
		}
	}
	if c.Route, err = config.Route(w.solver, w, &prepared, &c.Question); err != nil {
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
	return j.run(&matrixRows{matrix: m}, min(m.Starts.Len(), m.Goals.Len()))
}

type matrixRows struct {
	matrix   *model.Matrix
	prepared *solve.PreparedMatrix
}

func (r *matrixRows) board(int) *model.Board { return r.matrix.Board }

func (r *matrixRows) prepare(w *worker) (err error) {
	r.prepared, err = solve.PrepareMatrix(w, r.matrix)
	w.scratch -= 8 * len(r.matrix.Costs) // which outlive the worker
	return err
}

func (r *matrixRows) do(w *worker, i int) (reachable bool, err error) {
	return w.solver.Fill(w, r.prepared, i)
}
