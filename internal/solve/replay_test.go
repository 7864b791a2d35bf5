package solve_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"gridsolve/internal/model"
)

// replay checks that a route obeys the reference's rules, costs what it says,
// and is what the model's own replays make of it.
func replay(p *model.Puzzle, route model.Route) error {
	at := startStates(p)[0]
	if p.Rules.Kind() == model.Turns {
		at.phase = int(p.StartHeading(route.Moves))
	}
	visited, total := []model.Point{p.Start.Point}, int64(0)
	for i, move := range route.Moves {
		edges := edgesFrom(p, at)
		taken := slices.IndexFunc(edges, func(e edge) bool { return e.move == move })
		if taken < 0 {
			return fmt.Errorf("move %d is not allowed", i)
		}
		at, total = edges[taken].to, total+edges[taken].cost
		visited = append(visited, model.Point{Row: at.row, Col: at.col})
	}
	if !finishes(p, at, len(route.Moves) > 0) || total != route.Cost {
		return fmt.Errorf("the moves end in %v at a cost of %d", at, total)
	}
	if p.Rules.Kind() == model.Turns && p.Goal.Heading != model.NoHeading {
		visited = visited[:len(visited)-1]
	}
	if path, cost := modelPath(p, route.Moves); !slices.Equal(path, visited) || cost != total {
		return fmt.Errorf("the path is %v at a cost of %d, want %v", path, cost, visited)
	}
	if p.Rules == model.Mirror {
		return checkChanges(p, route)
	}
	return nil
}

func modelPath(p *model.Puzzle, moves []byte) (path []model.Point, cost int64) {
	if p.Rules.Kind() == model.Ladder {
		for minute := range p.Minutes(moves) {
			path, cost = append(path, minute.Point), int64(minute.Time-p.StartTime)
		}
		return path, cost
	}
	for pass := range p.Passes(moves) {
		path, cost = append(path, pass.Point), cost+int64(pass.Cost)
	}
	return path, cost
}

// checkChanges makes a mirror route's changes and shines the beam.
func checkChanges(p *model.Puzzle, route model.Route) error {
	cells, count := slices.Clone(p.Cells), int64(0)
	for change := range p.Changes(route.Moves) {
		cell := &cells[change.Row*p.Cols+change.Col]
		if *cell != change.From || change.From == change.To {
			return fmt.Errorf("%+v repeats a cell or changes nothing", change)
		}
		*cell, count = change.To, count+1
	}
	if beam, arrives := shine(p, cells); !arrives || !bytes.Equal(beam, route.Moves) || count != route.Cost {
		return errors.New("the changes do not send the beam along the route")
	}
	return nil
}
