package solve

import (
	"slices"

	"gridsolve/internal/model"
)

func (s *steerSearch) appendMoves(trail []byte) []byte {
	if s.stays {
		return trail
	}
	trail = s.walkBack(trail, fromStart, model.Straight)
	trail = trail[:len(trail)-1] // entering the first cell is no move
	slices.Reverse(trail)
	return s.walkBack(trail, fromGoal, model.Back)
}

// walkBack adds a letter for each of a side's arrivals, from the meeting to an
// origin. The route's own heading differs from each arrival's by the given turn.
func (s *steerSearch) walkBack(trail []byte, side int, turn model.Turn) []byte {
	origins := s.sides[side].origins
	for at := (model.End{Point: s.meeting, Heading: s.headings[side]}); ; {
		out := at.Heading & 3
		trail = append(s.pace(trail), out.Turned(turn).Move())
		if slices.Contains(origins, at) {
			return trail
		}
		at.Point = at.Next(out.Opposite())
		cells, bit := &s.tiles[s.tileOf(at.Point)].sides[side&1], bitOf(at.Point)
		has := func(set uint64) int { return oneIf(set&bit != 0) }
		made := model.Turn(has(cells.free[model.RightTurn]) + 3*has(cells.free[model.LeftTurn]))
		if paid := has(cells.paid[out][0]) + 2*has(cells.paid[out][1]); paid != 0 {
			made = paidTurns[paid&3]
		}
		at.Heading = out.Turned(-made)
	}
}
