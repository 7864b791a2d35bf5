package bytile

import (
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/reduced"
	"gridsolve/internal/solve/tile"
)

// shortcuts is the work that a search may skip by the three rules of simple turns,
// which [reduced.Table] states and argues.
type shortcuts struct {
	turn reduced.Prices // without going back, which only the start needs (rule 1)
	// All ones if a cell's later arrivals need not turn (rule 2).
	laterTurns uint64
	// All ones if turns are free, so that every later arrival is late (rule 3).
	laterMoves uint64
	// pastGoal says that the goals are on one cell, which no cheapest route then leaves (rule 1).
	pastGoal bool
	// aim is one more term of the bound: the price of the turn that a walker still
	// needs unless it is heading straight at that cell. Only a turn lowers the term, and
	// by its own price, so the bound stays consistent. But in the goal's row and column it
	// differs by heading, so there rules 2 and 3 cannot go by the order of arrival.
	aim int32
}

func findShortcuts(table *reduced.Table, q *reduced.Query) shortcuts {
	skip := shortcuts{turn: table.Turn}
	if !table.SimpleTurns {
		return skip
	}
	goal, isOnly := q.Goals.OnlyCell()
	quarter := table.Turn[model.LeftTurn]
	skip.turn[model.Back], skip.pastGoal = reduced.Forbidden, isOnly
	skip.laterTurns = tile.All * uint64(bit.OneIf(quarter == 0 || isOnly || !q.Goals.Headed))
	skip.laterMoves = tile.All * uint64(bit.OneIf(quarter == 0))
	if isOnly && goal.Row != q.Start.Row && goal.Col != q.Start.Col {
		skip.aim = quarter
	}
	return skip
}
