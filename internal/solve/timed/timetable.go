package timed

import (
	"slices"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// timetable is all that closes places to one walker.
type timetable struct {
	schedules    []*model.Schedule
	fleet        *Reservations // or nil
	hasRepeats   bool
	heedsRepeats bool // if not, closures that have periods are left out
	tracks       []model.Track
}

// reset keeps the scratch, and nothing else that it refers to.
func (t *timetable) reset(clock *model.Clock, fleet *Reservations) {
	clear(t.schedules)
	clear(t.tracks[:cap(t.tracks)])
	*t = timetable{schedules: t.schedules[:0], fleet: fleet, tracks: t.tracks}
	for _, schedule := range [...]*model.Schedule{clock.Closed, clock.Others} {
		if schedule != nil {
			t.schedules, t.hasRepeats = append(t.schedules, schedule), t.hasRepeats || schedule.Repeats
		}
	}
}

// at returns the tracks of a place, which are valid until the next call.
func (t *timetable) at(place model.Place) []model.Track {
	t.tracks = t.tracks[:0]
	for _, schedule := range t.schedules {
		for _, track := range schedule.At(place) {
			if t.heedsRepeats || track[0].Every == 0 {
				t.tracks = append(t.tracks, track)
			}
		}
	}
	if track := t.fleet.At(place); len(track) > 0 {
		t.tracks = append(t.tracks, track)
	}
	return t.tracks
}

// firstHeld returns the first tick, from some tick on, at which a route could end in a place.
func (t *timetable) firstHeld(m *meter.Meter, place model.Place, tick int64, stays bool) int64 {
	tracks := t.at(place)
	switch {
	case !stays:
		tick, _ = freeSpan(m, tracks, tick)
	case repeat(tracks):
		tick = model.Forever
	default:
		for _, track := range tracks {
			tick = max(tick, track[len(track)-1].Until)
		}
	}
	return tick
}

func repeat(tracks []model.Track) bool {
	return slices.ContainsFunc(tracks, func(t model.Track) bool { return t[0].Every != 0 })
}

// freeSpan returns the first tick, from some tick on, that no track closes, and the next that one does.
func freeSpan(m *meter.Meter, tracks []model.Track, tick int64) (from, until int64) {
	if len(tracks) == 1 && tracks[0][0].Every == 0 { // the usual case, in one pass
		for _, c := range tracks[0][tracks[0].Search(tick):] {
			if c.From > tick {
				return tick, c.From
			}
			tick = c.Until
			m.Spend(1)
		}
		return tick, model.Forever
	}
	// Closures that repeat, and have left no gap for a whole period of theirs, never will.
	since, period := tick, int64(1)
	for isFree := false; !isFree; {
		isFree, until = true, model.Forever
		for _, track := range tracks {
			if c := track.Next(tick); c.From > tick {
				until = min(until, c.From)
			} else if isFree, tick = false, c.Until; c.Every == 0 {
				since = tick
			} else if period%c.Every != 0 {
				period = commonMultiple(period, c.Every)
			}
		}
		if m.Spend(len(tracks)); tick >= model.Forever || tick-since >= period {
			return model.Forever, model.Forever
		}
	}
	return tick, until
}

// longPeriod stands for any that is too long for a search ever to see it through.
const longPeriod = 1 << 58

// commonMultiple returns the least one, or longPeriod.
func commonMultiple(a, b int64) int64 {
	divisor := a
	for rest := b; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	return product(a/divisor, b)
}

func product(a, b int64) int64 {
	if a > longPeriod/b {
		return longPeriod
	}
	return a * b
}
