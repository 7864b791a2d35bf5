package ladder

import (
	"math/bits"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
)

// AppendMoves walks back from the goal by the recorded headings. Two things are not
// recorded, and the minutes modulo 4 settle both, because each time the state in
// question was reached either one minute before this one or one minute after:
//
//   - A cell that was reached the minute before was waited on.
//   - An aligned ladder behind the cell was crossed, unless it was stood on the
//     minute before and the cell could be stepped onto from there.
func (s *Search) AppendMoves(scratch []byte) []byte {
	// A place is 64·tile + bit. One step back from it depends on the heading,
	// and on whether it is in the tile's top or bottom row.
	var back [4][8]int
	for row := range 8 {
		back[model.Right][row], back[model.Left][row] = -8, 8
		back[model.Down][row], back[model.Up][row] = -1, 1
	}
	back[model.Down][0], back[model.Up][7] = 7-32*s.rowLength, 32*s.rowLength-7

	layers, moves := s.layers, meter.Resize(s.meter, scratch, s.minute-s.startTime)
	place := uint(32*s.goalLayer + bits.TrailingZeros64(s.goalBit))
	for i := len(moves) - 1; i >= 0; i-- {
		if i%meter.PauseEvery == meter.PauseEvery-1 {
			s.meter.Pause()
		}
		minute := uint(s.startTime + i)
		index := place>>6<<1 | minute&1
		departure, arrival := &layers[index], &layers[index^1]
		if holds(departure.reached[minute>>1&1]&s.waits, place) {
			moves[i] = model.WaitMove
			continue
		}
		heading := (bit.OneIf(holds(arrival.vertical, place)) + 2*bit.OneIf(holds(arrival.backward, place))) & 3
		moves[i] = model.Heading(heading).Move()
		ladderBehind := holds(departure.crossing[heading^2], place)
		place += uint(back[heading][place&7])
		if ladderBehind {
			ladder := &layers[place>>6<<1|minute&1]
			if !holds(ladder.reached[minute>>1&1]&^ladder.crossing[heading], place) {
				place += uint(back[heading][place&7])
			}
		}
	}
	return moves
}

func holds(set uint64, place uint) bool { return set&(1<<(place&63)) != 0 }
