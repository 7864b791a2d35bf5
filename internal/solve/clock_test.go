package solve_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// tickBoard has prices that are whole ticks: slow ground, one-way cells, turns and diagonals.
func (d dice) tickBoard(rows, cols int) *model.Board {
	diagonal, unit := oneOf(d, 0, 0, 0, 1, 1.5, 2), 1.0
	if diagonal == 1.5 {
		unit = 2
	}
	oneWay := model.WallGround.Leave
	oneWay[d.IntN(4)], oneWay[d.IntN(4)] = 0, unit
	symbol := func(char byte) model.Symbol { s, _ := model.SymbolOf(char); return s }
	spec := gridtext.Spec{Rules: model.Terrain, Turn: model.QuarterTurns(oneOf(d, 0.0, 0, 2)), Legend: model.Legend{
		symbol('A'): {Enter: model.Everywhere(unit)},
		symbol('B'): {Enter: model.Everywhere(2 * unit), Leave: model.Everywhere(unit * d.price(2))},
		symbol('C'): {Enter: model.Everywhere(unit), Leave: oneWay},
	}}
	if diagonal == 0 && d.IntN(4) == 0 {
		spec.Turn = model.Prices{model.LeftTurn: oneOf(d, 1.0, forbidden), model.RightTurn: d.price(3), model.Back: oneOf(d, 0, 1.0, forbidden)}
	}
	cells := oneOf(d, "A", "AAAA#", "AAAAAB#", "AAAAAABC#")
	b := must(workload.Fill(rows, cols, func(int, int) byte { return cells[d.IntN(len(cells))] }).Board(spec))
	if b.Diagonal = diagonal; diagonal != 0 {
		b.Corners = model.Corners(d.IntN(3))
	}
	return b
}

// world has periods short enough for the reference, and sometimes a long quiet time.
func (d dice) world(b *model.Board) *world {
	w, late := &world{board: b}, oneOf(d, 8, 8, 8, 150)
	for range d.IntN(oneOf(d, 3, 6, 14)) {
		at, _ := d.end(b, model.InList)
		next := door{at: at.Point, from: oneOf(d, 0, d.IntN(8), d.IntN(late))}
		switch d.IntN(8) {
		case 0:
		case 1, 2:
			next.until = next.from + 1 + d.IntN(late)
		default:
			next.every = oneOf(d, 2, 2, 3, 4, 6)
			next.until = next.from + 1 + d.IntN(next.every-1)
		}
		w.doors = append(w.doors, next)
	}
	for range d.IntN(4) {
		start, ok := d.end(b, model.AsStart)
		if !ok {
			break
		}
		k := model.Walk{Start: start, StartTime: oneOf(d, 0, 0, d.IntN(late)), Moves: d.stroll(b, start, d.IntN(5)), Repeats: d.IntN(2) == 0}
		for _, move := range slices.Backward(k.Moves) {
			if k.Repeats && move != 'W' {
				k.Moves = append(k.Moves, model.HeadingOf(move).Opposite().Move())
			}
		}
		t, _, ok := trailOf(b, &k)
		if ok != (b.FaultOfWalk(&k) == "") {
			panic("the model and the reference differ on the moves " + string(k.Moves))
		}
		longer := world{doors: w.doors, trails: append(slices.Clone(w.trails), t)}
		if _, period := longer.rhythm(); ok && period <= 120 {
			w.walks, w.trails = append(w.walks, k), longer.trails
		}
	}
	return w
}

// stroll returns random moves that the ground allows.
func (d dice) stroll(b *model.Board, start model.End, count int) (moves []byte) {
	p := &puzzle{b, model.Question{Start: start}}
	for at := p.startStates()[0]; len(moves) < count; {
		e := oneOf(d, append(p.mapEdges(at), edge{'W', at, 1})...)
		moves, at = append(moves, e.move), e.to
	}
	return moves
}

func (s *soaker) soakClock(d dice) {
	b := d.tickBoard(1+d.IntN(4), 2+d.IntN(5))
	if err := b.FaultOfTicks(); err != nil {
		s.Fatal(err)
	}
	w, searches := d.world(b), solve.EverySearch(workload.Unmetered{}, b)
	for range 8 {
		p, ok := d.question(b)
		if !ok {
			return
		}
		p.StartTime, p.Clock = oneOf(d, 0, d.IntN(12)), w.clock(d.IntN(3) == 0)
		s.questions++
		prepared := searches[oneOf(d, "chosen", "general", "general")]
		route, want := must(s.solver.Route(workload.Unmetered{}, prepared, &p.Question)), w.earliest(p)
		if _, cost := w.judge(p, route.Moves); route.Cost != want || route.Reachable() && cost != want {
			s.Fatalf("cost %v, moves %s, which take %v; want %v\n%v\n%v", route.Cost, route.Moves, cost, want, w, p)
		}
		if _, cost := p.modelPath(&route); route.Reachable() && math.Round(cost) != want {
			s.Fatalf("the path of %s adds up to %v\n%v\n%v", route.Moves, cost, w, p)
		}
		for _, moves := range [][]byte{route.Moves, d.stroll(b, p.Start, d.IntN(6)), append([]byte("W"), route.Moves...)} {
			isLegal, cost := w.judge(p, moves)
			j := p.judge(&model.Attempt{Moves: moves}, want)
			if (j.Verdict != model.Illegal) != isLegal || (j.Verdict <= model.Longer) != (cost >= 0) || cost >= 0 && (j.Cost != cost || (j.Verdict == model.Optimal) != (cost == want)) {
				s.Fatalf("%s is judged %+v, want %v and %v\n%v\n%v", moves, j, isLegal, cost, w, p)
			}
		}
	}
}

// TestLongWaitsAreShortWork counts pauses, which measure work and not time.
func TestLongWaitsAreShortWork(t *testing.T) {
	const late = model.MaxTime
	b := must(workload.Rows{[]byte("........")}.Board(gridtext.Spec{Rules: model.Terrain}))
	col := func(col int) model.Point { return model.Point{Col: col} }
	for name, c := range map[string]struct {
		doors []door
		want  float64
	}{
		"a late door":                   {[]door{{col(3), 0, late, 0}}, late + 4},
		"behind one that flickers":      {[]door{{col(2), 0, 1, 2}, {col(3), 0, late, 0}}, late + 4},
		"which the start is on":         {[]door{{col(0), 1, 2, 4}, {col(1), 3, 4, 4}, {col(3), 0, late, 0}}, late + 4},
		"long periods, apart":           {[]door{{col(1), 0, 1, 2}, {col(2), 0, 1, 2}, {col(4), 0, 1, 999_983}, {col(6), 0, 1, 999_979}}, model.Unreachable},
		"and one that is shut for ever": {[]door{{col(1), 0, 1, 2}, {col(2), 0, 1, 999_983}, {col(3), 0, 1, 999_979}, {col(5), 0, 0, 0}}, model.Unreachable},
	} {
		q := model.Question{Goal: model.End{Point: col(7), Heading: model.NoHeading}, Clock: (&world{board: b, doors: c.doors}).clock(false), Detail: model.CostOnly}
		host, prepared := &countingHost{}, must(solve.Prepare(workload.Unmetered{}, b, nil))
		solver := solve.Solver{MaxMoves: 1000}
		if route := must(solver.Route(host, &prepared, &q)); route.Cost != c.want || host.pauses > 1 {
			t.Errorf("%s: cost %v after %d pauses", name, route.Cost, host.pauses)
		}
		q.Detail = model.WithMoves
		_, err := solver.Route(host, &prepared, &q)
		if limit, ok := errors.AsType[model.Limit](err); c.want > 0 && (!ok || !strings.Contains(limit.Flag, "moves")) {
			t.Errorf("%s, with moves: %v", name, err)
		}
	}
}

func TestALateGoalIsNoFlood(t *testing.T) {
	b := must(workload.Fill(1024, 1024, func(int, int) byte { return '.' }).Board(gridtext.Spec{Rules: model.Terrain}))
	goal := model.End{Point: model.Point{Row: 1000, Col: 30}, Heading: model.NoHeading}
	clock := (&world{board: b, doors: []door{{goal.Point, 0, model.MaxTime, 0}}}).clock(true)
	q, host := model.Question{Start: model.End{Point: model.Point{Col: 900}}, Goal: goal, Clock: clock, Detail: model.CostOnly}, new(countingHost)
	prepared := must(solve.Prepare(workload.Unmetered{}, b, nil))
	if route := must(new(solve.Solver).Route(host, &prepared, &q)); route.Cost != model.MaxTime || host.pauses > 20 {
		t.Errorf("cost %v after %d pauses", route.Cost, host.pauses)
	}
}
