package solve

import (
	"slices"

	"gridsolve/internal/model"
)

func (s *mirrorSearch) appendMoves(trail []byte) []byte {
	trail = s.walkBack(trail, s.toStart, model.Back)
	trail = trail[:len(trail)-1] // entering the grid is no move
	slices.Reverse(trail)
	return s.walkBack(trail, s.toGoal, model.Straight)
}

// walkBack adds a letter for each step from the meeting to the border. The route's
// own heading differs from that of each step by the given turn.
func (s *mirrorSearch) walkBack(trail []byte, heading model.Heading, turn model.Turn) []byte {
	cells := s.cells
	for at := s.meeting; ; {
		trail = append(s.pace(trail), heading.Turned(turn).Move())
		at += s.step[heading&3]
		cell := cells[at]
		if cell == mirrorWall {
			return trail
		}
		if cell&wayBack(heading.Opposite()) != 0 { // this beam's seed
			heading = firstWayBack(cell &^ arc(cell, heading))
		} else {
			heading ^= deflection(cell)
		}
	}
}
