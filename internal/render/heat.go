package render

// A reach, as a heat map.

import (
	"fmt"
	"math"
	"slices"

	"gridsolve/internal/model"
)

// heatColours runs from near to far, and gets darker all the way.
var heatColours = [bands]string{"#fff7bc", "#fee391", "#fec44f", "#fea63c", "#f98a2b", "#ec7014", "#d95b0d", "#c24c07"}

type heatMap struct {
	*model.Reach
	bandWidth float64
}

// band returns the shade of a cell, if it has a cost.
func (h *heatMap) band(at model.Point) (look, bool) {
	cost := h.CostAt(at)
	return look(max(0, min(math.Ceil(cost/h.bandWidth)-1, bands-1))), cost != model.Unreachable
}

func (p *picture) drawReach(r *model.Reach, view *View) {
	if !view.HidesRoute {
		p.addHeat(r)
	}
	p.drawCells()
	for at := range p.shown.Points() {
		if p.cell < labelledCell {
			break
		}
		if cost := r.CostAt(at); cost > 0 && textWidth(rounded(cost), smallestText) < 1.3*p.cell {
			p.write(label{text: rounded(cost), colour: inkColour, class: "cost", at: at, dy: 0.1, size: p.textSize(0.3)})
		}
	}
	look, outside := &startBadge, map[model.Point]bool{}
	if r.AreGoals {
		look = &goalBadge
	}
	p.drawList(r.Ends, look, outside)
	p.drawNumbers(outside)
}

func (p *picture) addHeat(r *model.Reach) {
	reached, most := 0, 0.0
	for _, cost := range r.Costs {
		if cost != model.Unreachable {
			reached, most = reached+1, max(most, cost)
		}
	}
	p.headline = cells(reached) + " in reach"
	if !math.IsInf(r.Within, 1) {
		p.headline = fmt.Sprintf("%s within %s", cells(reached), rounded(r.Within))
	}
	// The bands are 1, 2 or 5 times a power of ten wide.
	power := math.Pow(10, math.Floor(math.Log10(max(most, 1e-9)/bands)))
	widths := []float64{power, 2 * power, 5 * power, 10 * power, 20 * power}
	p.heat = &heatMap{r, widths[slices.IndexFunc(widths, func(width float64) bool { return bands*width >= most })]}
	for band := 0; band < bands && float64(band)*p.heat.bandWidth < most; band++ {
		p.explain("to "+rounded(float64(band+1)*p.heat.bandWidth), `<rect x="-8" y="-8" width="16" height="16" fill="%s"/>`, heatColours[band])
	}
}
