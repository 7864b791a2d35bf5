package mirror

import (
	"math/bits"

	"gridsolve/internal/model"
	"gridsolve/internal/solve/bit"
)

// The bits of a cell.
const (
	deflectionBits = 0b11 // model.Deflection

	// Which side has traced an arc of this cell. A cell that cannot be changed
	// has both bits from the outset, so it is neither a seed nor a meeting.
	startSide = 1 << 2
	goalSide  = 1 << 3
	sideBits  = startSide | goalSide

	// Bit 4+h is set if the way back to the seed leaves the cell heading h. A
	// seed's own arc has the bits of both its ends, and a wall has all four.
	wayBackShift = 4
	wall         = 0xff
)

var blankCells = func() (cells [256]byte) {
	for symbol := range cells {
		cells[symbol] = byte(model.Deflection(byte(symbol)))
		if !model.Changeable(byte(symbol)) {
			cells[symbol] |= sideBits
		}
	}
	cells[model.Wall] = wall
	return cells
}()

func deflection(cell byte) model.Heading { return model.Heading(cell & deflectionBits) }

func wayBack(h model.Heading) byte { return 1 << wayBackShift << (h & 3) }

func firstWayBack(cell byte) model.Heading {
	return model.Heading(bits.TrailingZeros8(cell >> wayBackShift))
}

// arc returns the way-back bits of both ends of the arc that a beam takes
// through a cell.
func arc(cell byte, in model.Heading) byte { return arcs[in&3][cell&deflectionBits] }

var arcs = func() (arcs [4][4]byte) {
	for in := range model.StraightHeadings {
		for turn := range model.StraightHeadings {
			arcs[in][turn] = wayBack(in.Opposite()) | wayBack(in^turn)
		}
	}
	return arcs
}()

// effect is what a ray does to a cell: the cell's new value, perhaps with
// seedsCell, or else one of the two ways to end.
type effect uint16

const (
	seedsCell effect = 1 << (8 + iota)
	stops
	meets
)

// effectTable is indexed by cell<<2 | heading.
type effectTable [256 * 4]effect

var startEffects, goalEffects = newEffectTable(startSide), newEffectTable(goalSide)

func newEffectTable(side byte) *effectTable {
	var table effectTable
	for i := range table {
		switch cell, in := byte(i>>2), model.Heading(i&3); {
		case cell&arc(cell, in) != 0:
			table[i] = stops
		case cell&sideBits == side^sideBits:
			table[i] = meets
		default:
			table[i] = effect(cell|side|wayBack(in.Opposite())) | seedsCell*effect(bit.OneIf(cell&sideBits == 0))
		}
	}
	return &table
}
