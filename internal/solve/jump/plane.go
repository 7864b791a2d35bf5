package jump

import (
	"math/bits"

	"gridsolve/internal/meter"
)

// plane has a bit for each cell, line after line, where lines are rows or columns. Walls
// fill the rest of each line's last word, and a margin of lines on either side.
type plane struct {
	words       []word
	wordsInLine int
}

// margin leaves room to look beyond the lines that are next to the grid.
const margin = 2

type word struct {
	floor uint64
	stops uint64 // walls and corners
}

func (w word) corners() uint64 { return w.floor & w.stops }

func newPlane(m *meter.Meter, lines, length int) plane {
	return plane{meter.Make[word](m, ((lines+7)&^7+2*margin)*(length/64+1)), length/64 + 1}
}

func (p *plane) index(line, place int) int { return (line+margin)*p.wordsInLine<<6 + place }

// addTile takes the floor of eight lines, with a byte for each.
func (p *plane) addTile(line, place int, cells uint64) {
	for i := p.index(line, place) >> 6; cells != 0; i, cells = i+p.wordsInLine, cells>>8 {
		p.words[i].floor |= cells & 0xff << (place & 63)
	}
}

func (p *plane) findStops(m *meter.Meter) {
	// sideways returns the floor one place before each cell of a word, and one place after.
	sideways := func(i int) (before, after uint64) {
		return p.words[i].floor<<1 | p.words[i-1].floor>>63, p.words[i].floor>>1 | p.words[i+1].floor<<63
	}
	for i := range p.words {
		w := &p.words[i]
		if w.stops = ^w.floor; w.floor == 0 {
			continue
		}
		before, after := sideways(i)
		for _, beside := range [...]int{i - p.wordsInLine, i + p.wordsInLine} {
			besideBefore, besideAfter := sideways(beside)
			w.stops |= p.words[beside].floor & (before&^besideBefore | after&^besideAfter)
		}
		m.Spend(1)
	}
}

func (p *plane) isFloor(index int) bool { return p.words[index>>6].floor>>(index&63)&1 != 0 }

func (p *plane) isStop(index int) bool { return p.words[index>>6].stops>>(index&63)&1 != 0 }

// toStop returns how many steps lead to the next stop in a line, forwards or backwards. It
// gives up, with a larger number, once that is more than some limit.
func (p *plane) toStop(index int, isForwards bool, limit int) (steps int) {
	words := p.words
	for steps = 1; isForwards && steps <= limit; steps += 64 - (index+steps)&63 {
		if stops := words[(index+steps)>>6].stops >> ((index + steps) & 63); stops != 0 {
			return steps + bits.TrailingZeros64(stops)
		}
	}
	for ; steps <= limit; steps += 1 + (index-steps)&63 {
		if stops := words[(index-steps)>>6].stops << (^(index - steps) & 63); stops != 0 {
			return steps + bits.LeadingZeros64(stops)
		}
	}
	return steps
}
