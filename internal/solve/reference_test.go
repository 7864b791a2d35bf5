package solve_test

import (
	"container/heap"
	"math"
	"slices"
	"strings"

	"gridsolve/internal/model"
)

// This file states the rules a second time, plainly and with none of the
// model's helpers, so that a slip in either statement shows.

// puzzle is a board with one question.
type puzzle struct {
	*model.Board
	model.Question
}

// state is a cell with the minute's parity (ladder) or the heading on entering it.
type state struct{ row, col, phase int }

type edge struct {
	move byte
	to   state
	cost float64
}

const (
	moveLetters = "RDLUCZQE"
	forbidden   = model.Forbidden
)

var (
	rowStep, colStep = [8]int{0, 1, 0, -1, 1, 1, -1, -1}, [8]int{1, 0, -1, 0, 1, -1, -1, 1}
	degrees          = []int{0, 90, 180, 270, 45, 135, 225, 315}
)

func (p *puzzle) headings() int {
	if p.Diagonal != 0 {
		return 8
	}
	return 4
}

// turnPrice is for a map. With diagonal steps, it goes by the angle.
func (p *puzzle) turnPrice(at state, out int) float64 {
	turns, angle := &p.groundAt(at).Turn, (degrees[out]-degrees[at.phase]+360)%360
	if p.Diagonal == 0 || turns[0] == forbidden {
		return turns[angle/90]
	}
	return turns[1] * float64(min(angle, 360-angle)) / 90
}

func (s state) next(h int) state { return state{s.row + rowStep[h], s.col + colStep[h], h} }

func (p *puzzle) cellAt(at state) (byte, bool) {
	if at.row < 0 || at.row >= p.Rows || at.col < 0 || at.col >= p.Cols {
		return '#', false
	}
	return p.Cells[at.row*p.Cols+at.col], true
}

// groundAt returns a wall for a place outside the grid.
func (p *puzzle) groundAt(at state) *model.Ground {
	cell, inside := p.cellAt(at)
	if !inside {
		return &model.WallGround
	}
	ground := p.Table.Ground(cell)
	if ground.IsWeighted {
		return &model.Ground{Enter: model.Everywhere(p.Weights[at.row*p.Cols+at.col]), Turn: ground.Turn}
	}
	return ground
}

func (p *puzzle) ladderEdges(from state) []edge {
	standable := ".|-"
	var edges []edge
	if p.Rules == model.Wait {
		standable = "."
		edges = append(edges, edge{'W', state{from.row, from.col, 1 - from.phase}, 1})
	}
	for h := range 4 {
		to := from.next(h)
		cell, _ := p.cellAt(to)
		liesUpright := (cell == '|') == (from.phase == 0)
		if (cell == '|' || cell == '-') && liesUpright == (rowStep[h] != 0) {
			to = to.next(h)
			cell, _ = p.cellAt(to)
		}
		if strings.IndexByte(standable, cell) >= 0 {
			edges = append(edges, edge{moveLetters[h], state{to.row, to.col, 1 - from.phase}, 1})
		}
	}
	return edges
}

// reflections gives the way out of each mirror cell for the ways in R, D, L and U.
var reflections = map[byte]string{'A': "RDLU", '.': "RDLU", 'B': "DRUL", '\\': "DRUL", 'C': "ULDR", '/': "ULDR"}

// turnsEdges lets a route step into a wall or off the grid, where it then has no move.
func (p *puzzle) turnsEdges(from state) []edge {
	cell, inside := p.cellAt(from)
	var edges []edge
	for out := range 4 {
		cost := float64(forbidden)
		switch turn := (out - from.phase + 4) % 4; {
		case !inside:
		case p.Rules == model.Steer:
			cost = p.groundAt(from).Turn[turn]
		case cell == '#' || turn == 2:
		case reflections[cell][from.phase] == moveLetters[out]:
			cost = 0
		case strings.IndexByte("ABC", cell) >= 0:
			cost = 1
		}
		if cost != forbidden {
			edges = append(edges, edge{moveLetters[out], from.next(out), cost})
		}
	}
	return edges
}

func (p *puzzle) mapEdges(from state) []edge {
	here := p.groundAt(from)
	edges := make([]edge, 0, 9)
	for out := range p.headings() {
		to, factor, walls := from.next(out), 1.0, 0
		if to.row != from.row && to.col != from.col {
			factor = p.Diagonal
			for _, beside := range []state{{from.row, to.col, 0}, {to.row, from.col, 0}} {
				if *p.groundAt(beside) == model.WallGround {
					walls++
				}
			}
		}
		prices := []float64{p.turnPrice(from, out), here.Leave[out], p.groundAt(to).Enter[out]}
		if !slices.Contains(prices, forbidden) && walls <= int(p.Corners) {
			edges = append(edges, edge{moveLetters[out], to, prices[0] + factor*(prices[1]+prices[2])})
		}
	}
	return edges
}

func (p *puzzle) edgesFrom(from state) []edge {
	switch p.Rules {
	case model.Wait, model.StepOn:
		return p.ladderEdges(from)
	case model.Terrain:
		return p.mapEdges(from)
	default:
		return p.turnsEdges(from)
	}
}

func (p *puzzle) startStates() []state {
	row, col := p.Start.Row, p.Start.Col
	switch {
	case p.Rules.Kind() == model.Ladder:
		return []state{{row, col, p.StartTime % 2}}
	case p.Start.Heading == model.NoHeading:
		states := make([]state, p.headings())
		for h := range states {
			states[h] = state{row, col, h}
		}
		return states
	default:
		return []state{{row, col, int(p.Start.Heading)}}
	}
}

func (p *puzzle) goals() []model.End {
	if p.Goals != nil {
		return slices.Collect(p.Goals.All())
	}
	return []model.End{p.Goal}
}

// finish returns what it costs to end a route in a state, or forbidden. A turns
// route that must leave its last cell needs at least one move.
func (p *puzzle) finish(at state, moved bool) float64 {
	least := float64(forbidden)
	for _, goal := range p.goals() {
		place := state{goal.Row, goal.Col, at.phase}
		switch h := int(goal.Heading); {
		case p.Rules == model.Terrain && *p.groundAt(place) == model.WallGround:
		case goal.Heading == model.NoHeading && at == place:
			return 0
		case goal.Heading == model.NoHeading:
		case p.Rules == model.Terrain && at == place:
			least = min(least, p.turnPrice(at, h))
		case p.Rules != model.Terrain && moved && at == place.next(h):
			return 0
		}
	}
	return least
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

// arrival is a state, and whether any move was made to get there.
type arrival struct {
	state
	moved bool
}

// referenceCosts is the textbook Dijkstra, from the start to everywhere.
func (p *puzzle) referenceCosts() map[arrival]float64 {
	var queue edgeHeap
	for _, start := range p.startStates() {
		queue = append(queue, edge{to: start})
	}
	costs := map[arrival]float64{}
	for queue.Len() > 0 {
		best := heap.Pop(&queue).(edge)
		at := arrival{best.to, best.move != 0}
		if _, settled := costs[at]; settled {
			continue
		}
		costs[at] = best.cost
		for _, e := range p.edgesFrom(best.to) {
			e.cost += best.cost
			heap.Push(&queue, e)
		}
	}
	return costs
}

// leastOf picks the cheapest way to finish, which is on a goal or just beyond one.
func (p *puzzle) leastOf(costs map[arrival]float64) float64 {
	if p.Rules == model.Mirror && p.Start.Point == p.Goal.Point && p.Start.Heading == (p.Goal.Heading+2)%4 {
		return model.Unreachable // a search could turn back, by using one cell as two mirrors
	}
	least := float64(forbidden)
	for _, goal := range p.goals() {
		for h := range p.headings() {
			on := state{goal.Row, goal.Col, h}
			for _, at := range []arrival{{on, false}, {on, true}, {on.next(h), true}} {
				if cost, ok := costs[at]; ok && cost < least {
					least = min(least, cost+p.finish(at.state, at.moved))
				}
			}
		}
	}
	if least == forbidden {
		return model.Unreachable
	}
	return least
}

func (p *puzzle) referenceCost() float64 { return p.leastOf(p.referenceCosts()) }

// shine returns the moves of a beam through cells, and whether it leaves at the goal.
func (p *puzzle) shine(cells []byte) (moves []byte, arrives bool) {
	for at := p.startStates()[0]; ; {
		if _, inside := p.cellAt(at); !inside {
			return moves, p.finish(at, true) == 0
		}
		cell := cells[at.row*p.Cols+at.col]
		if cell == '#' {
			return moves, false
		}
		moves = append(moves, reflections[cell][at.phase])
		at = at.next(strings.IndexByte(moveLetters, moves[len(moves)-1]))
	}
}

// fewestChanges tries every set of changes to the cells from index first on.
func (p *puzzle) fewestChanges(cells []byte, first int) float64 {
	if first == len(cells) {
		if _, arrives := p.shine(cells); arrives {
			return 0
		}
		return model.Unreachable
	}
	best := p.fewestChanges(cells, first+1)
	original := cells[first]
	if strings.IndexByte("ABC", original) < 0 {
		return best
	}
	for _, cells[first] = range []byte(strings.ReplaceAll("ABC", string(original), "")) {
		if rest := p.fewestChanges(cells, first+1); rest != model.Unreachable && (best == model.Unreachable || rest+1 < best) {
			best = rest + 1
		}
	}
	cells[first] = original
	return best
}

// walk is what the reference makes of some moves.
type walk struct {
	visited  []model.Point
	legal    int // how many moves
	cost     float64
	finished bool
}

// follow tries each way to start, and returns the walk that gets furthest for least.
func (p *puzzle) follow(moves []byte) walk {
	var best walk
	for i, at := range p.startStates() {
		w := p.followFrom(at, moves)
		if i == 0 || w.legal > best.legal || w.legal == best.legal && (w.finished && !best.finished || w.finished == best.finished && w.cost < best.cost) {
			best = w
		}
	}
	return best
}

func (p *puzzle) followFrom(at state, moves []byte) walk {
	w := walk{visited: []model.Point{p.Start.Point}}
	for _, move := range moves {
		edges := p.edgesFrom(at)
		taken := slices.IndexFunc(edges, func(e edge) bool { return e.move == move })
		if taken < 0 || p.Rules == model.Steer && *p.groundAt(edges[taken].to) == model.WallGround && p.finish(edges[taken].to, true) != 0 {
			return w
		}
		at, w.cost, w.legal = edges[taken].to, w.cost+edges[taken].cost, w.legal+1
		w.visited = append(w.visited, model.Point{Row: at.row, Col: at.col})
	}
	if last := p.finish(at, len(moves) > 0); last != forbidden {
		w.cost, w.finished = w.cost+last, true
		if p.Rules.Kind() == model.Turns && p.Goal.Heading != model.NoHeading {
			w.visited = w.visited[:len(w.visited)-1]
		}
	}
	return w
}

// same reports whether two costs are equal, apart from rounding in any fractions.
func same(a, b float64) bool {
	return a == b || (a != math.Trunc(a) || b != math.Trunc(b)) && math.Abs(a-b) <= 1e-12*max(a, b)
}
