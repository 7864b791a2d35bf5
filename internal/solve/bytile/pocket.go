package bytile

import (
	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/tile"
)

// pocket finds out early that a goal is walled in, which the search itself would
// learn only by covering all the rest of the map. It floods backwards from the
// goal, whatever the price, a few tiles for every hundred that the search expands.
// If the flood dries up without touching the search, there is no route: it has then
// covered every cell with a way to the goal, and the start is not among them.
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

func (p *pocket) reset(s *Search) {
	goal, isOnly := s.query.Goals.OnlyCell()
	p.flooding, p.credit = isOnly, 0
	p.wet = meter.Resize(s.meter, p.wet, pocketSize)[:1]
	p.wet[0] = wetCells{s.board.tiling.Of(goal), tile.Bit(goal)}
}

// isClosed is told how many steps the search has taken, and reports whether the
// goal has proved to be out of reach.
func (p *pocket) isClosed(s *Search, steps int) bool {
	for p.credit += steps; p.flooding && p.credit >= pocketRatio; p.credit -= pocketRatio {
		if len(p.wet) == 0 {
			return true
		}
		last := p.wet[len(p.wet)-1]
		p.wet = p.wet[:len(p.wet)-1]
		p.flood(s, last.tile, last.cells)
	}
	return false
}

func (p *pocket) flood(s *Search, index int, cells uint64) {
	t, exits := s.touch(index), &s.board.tiles[index].exits
	if cells &^= t.flooded; cells == 0 {
		return
	}
	for before := uint64(0); cells != before; {
		before = cells
		for h := range model.StraightHeadings {
			cells = tile.Shifts[h^2].Slide(cells, exits[h])
		}
	}
	cells &^= t.flooded
	t.flooded |= cells
	p.flooding = cells&t.reached == 0 && len(p.wet)+4 <= pocketSize
	for h := model.Right; h < model.StraightHeadings && p.flooding; h++ {
		// Beside the grid's edge, behind is no neighbour, but it has no exit this way either.
		if behind := index - s.board.tiling.Step[h]; 0 <= behind && behind < len(s.tiles) {
			if _, beyond := tile.Shifts[h^2].Move(cells); beyond&s.board.tiles[behind].exits[h] != 0 {
				p.wet = append(p.wet, wetCells{behind, beyond & s.board.tiles[behind].exits[h]})
			}
		}
	}
}
