package solve

import (
	"context"
	"slices"

	"gridsolve/internal/model"
)

func (s *steerSearch) moves(ctx context.Context) ([]byte, error) {
	if s.endsAtOnce() {
		return nil, nil
	}
	s.trail = s.trail[:0]
	s.walkBack(ctx, &s.fromStart, s.startArrival, &forwardMoves)
	s.trail = s.trail[:len(s.trail)-1] // entering the first cell is no move
	slices.Reverse(s.trail)
	s.walkBack(ctx, &s.fromGoal, s.goalArrival, &backwardMoves)
	return slices.Clone(s.trail), ctx.Err()
}

// walkBack adds to the trail a letter for each of a side's arrivals, from the
// given one to its origin.
func (s *steerSearch) walkBack(ctx context.Context, side *steerSide, from entry, letters *[4]byte) {
	origins, trail := s.origins(side), s.trail
	for at, in := from.cell(), from.heading(); ; {
		trail = append(trail, letters[in&3])
		if origins[in&3] == newEntry(at, in) || len(trail)%checkEvery == 0 && ctx.Err() != nil {
			break
		}
		at -= s.step[in&3]
		in = model.Heading(s.marks[at] >> ((side.table.shift + parentShift + 2*uint(in)) & 31) & 3)
	}
	s.trail = trail
}
