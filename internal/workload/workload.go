// Package workload makes the grids that tests and benchmarks solve.
package workload

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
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
func (g Rows) Board(spec gridtext.Spec) (*model.Board, error) {
	unlimited := model.Limit{Max: math.MaxInt}
	var reader gridtext.Reader
	var board model.Board
	reader.Reset(&meter.Meter{Host: Unmetered{}}, gridtext.Limits{Cells: unlimited, Side: unlimited}, len(g)*len(g[0]))
	err := reader.Read(&board, &spec, func(yield func(gridtext.Row) bool) {
		for _, row := range g {
			if !yield(gridtext.Row{Text: row}) {
				return
			}
		}
	})
	return &board, err
}

// Case returns the grid's board, with the question of its default ends.
func (g Rows) Case(rules model.Rules) (c model.Case, err error) {
	if c.Board, err = g.Board(gridtext.Spec{Rules: rules}); err == nil {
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

// Solve prepares a board for one question, and answers it.
func Solve(solver *solve.Solver, b *model.Board, q *model.Question) (model.Route, error) {
	prepared, err := solve.Prepare(Unmetered{}, b, nil)
	if err != nil {
		return model.Route{}, err
	}
	return solver.Route(Unmetered{}, &prepared, q)
}

// List returns some ends as a question holds them.
func List(b *model.Board, ends ...model.End) *model.Ends {
	return model.NewEnds(b, len(ends), slices.Values(ends))
}

// Costs returns a matrix, row after row.
func Costs(solver *solve.Solver, b *model.Board, starts, goals []model.End) ([]float64, error) {
	matrix := &model.Matrix{Board: b, Starts: List(b, starts...), Goals: List(b, goals...), Costs: make([]float64, len(starts)*len(goals))}
	prepared, err := solve.PrepareMatrix(Unmetered{}, matrix)
	for i := 0; i < min(len(starts), len(goals)) && err == nil; i++ {
		_, err = solver.Fill(Unmetered{}, prepared, i)
	}
	return matrix.Costs, err
}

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
