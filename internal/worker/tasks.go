package worker

// What a job can ask of workers.

import (
	"slices"
	"sync/atomic"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
)

// Solve fills in the answers.
func (j *Job) Solve(work *model.Work) error {
	switch {
	case work.Matrix != nil:
		return j.run(&matrixTasks{matrix: work.Matrix})
	case work.Reach != nil:
		return j.run(&oneTask{work.Reach.Board, func(w *worker) (bool, error) {
			err := w.solver.Reach(w, work.Reach)
			w.scratch -= 8 * cap(work.Reach.Costs) // the answer outlives the worker
			return len(work.Reach.Costs) > 0, err
		}})
	case work.Fleet != nil:
		return j.run(&oneTask{work.Fleet.Board, func(w *worker) (bool, error) {
			err := w.solver.Plan(w, work.Fleet)
			for i := range work.Fleet.Cases {
				w.scratch -= len(work.Fleet.Cases[i].Route.Moves)
			}
			return work.Fleet.Total > 0, err
		}})
	default:
		return j.run(&caseTasks{config: &j.pool.config, cases: work.Cases})
	}
}

// oneTask is work that cannot be shared out.
type oneTask struct {
	on  *model.Board
	run func(w *worker) (reachable bool, err error)
}

func (t *oneTask) count() int                        { return 1 }
func (t *oneTask) board(int) *model.Board            { return t.on }
func (t *oneTask) prepare(*worker) error             { return nil }
func (t *oneTask) do(w *worker, _ int) (bool, error) { return t.run(w) }

// caseTasks finds the route of each case that has no error, and judges its attempt.
type caseTasks struct {
	config *Config
	cases  []model.Case
	shared solve.Prepared // if the cases have one board
	moves  atomic.Int64
}

func (t *caseTasks) count() int { return len(t.cases) }

func (t *caseTasks) board(i int) *model.Board {
	if t.cases[i].Err != nil {
		return nil
	}
	return t.cases[i].Board
}

// prepare takes the cases to share a board if the first two do.
func (t *caseTasks) prepare(w *worker) (err error) {
	var first *model.Board
	for i := range t.cases {
		switch board := t.board(i); {
		case board == nil:
		case first == nil:
			first = board
		case first == board:
			t.shared, err = solve.Prepare(w, board, t.cases)
			return err
		default:
			return nil
		}
	}
	return nil
}

func (t *caseTasks) do(w *worker, i int) (reachable bool, err error) {
	c, prepared := &t.cases[i], &t.shared
	if prepared.Board != c.Board {
		prepared = &w.own
		w.own, err = solve.Prepare(w, c.Board, nil)
		defer func() {
			w.release(w.own.Size)
			w.own = solve.Prepared{}
		}()
	}
	if err == nil {
		c.Route, err = t.config.Route(w.solver, w, prepared, &c.Question)
	}
	if err == nil && c.Attempt != nil {
		c.Judgement, err = w.judge(c)
	}
	if err == nil {
		err = w.keep(len(c.Route.Moves))
	}
	if err != nil {
		return false, err
	}
	if moves := int64(len(c.Route.Moves)); moves > 0 && t.moves.Add(moves) > int64(t.config.MaxMoves) && len(t.cases) > 1 {
		return false, model.Limit{Max: t.config.MaxMoves, Of: "moves in a batch", Flag: "--max-moves", Advice: "send fewer cases at once, or ask for detail=cost"}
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
		if err := w.Reserve(len(c.Board.Cells)); err != nil {
			return nil, err
		}
		defer w.release(len(c.Board.Cells))
	}
	return c.Board.Judge(&c.Question, c.Route.Cost, w.Pause)
}

// matrixTasks has a search for each end of a matrix's shorter list.
type matrixTasks struct {
	matrix   *model.Matrix
	prepared *solve.PreparedMatrix
}

func (t *matrixTasks) count() int { return min(t.matrix.Starts.Len(), t.matrix.Goals.Len()) }

func (t *matrixTasks) board(int) *model.Board { return t.matrix.Board }

func (t *matrixTasks) prepare(w *worker) (err error) {
	entries := t.matrix.Starts.Len() * t.matrix.Goals.Len()
	if err = w.keep(8 * entries); err == nil {
		t.matrix.Costs = make([]float64, entries)
		t.prepared, err = solve.PrepareMatrix(w, t.matrix)
	}
	return err
}

func (t *matrixTasks) do(w *worker, i int) (bool, error) { return w.solver.Fill(w, t.prepared, i) }
