package mirror

import (
	"slices"

	"gridsolve/internal/model"
)

// AppendMoves fills empty scratch with the route whose cost has just been found.
func (s *Search) AppendMoves(moves []byte) []byte {
	moves = s.walkBack(moves, s.toStart, model.Back)
	moves = moves[:len(moves)-1] // entering the grid is no move
	slices.Reverse(moves)
	return s.walkBack(moves, s.toGoal, model.Straight)
}

// walkBack adds a letter for each step from the meeting to the border. The route's
// own heading differs from that of each step by the given turn.
func (s *Search) walkBack(moves []byte, heading model.Heading, turn model.Turn) []byte {
	cells := s.cells
	for at := s.meeting; ; {
		moves = append(s.meter.Pace(moves), heading.Turned(turn).Move())
		at += s.layout.Step[heading&3]
		cell := cells[at]
		if cell == wall {
			return moves
		}
		if cell&wayBack(heading.Opposite()) != 0 { // this beam's seed
			heading = firstWayBack(cell &^ arc(cell, heading))
		} else {
			heading ^= deflection(cell)
		}
	}
}
