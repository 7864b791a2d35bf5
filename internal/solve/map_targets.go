package solve

import "gridsolve/internal/model"

// targets is the goals of a map search, and what has been found out about them.
type targets struct {
	chart *Chart
	ends  []model.End
	one   [1]model.End // what ends holds when there is a single goal

	// These leave out the goals that are on walls.
	standing int
	box      box
	headed   bool  // some goal has a heading
	floor    int64 // the least that any goal charges for entering it and turning there

	// An index of a list of goals. Each entry of firstAt and nextAt is 1 more than
	// an index into ends, and 0 ends the chain.
	indexed []model.End // what is in the index, which is all zero apart from that
	tiles   tiling
	cols    int
	byTile  []uint64
	firstAt []int32 // by cell
	nextAt  []int32 // by goal: another on the same cell

	// The search in hand, which ends when its time reaches horizon.
	horizon int64
	nearest struct {
		cost int64
		goal model.End
		in   model.Heading
	}
	costs   []int64 // by goal, when all are sought
	all     bool
	missing int   // how many of them have no cost yet
	settled int64 // the time from which no cost that was found can fall
}

func (t *targets) forget() {
	if t.indexed != nil {
		cols := t.cols
		for _, end := range t.indexed {
			t.firstAt[end.Row*cols+end.Col], t.byTile[t.tiles.tileOf(end.Point)] = 0, 0
		}
	}
	t.chart, t.ends, t.indexed = nil, nil, nil
}

func (t *targets) setOne(chart *Chart, goal model.End) {
	t.forget()
	t.one[0] = goal
	t.survey(chart, t.one[:])
}

func (t *targets) setList(m *meter, chart *Chart, goals []model.End) {
	if t.chart == chart && len(t.indexed) == len(goals) && &t.indexed[0] == &goals[0] {
		return
	}
	t.forget()
	b := chart.board
	t.firstAt = resize(m, t.firstAt, len(b.Cells))
	t.byTile = resize(m, t.byTile, chart.count())
	t.nextAt = resize(m, t.nextAt, len(goals))
	for i := len(goals) - 1; i >= 0; i-- {
		if at := goals[i].Point; !b.IsWall(b.At(at)) {
			first := &t.firstAt[at.Row*b.Cols+at.Col]
			t.nextAt[i], *first = *first, int32(i+1)
			t.byTile[chart.tileOf(at)] |= bitOf(at)
		}
	}
	t.survey(chart, goals)
	t.indexed, t.tiles, t.cols = goals, chart.tiling, b.Cols
	m.spend(len(goals))
}

func (t *targets) survey(chart *Chart, goals []model.End) {
	b := chart.board
	t.chart, t.ends, t.standing, t.headed, t.floor = chart, goals, 0, false, never
	t.box = box{first: model.Point{Row: b.Rows, Col: b.Cols}}
	for _, goal := range goals {
		cell := b.At(goal.Point)
		if b.IsWall(cell) {
			continue
		}
		t.standing++
		t.box.first = model.Point{Row: min(t.box.first.Row, goal.Row), Col: min(t.box.first.Col, goal.Col)}
		t.box.last = model.Point{Row: max(t.box.last.Row, goal.Row), Col: max(t.box.last.Col, goal.Col)}
		price := chart.owed[cell]
		if goal.Heading != model.NoHeading {
			turn := &b.Table.Ground(cell).Turn
			t.headed, price = true, price+min(turn[0], turn[1], turn[2], turn[3])
		}
		t.floor = min(t.floor, int64(price))
	}
}

func (t *targets) seekNearest() {
	t.all, t.horizon, t.nearest.cost = false, never, model.Unreachable
}

func (t *targets) seekAll(m *meter) {
	t.all, t.horizon, t.missing, t.settled = true, never, t.standing, 0
	t.costs = resize(m, t.costs, len(t.ends))
	for i := range t.costs {
		t.costs[i] = model.Unreachable
	}
}

// in returns the goals in a tile.
func (t *targets) in(tile int) uint64 {
	if t.indexed != nil {
		return t.byTile[tile]
	}
	if goal := t.one[0].Point; t.chart.tileOf(goal) == tile {
		return bitOf(goal)
	}
	return 0
}

// arrive notes that the search has reached a cell with goals on it, at some time
// and on some heading. It reports whether the search is over.
func (s *mapSearch) arrive(at model.Point, in model.Heading, now int64) bool {
	t, b := &s.targets, s.chart.board
	index := at.Row*b.Cols + at.Col
	cell := b.Cells[index]
	cost, turns := now+s.offset-s.bound.at(at)+int64(s.chart.owed[cell]), &b.Table.Ground(cell).Turn

	link := int32(1)
	if t.indexed != nil {
		link = t.firstAt[index]
	}
	for ; link != 0; link = t.after(link) {
		goal, turn := t.ends[link-1], int64(0)
		if goal.Heading != model.NoHeading {
			turn = int64(turns[in.TurnTo(goal.Heading)])
		}
		switch total := cost + turn; {
		case turn == model.Forbidden:
		case t.all:
			t.offer(&t.costs[link-1], total, now+turn)
		case t.nearest.cost == model.Unreachable || total < t.nearest.cost:
			t.nearest.cost, t.nearest.goal, t.nearest.in = total, goal, in
			t.horizon = total - s.offset - t.floor
		}
	}
	return now >= t.horizon
}

func (t *targets) after(link int32) int32 {
	if t.indexed == nil {
		return 0
	}
	return t.nextAt[link-1]
}

// offer lowers one goal's cost, which an arrival before some time could still beat.
func (t *targets) offer(known *int64, cost, certain int64) {
	if *known != model.Unreachable {
		*known = min(*known, cost)
		return
	}
	*known, t.settled = cost, max(t.settled, certain)
	if t.missing--; t.missing == 0 {
		t.horizon = t.settled
	}
}
