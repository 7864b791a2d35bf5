package solve_test

import (
	"container/heap"
	"strings"

	"gridsolve/internal/model"
)

// This file states the rules a second time, plainly and with none of the
// model's helpers, so that a slip in either statement shows.

// state is a cell with the minute's parity (ladder) or the heading on entering (turns).
type state struct{ row, col, phase int }

type edge struct {
	move byte
	to   state
	cost int64
}

const moveLetters = "RDLU"

var rowStep, colStep = [4]int{0, 1, 0, -1}, [4]int{1, 0, -1, 0}

func symbolAt(p *model.Puzzle, row, col int) (byte, bool) {
	if row < 0 || row >= p.Rows || col < 0 || col >= p.Cols {
		return '#', false
	}
	return p.Cells[row*p.Cols+col], true
}

func ladderEdges(p *model.Puzzle, from state) []edge {
	standable := ".|-"
	var edges []edge
	if p.Rules == model.Wait {
		standable = "."
		edges = append(edges, edge{'W', state{from.row, from.col, 1 - from.phase}, 1})
	}
	for h := range 4 {
		row, col := from.row+rowStep[h], from.col+colStep[h]
		symbol, _ := symbolAt(p, row, col)
		liesUpright := (symbol == '|') == (from.phase == 0)
		if (symbol == '|' || symbol == '-') && liesUpright == (rowStep[h] != 0) {
			row, col = row+rowStep[h], col+colStep[h]
			symbol, _ = symbolAt(p, row, col)
		}
		if strings.IndexByte(standable, symbol) >= 0 {
			edges = append(edges, edge{moveLetters[h], state{row, col, 1 - from.phase}, 1})
		}
	}
	return edges
}

// reflections gives the way out of each mirror cell for the ways in R, D, L and U.
var reflections = map[byte]string{'A': "RDLU", '.': "RDLU", 'B': "DRUL", '\\': "DRUL", 'C': "ULDR", '/': "ULDR"}

func turnsEdges(p *model.Puzzle, from state) []edge {
	symbol, inside := symbolAt(p, from.row, from.col)
	var edges []edge
	for out := range 4 {
		cost := int64(model.Forbidden)
		switch turn := (out - from.phase + 4) % 4; {
		case !inside:
		case p.Rules == model.Steer:
			cost = int64(p.Costs.Prices(symbol)[turn])
		case symbol == '#' || turn == 2:
		case reflections[symbol][from.phase] == moveLetters[out]:
			cost = 0
		case strings.IndexByte("ABC", symbol) >= 0:
			cost = 1
		}
		if cost != model.Forbidden {
			edges = append(edges, edge{moveLetters[out], state{from.row + rowStep[out], from.col + colStep[out], out}, cost})
		}
	}
	return edges
}

func edgesFrom(p *model.Puzzle, from state) []edge {
	if p.Rules.Kind() == model.Ladder {
		return ladderEdges(p, from)
	}
	return turnsEdges(p, from)
}

func startStates(p *model.Puzzle) []state {
	row, col := p.Start.Row, p.Start.Col
	switch {
	case p.Rules.Kind() == model.Ladder:
		return []state{{row, col, p.StartTime % 2}}
	case p.Start.Heading == model.NoHeading:
		return []state{{row, col, 0}, {row, col, 1}, {row, col, 2}, {row, col, 3}}
	default:
		return []state{{row, col, int(p.Start.Heading)}}
	}
}

// finishes reports whether a route may end in a state. One that must leave its
// last cell needs at least one move.
func finishes(p *model.Puzzle, at state, moved bool) bool {
	if p.Goal.Heading == model.NoHeading {
		return at.row == p.Goal.Row && at.col == p.Goal.Col
	}
	h := int(p.Goal.Heading)
	return moved && at == state{p.Goal.Row + rowStep[h], p.Goal.Col + colStep[h], h}
}

type edgeHeap []edge

func (h *edgeHeap) Len() int           { return len(*h) }
func (h *edgeHeap) Less(i, j int) bool { return (*h)[i].cost < (*h)[j].cost }
func (h *edgeHeap) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *edgeHeap) Push(e any)         { *h = append(*h, e.(edge)) }
func (h *edgeHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// referenceCost is the textbook Dijkstra.
func referenceCost(p *model.Puzzle) int64 {
	if p.Rules == model.Mirror && p.Start.Point == p.Goal.Point && p.Start.Heading == (p.Goal.Heading+2)%4 {
		return model.Unreachable // a search could turn back, by using one cell as two mirrors
	}
	var queue edgeHeap
	for _, start := range startStates(p) {
		queue = append(queue, edge{to: start})
	}
	settled := map[state]bool{}
	for queue.Len() > 0 {
		best := heap.Pop(&queue).(edge)
		if finishes(p, best.to, best.move != 0) {
			return best.cost
		}
		if settled[best.to] {
			continue
		}
		settled[best.to] = true
		for _, e := range edgesFrom(p, best.to) {
			e.cost += best.cost
			heap.Push(&queue, e)
		}
	}
	return model.Unreachable
}

// shine returns the moves of a beam through cells, and whether it leaves at the goal.
func shine(p *model.Puzzle, cells []byte) (moves []byte, arrives bool) {
	for at := startStates(p)[0]; ; {
		if _, inside := symbolAt(p, at.row, at.col); !inside {
			return moves, finishes(p, at, true)
		}
		symbol := cells[at.row*p.Cols+at.col]
		if symbol == '#' {
			return moves, false
		}
		moves = append(moves, reflections[symbol][at.phase])
		out := strings.IndexByte(moveLetters, moves[len(moves)-1])
		at = state{at.row + rowStep[out], at.col + colStep[out], out}
	}
}

// fewestChanges tries every set of changes to the cells from index first on.
func fewestChanges(p *model.Puzzle, cells []byte, first int) int64 {
	if first == len(cells) {
		if _, arrives := shine(p, cells); arrives {
			return 0
		}
		return model.Unreachable
	}
	best := fewestChanges(p, cells, first+1)
	original := cells[first]
	if strings.IndexByte("ABC", original) < 0 {
		return best
	}
	for _, cells[first] = range []byte(strings.ReplaceAll("ABC", string(original), "")) {
		if rest := fewestChanges(p, cells, first+1); rest != model.Unreachable && (best == model.Unreachable || rest+1 < best) {
			best = rest + 1
		}
	}
	cells[first] = original
	return best
}
