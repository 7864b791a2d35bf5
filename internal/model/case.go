package model

import "iter"

// MaxTime is the latest time that a request may name.
const MaxTime = 1_000_000_000

// Question is what is asked of a board. Its ends are valid for that board.
type Question struct {
	Start     End
	Goal      End
	Goals     *Ends // on a map, in place of Goal: the route goes to the nearest
	StartTime int   // ladder: the minute of the first move
	Detail    Detail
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
	// Moves has a letter for each minute of a ladder route, and for each exit
	// from a cell of any other.
	Moves []byte
	// Goal is where the route ends.
	Goal End
}

// Unreachable is the cost when there is no route.
const Unreachable = -1

// Reachable reports whether there is a route.
func (r *Route) Reachable() bool { return r.Cost != Unreachable }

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

// Work is what a request asks for, with room for the answers. One of its fields is set.
type Work struct {
	Cases  []Case
	Matrix *Matrix
}
