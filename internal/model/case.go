package model

import "iter"

// MaxTime is the latest time that a request may name.
const MaxTime = 1_000_000_000

// Question is what is asked of a board. Its ends are valid for that board.
type Question struct {
	Start     End
	Goal      End
	Goals     *Ends  // on a map, in place of Goal: the route goes to the nearest
	StartTime int    // the minute, or the tick, of the first move
	Clock     *Clock // on a map whose prices are ticks
	Detail    Detail
	Closest   bool     // on a map: if no route reaches Goal, go as near as possible
	Attempt   *Attempt // someone's own solution, to be judged
}

// GoalsAt yields the goals that a walker in some cell may have reached.
func (q *Question) GoalsAt(at Point) iter.Seq[End] {
	return func(yield func(End) bool) {
		if q.Goals == nil {
			yield(q.Goal)
			return
		}
		for i := q.Goals.FirstOn(at); i >= 0 && yield(q.Goals.At(i)); {
			i = q.Goals.NextOn(i)
		}
	}
}

// Detail is how much of a route an answer tells.
type Detail uint8

// The details, from most to least.
const (
	WithPath Detail = iota
	WithMoves
	CostOnly
)

// DetailNames holds the name of each detail.
var DetailNames = []string{WithPath: "path", WithMoves: "moves", CostOnly: "cost"}

// Route is the answer to a question.
type Route struct {
	// Cost is Unreachable if there is no route. With a few times MaxPrice for each
	// of four passes through each cell, a whole cost is exact.
	Cost float64
	// Moves has a letter for each minute of a ladder route. Any other has one for each
	// exit from a cell, and for each tick of waiting.
	Moves []byte
	// Goal is where the route ends.
	Goal End
	// FallsShort says that the route goes only to the cell that is closest to the question's goal.
	FallsShort bool
}

// Unreachable is the cost when there is no route.
const Unreachable = -1

// Reachable reports whether there is a route to the question's goal.
func (r *Route) Reachable() bool { return r.Cost != Unreachable && !r.FallsShort }

// Case is a board, a question, and its answer. A case that cannot be asked has
// only an error.
type Case struct {
	Board *Board
	Question
	Route     Route
	Judgement *Judgement // of the attempt
	Err       error
}

// Matrix asks for the cost from each of some starts on a map to each of some goals.
type Matrix struct {
	Board         *Board
	Starts, Goals *Ends
	Costs         []float64 // a row for each start
}

// Reach asks for each cell's least cost from any of some starts on a map, or to any of some goals.
type Reach struct {
	Board    *Board
	Ends     *Ends
	AreGoals bool
	Within   float64 // dearer cells are left out; infinite for no limit

	Box   Box       // the smallest that holds every cell with a cost
	Costs []float64 // of its cells, in reading order
}

// CostAt returns the cost of any cell, or [Unreachable].
func (r *Reach) CostAt(at Point) float64 {
	if !r.Box.Contains(at) {
		return Unreachable
	}
	_, cols := r.Box.Size()
	return r.Costs[(at.Row-r.Box.First.Row)*cols+at.Col-r.Box.First.Col]
}

// Fleet asks for routes that never meet. Its cases have one board, and one clock in which they stay.
type Fleet struct {
	Board *Board
	Cases []Case
	// Of the walkers that have routes: the sum of their costs, the sum of what each would
	// cost without the rest of the fleet, and the largest cost.
	Total, Bound, Makespan float64
}

// Reading is what a file holds. It needs no solving.
type Reading struct {
	Kind  Kind
	Cases int
	// The grid of one case, or else its fault.
	Board *Board
	Err   error
	// Legend has the prices that the file itself gives.
	Legend Legend
}

// Work is what a request asks for, with room for the answers. One of its fields is set.
type Work struct {
	Cases   []Case
	Matrix  *Matrix
	Reach   *Reach
	Fleet   *Fleet
	Reading *Reading
}

// Board returns that of a reach or a fleet, or of the first case.
func (w *Work) Board() *Board {
	switch {
	case w.Reach != nil:
		return w.Reach.Board
	case w.Fleet != nil:
		return w.Fleet.Board
	default:
		return w.Cases[0].Board
	}
}
