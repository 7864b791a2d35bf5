package solve_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

func (p *puzzle) String() string {
	var lines []model.Line
	if p.Table != nil {
		lines = p.Table.Lines()
	}
	return fmt.Sprintf("%s, %+v to %v, %+v\n%s", p.Rules, p.Question, p.goals(), lines, workload.Rows(slices.Collect(slices.Chunk(p.Cells, p.Cols))))
}

// check solves p and compares the route with the reference.
func check(t *testing.T, solver *solve.Solver, p *puzzle) model.Route {
	t.Helper()
	route := must(workload.Solve(solver, p.Board, &p.Question))
	route.Moves = slices.Clone(route.Moves)
	if err := p.verify(&route, p.referenceCost()); err != nil {
		t.Fatal(err)
	}
	return route
}

func (p *puzzle) verify(route *model.Route, want float64) (err error) {
	if !same(route.Cost, want) {
		err = fmt.Errorf("want cost %v", want)
	} else if route.Reachable() {
		err = p.replay(route)
	}
	if err != nil {
		return fmt.Errorf("cost %v, moves %s: %w\n%v", route.Cost, route.Moves, err, p)
	}
	return nil
}

// replay checks that a route obeys the reference's rules, costs what it says, is
// what the model's own replays make of it, and is judged optimal.
func (p *puzzle) replay(route *model.Route) error {
	w := p.follow(route.Moves)
	if !w.finished || !same(w.cost, route.Cost) || w.visited[len(w.visited)-1] != route.Goal.Point {
		return fmt.Errorf("the reference makes %+v of it", w)
	}
	if path, cost := p.modelPath(route); !slices.Equal(path, w.visited) || !same(cost, w.cost) {
		return fmt.Errorf("the path is %v at a cost of %v, want %v", path, cost, w.visited)
	}
	attempt := &model.Attempt{Moves: route.Moves}
	if p.Rules == model.Mirror {
		attempt = &model.Attempt{Changes: slices.Collect(p.Changes(&p.Question, route))}
		if err := p.checkChanges(attempt.Changes, route); err != nil {
			return err
		}
	}
	if j := p.judge(attempt, route.Cost); j.Verdict != model.Optimal || !same(j.Cost, route.Cost) {
		return fmt.Errorf("it is judged %+v", j)
	}
	return nil
}

func (p *puzzle) judge(attempt *model.Attempt, least float64) *model.Judgement {
	q := p.Question
	q.Attempt = attempt
	judgement, _ := p.Judge(&q, least, workload.Unmetered{}.Pause)
	return judgement
}

func (p *puzzle) modelPath(route *model.Route) (path []model.Point, cost float64) {
	if p.Rules.Kind() == model.Ladder {
		for minute := range p.Minutes(&p.Question, route) {
			path, cost = append(path, minute.Point), float64(minute.Time-p.StartTime)
		}
		return path, cost
	}
	for pass := range p.Passes(&p.Question, route) {
		path, cost = append(path, pass.Point), cost+float64(pass.Cost)
	}
	return path, cost
}

// checkChanges makes a mirror route's changes and shines the beam.
func (p *puzzle) checkChanges(changes []model.Change, route *model.Route) error {
	cells := slices.Clone(p.Cells)
	for _, change := range changes {
		cell := &cells[change.Row*p.Cols+change.Col]
		if *cell != change.From || change.From == change.To {
			return fmt.Errorf("%+v repeats a cell or changes nothing", change)
		}
		*cell = change.To
	}
	if beam, arrives := p.shine(cells); !arrives || !bytes.Equal(beam, route.Moves) || float64(len(changes)) != route.Cost {
		return errors.New("the changes do not send the beam along the route")
	}
	return nil
}
