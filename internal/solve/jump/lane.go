package jump

import (
	"math/bits"

	"gridsolve/internal/meter"
)

// lane has a bit for each cell, in the order in which a walker on one straight heading passes
// them, line after line. Walls fill the rest of each line's words, and a margin of lines on either side.
type lane struct {
	words       []word
	corners     []uint64
	wordsInLine int
}

// margin leaves room to look beyond the lines that are next to the grid.
const margin = 2

type word struct {
	floor uint64
	stops uint64 // walls, and the corners that come just after a wall at the side
}

func newLane(m *meter.Meter, lines, length int) lane {
	count := ((lines+7)&^7 + 2*margin) * (length/64 + 1)
	return lane{meter.Make[word](m, count), meter.Make[uint64](m, count), length/64 + 1}
}

// index is for the lanes that go right and down. The others count from the far end.
func (l *lane) index(line, place int) int { return (line+margin)*l.wordsInLine<<6 + place }

// addTile takes the floor of eight lines, with a byte for each.
func (l *lane) addTile(line, place int, cells uint64) {
	for i := l.index(line, place) >> 6; cells != 0; i, cells = i+l.wordsInLine, cells>>8 {
		l.words[i].floor |= cells & 0xff << (place & 63)
	}
}

// findStops completes a lane that has its floor, and the one that goes the other way.
func (l *lane) findStops(m *meter.Meter, back *lane) {
	// sideways returns the floor one place before each cell of a word, and one place after.
	sideways := func(i int) (before, after uint64) {
		return l.words[i].floor<<1 | l.words[i-1].floor>>63, l.words[i].floor>>1 | l.words[i+1].floor<<63
	}
	for i := range l.words {
		floor, last := l.words[i].floor, len(l.words)-1-i
		if floor == 0 {
			l.words[i].stops, back.words[last].stops = ^uint64(0), ^uint64(0)
			continue
		}
		var forwards, backwards uint64
		before, after := sideways(i)
		for _, beside := range [...]int{i - l.wordsInLine, i + l.wordsInLine} {
			besideBefore, besideAfter := sideways(beside)
			forwards |= floor & before & l.words[beside].floor &^ besideBefore
			backwards |= floor & after & l.words[beside].floor &^ besideAfter
		}
		l.words[i].stops, l.corners[i] = ^floor|forwards, forwards|backwards
		back.words[last], back.corners[last] = word{bits.Reverse64(floor), bits.Reverse64(^floor | backwards)}, bits.Reverse64(l.corners[i])
		m.Spend(1)
	}
}

func (l *lane) isFloor(index int) bool { return l.words[index>>6].floor>>(index&63)&1 != 0 }

func (l *lane) isCorner(index int) bool { return l.corners[index>>6]>>(index&63)&1 != 0 }

// nextStop returns the index of the first stop after a cell, and whether that is a corner.
func nextStop(words []word, index int) (stop int, isCorner bool) {
	i := index >> 6
	stops := words[i].stops & (^uint64(1) << (index & 63))
	for ; stops == 0; stops = words[i].stops {
		i++
	}
	return i<<6 + bits.TrailingZeros64(stops), words[i].floor&stops&-stops != 0
}
