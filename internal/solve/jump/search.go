// Package jump is the fast search for diagonal steps on even ground.
//
// A corner is a floor cell that touches a wall only diagonally on some side. A cheapest
// route need bend only there, so this is A* over corners (Uras, Koenig and Hernández, 2013).
// It finds the jumps between them as jump point search does (Harabor and Grastien, 2014),
// with one count of zero bits for each straight look.
//
//	S . . c . . c .    From S, the only jump to the right ends at the first corner c.
//	. . . . # # . .    The cells between are never queued.
//	. . . c . . c G
package jump

import (
	"math"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/queue"
)

// Search holds the scratch of one search after another.
type Search struct {
	labels  []label  // by corner
	touched []uint32 // those that are not zero
	jumps   []jump
	queue   queue.Heap
}

type label struct {
	length             int64 // from the start; 0 until it is reached
	parent             uint32
	onwards            headings // of the jump from there
	isClosed, seesGoal bool
}

// noCorner is the parent of a corner that is one jump from the start.
const noCorner = math.MaxUint32

// target is what a search knows about its goal.
type target struct {
	place     model.Point
	landmarks distances
}

// Route returns the cost between two floor cells and, if they are wanted, the moves.
func (s *Search) Route(m *meter.Meter, b *Board, start, goal model.Point, wantsMoves bool) (cost float64, moves []byte) {
	last := uint32(noCorner)
	if !b.isDirect(m, start, goal) {
		s.reset(m, b)
		s.jumps = b.scan(m, s.jumps[:0], goal, allHeadings)
		for _, j := range s.jumps {
			s.touch(m, j.to).seesGoal = true
		}
		if len(s.jumps) > 0 {
			last = s.explore(m, b, start, &target{goal, b.distancesOf(goal, s.jumps)})
		}
		if last == noCorner {
			return model.Unreachable, nil
		}
	}

	var diagonals, straights int
	s.eachLeg(b, start, goal, last, func(from, to model.Point) {
		d, s := span(from, to)
		diagonals, straights = diagonals+d, straights+s
		m.Spend(1)
	})
	if end := diagonals + straights; wantsMoves {
		m.Moves = meter.Grow(m, m.Moves[:0], end)
		moves = m.Moves[:end]
		s.eachLeg(b, start, goal, last, func(from, to model.Point) {
			diagonal, straight := headingsBetween(from, to)
			d, s := span(from, to)
			fill(moves[end-s:end], straight.Move())
			fill(moves[end-s-d:end-s], diagonal.Move())
			end -= s + d
		})
	}
	return b.price*float64(straights) + b.price*b.diagonal*float64(diagonals), moves
}

func fill(moves []byte, move byte) {
	for i := range moves {
		moves[i] = move
	}
}

// eachLeg goes back from the goal, by way of the last corner before it.
func (s *Search) eachLeg(b *Board, start, goal model.Point, last uint32, visit func(from, to model.Point)) {
	to := goal
	for ; last != noCorner; last = s.labels[last].parent {
		from := b.corners[last].place()
		visit(from, to)
		to = from
	}
	visit(start, to)
}

func (s *Search) reset(m *meter.Meter, b *Board) {
	for _, id := range s.touched {
		s.labels[id] = label{}
	}
	s.touched = s.touched[:0]
	s.labels = meter.Resize(m, s.labels, len(b.corners))
	s.queue.Reset(m)
}

func (s *Search) touch(m *meter.Meter, id uint32) *label {
	l := &s.labels[id]
	if l.length == 0 && !l.seesGoal {
		s.touched = meter.Append(m, s.touched, id)
	}
	return l
}

// explore returns the last corner of a cheapest route, or noCorner. With no goal, it
// labels every corner that it can reach.
func (s *Search) explore(m *meter.Meter, b *Board, start model.Point, goal *target) uint32 {
	s.jumps = b.scan(m, s.jumps[:0], start, allHeadings)
	from, length := uint32(noCorner), int64(0)
	for {
		for _, j := range s.jumps {
			if l := &s.labels[j.to]; uint64(length+j.length-1) < uint64(l.length-1) { // so 0 is the longest
				s.touch(m, j.to)
				l.length, l.parent, l.onwards = length+j.length, from, j.onwards
				if bound := b.bound(j.to, goal); bound < unreached/2 {
					s.queue.Push(m, uint64(l.length+bound), j.to)
				}
			}
		}
		m.Spend(len(s.jumps) + 1)

		var l *label
		for ; l == nil || l.isClosed; l = &s.labels[from] {
			var ok bool
			if _, from, ok = s.queue.Pop(); !ok {
				return noCorner
			}
		}
		if l.isClosed, length = true, l.length; l.seesGoal { // then its bound is exact
			return from
		}
		s.jumps = b.jumpsFrom(m, s.jumps[:0], &b.corners[from], l.onwards)
	}
}
