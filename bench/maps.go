package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

// maps compares the map search with astar.cpp. Our time includes preparing the grid,
// and recovering the moves of each route.
func (s *session) maps(ctx context.Context) error {
	base, err := s.buildBaseline(ctx, "astar")
	if err != nil {
		return err
	}
	table("Maps", "Family", "Routes", "Ours, a route", "20×20 matrix", "Ours")
	var ratios [2][]float64
	for i, family := range workload.MapFamilies {
		if family.File != "" && s.Maps == "" {
			continue
		}
		rng := s.rng(i)
		m, err := family.Make(rng, s.Maps)
		if err != nil {
			return err
		}
		board, err := m.Board()
		if err != nil {
			return err
		}
		cells := []string{family.Name}
		for job, name := range []string{"routes", "matrix"} {
			count, each := 20, 1
			if name == "routes" {
				count, each = routeCount, routeCount
			}
			starts, goals := m.Ends(rng, count, count)
			ours, theirs, err := base.race(ctx, name, astarInput(m, starts, goals), mapJob(name, board, starts, goals))
			if err != nil {
				return fmt.Errorf("%s, %s: %w", family.Name, name, err)
			}
			ratios[job] = append(ratios[job], float64(theirs)/float64(ours))
			cells = append(cells, times(float64(theirs)/float64(ours)), millis(ours/time.Duration(each)))
		}
		row(cells...)
	}
	row("geometric mean", times(geometricMean(ratios[0])), "", times(geometricMean(ratios[1])), "")
	return s.roughDiagonals(ctx, base)
}

const routeCount = 1000

// roughDiagonals doubles the prices, as the peer needs for diagonal steps at 1.5 times.
func (s *session) roughDiagonals(ctx context.Context, base baseline) error {
	table("Diagonal steps on rough ground", "Family", "Routes", "Ours, a route")
	for i, family := range workload.MapFamilies {
		if family.Name != "terrain" && family.Name != "digits" {
			continue
		}
		rng := s.rng(i)
		m, err := family.Make(rng, "")
		if err != nil {
			return err
		}
		m.Turn, m.Prices = 0, maps.Clone(m.Prices)
		for symbol := range m.Prices {
			m.Prices[symbol] *= 2
		}
		board, err := m.Board()
		if err != nil {
			return err
		}
		board.Diagonal = 1.5
		starts, goals := m.Ends(rng, routeCount, routeCount)
		ours, theirs, err := base.race(ctx, "diagonal", astarInput(m, starts, goals), mapJob("routes", board, starts, goals))
		if err != nil {
			return fmt.Errorf("%s, with diagonal steps: %w", family.Name, err)
		}
		row(family.Name, times(float64(theirs)/float64(ours)), millis(ours/routeCount))
	}
	return nil
}

// mapJob returns our side of one of the baseline's two jobs.
func mapJob(name string, board *model.Board, starts, goals []model.End) func(costs []float64) ([]float64, error) {
	var solver solve.Solver
	return func(costs []float64) ([]float64, error) {
		if name == "matrix" {
			return workload.Costs(&solver, board, starts, goals)
		}
		return solveRoutes(&solver, board, starts, goals, costs)
	}
}

// solveRoutes answers a batch on one core, moves and all, and appends its costs.
func solveRoutes(solver *solve.Solver, board *model.Board, starts, goals []model.End, costs []float64) ([]float64, error) {
	cases := make([]model.Case, len(starts))
	for i := range cases {
		cases[i].Start, cases[i].Goal = starts[i], goals[i]
	}
	prepared, err := solve.Prepare(workload.Unmetered{}, board, cases)
	for i := 0; i < len(cases) && err == nil; i++ {
		var route model.Route
		route, err = solver.Route(workload.Unmetered{}, &prepared, &cases[i].Question)
		costs = append(costs, route.Cost)
	}
	return costs, err
}

func astarInput(m workload.Map, starts, goals []model.End) []byte {
	text := fmt.Appendf(nil, "%d %d\n%s\n%d\n%d\n", len(m.Rows), len(m.Rows[0]), m.Rows, m.Turn, len(m.Prices))
	for _, symbol := range slices.Sorted(maps.Keys(m.Prices)) {
		text = fmt.Appendf(text, "%c %d\n", symbol, m.Prices[symbol])
	}
	text = fmt.Appendln(text, len(starts))
	for _, start := range starts {
		text = fmt.Appendln(text, start.Row, start.Col, int(start.Heading))
	}
	text = fmt.Appendln(text, len(goals))
	for _, goal := range goals {
		text = fmt.Appendln(text, goal.Row, goal.Col)
	}
	return text
}
