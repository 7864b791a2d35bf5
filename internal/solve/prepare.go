package solve

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/bycell"
	"gridsolve/internal/solve/bytile"
	"gridsolve/internal/solve/reduced"
)

// Prepared is a board that has chosen its search. It never changes, so any number of
// solvers can ask questions of it at once.
type Prepared struct {
	Board *model.Board
	// Size is the bytes that were reserved for it.
	Size int

	// For a board with a table of its own, the first of these that is not nil.
	tiles *bytile.Board
	cells *bycell.Board
	graph *astar.Graph
}

// Prepare chooses a board's search, and does the work that all its questions share.
// An error comes from the host.
func Prepare(host Host, b *model.Board) (p Prepared, err error) {
	p.Board = b
	if b.Table == nil || b.Table == model.SteerTable {
		return p, nil
	}
	m := &meter.Meter{Host: host}
	defer func() { p.Size = m.Reserved }()
	defer meter.Catch(&err)
	if b.Diagonal != 0 || !b.Table.IsWhole() {
		p.graph = astar.NewGraph(m, b)
		return p, nil
	}
	table := reduced.NewTable(m, b)
	if p.tiles = bytile.Prepare(m, table); p.tiles == nil {
		p.cells = bycell.Prepare(m, table)
	}
	return p, nil
}
