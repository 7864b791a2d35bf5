package solve

import "gridsolve/internal/model"

// pocket finds out early that a goal is walled in, which the search itself would
// learn only by covering all the rest of the map. It floods backwards from the
// goal, whatever the price, a few tiles for every hundred that the search expands.
// If the flood dries up without touching the search, there is no route.
type pocket struct {
	flooding bool
	credit   int
	wet      []wetCells // from which the flood has yet to spread
}

type wetCells struct {
	tile  int
	cells uint64
}

const (
	pocketRatio = 32   // the search's steps for each of the flood's
	pocketSize  = 4096 // of wet; a flood that outgrows this is in no pocket
)

func (p *pocket) reset(f *tileFrontier) {
	goal := f.targets.box.first
	p.flooding, p.credit = !f.targets.all && goal == f.targets.box.last, 0
	p.wet = resize(f.meter, p.wet, pocketSize)[:1]
	p.wet[0] = wetCells{f.chart.tileOf(goal), bitOf(goal)}
}

// isClosed is told how many steps the search has taken, and reports whether the
// goal has proved to be out of reach.
func (p *pocket) isClosed(f *tileFrontier, steps int) bool {
	for p.credit += steps; p.flooding && p.credit >= pocketRatio; p.credit -= pocketRatio {
		if len(p.wet) == 0 {
			return true
		}
		last := p.wet[len(p.wet)-1]
		p.wet = p.wet[:len(p.wet)-1]
		p.flood(f, last.tile, last.cells)
	}
	return false
}

func (p *pocket) flood(f *tileFrontier, tile int, cells uint64) {
	t, exits := f.touch(tile), &f.chart.tiles[tile].exits
	if cells &^= t.flooded; cells == 0 {
		return
	}
	for before := uint64(0); cells != before; {
		before = cells
		for h := range model.NoHeading {
			cells = strides[h^2].slide(cells, exits[h])
		}
	}
	cells &^= t.flooded
	t.flooded |= cells
	p.flooding = cells&t.reached == 0 && len(p.wet)+4 <= pocketSize
	for h := model.Right; h < model.NoHeading && p.flooding; h++ {
		// Beside the grid's edge, behind is no neighbour, but it has no exit this way either.
		if behind := tile - f.chart.step[h]; 0 <= behind && behind < len(f.tiles) {
			if _, beyond := strides[h^2].move(cells); beyond&f.chart.tiles[behind].exits[h] != 0 {
				p.wet = append(p.wet, wetCells{behind, beyond & f.chart.tiles[behind].exits[h]})
			}
		}
	}
}
