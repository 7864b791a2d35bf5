package solve

import (
	"cmp"
	"slices"

	"gridsolve/internal/model"
)

// outside is the symbol of the padding. No table lists it, so it has no moves.
const outside = 0

// moveTable is a cost table arranged for the search. Sets of exits have bit h
// for heading h.
type moveTable struct {
	source *model.CostTable
	moves  [128 * 4]moveSet  // by symbol and heading
	tiers  [128 * 4 * 4]tier // and by tier
	delays []int32           // of each lane

	// onlyPrice is the table's price besides zero, if it has exactly one.
	onlyPrice int64
}

// moveSet is what an arrival may do.
type moveSet struct {
	allowed  uint8         // all exits
	freeExit uint8         // one exit that costs nothing, or none
	free     model.Heading // that exit
	_        uint8         // a power of two indexes faster
}

// tier is the exits of one price, apart from a moveSet's free one.
type tier struct {
	exits uint8
	later uint8  // the exits of all dearer tiers
	lane  uint16 // whose delay is this tier's price less the one before
}

func (t *moveTable) from(symbol byte, in model.Heading) *moveSet {
	return &t.moves[int(symbol&127)<<2|int(in&3)]
}

func (t *moveTable) tier(symbol byte, e entry) *tier {
	return &t.tiers[int(symbol&127)<<4|int(e&15)]
}

// compile prepares t for a table, or for its routes read backwards. Lines left
// over from another table do no harm: a grid has only its own table's symbols.
func (t *moveTable) compile(source *model.CostTable, backwards bool) {
	if t.source == source {
		return
	}
	t.source, t.delays = source, t.delays[:0]
	lowest, highest := int32(model.MaxPrice), int32(0)
	for _, line := range source.Lines() {
		prices := line.Prices
		if backwards {
			prices[model.LeftTurn], prices[model.RightTurn] = prices[model.RightTurn], prices[model.LeftTurn]
		}
		t.compileLine(line.Symbol, &prices)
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

func (t *moveTable) compileLine(symbol byte, prices *model.Prices) {
	turns := []model.Turn{model.Straight, model.RightTurn, model.LeftTurn, model.Back}
	turns = slices.DeleteFunc(turns, func(turn model.Turn) bool { return prices[turn] == model.Forbidden })
	slices.SortStableFunc(turns, func(a, b model.Turn) int { return cmp.Compare(prices[a], prices[b]) })

	for in := range model.NoHeading {
		var moves moveSet
		var tiers [4]tier
		count, price := 0, int32(0)
		for i, turn := range turns {
			out := (in + model.Heading(turn)) & 3
			moves.allowed |= 1 << out
			if i == 0 && prices[turn] == 0 {
				moves.free, moves.freeExit = out, 1<<out
				continue
			}
			if count == 0 || prices[turn] != price {
				tiers[count].lane = t.laneFor(prices[turn] - price)
				count, price = count+1, prices[turn]
			}
			tiers[count-1].exits |= 1 << out
			for cheaper := range count - 1 {
				tiers[cheaper].later |= 1 << out
			}
		}
		*t.from(symbol, in) = moves
		for rank, tier := range tiers {
			*t.tier(symbol, newEntry(0, in)+entry(rank)) = tier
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
