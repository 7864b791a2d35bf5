package solve

import (
	"slices"

	"gridsolve/internal/model"
)

func (s *steerSearch) appendMoves(trail []byte) []byte {
	if s.stays {
		return trail
	}
	trail = s.walkBack(trail, &s.fromStart, model.Straight)
	trail = trail[:len(trail)-1] // entering the first cell is no move
	slices.Reverse(trail)
	return s.walkBack(trail, &s.fromGoal, model.Back)
}

// walkBack adds a letter for each of a side's arrivals, from the meeting to an
// origin. The route's own heading differs from each arrival's by the given turn.
func (s *steerSearch) walkBack(trail []byte, side *steerSide, turn model.Turn) []byte {
	for at, out := s.meeting, side.met&3; ; {
		trail = append(s.pace(trail), out.Turned(turn).Move())
		if slices.Contains(side.origins, model.End{Point: at, Heading: out}) {
			return trail
		}
		at = at.Next(out.Opposite())
		t, cell := &side.tiles[s.tileOf(at)], bitOf(at)
		made := t.freeTurn(cell)
		if (t.paid[out][0]|t.paid[out][1])&cell != 0 {
			made = paidTurns[(oneIf(t.paid[out][0]&cell != 0)+2*oneIf(t.paid[out][1]&cell != 0))&3]
		}
		out = out.Turned(-made)
	}
}
