package solve_test

import (
	"math"
	"math/rand/v2"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

// dice draws random boards and questions.
type dice struct{ *rand.Rand }

func newDice(seed uint64, rules model.Rules) dice {
	return dice{rand.New(rand.NewPCG(seed, uint64(rules)))}
}

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) price(below int) float64 { return float64(d.IntN(below)) }

// side favours sizes on and around the edges of tiles.
func (d dice) side() int { return oneOf(d, 1, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 25, 33) }

func (d dice) board(rules model.Rules, rows, cols int) *model.Board {
	spec := gridtext.Spec{Rules: rules}
	symbols := map[model.Kind]string{model.Ladder: "..*#|-", model.Turns: "AABBCC#", model.Map: "AAAABC#"}[rules.Kind()]
	switch {
	case rules == model.Mirror:
		symbols += `.\/`
	case rules == model.Terrain, rules == model.Steer && d.IntN(3) > 0:
		if d.IntN(4) == 0 {
			symbols += "DEFGHIJ"
		}
		spec.Legend, spec.Turn = d.legend(rules, "ABCDEFGHIJ")
	}
	// A few symbols, some of them twice, give every density, and blocks give patches.
	palette, block := make([]byte, 1+d.IntN(12)), oneOf(d, 1, 1, 1, 3)
	for i := range palette {
		palette[i] = symbols[d.IntN(len(symbols))]
	}
	blocks := workload.Fill(rows, cols, func(int, int) byte { return oneOf(d, palette...) })
	return must(workload.Fill(rows, cols, func(r, c int) byte { return blocks[r/block][c/block] }).Board(spec))
}

// legend draws tables of every kind that the map search tells apart.
func (d dice) legend(rules model.Rules, symbols string) (model.Legend, model.Prices) {
	menu := oneOf(d, []float64{0}, []float64{1}, []float64{0, 7}, []float64{0, 0, 0, 1}, []float64{1, 2, 3}, []float64{0, 1, 2, 3, 70},
		[]float64{0, 1, model.MaxPrice, model.MaxPrice - 1},
		[]float64{d.price(50), d.price(1000), d.price(model.MaxPrice), d.price(model.MaxPrice)})
	if rules == model.Terrain && d.IntN(6) == 0 {
		menu = []float64{0.1, 1.5, d.Float64(), 3 * d.Float64()}
	}
	prices := func(alike, forbids bool) model.Prices {
		prices := model.Everywhere(oneOf(d, menu...))
		for i := range 4 {
			if !alike {
				prices[i] = oneOf(d, menu...)
			}
			if forbids && d.IntN(5) == 0 {
				prices[i] = forbidden
			}
		}
		if prices != model.Everywhere(prices[4]) { // only one number prices the diagonals
			copy(prices[4:], model.WallGround.Enter[:])
		}
		return prices
	}
	turn := oneOf(d, model.Prices{}, model.QuarterTurns(oneOf(d, menu...)), model.QuarterTurns(1+d.price(5)), prices(true, false), prices(false, true))
	turn[model.Straight] = 0
	legend, alike, forbids := model.Legend{}, d.IntN(4) > 0, d.IntN(3) == 0
	for _, char := range []byte(symbols) {
		var ground model.Ground
		switch {
		case rules == model.Terrain:
			ground.Enter = prices(alike, forbids)
			ground.Leave = oneOf(d, model.Prices{}, prices(alike, forbids))
		case alike:
			straight := math.Floor(oneOf(d, menu...) / 3)
			for i := range turn {
				ground.Turn[i] = straight + math.Floor(turn[i]/3)
				if turn[i] == forbidden {
					ground.Turn[i] = forbidden
				}
			}
		default:
			ground.Turn = prices(false, true)
		}
		symbol, _ := model.SymbolOf(char)
		legend[symbol] = ground
	}
	return legend, turn
}

// end returns an end that may have a role, if it soon finds one.
func (d dice) end(b *model.Board, role model.Role) (model.End, bool) {
	for range 500 {
		end := model.End{Point: model.Point{Row: d.IntN(b.Rows), Col: d.IntN(b.Cols)}, Heading: model.NoHeading}
		if b.Rules.Kind() != model.Ladder {
			if h := model.Heading(d.IntN(int(b.Headings()) * 3 / 2)); h < b.Headings() {
				end.Heading = h
			}
		}
		if b.FaultOfEnd(end, role) == "" {
			return end, true
		}
	}
	return model.End{}, false
}

func (d dice) ends(b *model.Board) []model.End {
	ends, headed := make([]model.End, 1+d.IntN(6)), d.IntN(2) == 0
	for i := range ends {
		if ends[i], _ = d.end(b, model.InList); !headed {
			ends[i].Heading = model.NoHeading
		}
	}
	return ends
}

func (d dice) question(b *model.Board) (*puzzle, bool) {
	start, hasStart := d.end(b, model.AsStart)
	goal, hasGoal := d.end(b, model.AsGoal)
	p := &puzzle{b, model.Question{Start: start, Goal: goal}}
	if b.Rules.Kind() == model.Ladder {
		p.StartTime = d.IntN(4)
	} else if b.Rules == model.Terrain && d.IntN(4) == 0 {
		p.Goal, p.Goals = model.End{}, workload.List(b, d.ends(b)...)
	}
	return p, hasStart && hasGoal
}

func (d dice) puzzle(rules model.Rules) *puzzle {
	for {
		if p, ok := d.question(d.board(rules, d.side(), d.side())); ok {
			return p
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
