package solve

import (
	"cmp"
	"math/bits"
	"slices"

	"gridsolve/internal/model"
)

// marks is what the two sides know about a cell, the goal side in the upper half:
//
//	bits 0–3   the settled exits, by heading
//	bits 4–7   the ways through which it has arrived, by the heading that leaves through them
//	bits 8–15  for each settled exit, the heading of the arrival that it came from
type marks uint32

const (
	arrivalShift = 4
	parentShift  = 8
	sideShift    = 16
)

// An entry is an arrival, and which of its tiers comes next: cell<<4 | heading<<2 | tier.
type entry uint32

func newEntry(at int, in model.Heading) entry { return entry(at)<<4 | entry(in)<<2 }

func (e entry) cell() int              { return int(e >> 4) }
func (e entry) heading() model.Heading { return model.Heading(e >> 2 & 3) }

// outside is the symbol of the padding. No table lists it, so it has no moves.
const outside = 0

// moveTable is a cost table arranged for one side of the search: all that the
// inner loops need comes ready to AND, OR or add.
type moveTable struct {
	source *model.CostTable
	pad    padding
	shift  uint // of this side's marks

	freeMoves [256 * 4]freeMove // by symbol and heading
	tiers     [256 * 4 * 4]tier // and by tier
	exits     [16]exitSet       // by set of exits
	delays    []int32           // of each lane

	// onlyPrice is the table's price besides zero, if it has exactly one.
	onlyPrice int64
	// tiered says that some arrival has more than one tier.
	tiered bool
}

// freeMove is what an arrival does at once.
type freeMove struct {
	arrival   marks // its own mark
	exit      marks // one exit that costs nothing, or none
	settle    marks // that exit with its parent
	step      entry // to add for the arrival beyond that exit
	meets     marks // the other side's arrivals through any exit
	meetsFree marks // and through the free one
	paid      marks // all other exits
	firstLane uint16
}

func (m *freeMove) meetsWhen(eager bool) marks {
	if eager {
		return m.meets
	}
	return m.meetsFree
}

// tier is an arrival's paid exits of one price.
type tier struct {
	exits    marks
	meets    marks  // the other side's arrivals through them
	later    marks  // the exits of all dearer tiers
	nextLane uint16 // whose delay is the next tier's price less this one's
}

// exitSet describes some exits of one cell.
type exitSet struct {
	steps [2]uint64 // to add for the arrivals beyond them, two to a word to halve the work
	marks [4]marks  // what settling them marks, by the arrival's heading
	count int
}

func (t *moveTable) freeMove(symbol byte, e entry) *freeMove {
	return &t.freeMoves[uint(symbol)*4+uint(e)>>2&3]
}

func (t *moveTable) tier(symbol byte, e entry) *tier {
	return &t.tiers[uint(symbol)<<4+uint(e)&15]
}

func (t *moveTable) arrivalMark(in model.Heading) marks {
	return 1 << in.Opposite() << arrivalShift << t.shift
}

// prepare fits t to a grid and a table, or that table's routes read backwards.
// Lines left over from another table do no harm: a grid has only its own symbols.
func (t *moveTable) prepare(source *model.CostTable, backwards bool, pad padding) {
	if t.source == source && t.pad == pad {
		return
	}
	t.shift = uint(oneIf(backwards) * sideShift)
	t.source, t.pad, t.delays, t.tiered = source, pad, t.delays[:0], false
	t.listExits()

	lowest, highest := int32(model.MaxPrice), int32(0)
	for _, line := range source.Lines() {
		prices := line.Prices
		if backwards {
			prices[model.LeftTurn], prices[model.RightTurn] = prices[model.RightTurn], prices[model.LeftTurn]
		}
		t.addLine(line.Symbol, &prices)
		for _, price := range prices {
			if price > 0 {
				lowest, highest = min(lowest, price), max(highest, price)
			}
		}
	}
	t.onlyPrice = 0
	if lowest == highest {
		t.onlyPrice = int64(highest)
	}
}

func (t *moveTable) listExits() {
	// Each set is a smaller one and its highest exit.
	for set := 1; set < len(t.exits); set++ {
		out := model.Heading(bits.Len(uint(set)) - 1)
		rest := set ^ 1<<out
		exits := &t.exits[set]
		*exits = t.exits[rest]
		exits.steps[exits.count/2] += uint64(int32(newEntry(t.pad.step[out], out))) << (exits.count % 2 * 32)
		exits.count++
		for in := range 4 {
			exits.marks[in] |= (1<<out | marks(in)<<(parentShift+2*out)) << t.shift
		}
	}
}

func (t *moveTable) addLine(symbol byte, prices *model.Prices) {
	turns := []model.Turn{model.Straight, model.RightTurn, model.LeftTurn, model.Back}
	turns = slices.DeleteFunc(turns, func(turn model.Turn) bool { return prices[turn] == model.Forbidden })
	slices.SortStableFunc(turns, func(a, b model.Turn) int { return cmp.Compare(prices[a], prices[b]) })

	for in := range model.NoHeading {
		arrival := newEntry(0, in)
		free := t.freeMove(symbol, arrival)
		*free = freeMove{arrival: t.arrivalMark(in)}
		tiers := t.tiers[entry(symbol)<<4|arrival:][:0]
		lane, price := &free.firstLane, int32(0)
		for i, turn := range turns {
			out := (in + model.Heading(turn)) & 3
			exit, meets := marks(1)<<out<<t.shift, marks(1)<<out<<arrivalShift<<(sideShift-t.shift)
			free.meets |= meets
			if i == 0 && prices[turn] == 0 {
				free.exit, free.meetsFree, free.step = exit, meets, newEntry(t.pad.step[out], out)-arrival
				free.settle = t.exits[1<<out].marks[in]
				continue
			}
			if len(tiers) == 0 || prices[turn] != price {
				*lane = t.laneFor(prices[turn] - price)
				tiers = append(tiers, tier{})
				lane, price = &tiers[len(tiers)-1].nextLane, prices[turn]
			}
			last := len(tiers) - 1
			free.paid |= exit
			tiers[last].exits |= exit
			tiers[last].meets |= meets
			for cheaper := range last {
				tiers[cheaper].later |= exit
				t.tiered = true
			}
		}
	}
}

func (t *moveTable) laneFor(delay int32) uint16 {
	lane := slices.Index(t.delays, delay)
	if lane < 0 {
		lane, t.delays = len(t.delays), append(t.delays, delay)
	}
	return uint16(lane)
}
