package render

// The look of ground that has prices.

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"gridsolve/internal/model"
)

// maxKeys is how many kinds of ground the legend names one by one.
const maxKeys = 9

// shadeGround returns a colour for each kind of ground, darker for a dearer one, and
// adds those to the legend.
func (p *picture) shadeGround(isUsed *[256]bool) map[byte]string {
	if p.board.Table == nil {
		return nil
	}
	lines := slices.DeleteFunc(slices.Clone(p.board.Table.Lines()), func(l model.Line) bool { return !isUsed[l.Cell] || l.IsWall() })
	slices.SortFunc(lines, func(a, b model.Line) int {
		return cmp.Or(cmp.Compare(weight(&a), weight(&b)), cmp.Compare(a.Symbol, b.Symbol))
	})
	var weights []float64
	for i := range lines {
		weights = append(weights, weight(&lines[i]))
	}
	weights = slices.Compact(weights)

	shades := map[byte]string{}
	for i := range lines {
		line := &lines[i]
		// By rank and not by price, so that one very dear ground does not wash out the rest.
		depth := float64(slices.Index(weights, weight(line))) / float64(max(2, len(weights)-1))
		shade := fmt.Sprintf("#%02x%02x%02x", int(245-115*depth), int(247-65*depth), int(250-85*depth))
		if p.board.Table == model.SteerTable {
			shade = map[byte]string{model.TypeA: floorColour, model.TypeB: "#e3ecf5", model.TypeC: "#f3efdc"}[line.Cell]
		}
		shades[line.Cell] = shade
	}
	p.explainGround(lines, shades)
	return shades
}

// explainGround gives one entry to each run of symbols that have the same prices. If
// there are too many, it shows a few from the cheapest to the dearest.
func (p *picture) explainGround(lines []model.Line, shades map[byte]string) {
	for i := 0; i < len(lines); i++ {
		line, names := &lines[i], lines[i].Symbol.String()
		if len(lines) > maxKeys && i%((len(lines)+3)/4) != 0 && i != len(lines)-1 {
			continue
		}
		for len(lines) <= maxKeys && i+1 < len(lines) && lines[i+1].Ground == line.Ground {
			i++
			names += " " + lines[i].Symbol.String()
		}
		p.explain(p.describe(line, names), `<g transform="scale(.8)">%s<rect x="-10" y="-10" width="20" height="20" stroke="%s"/>%s</g>`,
			background(shades[line.Cell]), paleWallColour, oneWayArrows(line))
	}
}

// weight returns the least that a pass through some ground costs.
func weight(line *model.Line) (least float64) {
	for _, prices := range []model.Prices{line.Enter, line.Turn, line.Leave} {
		if price := slices.Min(prices[:]); price != model.Forbidden {
			least += price
		}
	}
	return least
}

func (p *picture) describe(line *model.Line, names string) string {
	if p.board.Table == model.SteerTable {
		return fmt.Sprintf("%s %s", names, model.TurnNames[slices.Index(line.Turn[:], 0)])
	}
	text, dearest := "costs "+number(weight(line)), 0.0
	if names != number(weight(line)) {
		text = names + " " + text
	}
	for _, prices := range []model.Prices{line.Enter, line.Leave} {
		allowed := slices.DeleteFunc(prices[:], func(price float64) bool { return price == model.Forbidden })
		dearest += slices.Max(append(allowed, 0))
	}
	if dearest > weight(line) {
		text += " to " + number(dearest)
	}
	if oneWayArrows(line) != "" {
		text += ", one-way"
	}
	return text
}

// oneWayArrows returns an arrow for each heading on which some ground may be
// crossed, unless all are alike. Where prices differ, those are the cheapest.
func oneWayArrows(line *model.Line) string {
	prices := line.Leave
	if prices == model.Everywhere(prices[0]) {
		prices = line.Enter
	}
	if prices == model.Everywhere(prices[0]) {
		return ""
	}
	forbids := slices.Contains(prices[:], model.Forbidden)
	var arrows strings.Builder
	for h, price := range prices {
		if forbids && price != model.Forbidden || price == slices.Min(prices[:]) {
			fmt.Fprintf(&arrows, `<path transform="rotate(%d)" d="M1-5l5 5-5 5" stroke="%s" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"/>`,
				90*h, mutedColour)
		}
	}
	return arrows.String()
}

// groundPaint adds to a shade its arrows and its symbol, where there is room.
func (p *picture) groundPaint(cell byte, shade string) string {
	line := p.board.Table.Line(cell)
	content, name := "", line.Symbol.String()
	if p.cell >= drawnCell {
		content = oneWayArrows(line)
	} else if oneWayArrows(line) != "" {
		return "#d8c8ee"
	}
	if content == "" && name != "." && p.cell >= 28 && textWidth(name, smallestText) < 0.9*p.cell {
		size := 20 * smallestText / p.cell
		content = fmt.Sprintf(`<text x="-8.6" y="%.1f" font-size="%.1f" fill="%s">%s</text>`, 0.9*size-9.4, size, mutedColour, html.EscapeString(name))
	}
	if content == "" {
		return shade
	}
	return p.pattern(fmt.Sprint("cell", cell), background(shade)+content)
}
