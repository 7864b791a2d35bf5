// Package meter reports the use of the processor and of memory to a host.
package meter

import "reflect"

// Host lends some work its core and its memory. An error from either method ends the work.
type Host interface {
	// Pause is called every few dozen microseconds, and may block to let others run.
	Pause() error
	// Reserve is called before the work allocates that many bytes.
	Reserve(bytes int) error
}

// PauseEvery is how many steps, each of about 10 ns, come between pauses.
const PauseEvery = 1 << 12

// Meter counts steps and bytes.
//
// When the host says stop, the meter panics, and [Catch] turns that into an error.
// So the searches need no error path, but each must be able to start from whatever
// a search that was cut short has left.
type Meter struct {
	Host     Host
	Reserved int    // bytes so far
	Moves    []byte // scratch for a route's moves
	steps    int    // since the last pause
}

// stop carries the host's error up to [Catch].
type stop struct{ err error }

// Catch must be deferred. It turns a stop into an error, and lets any other panic pass.
func Catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case stop:
		*err = value.err
	default:
		panic(value)
	}
}

// Spend counts some steps of work.
func (m *Meter) Spend(steps int) {
	if m.steps += steps; m.steps >= PauseEvery {
		m.Pause()
	}
}

// Pause lets the host run others, or end the work.
func (m *Meter) Pause() {
	m.steps = 0
	if err := m.Host.Pause(); err != nil {
		m.Stop(err)
	}
}

// Reserve asks for bytes that the work is about to allocate.
func (m *Meter) Reserve(bytes int) {
	if err := m.Host.Reserve(bytes); err != nil {
		m.Stop(err)
	}
	m.Reserved += bytes
}

// Stop ends the work with an error, as the host can.
func (*Meter) Stop(err error) { panic(stop{err}) }

// New returns a new zero value.
func New[T any](m *Meter) *T {
	m.Reserve(int(reflect.TypeFor[T]().Size()))
	return new(T)
}

// Make returns n new zero values.
func Make[T any](m *Meter, n int) []T { return Resize[T](m, nil, n) }

// Resize returns scratch with length n. It has the old contents, or is all zero.
func Resize[T any](m *Meter, scratch []T, n int) []T {
	if cap(scratch) >= n {
		return scratch[:n]
	}
	m.Reserve((n - cap(scratch)) * int(reflect.TypeFor[T]().Size()))
	return make([]T, n)
}

// Grow returns scratch with its contents, and with room to append n more.
func Grow[T any](m *Meter, scratch []T, n int) []T {
	if cap(scratch)-len(scratch) >= n {
		return scratch
	}
	return enlarged(m, scratch, n)
}

func enlarged[T any](m *Meter, scratch []T, n int) []T {
	return append(Resize(m, scratch, max(2*cap(scratch), len(scratch)+n))[:0], scratch...)
}

// Append is the built-in append for one value.
func Append[T any](m *Meter, scratch []T, value T) []T { return append(Grow(m, scratch, 1), value) }

// Pace is for a walk along a route, which calls it before each letter that it
// appends. It pauses now and then, and makes room for the letters up to the next pause.
func (m *Meter) Pace(moves []byte) []byte {
	if len(moves)%PauseEvery != 0 {
		return moves
	}
	return m.extend(moves)
}

func (m *Meter) extend(moves []byte) []byte {
	if len(moves) > 0 {
		m.Pause()
	}
	m.Moves = Grow(m, moves, PauseEvery)
	return m.Moves
}
