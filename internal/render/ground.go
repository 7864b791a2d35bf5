package render

// The look of ground that has prices.

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"gridsolve/internal/model"
)

const (
	maxKeys = 9 // how many kinds of ground the legend names one by one
	bands   = 8 // how many shades weights are drawn in
)

// A look is a cell's byte, or else the band of its weight or of its heat.
type look uint16

const (
	firstBand look = 256
	firstHeat      = firstBand + bands
	looks          = firstHeat + bands
)

func (p *picture) lookAt(at model.Point) look {
	if p.heat != nil {
		if band, ok := p.heat.band(at); ok {
			return firstHeat + band
		}
	}
	index := p.board.Index(at)
	cell := p.board.Cells[index]
	if p.board.Weights == nil || !p.board.Table.Ground(cell).IsWeighted {
		return look(cell)
	}
	band, _ := slices.BinarySearch(p.bandLimits, p.board.Weights[index])
	return firstBand + look(min(band, len(p.bandLimits)-1))
}

// findBands returns the greatest weight of each band, so that each has about as many cells.
func findBands(b *model.Board) (limits []float64, least float64) {
	var sample []float64
	least, most, next := math.Inf(1), 0.0, 0
	for i, weight := range b.Weights {
		if b.Table.Ground(b.Cells[i]).IsWeighted {
			if least, most = min(least, weight), max(most, weight); i >= next {
				sample, next = append(sample, weight), i+1+len(b.Cells)/4099
			}
		}
	}
	slices.Sort(sample)
	for band := 1; band < bands && len(sample) > 0; band++ {
		limits = append(limits, sample[band*len(sample)/bands])
	}
	return slices.Compact(append(limits, most)), least
}

// kind is ground that has one look.
type kind struct {
	look        look
	ground      *model.Ground
	name        string  // its symbol, if it has just one
	least, most float64 // that a pass costs
	shade       string
}

// shadeGround gives each kind of ground a colour, darker for a dearer one, and adds those
// that are shown to the legend.
func (p *picture) shadeGround(isShown func(look) bool) map[look]*kind {
	if p.board.Table == nil {
		return nil
	}
	kinds := p.kinds()
	slices.SortStableFunc(kinds, func(a, b *kind) int { return cmp.Or(cmp.Compare(a.least, b.least), cmp.Compare(a.name, b.name)) })
	var prices []float64
	for _, k := range kinds {
		prices = append(prices, k.least)
	}
	prices = slices.Compact(prices)

	byLook := map[look]*kind{}
	for _, k := range kinds {
		// By rank and not by price, so that one very dear ground does not wash out the rest.
		depth := float64(slices.Index(prices, k.least)) / float64(max(2, len(prices)-1))
		k.shade = fmt.Sprintf("#%02x%02x%02x", int(245-115*depth), int(247-65*depth), int(250-85*depth))
		if p.board.Table == model.SteerTable {
			k.shade = map[look]string{model.TypeA: floorColour, model.TypeB: "#e3ecf5", model.TypeC: "#f3efdc"}[k.look]
		}
		byLook[k.look] = k
	}
	p.explainGround(slices.DeleteFunc(kinds, func(k *kind) bool { return !isShown(k.look) }))
	return byLook
}

func (p *picture) kinds() (kinds []*kind) {
	for i := range p.board.Table.Lines() {
		switch line := &p.board.Table.Lines()[i]; {
		case line.IsWall():
		case line.IsWeighted:
			least := p.leastWeight
			for band, most := range p.bandLimits {
				kinds, least = append(kinds, &kind{look: firstBand + look(band), ground: &line.Ground, least: least, most: most}), most
			}
		default:
			k := &kind{look: look(line.Cell), ground: &line.Ground}
			if k.least, k.most = p.priceRange(&line.Ground); p.board.Symbols == nil {
				k.name = strings.Replace(line.Symbol.String(), " ", "space", 1)
			}
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// priceRange returns the least and the most that a pass through some ground costs. On a
// map that leaves out turning, which is not the ground's price.
func (p *picture) priceRange(ground *model.Ground) (least, most float64) {
	parts := []model.Prices{ground.Enter, ground.Leave}
	if p.board.Rules != model.Terrain {
		parts = append(parts, ground.Turn)
	}
	for _, prices := range parts {
		if allowed := slices.DeleteFunc(prices[:model.StraightHeadings], func(price float64) bool { return price == model.Forbidden }); len(allowed) > 0 {
			least, most = least+slices.Min(allowed), most+slices.Max(allowed)
		}
	}
	return least, most
}

// explainGround gives one entry to each run of symbols that have the same prices. If
// there are too many, it shows a few from the cheapest to the dearest.
func (p *picture) explainGround(kinds []*kind) {
	var runs [][]*kind
	for i, k := range kinds {
		if i == 0 || *k.ground != *kinds[i-1].ground || k.ground.IsWeighted {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], k)
	}
	for i, run := range runs {
		if len(runs) <= maxKeys || i%((len(runs)+3)/4) == 0 || i == len(runs)-1 {
			p.explain(p.describe(run), `<g transform="scale(.8)">%s<rect x="-10" y="-10" width="20" height="20" stroke="%s"/>%s</g>`,
				background(run[0].shade), paleWallColour, oneWayArrows(run[0].ground))
		}
	}
}

func (p *picture) describe(run []*kind) string {
	k, names := run[0], run[0].name
	for _, alike := range run[1:min(len(run), maxKeys)] {
		names += " " + alike.name
	}
	if len(run) > maxKeys {
		names += " …"
	}
	if p.board.Table == model.SteerTable {
		return fmt.Sprintf("%s %s", names, model.TurnNames[slices.Index(k.ground.Turn[:], 0)])
	}
	text := "costs " + number(k.least)
	if names != number(k.least) && names != "" {
		text = names + " " + text
	}
	if k.most > k.least {
		text += " to " + number(k.most)
	}
	if oneWayArrows(k.ground) != "" {
		text += ", one-way"
	}
	return text
}

// oneWayArrows returns an arrow for each heading on which some ground may be
// crossed, unless all are alike. Where prices differ, those are the cheapest.
func oneWayArrows(ground *model.Ground) string {
	prices := ground.Leave[:4]
	if slices.Min(prices) == slices.Max(prices) {
		prices = ground.Enter[:4]
	}
	if slices.Min(prices) == slices.Max(prices) {
		return ""
	}
	forbids := slices.Contains(prices, model.Forbidden)
	var arrows strings.Builder
	for h, price := range prices {
		if forbids && price != model.Forbidden || price == slices.Min(prices) {
			fmt.Fprintf(&arrows, `<path transform="rotate(%d)" d="M1-5l5 5-5 5" stroke="%s" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"/>`,
				90*h, mutedColour)
		}
	}
	return arrows.String()
}

// groundPaint adds to a shade its arrows, where there is room.
func (p *picture) groundPaint(k *kind) string {
	switch arrows := oneWayArrows(k.ground); {
	case arrows == "":
		return k.shade
	case p.cell < drawnCell:
		return "#d8c8ee"
	default:
		return p.pattern(fmt.Sprint("cell", k.look), background(k.shade)+arrows)
	}
}

// writeSymbols gives each cell its symbol, where there is room.
func (p *picture) writeSymbols() {
	if p.board.Table == nil || p.cell < labelledCell {
		return
	}
	p.printf(`<g class="symbols" transform="scale(%.6g)" font-size="%d" fill="%s">`, 1/p.cell, smallestText, mutedColour)
	for at := range p.shown.Points() {
		index := p.board.Index(at)
		ground, name := p.board.Table.Ground(p.board.Cells[index]), p.board.SymbolAt(index).String()
		if ground.IsWall() || name == "." || name == " " || oneWayArrows(ground) != "" {
			continue
		}
		if symbol := float64(p.board.SymbolAt(index)); symbol != math.Trunc(symbol) && textWidth(name, smallestText) > 0.9*p.cell {
			name = strconv.FormatFloat(symbol, 'g', 3, 64)
		}
		if textWidth(name, smallestText) < 0.95*p.cell {
			p.printf(`<text x="%.1f" y="%.1f">%s</text>`,
				(float64(at.Col-p.shown.First.Col)+0.07)*p.cell, (float64(at.Row-p.shown.First.Row)+0.03)*p.cell+0.9*smallestText, html.EscapeString(name))
		}
	}
	p.put("</g>")
}
