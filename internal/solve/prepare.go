package solve

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/bycell"
	"gridsolve/internal/solve/bytile"
	"gridsolve/internal/solve/jump"
	"gridsolve/internal/solve/reduced"
)

// Prepared is a board that has chosen its search. It never changes, so any number of
// solvers can ask questions of it at once.
type Prepared struct {
	Board *model.Board
	// Size is the bytes that were reserved for it.
	Size int

	// For a board with a table of its own, the first of these that is not nil. But landmarks
	// in the graph put that before cells, for a route to one goal.
	jumps *jump.Board // only for routes to one goal each
	tiles *bytile.Board
	cells *bycell.Board
	graph *astar.Graph
}

// Prepare chooses a board's search, and does the work that all its questions share. It may
// be told of the cases that will be asked, and does more for many. An error comes from the host.
func Prepare(host Host, b *model.Board, cases []model.Case) (p Prepared, err error) {
	p.Board = b
	if b.Table == nil || b.Table == model.SteerTable {
		return p, nil
	}
	m := &meter.Meter{Host: host}
	defer func() { p.Size = m.Reserved }()
	defer meter.Catch(&err)
	routes := routesOf(m, b, cases)
	work := sweeps(b, routes)
	if hasFastSearch(b) {
		// The search by cells has no bound where each cell has a weight, but is quick without one.
		if p = prepareTable(m, b); p.cells != nil && p.cells.IsWeighted() && work >= 10*sweepsForLandmarks {
			p.graph = astar.NewGraph(m, b)
			p.graph.AddLandmarks(m)
		}
		return p, nil
	}
	switch p.graph, p.jumps = astar.NewGraph(m, b), jump.Prepare(m, b); {
	case p.jumps == nil && work >= sweepsForLandmarks:
		p.graph.AddLandmarks(m)
	case p.jumps != nil && p.jumps.RepaysLandmarks(m, routes):
		p.jumps.AddLandmarks(m)
	}
	return p, nil
}

// hasFastSearch reports whether a board with a table can be searched by tile or by cell.
func hasFastSearch(b *model.Board) bool { return b.Diagonal == 0 && b.Table.IsWhole() }

func prepareTable(m *meter.Meter, b *model.Board) Prepared {
	p, table := Prepared{Board: b}, reduced.NewTable(m, b)
	if p.tiles = bytile.Prepare(m, table); p.tiles == nil {
		p.cells = bycell.Prepare(m, table)
	}
	return p
}

// sweepsForLandmarks is about where they have repaid their cost.
const sweepsForLandmarks = 40

// routesOf returns the ends of the cases that have no clock, and one goal that is on no wall.
func routesOf(m *meter.Meter, b *model.Board, cases []model.Case) [][2]model.Point {
	routes := meter.Make[[2]model.Point](m, len(cases))[:0]
	for i := range cases {
		if c := &cases[i]; c.Err == nil && c.Goals == nil && c.Clock == nil && !b.IsWall(b.At(c.Start.Point)) && !b.IsWall(b.At(c.Goal.Point)) {
			routes = append(routes, [2]model.Point{c.Start.Point, c.Goal.Point})
		}
	}
	return routes
}

// sweeps estimates how many times some routes' searches would cover the board, taking each to
// cover the square of its distance. It goes by the request alone, so the same one gets the same routes.
func sweeps(b *model.Board, routes [][2]model.Point) (covered float64) {
	for _, route := range routes {
		rows, cols := (&model.Box{First: route[1], Last: route[1]}).Gap(route[0])
		covered += min(1, float64(rows+cols)*float64(rows+cols)/float64(len(b.Cells)))
	}
	return covered
}
