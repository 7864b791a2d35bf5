package solve

import (
	"context"
	"slices"

	"gridsolve/internal/model"
)

func (s *mirrorSearch) moves(ctx context.Context) ([]byte, error) {
	s.trail = s.trail[:0]
	s.walkBack(ctx, s.toStart, &backwardMoves)
	s.trail = s.trail[:len(s.trail)-1] // entering the grid is no move
	slices.Reverse(s.trail)
	s.walkBack(ctx, s.toGoal, &forwardMoves)
	return slices.Clone(s.trail), ctx.Err()
}

// walkBack adds to the trail a letter for each step from the meeting to the border.
func (s *mirrorSearch) walkBack(ctx context.Context, heading model.Heading, letters *[4]byte) {
	cells, trail := s.cells, s.trail
	for at := s.meeting; ; {
		trail = append(trail, letters[heading&3])
		at += s.step[heading&3]
		cell := cells[at]
		if cell == mirrorWall || len(trail)%checkEvery == 0 && ctx.Err() != nil {
			break
		}
		if cell&wayBack(heading.Opposite()) != 0 { // this beam's seed
			heading = firstWayBack(cell &^ arc(cell, heading))
		} else {
			heading ^= deflection(cell)
		}
	}
	s.trail = trail
}
