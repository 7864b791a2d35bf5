package astar

import (
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
)

// Bound is a consistent estimate of what a route still has to pay. It is the least that
// steps to a box could cost on open ground, plus the least that turns could. Each is the
// true cost in an easier problem, and they count different prices. The zero value is always 0.
type Bound struct {
	box        model.Box
	step, turn float64
	saving     float64 // by a diagonal step in place of two straight ones
}

// BoundTo returns the bound for goals that lie in a box.
func (g *Graph) BoundTo(box model.Box) Bound {
	b := Bound{box: box, step: g.cheapestStep, turn: g.cheapestTurn}
	if g.Board.Diagonal != 0 {
		b.saving = (2 - g.Board.Diagonal) * b.step
	}
	return b
}

// Steps returns how many straight steps a cell is from the box.
func (b *Bound) Steps(at model.Point) int {
	rows, cols := b.box.Gap(at)
	return rows + cols
}

// At returns the estimate for a walker that has entered a cell on some heading.
func (b *Bound) At(at model.Point, in model.Heading) float64 {
	rows, cols := b.box.Gap(at)
	estimate := b.step*float64(rows+cols) - b.saving*float64(min(rows, cols))
	if b.turn == 0 {
		return estimate
	}
	needs := bit.OneIf(at.Col < b.box.First.Col)<<model.Right | bit.OneIf(at.Row < b.box.First.Row)<<model.Down |
		bit.OneIf(at.Col > b.box.Last.Col)<<model.Left | bit.OneIf(at.Row > b.box.Last.Row)<<model.Up
	return estimate + b.turn*quarterTurns[needs&15][in&3]
}

// quarterTurns holds how many it takes to face each of a set of headings, by the heading at first.
var quarterTurns = func() (turns [16][model.StraightHeadings]float64) {
	for needs := range turns {
		for in := range model.StraightHeadings {
			for out := range model.StraightHeadings {
				if needs>>out&1 != 0 { // of two, the nearer is on the way to the farther
					turns[needs][in] = max(turns[needs][in], float64(in.TurnTo(out).Eighths()/2))
				}
			}
		}
	}
	return turns
}()
