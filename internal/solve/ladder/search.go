// Package ladder is the search for both readings of the ladder puzzle.
//
// Every move takes one minute, so Dijkstra's queue is a plain FIFO. The states are
// (cell, whether the minute is even or odd), and the search moves 64 of them at
// once (see package tile). A tile has one layer for even minutes and one for odd. A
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
// if it will then face a ladder. That loses no route: any other step after a wait is
// a walk onto floor, which is legal at every minute, so the walker can take it first
// and wait there.
package ladder

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/tile"
)

const (
	topTwoRows    = tile.TopRow | tile.TopRow<<1
	bottomTwoRows = tile.BottomRow | tile.BottomRow>>1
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

// Search holds the scratch of one search after another.
type Search struct {
	meter     *meter.Meter
	layers    []layer  // tile i has layers 2i and 2i+1
	rowLength int      // layers in a row of tiles
	waits     uint64   // all ones under wait, else zero
	across    []uint64 // by layer: the ladders that lie left and right; the other layer's lie up and down

	queue      []uint32
	head, tail int
	minute     int

	startTime int
	goalLayer int
	goalBit   uint64
}

// locate returns the layer and bit of a cell at some minute.
func (s *Search) locate(at model.Point, minute int) (int, uint64) {
	return (at.Row>>3+1)*s.rowLength + (at.Col>>3+1)*2 + minute&1, tile.Bit(at)
}

// Cost returns the least cost, or [model.Unreachable].
func (s *Search) Cost(m *meter.Meter, b *model.Board, q *model.Question) int64 {
	s.meter = m
	rows := s.layOut(b, q.Start.Row)
	// Room for the waiting layers, as many spent ones, and what one advance adds.
	s.queue = meter.Resize(m, s.queue, 2*len(s.layers)+5*frontsInAdvance+1)
	s.head, s.tail, s.minute = 0, 0, q.StartTime
	s.startTime = q.StartTime
	s.goalLayer, s.goalBit = s.locate(q.Goal.Point, 0)
	fronts := s.load(&rows)
	s.claim(s.locate(q.Start.Point, q.StartTime))

	for !s.advance(fronts) {
		if s.head == s.tail {
			return model.Unreachable
		}
		if s.head > s.tail-s.head {
			s.head, s.tail = 0, copy(s.queue, s.queue[s.head:s.tail])
		}
		fronts = s.load(&rows)
	}
	return int64(s.minute - s.startTime)
}

const frontsInAdvance = 1 << 12

// advance expands up to so many fronts, and reports whether one held the goal.
func (s *Search) advance(fronts int) bool {
	layers := s.layers
	head, end := s.head, s.head+fronts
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
		down := (walk<<1&^tile.TopRow | cross<<2&^topTwoRows) & unseen
		unseen ^= down
		next.vertical |= down
		if beyond := (walk>>7&tile.TopRow | cross>>6&topTwoRows) & layers[index+s.rowLength].unseen; beyond != 0 {
			s.claim(index+s.rowLength, beyond).vertical |= beyond
		}

		cross = front & now.crossing[model.Up]
		walk = front ^ cross
		up := (walk>>1&^tile.BottomRow | cross>>2&^bottomTwoRows) & unseen
		unseen ^= up
		next.vertical |= up
		next.backward |= up
		if beyond := (walk<<7&tile.BottomRow | cross<<6&bottomTwoRows) & layers[index-s.rowLength].unseen; beyond != 0 {
			above := s.claim(index-s.rowLength, beyond)
			above.vertical |= beyond
			above.backward |= beyond
		}

		next.unseen = unseen
		fresh := before ^ unseen | waiting&now.restless
		s.queue[s.tail] = uint32(index)
		s.tail += bit.OneIf(next.front == 0) & bit.OneIf(fresh != 0)
		next.front |= fresh
	}
	s.meter.Spend(head - s.head)
	s.head = head
	return false
}

// claim adds unseen cells to a layer's front, and returns the layer.
func (s *Search) claim(index int, cells uint64) *layer {
	l := &s.layers[index]
	s.queue[s.tail] = uint32(index)
	s.tail += bit.OneIf(l.front == 0)
	l.unseen ^= cells
	l.front |= cells
	return l
}
