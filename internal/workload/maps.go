package workload

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

// Map is a grid with the price of entering each symbol, and of a quarter turn.
// Any other symbol is a wall.
type Map struct {
	Rows
	Prices map[byte]int32
	Turn   int32
}

// MapFamily is one kind of map. One with a File is a Moving AI map.
type MapFamily struct {
	Name, File string
	turn       int32
	prices     map[byte]int32
	draw       func(rng *rand.Rand) Rows
}

var floorOnly = map[byte]int32{model.Floor: 1}

// MapFamilies lists the benchmark families of maps.
var MapFamilies = []MapFamily{
	{"warehouse", "warehouse-20-40-10-2-2.map", 1, floorOnly, nil},
	{"paris", "Paris_1_256.map", 3, floorOnly, nil},
	{"berlin", "Berlin_0_1024.map", 3, floorOnly, nil},
	{"berlin-free", "Berlin_0_1024.map", 0, floorOnly, nil},
	{"halls", "maze512-32-9.map", 3, floorOnly, nil},
	{"clutter", "", 1, floorOnly, clutter},
	{"corridors", "", 1000, floorOnly, corridors},
	{"terrain", "", 4, map[byte]int32{'=': 2, '.': 3, '~': 10}, patches},
	{"digits", "", 0, map[byte]int32{'1': 1, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9}, digits},
}

// Make draws a map, or reads it from a folder.
func (f MapFamily) Make(rng *rand.Rand, dir string) (Map, error) {
	if f.File == "" {
		return Map{f.draw(rng), f.prices, f.turn}, nil
	}
	text, err := os.ReadFile(filepath.Join(dir, f.File))
	_, rows, _ := bytes.Cut(text, []byte("\nmap"))
	return Map{bytes.Fields(rows), f.prices, f.turn}, err
}

// clutter has an obstacle on one cell in five.
func clutter(rng *rand.Rand) Rows {
	return Fill(512, 512, func(int, int) byte { return pick(rng, ".#", 4, 1) })
}

// Crowded returns a square of which about a fifth is wall, and whose floor is all connected.
func Crowded(rng *rand.Rand, side int) Map {
	for {
		walls, rows, floor := Fill(side, side, func(int, int) byte { return pick(rng, ".#", 4, 1) }), Fill(side, side, func(int, int) byte { return model.Wall }), 0
		for open := []model.Point{{Row: side / 2, Col: side / 2}}; len(open) > 0; open = open[1:] {
			if at := open[0]; min(at.Row, at.Col) >= 0 && max(at.Row, at.Col) < side && walls[at.Row][at.Col] != rows[at.Row][at.Col] {
				rows[at.Row][at.Col], floor = model.Floor, floor+1
				open = append(open, at.Next(model.Right), at.Next(model.Down), at.Next(model.Left), at.Next(model.Up))
			}
		}
		if 4*floor > 3*side*side {
			return Map{Rows: rows, Prices: floorOnly}
		}
	}
}

// corridors is a narrow maze, with one wall in twenty knocked out.
func corridors(rng *rand.Rand) Rows {
	maze := ladderMaze(rng, 301, 301)
	return Fill(301, 301, func(r, c int) byte {
		if maze[r][c] == model.StarWall {
			return pick(rng, "#.", 19, 1)
		}
		return model.Floor
	})
}

// patches has ragged areas of road, grass, mud and rock, about 12 cells across.
func patches(rng *rand.Rand) Rows {
	areas := Fill(44, 44, func(int, int) byte { return pick(rng, "=.~#", 3, 4, 2, 1) })
	return Fill(512, 512, func(r, c int) byte { return areas[(r+c/5%7)/12][(c+r/3%5)/12] })
}

// digits gives every cell its own weight.
func digits(rng *rand.Rand) Rows {
	return Fill(500, 500, func(int, int) byte { return '1' + byte(rng.IntN(9)) })
}

// Terrain returns the price of each symbol in the grid, or "wall", as a request has them.
func (m Map) Terrain() map[string]any {
	terrain := map[string]any{"#": "wall", "@": "wall", "T": "wall"}
	for char, price := range m.Prices {
		terrain[fmt.Sprintf("%c", char)] = price
	}
	return terrain
}

// Board reads the map as the service would.
func (m Map) Board() (*model.Board, error) {
	legend := model.Legend{}
	for key, price := range m.Terrain() {
		symbol, _ := model.SymbolOf(key[0])
		if price, open := price.(int32); open {
			legend[symbol] = model.Ground{Enter: model.Everywhere(float64(price))}
		} else {
			legend[symbol] = model.WallGround
		}
	}
	return m.Rows.Board(gridtext.Spec{Rules: model.Terrain, Legend: legend, Turn: model.QuarterTurns(float64(m.Turn))})
}

// Ends draws distinct open cells evenly, so a few pairs have no route. The starts have headings.
func (m Map) Ends(rng *rand.Rand, startCount, goalCount int) (starts, goals []model.End) {
	for taken := map[model.Point]bool{}; len(goals) < goalCount; {
		at := model.Point{Row: rng.IntN(len(m.Rows)), Col: rng.IntN(len(m.Rows[0]))}
		if _, open := m.Prices[m.Rows[at.Row][at.Col]]; !open || taken[at] {
			continue
		}
		if taken[at] = true; len(starts) < startCount {
			starts = append(starts, model.End{Point: at, Heading: model.Heading(rng.IntN(4))})
		} else {
			goals = append(goals, model.End{Point: at, Heading: model.NoHeading})
		}
	}
	return starts, goals
}
