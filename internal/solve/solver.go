// Package solve finds cheapest routes.
//
// Each search is Dijkstra's algorithm with a frontier that suits its costs:
// ladder.go for the ladder puzzle, mirror.go for the mirror rules, and steer.go
// for cost tables. Each takes time and memory in line with the grid in hand,
// whatever was solved before, and returns the same route every time.
package solve

import (
	"context"

	"gridsolve/internal/model"
)

const (
	// MaxCells is the largest grid that a Solver can index. Padding at most
	// triples it, and a cell's index shares 32 bits with four others.
	MaxCells = 1 << 26

	// ScratchPerCell bounds the bytes that one search needs for each cell of a
	// large grid. The steer search comes closest, with a table that queues all
	// four arrivals in every cell: 7 for its padded cells, 17 for the queue, and
	// 8 while the moves grow. Ordinary grids need 3 to 8.
	ScratchPerCell = 32
)

// checkEvery is how many steps a search takes between looks at its context.
const checkEvery = 1 << 12

// Solver solves one puzzle at a time and keeps its scratch memory for the
// next. The zero value is ready to use.
type Solver struct {
	ladder ladderSearch
	mirror mirrorSearch
	steer  steerSearch
}

// A search finds a puzzle's cost, and then, if there is a route, its moves.
type search interface {
	cost(ctx context.Context, p *model.Puzzle) (int64, error)
	moves(ctx context.Context) ([]byte, error)
}

// Route returns a cheapest route, or the context's error soon after it ends.
func (s *Solver) Route(ctx context.Context, p *model.Puzzle) (model.Route, error) {
	route, err := s.Cost(ctx, p)
	if err == nil && route.Reachable() {
		route.Moves, err = s.searchFor(p.Rules).moves(ctx)
	}
	return route, err
}

// Cost is like Route, but spares the work of recovering the moves.
func (s *Solver) Cost(ctx context.Context, p *model.Puzzle) (model.Route, error) {
	if err := ctx.Err(); err != nil {
		return model.Route{}, err
	}
	cost, err := s.searchFor(p.Rules).cost(ctx, p)
	return model.Route{Cost: cost}, err
}

func (s *Solver) searchFor(rules model.Rules) search {
	switch rules {
	case model.Mirror:
		return &s.mirror
	case model.Steer:
		return &s.steer
	default:
		return &s.ladder
	}
}

// resize returns scratch with length n and arbitrary contents.
func resize[T any](scratch []T, n int) []T {
	if cap(scratch) < n {
		return make([]T, n)
	}
	return scratch[:n]
}

// oneIf compiles to a flag-setting instruction. The searches add it to the
// tail of a queue in place of a branch that the processor could not predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// pacer looks at a context once in checkEvery steps.
type pacer struct{ steps int }

// cancelled counts some steps, and reports whether the context was found ended.
func (p *pacer) cancelled(ctx context.Context, steps int) bool {
	p.steps += steps
	return p.steps >= checkEvery && p.look(ctx)
}

func (p *pacer) look(ctx context.Context) bool {
	p.steps = 0
	return ctx.Err() != nil
}
