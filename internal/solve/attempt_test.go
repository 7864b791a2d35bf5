package solve_test

import (
	"slices"
	"strings"
	"testing"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
)

// TestAttemptsGetTheReferencesVerdict is here because the reference is.
func TestAttemptsGetTheReferencesVerdict(t *testing.T) {
	t.Parallel()
	for rules := range model.RulesCount {
		d, verdicts := newDice(5, rules), map[model.Verdict]int{}
		var solver solve.Solver
		for range 2500 {
			p := d.puzzle(rules)
			route := check(t, &solver, p)
			var want model.Judgement
			attempt := new(model.Attempt)
			if rules == model.Mirror {
				attempt.Changes = spoil(d, slices.Collect(p.Changes(&p.Question, &route)), func() model.Change { return d.change(p) })
				want = p.judgeChanges(attempt.Changes)
			} else {
				attempt.Moves = spoil(d, route.Moves, func() byte { return oneOf(d, []byte("UDLRUDLRW")...) })
				want = p.judgeMoves(attempt.Moves)
			}
			if want.Verdict == model.Longer && model.AtMost(want.Cost, route.Cost) {
				want.Verdict = model.Optimal
			}
			got := p.judge(attempt, route.Cost)
			if got.Verdict != want.Verdict || !same(got.Cost, want.Cost) || got.Index != want.Index || (got.Detail != "") != (want.Verdict == model.Illegal || p.Rules == model.Mirror && want.Verdict == model.Unfinished) ||
				got.Place != want.Place && p.Contains(want.Place) {
				t.Fatalf("%s %+v\n got %+v\nwant %+v\n%v", attempt.Moves, attempt.Changes, got, want, p)
			}
			verdicts[got.Verdict]++
		}
		if len(verdicts) != 4 {
			t.Errorf("%s: the test needs every verdict, and has %v", rules, verdicts)
		}
	}
}

// spoil cuts a solution, adds to it, alters it, or replaces it.
func spoil[T any](d dice, solution []T, random func() T) []T {
	at := d.IntN(len(solution) + 1)
	switch d.IntN(5) {
	case 0:
		return solution[:at]
	case 1:
		return slices.Insert(solution, at, random())
	case 2:
		return slices.Insert(solution, at, random(), random())
	case 3:
		return slices.Replace(solution, at, min(at+1, len(solution)), random())
	default:
		return []T{random(), random(), random(), random()}[:d.IntN(5)]
	}
}

func (d dice) change(p *puzzle) model.Change {
	return model.Change{
		Point: model.Point{Row: d.IntN(p.Rows+1) - d.IntN(2), Col: d.IntN(p.Cols)},
		From:  oneOf[byte](d, 0, 0, 0, 'A'), To: oneOf[byte](d, 'A', 'B', 'C'),
	}
}

// judgeMoves calls any finished attempt longer.
func (p *puzzle) judgeMoves(moves []byte) model.Judgement {
	w := p.follow(moves)
	j := model.Judgement{Verdict: model.Unfinished, Cost: w.cost, Index: w.legal, Place: w.visited[len(w.visited)-1]}
	if p.Contains(j.Place) && p.IsWall(p.At(j.Place)) { // it has left its goal, and stood there last
		j.Place = p.Goal.Point
	}
	if w.legal < len(moves) {
		j.Verdict = model.Illegal
	} else if w.finished {
		j.Verdict = model.Longer
	}
	return j
}

func (p *puzzle) judgeChanges(changes []model.Change) model.Judgement {
	cells := slices.Clone(p.Cells)
	for i, change := range changes {
		cell, inside := p.cellAt(state{row: change.Row, col: change.Col})
		if !inside || !strings.ContainsRune("ABC", rune(cell)) || cell == change.To || change.From != 0 && change.From != cell ||
			slices.ContainsFunc(changes[:i], func(c model.Change) bool { return c.Point == change.Point }) {
			return model.Judgement{Verdict: model.Illegal, Cost: float64(i), Index: i, Place: change.Point}
		}
		cells[change.Row*p.Cols+change.Col] = change.To
	}
	j := model.Judgement{Verdict: model.Unfinished, Cost: float64(len(changes)), Index: len(changes)}
	if _, arrives := p.shine(cells); arrives {
		j.Verdict = model.Longer
	}
	return j
}
