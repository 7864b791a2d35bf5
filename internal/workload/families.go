package workload

import (
	"math"
	"math/rand/v2"

	"gridsolve/internal/model"
)

// Family is one kind of random grid.
type Family struct {
	Name string
	Kind model.Kind
	Make func(rng *rand.Rand, rows, cols int) Rows
}

// Families lists the benchmark families. The first four of each puzzle run
// from corner to corner; the rest move the ends or cut the goal off.
var Families = []Family{
	{"open", model.Ladder, ladderField(0.02, 0.02)},
	{"mixed", model.Ladder, ladderField(0.2, 0.1)},
	{"dense", model.Ladder, ladderField(0.05, 0.35)},
	{"maze", model.Ladder, ladderMaze},
	{"any-ends", model.Ladder, withRandomMarks(ladderField(0.2, 0.1))},
	{"no-route", model.Ladder, withBarrier(ladderField(0.2, 0.1), model.StarWall)},
	{"uniform", model.Turns, turnsField(1, 1, 1)},
	{"sparse", model.Turns, turnsField(18, 1, 1)},
	{"dense", model.Turns, turnsField(0, 1, 1)},
	{"biased", model.Turns, turnsField(1, 1, 18)},
	{"no-route", model.Turns, withBarrier(turnsField(1, 1, 1), model.Wall)},
}

// CornerToCorner reports whether f is one of those four.
func (f Family) CornerToCorner() bool { return f.Name != "any-ends" && f.Name != "no-route" }

type maker = func(rng *rand.Rand, rows, cols int) Rows

// pick returns one of the symbols, with chances in proportion to odds.
func pick(rng *rand.Rand, symbols string, odds ...float64) byte {
	total := 0.0
	for _, weight := range odds {
		total += weight
	}
	draw := rng.Float64() * total
	for i, weight := range odds {
		if draw -= weight; draw < 0 {
			return symbols[i]
		}
	}
	return symbols[0]
}

func turnsField(odds ...float64) maker {
	return func(rng *rand.Rand, rows, cols int) Rows {
		return Fill(rows, cols, func(int, int) byte { return pick(rng, "ABC", odds...) })
	}
}

// ladderField scatters walls and ladders, and clears the floor around both
// ends. Ladders keep to one colour of a chessboard, so that none touch.
func ladderField(walls, ladders float64) maker {
	return func(rng *rand.Rand, rows, cols int) Rows {
		clearing := min(6, cols/2)
		grid := Fill(rows, cols, func(r, c int) byte {
			switch {
			case max(r, c) < clearing || max(rows-1-r, cols-1-c) < clearing:
				return model.Floor
			case (r+c)%2 == 1:
				return pick(rng, ".*", 1-walls, walls)
			default:
				return pick(rng, ".*|-", math.Max(0, 1-walls-2*ladders), walls, ladders, ladders)
			}
		})
		grid[0][0], grid[rows-1][cols-1] = 'S', 'T'
		return grid
	}
}

// ladderMaze digs a depth-first maze with a ladder in one doorway out of five.
func ladderMaze(rng *rand.Rand, rows, cols int) Rows {
	grid := Fill(rows, cols, func(int, int) byte { return model.StarWall })
	bounds := model.Grid{Rows: rows, Cols: cols}
	grid[0][0] = 'S'
	for stack := []model.Point{{}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		ways := make([]model.Heading, 0, 4)
		for h := range model.StraightHeadings {
			if room := at.Next(h).Next(h); bounds.Contains(room) && grid[room.Row][room.Col] == model.StarWall {
				ways = append(ways, h)
			}
		}
		if len(ways) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		h := ways[rng.IntN(len(ways))]
		door, room := at.Next(h), at.Next(h).Next(h)
		grid[door.Row][door.Col], grid[room.Row][room.Col] = pick(rng, ".|-", 8, 1, 1), model.Floor
		stack = append(stack, room)
	}
	grid[(rows-1)&^1][(cols-1)&^1] = 'T'
	return grid
}

// withRandomMarks moves S and T from their corners to any two cells.
func withRandomMarks(field maker) maker {
	return func(rng *rand.Rand, rows, cols int) Rows {
		grid := field(rng, rows, cols)
		grid[0][0], grid[rows-1][cols-1] = model.Floor, model.Floor
		start := rng.IntN(rows * cols)
		goal := (start + 1 + rng.IntN(rows*cols-1)) % (rows * cols)
		grid[start/cols][start%cols], grid[goal/cols][goal%cols] = 'S', 'T'
		return grid
	}
}

// withBarrier walls off the goal with one whole column.
func withBarrier(field maker, wall byte) maker {
	return func(rng *rand.Rand, rows, cols int) Rows {
		grid := field(rng, rows, cols)
		col := 1 + rng.IntN(cols-2)
		for _, row := range grid {
			row[col] = wall
		}
		return grid
	}
}

// Serpentine returns a ladder grid with one corridor through every other row.
// The number of rows must be odd, unless there is one column.
func Serpentine(rows, cols int) Rows {
	grid := Fill(rows, cols, func(r, c int) byte {
		if r%2 == 0 || r%4 == 1 && c == cols-1 || r%4 == 3 && c == 0 {
			return model.Floor
		}
		return model.StarWall
	})
	grid[0][0], grid[rows-1][(cols-1)*(1-rows/2%2)] = 'S', 'T'
	return grid
}
