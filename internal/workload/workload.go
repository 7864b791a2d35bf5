// Package workload makes the grids that tests and benchmarks solve.
package workload

import (
	"bytes"
	"fmt"
	"math"

	"gridsolve/internal/model"
)

// Rows is a grid as its users write it.
type Rows [][]byte

// Fill returns a grid whose cells are chosen by cell.
func Fill(rows, cols int, cell func(row, col int) byte) Rows {
	grid := make(Rows, rows)
	for r := range grid {
		grid[r] = make([]byte, cols)
		for c := range grid[r] {
			grid[r][c] = cell(r, c)
		}
	}
	return grid
}

// Board reads the grid as the service would, with no limits.
func (g Rows) Board(spec model.Spec) (*model.Board, error) {
	unlimited := model.Limit{Max: math.MaxInt}
	var reader model.Reader
	reader.Reset(nil, &model.Limits{Cells: unlimited, Side: unlimited})
	reader.Begin(spec)
	for _, row := range g {
		if _, err := reader.Row(row); err != nil {
			return nil, err
		}
	}
	board, err := reader.End()
	return &board, err
}

// Case returns the grid's board, with the question of its default ends.
func (g Rows) Case(rules model.Rules) (c model.Case, err error) {
	if c.Board, err = g.Board(model.Spec{Rules: rules}); err == nil {
		c.Question, err = c.Board.DefaultQuestion()
	}
	return c, err
}

// Unmetered is a host for a solver that nothing interrupts.
type Unmetered struct{}

// Pause does nothing.
func (Unmetered) Pause() error { return nil }

// Reserve grants any amount.
func (Unmetered) Reserve(int) error { return nil }

// Strings returns the grid as a request holds it.
func (g Rows) Strings() []string {
	rows := make([]string, len(g))
	for i, row := range g {
		rows[i] = string(row)
	}
	return rows
}

func (g Rows) String() string { return string(bytes.Join(g, []byte("\n"))) }

// ContestFile returns the grids in the format of the puzzle's judge.
func ContestFile(kind model.Kind, grids ...Rows) []byte {
	var file []byte
	if kind == model.Turns {
		file = fmt.Appendln(file, len(grids))
	}
	for _, grid := range grids {
		file = fmt.Appendf(file, "%d %d\n%s\n", len(grid), len(grid[0]), grid)
	}
	return file
}
