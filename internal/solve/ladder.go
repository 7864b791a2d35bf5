package solve

// The ladder search.
//
// Every move takes one minute, so Dijkstra's queue is a plain FIFO. The states
// are (cell, parity of the minute), and the search moves 64 of them at once: the
// grid is cut into tiles of 8×8 cells, and a set of a tile's cells is a uint64
// with the cell at (row, col) in bit 8·col + row. A step right is then <<8, a
// step down is <<1, and what falls off the edge goes to the neighbouring tile.
//
// A tile has one layer for even minutes and one for odd, both counted from the
// start time. The queue holds layers. Invariants:
//
//   - A state leaves unseen when it is first claimed, which is at its earliest
//     minute, and joins its layer's front. A layer is in the queue exactly when
//     its front is not empty, so the queue never outgrows the layers.
//   - The queue holds the layers of one minute, then those of the next.
//   - A ring of empty tiles surrounds the grid, so no step checks for an edge.
//
// The two rule sets differ only in data. Under wait, ladders are never unseen,
// so nobody stands on one, and a cell reached in one minute is taken for the
// next as well: by waiting there if a ladder is beside it, and otherwise only to
// keep a later, useless arrival out.

import (
	"context"
	"math/bits"

	"gridsolve/internal/model"
)

const (
	topRow    = 0x0101010101010101
	bottomRow = topRow << 7
)

// layer is one tile at one parity of the minute. It fills a cache line.
type layer struct {
	front    uint64 // claimed and not yet expanded
	unseen   uint64 // may be stood on and is not yet claimed
	across   uint64 // ladders that lie left and right; the other layer's lie up and down
	restless uint64 // cells where waiting can pay

	// The heading on which each claimed cell was entered, as its two bits.
	vertical, backward uint64
	// The expanded cells, by their minute modulo 4; the layer gives the low bit.
	reached [2]uint64
}

type ladderSearch struct {
	layers []layer  // tile i has layers 2i and 2i+1
	stride int      // layers in a row of tiles
	queue  []uint32 // a ring, of a size that is a power of two

	waits   uint64 // all ones under wait, else zero
	goal    model.Point
	minutes int
}

// locate returns the layer and bit of a cell at some minute.
func (s *ladderSearch) locate(at model.Point, minute int) (int, uint64) {
	return (at.Row>>3+1)*s.stride + (at.Col>>3+1)*2 + minute&1, 1 << (at.Col&7<<3 | at.Row&7)
}

func (s *ladderSearch) cost(ctx context.Context, p *model.Puzzle) (int64, error) {
	if err := s.load(ctx, p); err != nil {
		return 0, err
	}
	layers := s.layers
	s.queue = resize(s.queue, 1<<bits.Len(uint(len(layers))))
	queue, wrap := s.queue, len(s.queue)-1

	s.goal = p.Goal.Point
	goalLayer, goalBit := s.locate(s.goal, 0)
	startLayer, startBit := s.locate(p.Start.Point, 0)
	layers[startLayer].claim(startBit)
	queue[0] = uint32(startLayer)

	minute := 0
	for head, tail := 0, 1; head != tail; head++ {
		if head%checkEvery == checkEvery-1 && ctx.Err() != nil {
			return 0, ctx.Err()
		}
		index := int(queue[head&wrap])
		minute += (index ^ minute) & 1
		now, next := &layers[index], &layers[index^1]
		front := now.front
		now.front = 0
		now.reached[minute>>1&1] |= front
		if index&^1 == goalLayer && front&goalBit != 0 {
			s.minutes = minute
			return int64(minute), nil
		}

		waiting := front & next.unseen & s.waits
		next.unseen ^= waiting

		across, upright := now.across, next.across
		overRight, overLeft := front<<8&across, front>>8&across
		overDown, overUp := front<<1&^topRow&upright, front>>1&^bottomRow&upright
		right := front<<8 ^ overRight | overRight<<8
		left := front>>8 ^ overLeft | overLeft>>8
		down := (front<<1 ^ overDown | overDown<<1) &^ topRow
		up := (front>>1 ^ overUp | overUp>>1) &^ bottomRow

		fresh := (right | left | down | up) & next.unseen
		next.vertical |= fresh &^ (right | left)
		next.backward |= fresh &^ right & (left | ^down)
		next.unseen ^= fresh
		fresh |= waiting & now.restless
		queue[tail&wrap] = uint32(index ^ 1)
		tail += oneIf(next.front == 0) & oneIf(fresh != 0)
		next.front |= fresh

		if edge, landing := front>>56, overRight>>56; edge|landing != 0 {
			to := index ^ 1 + 2
			over := edge & layers[to^1].across
			if fresh := (edge ^ over | over<<8 | landing) & layers[to].unseen; fresh != 0 {
				queue[tail&wrap] = uint32(to)
				tail += layers[to].claim(fresh)
			}
		}
		if edge, landing := front<<56, overLeft<<56; edge|landing != 0 {
			to := index ^ 1 - 2
			over := edge & layers[to^1].across
			if fresh := (edge ^ over | over>>8 | landing) & layers[to].unseen; fresh != 0 {
				queue[tail&wrap] = uint32(to)
				tail += layers[to].claim(fresh)
				layers[to].backward |= fresh
			}
		}
		if edge, landing := front>>7&topRow, overDown>>7&topRow; edge|landing != 0 {
			to := index ^ 1 + s.stride
			over := edge & layers[to].across
			if fresh := (edge ^ over | over<<1 | landing) & layers[to].unseen; fresh != 0 {
				queue[tail&wrap] = uint32(to)
				tail += layers[to].claim(fresh)
				layers[to].vertical |= fresh
			}
		}
		if edge, landing := front<<7&bottomRow, overUp<<7&bottomRow; edge|landing != 0 {
			to := index ^ 1 - s.stride
			over := edge & layers[to].across
			if fresh := (edge ^ over | over>>1 | landing) & layers[to].unseen; fresh != 0 {
				queue[tail&wrap] = uint32(to)
				tail += layers[to].claim(fresh)
				layers[to].vertical |= fresh
				layers[to].backward |= fresh
			}
		}
	}
	return model.Unreachable, nil
}

// claim adds unseen cells to the front, and returns 1 if it was empty.
func (l *layer) claim(cells uint64) int {
	wasEmpty := oneIf(l.front == 0)
	l.unseen ^= cells
	l.front |= cells
	return wasEmpty
}

// moves walks back from the goal.
func (s *ladderSearch) moves(ctx context.Context) ([]byte, error) {
	moves := make([]byte, s.minutes)
	at := s.goal
	for minute := s.minutes - 1; minute >= 0; minute-- {
		if minute%checkEvery == checkEvery-1 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		index, bit := s.locate(at, minute)
		if s.layers[index].reached[minute>>1&1]&bit&s.waits != 0 {
			moves[minute] = model.WaitMove
			continue
		}
		arrival := &s.layers[index^1]
		heading := model.Heading(oneIf(arrival.vertical&bit != 0) | oneIf(arrival.backward&bit != 0)<<1)
		moves[minute] = heading.Move()
		landed := s.layers[index^int(heading&1)].across&bit != 0
		at = at.Step(heading.Opposite())
		if index, bit = s.locate(at, minute); landed || s.layers[index].reached[minute>>1&1]&bit == 0 {
			at = at.Step(heading.Opposite())
		}
	}
	return moves, nil
}
