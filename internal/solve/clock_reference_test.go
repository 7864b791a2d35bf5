package solve_test

// The rules of the clock a second time, a tick at a time.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// door is an entry of closed. An until of 0 is for ever.
type door struct {
	at                 model.Point
	from, until, every int
}

func (d door) isClosed(tick int) bool {
	if d.every > 0 && tick >= d.from {
		tick = d.from + (tick-d.from)%d.every
	}
	return tick >= d.from && (d.until == 0 || tick < d.until)
}

// trail is where a walker is at each tick. After the last, it goes round the last few for ever.
type trail struct {
	cells []model.Point
	round int
}

func (t *trail) at(tick int) model.Point {
	if first := len(t.cells) - t.round; tick >= first {
		tick = first + (tick-first)%t.round
	}
	return t.cells[tick]
}

// trailOf returns false if the ground forbids the moves. It also returns the last state.
func trailOf(b *model.Board, k *model.Walk) (trail, state, bool) {
	p, at := &puzzle{Board: b}, state{k.Start.Row, k.Start.Col, int(k.Start.Heading)}
	if k.Start.Heading == model.NoHeading {
		at.phase = strings.IndexByte(moveLetters, (strings.TrimLeft(string(k.Moves), "W") + "R")[0])
	}
	t, rounds := trail{slices.Repeat([]model.Point{k.Start.Point}, k.StartTime+1), 1}, 1
	if k.Repeats && len(k.Moves) > 0 {
		rounds = 2
	}
	for round := range rounds {
		before := len(t.cells)
		for _, move := range k.Moves {
			edges := append(p.mapEdges(at), edge{'W', at, 1})
			taken := slices.IndexFunc(edges, func(e edge) bool { return e.move == move })
			if taken < 0 {
				return t, at, false
			}
			t.cells = append(t.cells, slices.Repeat(t.cells[len(t.cells)-1:], int(math.Round(edges[taken].cost))-1)...)
			at = edges[taken].to
			t.cells = append(t.cells, model.Point{Row: at.row, Col: at.col})
		}
		if round == 1 {
			t.round = len(t.cells) - before
		}
	}
	return t, at, !k.Repeats || t.cells[len(t.cells)-1] == k.Start.Point
}

// world is a board with doors and other walkers.
type world struct {
	board  *model.Board
	doors  []door
	walks  []model.Walk
	trails []trail
}

// rhythm returns a tick from which all repeats, and its period.
func (w *world) rhythm() (settled, period int) {
	period = 1
	repeatEvery := func(every int) {
		for step := period; period%every != 0; {
			period += step
		}
	}
	for _, d := range w.doors {
		settled = max(settled, d.from, d.until)
		repeatEvery(max(d.every, 1))
	}
	for _, t := range w.trails {
		settled = max(settled, len(t.cells))
		repeatEvery(t.round)
	}
	return settled + 1, period
}

func (w *world) isTaken(at model.Point, tick int) bool {
	return slices.ContainsFunc(w.doors, func(d door) bool { return d.at == at && d.isClosed(tick) }) ||
		slices.ContainsFunc(w.trails, func(t trail) bool { return t.at(tick) == at })
}

// allows reports whether a walker may be in one cell at some tick, having been in another at the tick before.
func (w *world) allows(from, to model.Point, tick int) bool {
	return !w.isTaken(to, tick) && (from == to || !slices.ContainsFunc(w.trails, func(t trail) bool {
		was, is := t.at(tick-1), t.at(tick)
		return was.Row+is.Row == from.Row+to.Row && was.Col+is.Col == from.Col+to.Col
	}))
}

// finishAt returns the first tick at which a walker in some state can have ended its route.
func (w *world) finishAt(p *puzzle, at state, tick int, stays bool) int {
	turn := p.finish(at, true)
	if turn == forbidden {
		return math.MaxInt
	}
	last := tick + int(turn)
	if settled, period := w.rhythm(); stays {
		last = max(last, settled) + period
	}
	for t := tick; t <= last; t++ {
		if w.isTaken(model.Point{Row: at.row, Col: at.col}, t) {
			return math.MaxInt
		}
	}
	return tick + int(turn)
}

// earliest tries every move at every tick.
func (w *world) earliest(p *puzzle) float64 {
	settled, period := w.rhythm()
	due, seen, best := map[int][]state{}, map[[2]any]bool{}, math.MaxInt
	if !w.isTaken(p.Start.Point, p.StartTime) {
		due[p.StartTime] = p.startStates()
	}
	for tick := p.StartTime; len(due) > 0 && tick < best; tick++ {
		for _, at := range due[tick] {
			key := [2]any{at, min(tick, settled) + max(0, tick-settled)%period}
			if seen[key] {
				continue
			}
			seen[key], best = true, min(best, w.finishAt(p, at, tick, p.Clock.Stays))
			for _, e := range append(p.mapEdges(at), edge{'W', at, 1}) {
				if end := tick + int(math.Round(e.cost)); w.allowsMove(at, e.to, tick, end) {
					due[end] = append(due[end], e.to)
				}
			}
		}
		delete(due, tick)
	}
	if best == math.MaxInt {
		return model.Unreachable
	}
	return float64(best - p.StartTime)
}

func (w *world) allowsMove(from, to state, begin, end int) bool {
	here := model.Point{Row: from.row, Col: from.col}
	for tick := begin; tick < end; tick++ {
		if w.isTaken(here, tick) {
			return false
		}
	}
	return w.allows(here, model.Point{Row: to.row, Col: to.col}, end)
}

// judge returns whether some moves are legal, and their cost if they end the route.
func (w *world) judge(p *puzzle, moves []byte) (isLegal bool, cost float64) {
	t, last, isLegal := trailOf(p.Board, &model.Walk{Start: p.Start, StartTime: p.StartTime, Moves: moves})
	for tick := p.StartTime; tick < len(t.cells) && len(moves) > 0; tick++ {
		isLegal = isLegal && w.allows(t.at(max(tick-1, p.StartTime)), t.at(tick), tick)
	}
	lasts, end := []state{last}, math.MaxInt
	if strings.Trim(string(moves), "W") == "" {
		lasts = p.startStates()
	}
	for _, at := range lasts {
		end = min(end, w.finishAt(p, at, len(t.cells)-1, p.Clock.Stays))
	}
	if !isLegal || end == math.MaxInt {
		return isLegal, model.Unreachable
	}
	return true, float64(end - p.StartTime)
}

func (w *world) clock(stays bool) *model.Clock {
	m, closures := &meter.Meter{Host: workload.Unmetered{}}, []model.Closure{}
	for _, d := range w.doors {
		c := model.Closure{From: int64(d.from), Until: int64(d.until), Every: int64(d.every), Place: w.board.PlaceOf(d.at)}
		if d.until == 0 {
			c.Until = model.Forever
		}
		closures = append(closures, c)
	}
	return &model.Clock{Closed: model.NewSchedule(m, slices.Values(closures)), Others: model.NewSchedule(m, w.board.ClosuresOf(w.walks)), Stays: stays}
}

func (w *world) String() string {
	text := fmt.Sprintf("diagonal %v, corners %v, doors %+v", w.board.Diagonal, w.board.Corners, w.doors)
	for _, k := range w.walks {
		text += fmt.Sprintf("\n%v at %d: %s, %v", k.Start, k.StartTime, k.Moves, k.Repeats)
	}
	return text
}
