package render

// What moves on a map with a clock: doors, other walkers, and a fleet.

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"gridsolve/internal/model"
)

const (
	tickSeconds, clockSeconds = 0.4, 40 // unless that would take longer than this in all
	// idleTicks is how long a picture with no route plays.
	idleTicks = 48
	// A door or a walker that changes more often than this is drawn still, as are all once the picture has had so many.
	maxChanges, maxAllChanges = 4096, 1 << 18
)

// timeline is the ticks that a picture plays.
type timeline struct {
	first, ticks int64
	seconds      float64 // for each
	changes      int     // so far
}

// restTicks is the pause before it plays again.
const restTicks = 2

func (p *picture) startClock(first int, cost float64) {
	ticks := int64(idleTicks)
	if cost != model.Unreachable {
		ticks = model.Ticks(cost)
	}
	p.time = &timeline{first: int64(first), ticks: ticks, seconds: min(tickSeconds, clockSeconds/float64(ticks+1))}
	p.printf(`<g id="timeline" data-steps="%d" data-step-seconds="%g" data-rest="%d" data-first-tick="%d"/>`, ticks, p.time.seconds, restTicks, first)
}

// animate writes a change of an attribute, or with no name a motion. Its values fall due at some ticks.
func (p *picture) animate(attribute, mode string, ticks []int64, values []string) {
	t, element := p.time, `animateMotion`
	if t.changes += len(ticks); len(ticks) > maxChanges || t.changes > maxAllChanges {
		p.note = "Too much moves here for all of it to be played."
		return
	}
	if attribute != "" {
		element = `animate attributeName="` + attribute + `"`
	}
	p.printf(`<%s calcMode="%s" repeatCount="indefinite" dur="%.6fs" values="`, element, mode, t.seconds*float64(t.ticks+restTicks))
	for _, value := range values {
		p.put(value + ";")
	}
	p.put(values[len(values)-1] + `" keyTimes="`)
	for _, tick := range ticks {
		// Rounded down, so that a player that stops at a tick shows what has happened by then.
		p.printf("%g;", math.Floor(1e5*float64(tick-t.first)/float64(t.ticks+restTicks))/1e5)
	}
	p.put(`1"/>`)
}

// drawClock draws the closures and the other walkers.
func (p *picture) drawClock(c *model.Clock) {
	if c.Closed != nil {
		const door = `fill="` + faultColour + `" fill-opacity="%s" stroke="` + faultColour + `"`
		p.explain("closed", `<rect x="-7" y="-7" width="14" height="14" rx="2" `+door+`/>`, ".6")
		p.printf(`<g class="doors" `+door+` stroke-width="%.3f">`, "0", p.atLeast(0.04, 1))
		for _, at := range c.Closed.Cells(&p.board.Grid) {
			if p.shown.Contains(at) {
				p.drawDoor(c.Closed, at)
			}
		}
		p.put("</g>")
	}
	if c.Others == nil {
		return
	}
	p.explain("another walker", `<circle r="6" fill="%s"/>`, mutedColour)
	for i := range c.Others.Walks {
		p.drawMover("other", mutedColour, p.board.Visits(&c.Others.Walks[i]), true)
	}
}

func (p *picture) drawDoor(closed *model.Schedule, at model.Point) {
	var ticks []int64
	var values []string
	show := func(tick int64, opacity string) {
		if len(values) == 0 || values[len(values)-1] != opacity {
			ticks, values = append(ticks, tick), append(values, opacity)
		}
	}
	for tick, tries := p.time.first, 0; tick <= p.time.first+p.time.ticks && tries <= 2*maxChanges && (tries == 0 || p.time.changes <= maxAllChanges); tries++ {
		if next := closed.Next(p.board.PlaceOf(at), tick); next.From > tick {
			show(tick, "0")
			tick = next.From
		} else {
			show(tick, ".6")
			tick = next.Until
		}
	}
	half := p.atLeast(0.4, 2)
	p.printf(`<rect x="%.2f" y="%.2f" width="%.2f" height="%.2[3]f" rx=".08" fill-opacity="%s">`, float64(at.Col)-half, float64(at.Row)-half, 2*half, values[0])
	if len(ticks) > 1 {
		p.animate("fill-opacity", "discrete", ticks, values)
	}
	p.put("</rect>")
}

// drawMover draws a walker where it is at the first tick, and has it glide through the last
// tick of each step. It can also draw the way that it goes.
func (p *picture) drawMover(class, colour string, visits iter.Seq[model.Visit], showsWay bool) {
	way, ticks, seen := []model.Point{{}}, []int64{p.time.first}, 0
	for visit := range visits {
		if seen++; visit.Time <= p.time.first && seen <= maxAllChanges {
			way[0] = visit.Point
			continue
		}
		if visit.Time > p.time.first+p.time.ticks || len(ticks) > maxChanges || seen > maxAllChanges {
			break
		}
		if ticks[len(ticks)-1] < visit.Time-1 {
			way, ticks = append(way, way[len(way)-1]), append(ticks, visit.Time-1)
		}
		way, ticks = append(way, visit.Point), append(ticks, visit.Time)
	}
	if showsWay && p.time.changes <= maxAllChanges {
		p.printf(`<path stroke="%s" stroke-opacity=".55" stroke-width="%.3f" stroke-linejoin="round" d="`, colour, p.atLeast(0.07, 1))
		p.moveTo(way[0], "")
		for i, cells := 1, slices.Compact(slices.Clone(way)); i < len(cells); i++ {
			p.lineTo(cells[i-1], cells[i])
		}
		p.put(`"/>`)
	}
	values := make([]string, len(way))
	for i, at := range way {
		values[i] = fmt.Sprintf("%d,%d", at.Col-way[0].Col, at.Row-way[0].Row)
	}
	p.printf(`<circle class="%s" cx="%d" cy="%d" r="%.2f" fill="%s" stroke="%s" stroke-width="%.3f">`,
		class, way[0].Col, way[0].Row, p.atLeast(0.3, 3), colour, paperColour, p.atLeast(0.04, 0.7))
	if len(ticks) > 1 {
		p.animate("", "linear", ticks, values)
	}
	p.put("</circle>")
}

// visitsOf replays a route that has a clock.
func (p *picture) visitsOf(q *model.Question, route *model.Route) iter.Seq[model.Visit] {
	return p.board.Visits(&model.Walk{Start: q.Start, StartTime: q.StartTime, Moves: route.Moves})
}
