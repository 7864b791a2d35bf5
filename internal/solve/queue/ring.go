// Package queue has the searches' priority queues. Their keys only rise.
package queue

import (
	"math"
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// Entry is some state of a search, with the key at which it falls due.
type Entry[Cells any] struct {
	Cells Cells
	State uint32
	Due   uint32 // the key's low bits
}

// longestDelay is more than any search waits between a state and the next: the
// dearest pass, which turns back, and all that a bound can add to that.
const longestDelay = 16 * model.MaxPrice

// The low bits of a due key must identify it. This does not compile unless they do.
const _ = uint32(math.MaxInt32 - longestDelay)

// Ring is a queue for whole keys, which takes and gives many entries at once. It is a radix heap in base 64.
//
// An entry that is due within 64 goes straight to a ring with a bucket for each
// key, which is all that most maps need. A later one waits in the bucket for the
// highest digit in which its key differs from now. When now reaches that digit,
// the bucket is filed again, and so its entries come closer to the ring.
type Ring[Cells any] struct {
	Now      int64
	buckets  [levels * 64]bucket[Cells] // level 0 is the ring
	occupied [levels]uint64
	ringUsed uint64 // the buckets of the ring that have a block, even an empty one
	farStart int64  // no entry outside the ring is due before this
	// Sift, if set, returns those of some entries that are still of use.
	Sift            func([]Entry[Cells]) []Entry[Cells]
	spare           *block[Cells]
	blocks, sweepAt int // in buckets, and how many call for a sweep
}

// BlockSize is the most entries that Pop returns.
const BlockSize = 128

const (
	levels     = 9 // 54 bits of key hold four passes through each cell
	firstSweep = 1 << 12
	never      = math.MaxInt64
)

// A bucket is a stack of blocks, so memory stays in line with the number of entries.
type bucket[Cells any] struct {
	top  *block[Cells]
	free int // places left in top; blocks fill from the end
}

type block[Cells any] struct {
	below   *block[Cells]
	entries [BlockSize]Entry[Cells]
}

// Reset keeps no block in a bucket, so that a search goes the same way whatever came before.
func (q *Ring[Cells]) Reset() {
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
	q.Now, q.farStart, q.occupied, q.blocks, q.sweepAt = 0, never, [levels]uint64{}, 0, firstSweep
}

// After returns the due key of an entry that must wait for some delay.
func (q *Ring[Cells]) After(delay int32) uint32 { return uint32(q.Now) + uint32(delay) }

// Push adds entries.
func (q *Ring[Cells]) Push(m *meter.Meter, entries []Entry[Cells]) {
	now, ring := uint32(q.Now), q.occupied[0]
	for _, e := range entries {
		index := uint(e.Due & 63)
		if e.Due-now < 64 {
			ring |= 1 << index
		} else {
			index = q.farBucket(q.Now + int64(e.Due-now))
		}
		b := &q.buckets[index]
		if b.free == 0 {
			q.ringUsed |= ring
			q.addBlock(m, b)
		}
		b.free--
		b.top.entries[b.free&(BlockSize-1)] = e
	}
	q.occupied[0] = ring
}

func (q *Ring[Cells]) farBucket(due int64) uint {
	level := uint(bits.Len64(uint64(due^q.Now))-1) / 6
	shift := 6 * level & 63
	digit := uint(due>>shift) & 63
	q.occupied[level] |= 1 << digit
	q.farStart = min(q.farStart, due>>shift<<shift)
	return 64*level + digit
}

func (q *Ring[Cells]) addBlock(m *meter.Meter, b *bucket[Cells]) {
	added := q.spare
	if added == nil {
		added = meter.New[block[Cells]](m)
	}
	q.spare, added.below = added.below, b.top
	b.top, b.free = added, BlockSize
	q.blocks++
}

func (q *Ring[Cells]) release(b *block[Cells]) {
	q.spare, b.below = b, q.spare
	q.blocks--
}

// Pop removes up to a block of the entries that are due now, and returns none if none
// is. They stay valid until the next push.
func (q *Ring[Cells]) Pop() []Entry[Cells] {
	digit := q.Now & 63
	if q.occupied[0]&(1<<digit) == 0 {
		return nil
	}
	b := &q.buckets[digit]
	top, free := b.top, b.free
	if top.below == nil { // the last block stays, ready for the next entries
		q.occupied[0] &^= 1 << digit
		b.free = BlockSize
	} else {
		b.top, b.free = top.below, 0
		q.release(top)
	}
	return top.entries[free:]
}

// Advance moves now on to the next due key, and reports whether there is one.
func (q *Ring[Cells]) Advance(m *meter.Meter) bool {
	for {
		next := int64(never)
		if ring := q.occupied[0]; ring != 0 {
			next = q.Now + int64(bits.TrailingZeros64(bits.RotateLeft64(ring, -int(q.Now&63))))
		}
		if next < q.farStart {
			q.Now = next
			return true
		}
		if q.farStart == never {
			return false
		}
		q.refile(m)
	}
}

// refile moves now on to the first bucket outside the ring, and files its entries again.
func (q *Ring[Cells]) refile(m *meter.Meter) {
	level, digit := q.firstFarBucket()
	q.Now = q.farStart
	q.empty(m, level, digit)
	q.findFarStart()
}

// Sweep sifts the distant entries, if the queue has doubled since it last did.
// Otherwise a few dear prices among free ones could leave several waiting for every state.
func (q *Ring[Cells]) Sweep(m *meter.Meter) {
	if q.blocks >= q.sweepAt {
		q.sweepNow(m)
	}
}

func (q *Ring[Cells]) sweepNow(m *meter.Meter) {
	for level := 1; level < levels; level++ {
		for digits := q.occupied[level]; digits != 0; digits &= digits - 1 {
			q.empty(m, level, bits.TrailingZeros64(digits))
		}
	}
	q.findFarStart()
	q.sweepAt = max(firstSweep, 2*q.blocks)
}

// empty pushes a bucket's entries again.
func (q *Ring[Cells]) empty(m *meter.Meter, level, digit int) {
	b := q.buckets[64*level+digit]
	q.buckets[64*level+digit] = bucket[Cells]{}
	q.occupied[level] &^= 1 << digit
	for b.top != nil {
		emptied, entries := b.top, b.top.entries[b.free:]
		if q.Sift != nil {
			entries = q.Sift(entries)
		}
		q.Push(m, entries)
		b = bucket[Cells]{top: emptied.below}
		q.release(emptied)
		m.Spend(len(entries) / 4)
	}
}

func (q *Ring[Cells]) findFarStart() {
	q.farStart = never
	if level, digit := q.firstFarBucket(); level < levels {
		q.farStart = (q.Now>>(6*level)&^63 | int64(digit)) << (6 * level)
	}
}

func (q *Ring[Cells]) firstFarBucket() (level, digit int) {
	for level = 1; level < levels; level++ {
		if q.occupied[level] != 0 {
			return level, bits.TrailingZeros64(q.occupied[level])
		}
	}
	return level, 0
}
