package solve

import "slices"

// laneQueue is a priority queue for entries that fall due one of a few fixed
// delays after now, where now only rises. Entries with the same delay fall due
// in the order in which they came, so each delay has a FIFO lane, and only the
// heads of the lanes are ever sorted.
type laneQueue struct {
	now   int64
	size  int
	lanes []lane
	busy  []uint16 // the lanes that hold entries, the one due first at the end
	spare *block
}

// A lane is a chain of blocks, which hold batches: a header, then the entries
// that fall due at one time. Blocks keep memory in line with the queue's size.
type lane struct {
	delay       int64
	first, last *block
	read        int   // the first batch's place in the first block
	firstDue    int64 // of the first batch
	lastDue     int64 // of the last batch
	lastHeader  *entry
}

// A header is the batch's length, and above it the low bits of its due time.
// Those are enough, because nothing falls due later than MaxPrice after now.
const (
	lengthBits = 11
	lengthMask = 1<<lengthBits - 1
	dueMask    = 1<<(32-lengthBits) - 1
	// A batch is at most a block. Working through short ones keeps neighbouring
	// cells together in the queue: on a 2048×2048 grid, 28% less time than with 1,020.
	blockSize = 60
)

type block struct {
	next  *block
	used  int
	words [blockSize]entry
}

func (q *laneQueue) reset(delays []int32) {
	for i := range q.lanes {
		if l := &q.lanes[i]; l.first != nil {
			l.last.next, q.spare = q.spare, l.first
		}
	}
	q.now, q.size, q.busy = 0, 0, q.busy[:0]
	q.lanes = resize(q.lanes, len(delays))
	for i, delay := range delays {
		q.lanes[i] = lane{delay: int64(delay)}
	}
}

// push adds an entry that falls due the lane's delay from now.
func (q *laneQueue) push(index uint16, e entry) {
	l := &q.lanes[index]
	if !l.hasRoom(q.now) {
		q.startBatch(index)
	}
	l.last.words[l.last.used] = e
	q.extend(l, 1)
}

// pushAll is push for many entries.
func (q *laneQueue) pushAll(index uint16, entries []entry) {
	for l := &q.lanes[index]; len(entries) > 0; {
		if !l.hasRoom(q.now) {
			q.startBatch(index)
		}
		count := copy(l.last.words[l.last.used:], entries)
		q.extend(l, count)
		entries = entries[count:]
	}
}

// hasRoom reports whether the last batch can take an entry now.
func (l *lane) hasRoom(now int64) bool {
	return l.lastHeader != nil && l.lastDue == now+l.delay && l.last.used < blockSize
}

func (q *laneQueue) extend(l *lane, count int) {
	l.last.used += count
	*l.lastHeader += entry(count)
	q.size += count
}

func (q *laneQueue) startBatch(index uint16) {
	l := &q.lanes[index]
	switch {
	case l.first == nil:
		l.first = q.newBlock()
		l.last = l.first
	case l.last.used >= blockSize-1:
		l.last.next = q.newBlock()
		l.last = l.last.next
	}
	l.lastDue = q.now + l.delay
	if l.lastHeader == nil {
		q.schedule(index, l.lastDue)
	}
	l.lastHeader = &l.last.words[l.last.used]
	*l.lastHeader = entry(l.lastDue&dueMask) << lengthBits
	l.last.used++
}

func (q *laneQueue) newBlock() *block {
	b := q.spare
	if b == nil {
		return new(block)
	}
	q.spare, b.next, b.used = b.next, nil, 0
	return b
}

// schedule lists a lane as busy.
func (q *laneQueue) schedule(index uint16, due int64) {
	q.lanes[index].firstDue = due
	place, _ := slices.BinarySearchFunc(q.busy, due, func(other uint16, due int64) int {
		return int(due - q.lanes[other].firstDue)
	})
	q.busy = slices.Insert(q.busy, place, index)
}

// advance moves now to the next due time, and reports whether there is one.
func (q *laneQueue) advance() bool {
	if len(q.busy) == 0 {
		return false
	}
	q.now = q.lanes[q.busy[len(q.busy)-1]].firstDue
	return true
}

// pop removes and returns some of the entries that are due now, or nil if none
// is. They stay valid until the next pop.
func (q *laneQueue) pop() []entry {
	if len(q.busy) == 0 {
		return nil
	}
	index := q.busy[len(q.busy)-1]
	l := &q.lanes[index]
	if l.firstDue != q.now {
		return nil
	}
	q.busy = q.busy[:len(q.busy)-1]

	if l.read == l.first.used {
		done := l.first
		l.first, l.read = done.next, 0
		done.next, q.spare = q.spare, done
	}
	header := &l.first.words[l.read]
	batch := l.first.words[l.read+1:][:*header&lengthMask]
	l.read += 1 + len(batch)
	q.size -= len(batch)

	if header == l.lastHeader {
		l.lastHeader = nil
		return batch
	}
	var next entry
	if l.read < l.first.used {
		next = l.first.words[l.read]
	} else {
		next = l.first.next.words[0]
	}
	q.schedule(index, q.now+(int64(next>>lengthBits)-q.now)&dueMask)
	return batch
}
