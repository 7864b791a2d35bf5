// Package jump is the fast search for diagonal steps on even ground: jump point search
// (Harabor and Grastien, 2011 and 2014).
//
// A corner is a floor cell that touches a wall only diagonally on some side. A cheapest route
// need turn only just after it has passed a wall, which is at a corner. So this is A* over
// corners, and a straight look for the next is one count of zero bits.
//
//	S . . . . . c .    Looking right from S, the search stops only at c, where it has passed
//	. . . . # # . .    the wall. The cells between are never queued.
//	. . . . . . . G
package jump

import (
	"math"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/queue"
)

// Search holds the scratch of one search after another.
type Search struct {
	// Expanded counts the corners that all searches have expanded.
	Expanded int

	scanner scanner
	labels  []label  // by corner
	touched []uint32 // those that are not zero
	queue   queue.Heap
}

type label struct {
	length   int64 // from the start; 0 until it is reached
	parent   uint32
	in       model.Heading // of the jump from there
	isClosed bool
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
	if m.Spend(64); !b.isDirect(start, goal, allHeadings) {
		s.reset(m, b)
		defer func() { s.scanner.board = nil }()
		if last = s.explore(m, start, &target{goal, s.distancesOf(goal)}, nil); last == noCorner {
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
	s.scanner = scanner{meter: m, board: b, jumps: s.scanner.jumps}
}

// explore returns the last corner of a cheapest route, or noCorner. With no goal, it instead
// calls pass for each way that it finds to any corner, and the cheapest is among them.
func (s *Search) explore(m *meter.Meter, start model.Point, goal *target, pass func(id uint32, length int64)) uint32 {
	b, from, length := s.scanner.board, uint32(noCorner), int64(0)
	s.scanner.listsPassed = goal == nil
	s.scanner.scan(start, allHeadings)
	for jumps := s.scanner.jumps; ; s.Expanded++ {
		for _, j := range jumps {
			if goal == nil {
				pass(j.to, length+j.length)
			}
			if l := &s.labels[j.to]; j.in != model.NoHeading && (l.length == 0 || length+j.length < l.length) {
				if l.length == 0 {
					s.touched = meter.Append(m, s.touched, j.to)
				}
				l.length, l.parent, l.in = length+j.length, from, j.in
				if bound := b.bound(j.to, goal); bound < unreached/2 {
					s.queue.Push(m, uint64(l.length+bound), j.to)
				}
			}
		}
		m.Spend(len(jumps) + 4)

		var key uint64
		if key, from = s.closeNext(); from == noCorner {
			return noCorner
		}
		at, in := b.corners[from].place(), s.labels[from].in
		length = s.labels[from].length
		// A direct way to the goal costs just the corner's bound, so no other can be cheaper.
		if goal != nil && int64(key)-length == b.length(span(at, goal.place)) && b.isDirect(at, goal.place, b.onwards(at, in)) {
			return from
		}
		if state := from<<2 | uint32(in); b.keptFrom != nil {
			jumps = b.kept[b.keptFrom[state]:b.keptFrom[state+1]]
		} else {
			s.scanner.scan(at, b.onwards(at, in))
			jumps = s.scanner.jumps
		}
	}
}

func (s *Search) closeNext() (key uint64, id uint32) {
	for {
		key, id, ok := s.queue.Pop()
		if !ok {
			return 0, noCorner
		}
		if l := &s.labels[id]; !l.isClosed {
			l.isClosed = true
			return key, id
		}
	}
}
