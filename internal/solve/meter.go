package solve

import "reflect"

// Host lends a solver its time and its memory. An error from either method ends the solve.
type Host interface {
	// Pause is called every few dozen microseconds, and may block to let others run.
	Pause() error
	// Reserve is called before the solver allocates that many bytes.
	Reserve(bytes int) error
}

// pauseEvery is how many steps a search takes between pauses.
const pauseEvery = 1 << 12

// meter reports a solver's use of time and memory to its host.
//
// When the host says stop, the meter panics, and each method of [Solver] catches
// that. So the searches need no error path, but each must be able to start from
// whatever a search that was cut short has left.
type meter struct {
	host      Host
	steps     int // since the last pause
	footprint int
	trail     []byte // scratch for a route's moves
}

// stop carries the host's error up to [meter.catch].
type stop struct{ err error }

func (m *meter) attend(host Host) *meter {
	m.host = host
	return m
}

// catch must be deferred. It turns a stop into an error, and lets any other panic pass.
func (*meter) catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case stop:
		*err = value.err
	default:
		panic(value)
	}
}

// spend counts some steps of work.
func (m *meter) spend(steps int) {
	if m.steps += steps; m.steps >= pauseEvery {
		m.pause()
	}
}

func (m *meter) pause() {
	m.steps = 0
	if err := m.host.Pause(); err != nil {
		panic(stop{err})
	}
}

func (m *meter) reserve(bytes int) {
	if err := m.host.Reserve(bytes); err != nil {
		panic(stop{err})
	}
	m.footprint += bytes
}

// resize returns scratch with length n. It has the old contents, or is all zero.
func resize[T any](m *meter, scratch []T, n int) []T {
	if cap(scratch) >= n {
		return scratch[:n]
	}
	m.reserve((n - cap(scratch)) * int(reflect.TypeFor[T]().Size()))
	return make([]T, n)
}

// withRoom returns scratch with its contents, and with room to append n more.
func withRoom[T any](m *meter, scratch []T, n int) []T {
	if cap(scratch)-len(scratch) >= n {
		return scratch
	}
	return enlarged(m, scratch, n)
}

func enlarged[T any](m *meter, scratch []T, n int) []T {
	return append(resize(m, scratch, max(2*cap(scratch), len(scratch)+n))[:0], scratch...)
}

// pace is for a walk along a route, which calls it before each letter that it
// appends. It pauses now and then, and makes room for the letters up to the next pause.
func (m *meter) pace(trail []byte) []byte {
	if len(trail)%pauseEvery != 0 {
		return trail
	}
	return m.extend(trail)
}

func (m *meter) extend(trail []byte) []byte {
	if len(trail) > 0 {
		m.pause()
	}
	m.trail = withRoom(m, trail, pauseEvery)
	return m.trail
}
