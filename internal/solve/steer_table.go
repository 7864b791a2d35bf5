package solve

import (
	"cmp"
	"math/bits"
	"slices"

	"gridsolve/internal/model"
)

// outside is the symbol of the padding. No table lists it, so it has no moves.
const outside = 0

// moveTable is a cost table arranged for one side of the search: all that the
// inner loops need comes ready to AND, OR or add.
type moveTable struct {
	source *model.CostTable
	pad    padding
	shift  uint // of this side's marks

	freeMoves [128 * 4]freeMove // by symbol and heading
	tiers     [128 * 4 * 4]tier // and by tier
	exitMarks [4 * 16]marks     // by heading and set of exits: what settling them marks
	exits     [16]exitSet       // by set of exits
	delays    []int32           // of each lane

	// onlyPrice is the table's price besides zero, if it has exactly one.
	onlyPrice int64
}

// freeMove is what an arrival does at once.
type freeMove struct {
	exit      marks    // one exit that costs nothing, or none
	marks     [2]marks // to set if that exit is settled already, and if not
	step      entry    // to add for the arrival that it leads to
	meets     [2]marks // the other side's arrivals through that exit, and through any
	paid      marks    // all other exits
	firstLane uint16
}

// tier is an arrival's paid exits of one price.
type tier struct {
	exits    marks
	meets    marks  // the other side's arrivals through them
	later    marks  // the exits of all dearer tiers
	nextLane uint16 // whose delay is the next tier's price less this one's
}

// exitSet lists what to add to a cell for the arrival beyond each of some exits.
type exitSet struct {
	steps [4]entry
	count int
}

func (t *moveTable) freeMove(symbol byte, e entry) *freeMove {
	return &t.freeMoves[entry(symbol&127)<<2|e>>2&3]
}

func (t *moveTable) tier(symbol byte, e entry) *tier {
	return &t.tiers[entry(symbol&127)<<4|e&15]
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
	t.source, t.pad, t.delays = source, pad, t.delays[:0]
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
		exits.steps[exits.count] = newEntry(t.pad.step[out], out)
		exits.count++
		for in := range 4 {
			t.exitMarks[in<<4|set] = t.exitMarks[in<<4|rest] | (1<<out|marks(in)<<(parentShift+2*out))<<t.shift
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
		*free = freeMove{marks: [2]marks{t.arrivalMark(in)}}
		tiers := t.tiers[entry(symbol)<<4|arrival:][:0]
		lane, price := &free.firstLane, int32(0)
		for i, turn := range turns {
			out := (in + model.Heading(turn)) & 3
			exit, meets := marks(1)<<out<<t.shift, marks(1)<<out<<arrivalShift<<(sideShift-t.shift)
			free.meets[1] |= meets
			if i == 0 && prices[turn] == 0 {
				free.exit, free.meets[0], free.step = exit, meets, newEntry(t.pad.step[out], out)-arrival
				free.marks[1] = free.marks[0] | t.exitMarks[in<<4|1<<out]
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
