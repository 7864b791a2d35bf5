package gridtext

import (
	"bytes"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// alphabet says which characters are cells.
type alphabet struct {
	// changes maps each character to the XOR that turns it into its cell, so a
	// row that needs no change ORs to zero.
	changes [256]uint16
	plain   []byte // the characters that need no change
}

// unknown is the entry for a character that is no cell, or not yet one.
const unknown = 0x100

var (
	noAlphabet = func() (a alphabet) {
		for char := range a.changes {
			a.changes[char] = unknown
		}
		return a
	}()

	ladderAlphabet = newAlphabet(".*|-#", "STst", "....")
	alphabets      = [model.RulesCount]*alphabet{
		model.Wait:   ladderAlphabet,
		model.StepOn: ladderAlphabet,
		model.Mirror: newAlphabet(`ABC#.\/`, "abc", "ABC"),
		model.Steer:  newAlphabet("ABC#", "abc", "ABC"),
	}
)

// newAlphabet keeps the plain characters as they are, and reads aliases[i] as meanings[i].
func newAlphabet(plain, aliases, meanings string) *alphabet {
	a := noAlphabet
	for _, char := range []byte(plain) {
		a.add(char, char)
	}
	for i, alias := range []byte(aliases) {
		a.add(alias, meanings[i])
	}
	return &a
}

func (a *alphabet) add(char, cell byte) {
	if a.changes[char] = uint16(char ^ cell); char == cell {
		a.plain = append(a.plain, char)
	}
}

// holdsAll reports whether every character of row is a cell as it stands.
func (a *alphabet) holdsAll(row []byte) bool {
	// bytes.Count uses vector instructions: on a long row, counting each of a few
	// characters takes 0.3 ns a cell less than looking up every one.
	if len(row) >= 256 && len(a.plain) <= 10 {
		left := len(row)
		for i := 0; i < len(a.plain) && left > 0; i++ {
			left -= bytes.Count(row, a.plain[i:i+1])
		}
		return left == 0
	}
	var changes uint16
	for ; len(row) >= 4; row = row[4:] {
		changes |= a.changes[row[0]] | a.changes[row[1]] | a.changes[row[2]] | a.changes[row[3]]
	}
	for _, char := range row {
		changes |= a.changes[char]
	}
	return changes == 0
}

// About what a table takes, and each of its lines.
const tableSize, lineSize = 512, 640

// learner builds the alphabet and the table of a grid that has a legend or is a
// map, as each symbol first appears.
type learner struct {
	alphabet
	table *model.Table
	taken [256]bool // by cell

	// The cell of each number, plus 1. Most grids have only small ones.
	small [smallNumbers]uint16
	large map[model.Symbol]uint16
}

// smallNumbers covers the numbers of up to three digits, and -1 in the last place.
const smallNumbers = 1024

func (l *learner) reset(m *meter.Meter) {
	m.Reserve(tableSize)
	plain := l.plain[:0]
	*l = learner{alphabet: noAlphabet, table: new(model.Table)}
	l.plain = plain
}

func smallPlace(symbol model.Symbol) (int, bool) {
	return int(symbol) & (smallNumbers - 1), -1 <= symbol && symbol < smallNumbers-1 && symbol == model.Symbol(int(symbol))
}

// cellOf returns the cell of a symbol that has been learnt.
func (l *learner) cellOf(symbol model.Symbol) (byte, bool) {
	var cell uint16
	if place, ok := smallPlace(symbol); ok {
		cell = l.small[place]
	} else {
		cell = l.large[symbol]
	}
	return byte(cell - 1), cell != 0
}

// learn gives a new symbol a cell: its own character, if it has one that is free.
func (l *learner) learn(m *meter.Meter, symbol model.Symbol, ground model.Ground) (byte, error) {
	if len(l.table.Lines()) == len(l.taken) {
		return 0, errManySymbols
	}
	m.Reserve(lineSize)
	char, isChar := symbol.Char()
	cell := char
	if !isChar || l.taken[cell] {
		cell = 255 // and downwards, because characters are below 128
		for l.taken[cell] {
			cell--
		}
	}
	l.taken[cell] = true
	l.table.Add(model.Line{Ground: ground, Symbol: symbol, Cell: cell})
	if isChar {
		l.add(char, cell)
	}
	if place, ok := smallPlace(symbol); ok {
		l.small[place] = uint16(cell) + 1
	} else if !isChar {
		if l.large == nil {
			l.large = map[model.Symbol]uint16{}
		}
		l.large[symbol] = uint16(cell) + 1
	}
	return cell, nil
}
