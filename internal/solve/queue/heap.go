package queue

import (
	"math/bits"

	"gridsolve/internal/meter"
)

// Heap is a queue for any keys. Among equal keys, one that is pushed
// while they are being popped comes first, so a search goes depth first.
//
// It is a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) in base 64. A node waits in the bucket
// for the highest digit in which its key differs from the last one popped. When that
// bucket is the first, its least key becomes the last, and the rest are filed again.
type Heap struct {
	last     uint64
	due      uint32 // the list of nodes that have that key
	spare    uint32 // the list of unused nodes
	nodes    []node // the first is not used, so 0 ends a list
	levels   uint16 // those that have an occupied bucket
	occupied [heapLevels]uint64
	buckets  [heapLevels * 64]heapBucket
}

const heapLevels = 11

type node struct {
	key         uint64
	state, next uint32
}

type heapBucket struct {
	notLeast, most uint64 // of its keys; the first is inverted, so that an empty bucket is all zero
	first          uint32
}

// Reset empties the heap.
func (h *Heap) Reset(m *meter.Meter) {
	for h.levels != 0 {
		h.takeFirstBucket()
	}
	h.last, h.due, h.spare, h.nodes = 0, 0, 0, meter.Append(m, h.nodes[:0], node{})
}

// Push adds a state. A key below the last one popped, as rounding can make, counts as equal to it.
func (h *Heap) Push(m *meter.Meter, key uint64, state uint32) {
	index := h.spare
	if index == 0 {
		index, h.nodes = uint32(len(h.nodes)), meter.Append(m, h.nodes, node{})
	}
	n := &h.nodes[index]
	h.spare, n.key, n.state = n.next, key, state
	h.file(n, index)
}

func (h *Heap) file(n *node, index uint32) {
	if n.key <= h.last {
		n.next, h.due = h.due, index
		return
	}
	level := uint(bits.Len64(n.key^h.last)-1) * 43 >> 8 // divided by 6
	digit := uint(n.key>>(6*level&63)) & 63
	h.levels |= 1 << (level & 15)
	h.occupied[level] |= 1 << digit
	b := &h.buckets[64*level+digit]
	n.next, b.first, b.notLeast, b.most = b.first, index, max(b.notLeast, ^n.key), max(b.most, n.key)
}

// Pop removes a state with the least key, and reports whether there was one.
func (h *Heap) Pop() (key uint64, state uint32, ok bool) {
	if h.due == 0 && !h.advance() {
		return 0, 0, false
	}
	index := h.due
	n := &h.nodes[index]
	h.due, n.next, h.spare = n.next, h.spare, index
	return h.last, n.state, true
}

func (h *Heap) advance() bool {
	if h.levels == 0 {
		return false
	}
	b := h.takeFirstBucket()
	if h.last = ^b.notLeast; h.last == b.most {
		h.due = b.first
		return true
	}
	for index := b.first; index != 0; {
		n := &h.nodes[index]
		next := n.next
		h.file(n, index)
		index = next
	}
	return true
}

func (h *Heap) takeFirstBucket() heapBucket {
	level := bits.TrailingZeros16(h.levels)
	digits := &h.occupied[level]
	b := &h.buckets[64*level+bits.TrailingZeros64(*digits)]
	if *digits &= *digits - 1; *digits == 0 {
		h.levels &= h.levels - 1
	}
	taken := *b
	*b = heapBucket{}
	return taken
}
