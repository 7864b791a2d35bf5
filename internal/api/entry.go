package api

import (
	"encoding/binary"
	"slices"

	"gridsolve/internal/model"
)

// entry is room in the output for one entry of a path, of which there can be
// millions. Each method writes at an offset and returns the next. An offset is a
// byte, so no write needs a bounds check, and a write may run past its text, so
// each is of a fixed size: together, half the time that append and strconv take.
type entry [256 + phraseSize]byte

const phraseSize = 40

// phrase is a constant text of up to phraseSize bytes.
type phrase struct {
	text   [phraseSize]byte
	length uint8
}

func newPhrase(text string) (p phrase) {
	p.length = uint8(copy(p.text[:], text))
	return p
}

// entry returns the room after the buffer's end.
func (o *output) entry() *entry {
	if cap(o.buf)-len(o.buf) < len(entry{}) {
		o.buf = slices.Grow(o.buf, len(entry{}))
	}
	return (*entry)(o.buf[len(o.buf):cap(o.buf)])
}

// keep adds the first bytes of that room to the buffer.
func (o *output) keep(length uint8) { o.buf = o.buf[:len(o.buf)+int(length)] }

func (e *entry) phrase(at uint8, p *phrase) uint8 {
	*(*[phraseSize]byte)(e[at:]) = p.text
	return at + p.length
}

// word writes a short constant.
func (e *entry) word(at uint8, text string) uint8 {
	copy(e[at:][:len(text)], text)
	return at + uint8(len(text))
}

// place begins the entry with a row and a column.
func (e *entry) place(p model.Point) uint8 {
	return e.number(e.word(e.number(e.word(0, `{"row":`), p.Row), `,"col":`), p.Col)
}

// fourDigits holds each number below 10,000 as text with leading zeros, and
// above that, how many digits it has.
var fourDigits = func() (table [10_000]uint64) {
	for n := range uint64(len(table)) {
		digits := 1 + min(n/10, 1) + min(n/100, 1) + min(n/1000, 1)
		table[n] = '0'*0x01010101 + n/1000 + n/100%10<<8 + n/10%10<<16 + n%10<<24 + digits<<32
	}
	return table
}()

// number writes n, which must not be negative.
func (e *entry) number(at uint8, n int) uint8 {
	if uint(n) >= 10_000 {
		at = e.number(at, n/10_000)
		binary.LittleEndian.PutUint32(e[at:], uint32(fourDigits[uint(n)%10_000]))
		return at + 4
	}
	text, digits := uint32(fourDigits[n]), uint8(fourDigits[n]>>32)
	binary.LittleEndian.PutUint32(e[at:], text>>(-8*int(digits)&31))
	return at + digits
}
