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
// dearest pass, which turns back, and all that a bound can add to that.
const longestDelay = 16 * model.MaxPrice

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
	ringUsed uint64 // the buckets of the ring that have a block, even an empty one
	farStart int64  // no entry outside the ring is due before this
	// sift, if set, returns those of some entries that are still of use.
	sift            func([]entry[Cells]) []entry[Cells]
	spare           *block[Cells]
	blocks, sweepAt int // in buckets, and how many call for a sweep
}

const (
	queueLevels = 9 // 54 bits of time hold four passes through each of MaxCells
	blockSize   = 128
	firstSweep  = 1 << 12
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

// reset keeps no block in a bucket, so that a search goes the same way whatever came before.
func (q *queue[Cells]) reset() {
	q.occupied[0], q.ringUsed = q.ringUsed, 0
	for level, digits := range q.occupied {
		for ; digits != 0; digits &= digits - 1 {
			b := &q.buckets[64*level+bits.TrailingZeros64(digits)]
			for b.top != nil {
				emptied := b.top
				*b = bucket[Cells]{top: emptied.below}
				q.release(emptied)
			}
		}
	}
	q.now, q.farStart, q.occupied, q.blocks, q.sweepAt = 0, never, [queueLevels]uint64{}, 0, firstSweep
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
			q.ringUsed |= ring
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
	q.blocks++
}

func (q *queue[Cells]) release(b *block[Cells]) {
	q.spare, b.below = b, q.spare
	q.blocks--
}

// pop removes up to a block of the entries that are due now, and returns none if none
// is. They stay valid until the next push.
func (q *queue[Cells]) pop() []entry[Cells] {
	digit := q.now & 63
	if q.occupied[0]&(1<<digit) == 0 {
		return nil
	}
	b := &q.buckets[digit]
	top, free := b.top, b.free
	if top.below == nil { // the last block stays, ready for the next entries
		q.occupied[0] &^= 1 << digit
		b.free = blockSize
	} else {
		b.top, b.free = top.below, 0
		q.release(top)
	}
	return top.entries[free:]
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
	q.empty(m, level, digit)
	q.findFarStart()
}

// sweep sifts the distant entries, if the queue has doubled since it last did.
// Otherwise a few dear prices among free ones could leave several waiting for every state.
func (q *queue[Cells]) sweep(m *meter) {
	if q.blocks >= q.sweepAt {
		q.sweepNow(m)
	}
}

func (q *queue[Cells]) sweepNow(m *meter) {
	for level := 1; level < queueLevels; level++ {
		for digits := q.occupied[level]; digits != 0; digits &= digits - 1 {
			q.empty(m, level, bits.TrailingZeros64(digits))
		}
	}
	q.findFarStart()
	q.sweepAt = max(firstSweep, 2*q.blocks)
}

// empty pushes a bucket's entries again.
func (q *queue[Cells]) empty(m *meter, level, digit int) {
	b := q.buckets[64*level+digit]
	q.buckets[64*level+digit] = bucket[Cells]{}
	q.occupied[level] &^= 1 << digit
	for b.top != nil {
		emptied, entries := b.top, b.top.entries[b.free:]
		if q.sift != nil {
			entries = q.sift(entries)
		}
		q.push(m, entries)
		b = bucket[Cells]{top: emptied.below}
		q.release(emptied)
		m.spend(len(entries) / 4)
	}
}

func (q *queue[Cells]) findFarStart() {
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
