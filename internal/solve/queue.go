package solve

import (
	"math"
	"math/bits"
	"reflect"

	"gridsolve/internal/model"
)

// entry is some state of a search that falls due at some time.
type entry[Cells any] struct {
	cells Cells
	state uint32
	due   uint32 // the time's low bits
}

// longestDelay is more than any search waits between a state and the next: the
// dearest pass, which turns back, and a bound that doubles it.
const longestDelay = 8 * model.MaxPrice

// The low bits of a due time must identify it. This does not compile unless they do.
const _ = uint32(math.MaxInt32 - longestDelay)

// queue is a priority queue for a time that only rises: a radix heap in base 64.
//
// An entry that is due within 64 goes straight to a ring with a bucket for each
// time, which is all that most maps need. A later one waits in the bucket for the
// highest digit in which its time differs from now. When now reaches that digit,
// the bucket is filed again, and so its entries come closer to the ring.
type queue[Cells any] struct {
	now      int64
	buckets  [queueLevels * 64]bucket[Cells] // level 0 is the ring
	occupied [queueLevels]uint64
	farStart int64 // no entry outside the ring is due before this
	spare    *block[Cells]
}

const (
	queueLevels = 9 // 54 bits of time hold four passes through each of MaxCells
	blockSize   = 128
	never       = math.MaxInt64
)

// A bucket is a stack of blocks, so memory stays in line with the number of entries.
type bucket[Cells any] struct {
	top  *block[Cells]
	free int // places left in top; blocks fill from the end
}

type block[Cells any] struct {
	below   *block[Cells]
	entries [blockSize]entry[Cells]
}

func (q *queue[Cells]) reset() {
	for level := range q.occupied {
		for q.occupied[level] != 0 {
			q.take(level, bits.TrailingZeros64(q.occupied[level]))
		}
	}
	q.now, q.farStart = 0, never
}

// after returns the due time of an entry that must wait for some delay.
func (q *queue[Cells]) after(delay int32) uint32 { return uint32(q.now) + uint32(delay) }

func (q *queue[Cells]) push(m *meter, entries []entry[Cells]) {
	now, ring := uint32(q.now), q.occupied[0]
	for _, e := range entries {
		index := uint(e.due & 63)
		if e.due-now < 64 {
			ring |= 1 << index
		} else {
			index = q.farBucket(q.now + int64(e.due-now))
		}
		b := &q.buckets[index]
		if b.free == 0 {
			q.occupied[0] = ring // in case the meter stops the search
			q.addBlock(m, b)
		}
		b.free--
		b.top.entries[b.free&(blockSize-1)] = e
	}
	q.occupied[0] = ring
}

func (q *queue[Cells]) farBucket(due int64) uint {
	level := uint(bits.Len64(uint64(due^q.now))-1) / 6
	shift := 6 * level & 63
	digit := uint(due>>shift) & 63
	q.occupied[level] |= 1 << digit
	q.farStart = min(q.farStart, due>>shift<<shift)
	return 64*level + digit
}

func (q *queue[Cells]) addBlock(m *meter, b *bucket[Cells]) {
	added := q.spare
	if added == nil {
		m.reserve(int(reflect.TypeFor[block[Cells]]().Size()))
		added = new(block[Cells])
	}
	q.spare, added.below = added.below, b.top
	b.top, b.free = added, blockSize
}

// take removes up to a block of entries from a bucket. They stay valid until the next push.
func (q *queue[Cells]) take(level, digit int) []entry[Cells] {
	b := &q.buckets[64*level+digit]
	top, free := b.top, b.free
	if top == nil || top.below == nil { // the last block stays, ready for the next entries
		q.occupied[level] &^= 1 << digit
		if top == nil {
			return nil
		}
		b.free = blockSize
	} else {
		b.top, b.free = top.below, 0
		q.spare, top.below = top, q.spare
	}
	return top.entries[free:]
}

// pop removes some of the entries that are due now, and returns none if none is.
// They stay valid until the next push.
func (q *queue[Cells]) pop() []entry[Cells] {
	if digit := int(q.now & 63); q.occupied[0]&(1<<digit) != 0 {
		return q.take(0, digit)
	}
	return nil
}

// advance moves now on to the next due time, and reports whether there is one.
func (q *queue[Cells]) advance(m *meter) bool {
	for {
		next := int64(never)
		if ring := q.occupied[0]; ring != 0 {
			next = q.now + int64(bits.TrailingZeros64(bits.RotateLeft64(ring, -int(q.now&63))))
		}
		if next < q.farStart {
			q.now = next
			return true
		}
		if q.farStart == never {
			return false
		}
		q.refile(m)
	}
}

// refile moves now on to the first bucket outside the ring, and files its entries again.
func (q *queue[Cells]) refile(m *meter) {
	level, digit := q.firstFarBucket()
	q.now = q.farStart
	for q.occupied[level]&(1<<digit) != 0 {
		// Taking a block may make it spare, so hold it back while its entries move.
		spare := q.spare
		entries := q.take(level, digit)
		if taken := q.spare; taken != spare {
			q.spare = spare
			q.push(m, entries)
			q.spare, taken.below = taken, q.spare
		} else {
			q.push(m, entries)
		}
		m.spend(len(entries) / 4)
	}
	q.farStart = never
	if level, digit := q.firstFarBucket(); level < queueLevels {
		q.farStart = (q.now>>(6*level)&^63 | int64(digit)) << (6 * level)
	}
}

func (q *queue[Cells]) firstFarBucket() (level, digit int) {
	for level = 1; level < queueLevels; level++ {
		if q.occupied[level] != 0 {
			return level, bits.TrailingZeros64(q.occupied[level])
		}
	}
	return level, 0
}
