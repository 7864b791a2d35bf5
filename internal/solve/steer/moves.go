package steer

import (
	"slices"

	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
	"gridsolve/internal/solve/tile"
)

// AppendMoves fills empty scratch with the route whose cost has just been found.
func (s *Search) AppendMoves(moves []byte) []byte {
	if s.stays {
		return moves
	}
	moves = s.walkBack(moves, &s.fromStart, model.Straight)
	moves = moves[:len(moves)-1] // entering the first cell is no move
	slices.Reverse(moves)
	return s.walkBack(moves, &s.fromGoal, model.Back)
}

// walkBack adds a letter for each of a side's arrivals, from the meeting to an
// origin. The route's own heading differs from each arrival's by the given turn.
func (s *Search) walkBack(moves []byte, side *sideState, turn model.Turn) []byte {
	for at, out := s.meeting, side.met&3; ; {
		moves = append(s.meter.Pace(moves), out.Turned(turn).Move())
		if slices.Contains(side.origins, model.End{Point: at, Heading: out}) {
			return moves
		}
		at = at.Next(out.Opposite())
		t, cell := &side.tiles[s.tiling.Of(at)], tile.Bit(at)
		made := t.freeTurn(cell)
		if (t.paid[out][0]|t.paid[out][1])&cell != 0 {
			made = paidTurns[(bit.OneIf(t.paid[out][0]&cell != 0)+2*bit.OneIf(t.paid[out][1]&cell != 0))&3]
		}
		out = out.Turned(-made)
	}
}
