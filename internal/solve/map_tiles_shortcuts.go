package solve

import "gridsolve/internal/model"

// shortcuts is the work that the tile frontier may skip when turns are simple (see [Chart]).
type shortcuts struct {
	turn model.Prices // going back is left out; only the start has a use for it
	// All ones if a cell's later arrivals need not turn, because the first has
	// queued the same exits for no more.
	firstTurns uint64
	// All ones if turns are free, so that later arrivals need do nothing at all.
	firstMoves uint64
	// endsAtGoal says that there is a single goal, and no route passes through it.
	endsAtGoal bool
	// aim is one more term of the bound: the price of the turn that a walker still
	// needs unless it is heading straight at that goal.
	aim int32
}

func (s *mapSearch) findShortcuts() shortcuts {
	c := shortcuts{turn: s.chart.turn}
	if !s.chart.simpleTurns {
		return c
	}
	goal, quarter := s.targets.box.first, c.turn[model.LeftTurn]
	c.turn[model.Back] = model.Forbidden
	c.endsAtGoal = !s.targets.all && goal == s.targets.box.last
	// The cheapest way to face back at one goal can lead through its neighbours twice.
	c.firstTurns = allCells * uint64(oneIf(quarter == 0 || c.endsAtGoal || !s.targets.headed))
	c.firstMoves = allCells * uint64(oneIf(quarter == 0))
	if c.endsAtGoal && goal.Row != s.start.Row && goal.Col != s.start.Col {
		c.aim = quarter
	}
	return c
}
