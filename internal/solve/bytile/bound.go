package bytile

// How the bound falls on tiles.

import (
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/reduced"
	"gridsolve/internal/solve/tile"
)

func (s *Search) weighQuadrants() {
	towards, away := uint32(s.query.Bound.Magnitude()-s.query.Bound.Price), uint32(s.query.Bound.Magnitude()+s.query.Bound.Price)
	s.quadrants = [2][2][4]uint32{ // each in the order right, down, left, up
		{{towards, towards, away, away}, {towards, away, away, towards}},
		{{away, towards, towards, away}, {away, away, towards, towards}},
	}
}

// touch returns a tile, which it first sets up if this search has not used it.
func (s *Search) touch(index int) *tileState {
	t := &s.tiles[index]
	if t.search == s.search {
		return t
	}
	ground, box := &s.board.tiles[index], &s.query.Bound.Box
	row, col := int(ground.row), int(ground.col)
	right, below := bit.OneIf(col > box.Last.Col), bit.OneIf(row > box.Last.Row)
	t.search, t.reached, t.done, t.goals, t.flooded = s.search, 0, 0, 0, 0
	t.inLine = right|bit.OneIf(col+8 <= box.First.Col) == 0 || below|bit.OneIf(row+8 <= box.First.Row) == 0
	t.patches, t.patch = ground.patches, s.board.patches[ground.patches.first]
	surcharges := &s.quadrants[right&1][below&1]
	set := func(h model.Heading) {
		l := &t.lanes[h]
		l.front, l.open, l.turned, l.surcharge = 0, ground.exits[h], [2]uint64{}, surcharges[h]
		l.free = ground.cheapest & -uint64(bit.OneIf(l.surcharge == 0))
	}
	set(model.Right)
	set(model.Down)
	set(model.Left)
	set(model.Up)
	if t.inLine || s.query.Goals.SeeksAll() {
		t.goals = s.query.Goals.InTile(model.Point{Row: row, Col: col})
	}
	if t.inLine {
		s.divide(t, ground, model.Point{Row: row, Col: col})
	}
	return t
}

// divide works out the bound cell by cell, for a tile that is in line with its box.
func (s *Search) divide(t *tileState, ground *groundTile, corner model.Point) {
	set := func(h model.Heading, towards, away uint64) {
		l := &t.lanes[h]
		if l.favoured, l.opposed = towards, away; s.query.Bound.Price < 0 {
			l.favoured, l.opposed = away, towards
		}
		if s.query.Bound.Price != 0 {
			l.free = ground.cheapest & l.favoured
		}
		if s.skip.pastGoal {
			l.open &^= t.goals
		}
	}
	left, right := s.query.Bound.Box.First.Col-corner.Col, s.query.Bound.Box.Last.Col-corner.Col
	top, bottom := s.query.Bound.Box.First.Row-corner.Row, s.query.Bound.Box.Last.Row-corner.Row
	leftOf, rightOf, above, below := tile.FirstColumns(left), ^tile.FirstColumns(right+1), tile.FirstRows(top), ^tile.FirstRows(bottom+1)
	set(model.Right, leftOf, ^tile.FirstColumns(right))
	set(model.Left, rightOf, tile.FirstColumns(left+1))
	set(model.Down, above, ^tile.FirstRows(bottom))
	set(model.Up, below, tile.FirstRows(top+1))
	t.lines = [2]uint64{^(above | below), ^(leftOf | rightOf)}
}

// charge lists the exits that some arrivals in a lane reach by one turn.
func (s *Search) charge(index int, cells uint64, turn model.Turn, price int32) {
	t, in := &s.tiles[index>>2], index&3
	out := (in + int(turn)) & 3
	l, state := &t.lanes[out], turnState(index, turn)
	if cells &= l.open; cells == 0 || price == reduced.Forbidden {
		return
	}
	due := s.queue.After(price)
	if !t.inLine {
		s.addByWeight(cells, state, due+l.surcharge)
		return
	}
	if s.skip.aim != 0 && turn != model.Straight {
		aimed, aiming := cells&t.lines[in&1]&t.lanes[in].favoured, cells&t.lines[out&1]&l.favoured
		if aimed|aiming != 0 {
			s.addByBound(l, aiming, state, due-uint32(s.skip.aim))
			s.addByBound(l, aimed, state, due+uint32(s.skip.aim))
		}
		cells &^= aimed | aiming
	}
	s.addByBound(l, cells, state, due)
}

func (s *Search) addByBound(l *lane, cells uint64, state, due uint32) {
	price := uint32(s.query.Bound.Magnitude())
	if favoured := cells & l.favoured; favoured != 0 {
		s.addByWeight(favoured, state, due)
	}
	if neutral := cells &^ (l.favoured | l.opposed); neutral != 0 {
		s.addByWeight(neutral, state, due+price)
	}
	if opposed := cells & l.opposed; opposed != 0 {
		s.addByWeight(opposed, state, due+2*price)
	}
}

func (s *Search) addByWeight(cells uint64, state, due uint32) {
	patches := s.tiles[state>>4].patches
	for _, p := range s.board.patches[patches.first:patches.end] {
		s.count = s.add(s.count, cells&p.cells, state, due+p.extra)
	}
}
