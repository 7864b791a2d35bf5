package timed

import (
	"container/heap"

	"gridsolve/internal/meter"
	"gridsolve/internal/solve/queue"
)

// agenda is the queue of arrivals, by the soonest that a route through each can end.
//
// No route ends before its goal can be held. Arrivals that have time to spare until then all
// tie, and taking the earliest would flood the board, so the nearest to the goal goes first.
// The search may then expand an arrival that is later beaten, and expands the better one too.
type agenda struct {
	soonest int64
	early   nearestFirst
	rest    queue.Heap
}

func (a *agenda) reset(m *meter.Meter, soonest int64) {
	a.soonest, a.early = soonest, a.early[:0]
	a.rest.Reset(m)
}

func (a *agenda) push(m *meter.Meter, arrival uint32, end int64, stepsToGoal int) {
	if end > a.soonest {
		a.rest.Push(m, uint64(end), arrival)
		return
	}
	a.early = meter.Append(m, a.early, uint64(stepsToGoal)<<32|uint64(^arrival))
	heap.Fix(&a.early, len(a.early)-1) // unlike Push, this allocates nothing
}

func (a *agenda) pop() (end int64, arrival uint32, ok bool) {
	last := len(a.early) - 1
	if last < 0 {
		key, arrival, ok := a.rest.Pop()
		return int64(key), arrival, ok
	}
	arrival = ^uint32(a.early[0])
	a.early[0] = a.early[last]
	if a.early = a.early[:last]; last > 0 {
		heap.Fix(&a.early, 0)
	}
	return a.soonest, arrival, true
}

// nearestFirst has an arrival's steps to the goal in the high half of each entry. The low half has
// the arrival, inverted so that the newest of a tie goes first.
type nearestFirst []uint64

func (h *nearestFirst) Len() int           { return len(*h) }
func (h *nearestFirst) Less(i, j int) bool { return (*h)[i] < (*h)[j] }
func (h *nearestFirst) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *nearestFirst) Push(entry any)     { *h = append(*h, entry.(uint64)) }

func (h *nearestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
