package solve

// The ladder search.
//
// Every move takes one minute, so Dijkstra's queue is a plain FIFO. The states are
// (cell, whether the minute is even or odd), and the search moves 64 of them at
// once (see tiles.go). A tile has one layer for even minutes and one for odd. A
// layer's front is its cells that were reached in the last minute.
//
//	S | T    At minute 0 the front is S. The ladder lies up and down, so S is
//	         stuck. But it faces the ladder, so it waits: it is the front at minute
//	         1 too. Now the ladder lies its way, and a shift by two cells reaches T.
//
// Invariants:
//
//   - A state leaves unseen when it is first reached, which is at its earliest
//     minute, and joins its layer's front. A layer is in the queue exactly when
//     its front is not empty, so the queue never outgrows the layers.
//   - The queue holds the layers of one minute, then those of the next.
//   - A ring of empty tiles surrounds the grid, so no step checks for an edge.
//
// The two rule sets differ only in data. Under wait, ladders start out as seen, so
// nobody stands on one. And a walker may wait, so a cell that is reached in one
// minute counts as seen in the next minute too. It joins that minute's front only
// if it will then face a ladder, because waiting gains nothing anywhere else.

import "gridsolve/internal/model"

const (
	topTwoRows    = topRow | topRow<<1
	bottomTwoRows = bottomRow | bottomRow>>1
)

// layer is one tile at one parity of the minute.
type layer struct {
	front  uint64 // claimed and not yet expanded
	unseen uint64 // may be stood on and is not yet claimed

	crossing [4]uint64 // by heading: the cells that face an aligned ladder
	restless uint64    // under wait: the cells that will face one next minute

	// The heading on which each claimed cell was entered, as its two bits.
	vertical, backward uint64
	// The expanded cells, by their minute modulo 4; the layer gives the low bit.
	reached [2]uint64
}

type ladderSearch struct {
	*meter
	board  *model.Board // that the layers were made from
	layers []layer      // tile i has layers 2i and 2i+1
	stride int          // layers in a row of tiles
	waits  uint64       // all ones under wait, else zero
	across []uint64     // by layer: the ladders that lie left and right; the other layer's lie up and down

	queue      []uint32
	head, tail int
	minute     int

	startRow, startTime int
	goalLayer           int
	goalBit             uint64
}

// locate returns the layer and bit of a cell at some minute.
func (s *ladderSearch) locate(at model.Point, minute int) (int, uint64) {
	return (at.Row>>3+1)*s.stride + (at.Col>>3+1)*2 + minute&1, bitOf(at)
}

func (s *ladderSearch) cost(m *meter, b *model.Board, q *model.Question) (int64, model.End) {
	s.meter = m
	s.load(b)
	// Room for the waiting layers, as many spent ones, and what one advance adds.
	s.queue = resize(m, s.queue, 2*len(s.layers)+5*frontsInAdvance+1)
	s.head, s.tail, s.minute = 0, 0, q.StartTime
	s.startRow, s.startTime = q.Start.Row, q.StartTime
	s.goalLayer, s.goalBit = s.locate(q.Goal.Point, 0)
	s.claim(s.locate(q.Start.Point, q.StartTime))

	for !s.advance() {
		if s.head == s.tail {
			return model.Unreachable, q.Goal
		}
		if s.head > s.tail-s.head {
			s.head, s.tail = 0, copy(s.queue, s.queue[s.head:s.tail])
		}
		m.pause()
	}
	return int64(s.minute - s.startTime), q.Goal
}

const frontsInAdvance = 1 << 12

// advance expands up to frontsInAdvance fronts, and reports whether one held the goal.
func (s *ladderSearch) advance() bool {
	layers := s.layers
	head, end := s.head, s.head+frontsInAdvance
	for ; head < s.tail && head < end; head++ {
		index := int(s.queue[head])
		s.minute += (index ^ s.minute) & 1
		now := &layers[index]
		index ^= 1
		next := &layers[index]
		front := now.front
		now.front = 0
		now.reached[s.minute>>1&1] |= front
		if index&^1 == s.goalLayer && front&s.goalBit != 0 {
			return true
		}

		// Under wait, what is reached now is taken for the next minute too.
		waiting := front & next.unseen & s.waits
		before := next.unseen ^ waiting
		unseen := before

		// Each heading in turn claims what the ones before have left. A loop, or a
		// function, would make the shifts variable.
		cross := front & now.crossing[model.Right]
		walk := front ^ cross
		unseen &^= walk<<8 | cross<<16
		if beyond := (walk>>56 | cross>>48) & layers[index+2].unseen; beyond != 0 {
			s.claim(index+2, beyond)
		}

		cross = front & now.crossing[model.Left]
		walk = front ^ cross
		left := (walk>>8 | cross>>16) & unseen
		unseen ^= left
		next.backward |= left
		if beyond := (walk<<56 | cross<<48) & layers[index-2].unseen; beyond != 0 {
			s.claim(index-2, beyond).backward |= beyond
		}

		cross = front & now.crossing[model.Down]
		walk = front ^ cross
		down := (walk<<1&^topRow | cross<<2&^topTwoRows) & unseen
		unseen ^= down
		next.vertical |= down
		if beyond := (walk>>7&topRow | cross>>6&topTwoRows) & layers[index+s.stride].unseen; beyond != 0 {
			s.claim(index+s.stride, beyond).vertical |= beyond
		}

		cross = front & now.crossing[model.Up]
		walk = front ^ cross
		up := (walk>>1&^bottomRow | cross>>2&^bottomTwoRows) & unseen
		unseen ^= up
		next.vertical |= up
		next.backward |= up
		if beyond := (walk<<7&bottomRow | cross<<6&bottomTwoRows) & layers[index-s.stride].unseen; beyond != 0 {
			above := s.claim(index-s.stride, beyond)
			above.vertical |= beyond
			above.backward |= beyond
		}

		next.unseen = unseen
		fresh := before ^ unseen | waiting&now.restless
		s.queue[s.tail] = uint32(index)
		s.tail += oneIf(next.front == 0) & oneIf(fresh != 0)
		next.front |= fresh
	}
	s.head = head
	return false
}

// claim adds unseen cells to a layer's front, and returns the layer.
func (s *ladderSearch) claim(index int, cells uint64) *layer {
	l := &s.layers[index]
	s.queue[s.tail] = uint32(index)
	s.tail += oneIf(l.front == 0)
	l.unseen ^= cells
	l.front |= cells
	return l
}
