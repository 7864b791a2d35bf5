package solve

// How the bound falls on tiles.

import "gridsolve/internal/model"

func (f *tileFrontier) weighQuadrants() {
	towards, away := uint32(f.bound.magnitude()-f.bound.price), uint32(f.bound.magnitude()+f.bound.price)
	f.quadrants = [2][2][4]uint32{ // each in the order right, down, left, up
		{{towards, towards, away, away}, {towards, away, away, towards}},
		{{away, towards, towards, away}, {away, away, towards, towards}},
	}
}

// touch returns a tile, which it first sets up if this search has not used it.
func (f *tileFrontier) touch(tile int) *tileState {
	t := &f.tiles[tile]
	if t.search == f.search {
		return t
	}
	ground, box := &f.chart.tiles[tile], &f.bound.box
	row, col := int(ground.row), int(ground.col)
	right, below := oneIf(col > box.last.Col), oneIf(row > box.last.Row)
	t.search, t.reached, t.done, t.goals, t.flooded = f.search, 0, 0, 0, 0
	t.level = right|oneIf(col+8 <= box.first.Col) == 0 || below|oneIf(row+8 <= box.first.Row) == 0
	t.patches, t.patch = ground.patches, f.chart.patches[ground.patches.first]
	surcharges := &f.quadrants[right&1][below&1]
	set := func(h model.Heading) {
		l := &t.lanes[h]
		l.front, l.open, l.turned, l.surcharge = 0, ground.exits[h], [2]uint64{}, surcharges[h]
		l.ice = ground.cheapest & -uint64(oneIf(l.surcharge == 0))
	}
	set(model.Right)
	set(model.Down)
	set(model.Left)
	set(model.Up)
	if t.level || f.targets.all {
		t.goals = f.targets.in(tile)
	}
	if t.level {
		f.divide(t, ground, model.Point{Row: row, Col: col})
	}
	return t
}

// divide works out the bound cell by cell, for a tile that is level with its box.
func (f *tileFrontier) divide(t *tileState, ground *chartTile, corner model.Point) {
	set := func(h model.Heading, towards, away uint64) {
		l := &t.lanes[h]
		if l.favoured, l.opposed = towards, away; f.bound.price < 0 {
			l.favoured, l.opposed = away, towards
		}
		if f.bound.price != 0 {
			l.ice = ground.cheapest & l.favoured
		}
		if f.endsAtGoal {
			l.open &^= t.goals
		}
	}
	left, right := f.bound.first.Col-corner.Col, f.bound.last.Col-corner.Col
	top, bottom := f.bound.first.Row-corner.Row, f.bound.last.Row-corner.Row
	leftOf, rightOf, above, below := firstColumns(left), ^firstColumns(right+1), firstRows(top), ^firstRows(bottom+1)
	set(model.Right, leftOf, ^firstColumns(right))
	set(model.Left, rightOf, firstColumns(left+1))
	set(model.Down, above, ^firstRows(bottom))
	set(model.Up, below, firstRows(top+1))
	t.lines = [2]uint64{^(above | below), ^(leftOf | rightOf)}
}

// charge lists the exits that some arrivals in a lane reach by one turn.
func (f *tileFrontier) charge(index int, cells uint64, turn model.Turn, price int32) {
	t, in := &f.tiles[index>>2], index&3
	out := (in + int(turn)) & 3
	l, state := &t.lanes[out], turnState(index, turn)
	if cells &= l.open; cells == 0 || price == model.Forbidden {
		return
	}
	due := f.queue.after(price)
	if !t.level {
		f.addByWeight(cells, state, due+l.surcharge)
		return
	}
	if f.aim != 0 && turn != model.Straight {
		aimed, aiming := cells&t.lines[in&1]&t.lanes[in].favoured, cells&t.lines[out&1]&l.favoured
		if aimed|aiming != 0 {
			f.addByBound(l, aiming, state, due-uint32(f.aim))
			f.addByBound(l, aimed, state, due+uint32(f.aim))
		}
		cells &^= aimed | aiming
	}
	f.addByBound(l, cells, state, due)
}

func (f *tileFrontier) addByBound(l *lane, cells uint64, state, due uint32) {
	price := uint32(f.bound.magnitude())
	if favoured := cells & l.favoured; favoured != 0 {
		f.addByWeight(favoured, state, due)
	}
	if level := cells &^ (l.favoured | l.opposed); level != 0 {
		f.addByWeight(level, state, due+price)
	}
	if opposed := cells & l.opposed; opposed != 0 {
		f.addByWeight(opposed, state, due+2*price)
	}
}

func (f *tileFrontier) addByWeight(cells uint64, state, due uint32) {
	patches := f.tiles[state>>4].patches
	for _, p := range f.chart.patches[patches.first:patches.end] {
		f.count = f.add(f.count, cells&p.cells, state, due+p.extra)
	}
}
