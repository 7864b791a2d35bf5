package solve

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/astar"
	"gridsolve/internal/solve/bycell"
	"gridsolve/internal/solve/jump"
	"gridsolve/internal/solve/reduced"
)

// EverySearch prepares a board for each search that can take it, by name.
func EverySearch(host Host, b *model.Board) map[string]*Prepared {
	chosen, err := Prepare(host, b, nil)
	if err != nil {
		panic(err)
	}
	all, m := map[string]*Prepared{"chosen": &chosen}, &meter.Meter{Host: host}
	if b.Table == nil {
		return all
	}
	own := *b // so that the steer search does not take it
	own.Table = new(*b.Table)
	all["general"] = &Prepared{Board: &own, graph: astar.NewGraph(m, &own)}
	all["general, with landmarks"] = &Prepared{Board: &own, graph: astar.NewGraph(m, &own)}
	all["general, with landmarks"].graph.AddLandmarks(m)
	if chosen.jumps != nil {
		all["landmarks"] = &Prepared{Board: b, graph: chosen.graph, jumps: jump.Prepare(m, b)}
		all["landmarks"].jumps.AddLandmarks(m)
	}
	if chosen.tiles != nil {
		all["by cell"] = &Prepared{Board: b, cells: bycell.Prepare(m, reduced.NewTable(m, b))}
	}
	return all
}

// Expanded returns how many states the last general search expanded.
func (s *Solver) Expanded() int { return s.general.Expanded }
