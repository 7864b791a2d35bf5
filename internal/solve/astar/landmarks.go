package astar

// Where distance is a poor bound, landmarks give a better one (Goldberg and Harrelson, 2005).
// If the goal is farther from a landmark than some state is, it is at least that much farther from the state.

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
	"gridsolve/internal/solve/goal"
)

const (
	// A board has mostLandmarks, unless their costs would take more than landmarkMemory.
	mostLandmarks, landmarkMemory = 16, 64 << 20
	// A search uses those that give its start the best bounds.
	usedLandmarks = 4
)

func (g *Graph) landmarkCount() int {
	count := min(mostLandmarks, landmarkMemory/8/len(g.Board.Cells)/g.StatesInCell())
	if count < usedLandmarks {
		return 0
	}
	return count
}

// AddLandmarks finds every state's cost from some cells around the edge, with one search of the
// whole board for each. It is for a graph that no search has yet.
func (g *Graph) AddLandmarks(m *meter.Meter) {
	s, count := meter.New[Search](m), g.landmarkCount()
	for k := range count {
		// Go in from the edge, past walls and a few small pockets.
		tries := 0
		for at := range inwards(&g.Board.Grid, (float64(k)+0.5)/float64(count)) {
			if m.Spend(1); g.isFloor[g.Board.At(at)] == 0 {
				continue
			}
			s.Spread(m, g, slices.Values([]model.End{{Point: at, Heading: model.NoHeading}}), &goal.Tracker{Box: model.EmptyBox, Horizon: math.Inf(1)})
			if tries++; tries == 8 || s.Expanded*16 > len(g.Board.Cells) {
				g.landmarks = append(g.landmarks, s.labels.costs(m))
				break
			}
		}
	}
}

// HasLandmarks reports whether there was room for any.
func (g *Graph) HasLandmarks() bool { return g.landmarks != nil }

// inwards yields the cells from some share of the way round a grid's edge to its middle.
func inwards(g *model.Grid, share float64) iter.Seq[model.Point] {
	y, x := math.Sincos(2 * math.Pi * share)
	y, x = y/max(y, -y, x, -x), x/max(y, -y, x, -x)
	steps := max(g.Rows, g.Cols) / 2
	return func(yield func(model.Point) bool) {
		for left := steps; left >= 0; left-- {
			along := func(way float64, cells int) int {
				return int((1 + way*float64(left)/float64(max(steps, 1))) * float64(cells-1) / 2)
			}
			if !yield(model.Point{Row: along(y, g.Rows), Col: along(x, g.Cols)}) {
				return
			}
		}
	}
}

// landmark is one that a search uses.
type landmark struct {
	costs []float64 // by state
	goal  float64   // the least to the goal's cell
}

// landmarksFor returns those that a search is to use.
func (g *Graph) landmarksFor(room []landmark, start, goal model.Point) []landmark {
	usable, from, to := room[:0], g.State(g.Board.Index(start), 0), g.State(g.Board.Index(goal), 0)
	for _, costs := range g.landmarks {
		usable = append(usable, landmark{costs, slices.Min(costs[to:][:g.StatesInCell()])})
	}
	slices.SortStableFunc(usable, func(a, b landmark) int { return cmp.Compare(b.goal-b.costs[from], a.goal-a.costs[from]) })
	used := min(len(usable), usedLandmarks)
	clear(usable[used:])
	return usable[:used]
}
