package solve

// The map search, which also serves every cost table.
//
// It is A* over (cell, heading), done as Dijkstra's algorithm on reduced prices.
// Let c be the price of the cheapest step. A step towards the goal is charged c
// less than its price, and a step away c more:
//
//	S . . G    with every step at 1, the direct route is charged 0 + 0 + 0,
//	. . . .    and the one through the lower row 2 + 0 + 0 + 0 + 0.
//
// All routes to the goal are shifted by the same amount, so the cheapest stays the
// cheapest, but it is found before any detour has begun. The sum of the charges
// is called time here, to keep it apart from cost.
//
// For the costs to many goals, the bound is turned round: steps away from the
// start are the cheap ones. That favours no goal, but makes most steps free.
//
// This file chooses between two frontiers. map_tiles.go moves many cells at once,
// which pays where neighbours cost the same, and map_cells.go takes any prices.

import (
	"encoding/binary"
	"slices"

	"gridsolve/internal/model"
)

type mapSearch struct {
	*meter
	chart   *Chart
	own     Chart // for a board that is not shared
	start   model.End
	bound   bound
	offset  int64 // from a time to its cost, apart from the bound at the cell reached
	targets targets
	tiles   tileFrontier
	cells   cellFrontier
}

func (s *mapSearch) forget() {
	s.chart, s.own.board, s.cells.loaded = nil, nil, nil
	s.targets.forget()
}

func (s *mapSearch) cost(m *meter, b *model.Board, q *model.Question) (int64, model.End) {
	s.prepare(m, b, q.Start)
	if q.Goals != nil {
		s.targets.setList(m, s.chart, q.Goals)
	} else {
		s.targets.setOne(s.chart, q.Goal)
	}
	s.bound = bound{box: s.targets.box, price: s.chart.cheapestStep}
	s.targets.seekNearest()
	s.run()
	return s.targets.nearest.cost, s.targets.nearest.goal
}

func (s *mapSearch) costs(m *meter, b *model.Board, start model.End, goals []model.End) []int64 {
	s.prepare(m, b, start)
	s.targets.setList(m, s.chart, goals)
	s.bound = bound{box: box{start.Point, start.Point}, price: -s.chart.cheapestStep}
	s.targets.seekAll(m)
	s.run()
	return s.targets.costs
}

func (s *mapSearch) prepare(m *meter, b *model.Board, start model.End) {
	s.meter, s.start = m, start
	if s.chart == nil || s.chart.board != b {
		s.forget()
		s.chart = &s.own
		s.own.draw(m, b)
	}
}

func (s *mapSearch) run() {
	b := s.chart.board
	s.offset = s.bound.at(s.start.Point) - int64(s.chart.owed[b.At(s.start.Point)])
	switch {
	case b.IsWall(b.At(s.start.Point)) || s.targets.standing == 0:
	case s.chart.tiled:
		s.tiles.run(s)
	default:
		s.cells.run(s)
	}
}

func (s *mapSearch) appendMoves(trail []byte) []byte {
	runBack := s.cells.runBack
	if s.chart.tiled {
		runBack = s.tiles.runBack
	}
	end := &s.targets.nearest
	if s.chart.board.Rules == model.Steer && end.goal.Heading != model.NoHeading {
		trail = append(withRoom(s.meter, trail, 1), end.goal.Heading.Move()) // such a route leaves its goal
	}
	for at, in := end.goal.Point, end.in; !s.isStart(at, in); {
		back := model.Point{}.Next(in.Opposite())
		steps, before := runBack(at.Next(in.Opposite()), in)
		// A run is at most eight steps: write eight letters, and keep as many as it has.
		trail = binary.LittleEndian.AppendUint64(withRoom(s.meter, trail, 8), topRow*uint64(in.Move()))[:len(trail)+steps]
		s.spend(1)
		at, in = model.Point{Row: at.Row + steps*back.Row, Col: at.Col + steps*back.Col}, before
	}
	slices.Reverse(trail)
	return trail
}

func (s *mapSearch) isStart(at model.Point, in model.Heading) bool {
	return at == s.start.Point && (in == s.start.Heading || s.start.Heading == model.NoHeading)
}

// box is a rectangle of cells, from its top left to its bottom right.
type box struct{ first, last model.Point }

// bound lowers the charge for a step towards a box by some price, and raises it
// for a step away. A negative price turns that round.
type bound struct {
	box
	price int32
}

func (b *bound) magnitude() int32 { return max(b.price, -b.price) }

// at returns how far the time of reaching a cell is ahead of its cost, up to a constant.
func (b *bound) at(p model.Point) int64 {
	distance := max(b.first.Row-p.Row, p.Row-b.last.Row, 0) + max(b.first.Col-p.Col, p.Col-b.last.Col, 0)
	return int64(b.price) * int64(distance)
}

// surcharges returns what the bound adds to a step from a cell, by heading.
func (b *bound) surcharges(p model.Point) model.Prices {
	forwards := func(x, first, last int) int32 { return b.price * int32(oneIf(x >= last)-oneIf(x < first)) }
	return model.Prices{
		model.Right: forwards(p.Col, b.first.Col, b.last.Col), model.Left: forwards(-p.Col, -b.last.Col, -b.first.Col),
		model.Down: forwards(p.Row, b.first.Row, b.last.Row), model.Up: forwards(-p.Row, -b.last.Row, -b.first.Row),
	}
}
