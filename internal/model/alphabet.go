package model

import (
	"bytes"
	"strings"
)

// alphabet says which bytes are cells.
type alphabet struct {
	// changes maps each byte to the XOR that turns it into its cell symbol, so a
	// row that needs no change ORs to zero.
	changes [256]byte
	symbols string // those that need none, if they are few
}

// unknown is the entry for a byte that is no cell. Symbols are ASCII, so no
// other entry has the top bit.
const unknown = 0x80

const (
	ladderSymbols = ".*#|-ST"
	mirrorSymbols = `ABC#.\/`
	steerSymbols  = "ABC#"
)

var (
	noAlphabet = func() (a alphabet) {
		for b := range a.changes {
			a.changes[b] = unknown
		}
		return a
	}()

	ladderAlphabet = newAlphabet(".*|-#", "STst", "....")
	alphabets      = [RulesCount]*alphabet{
		Wait:   ladderAlphabet,
		StepOn: ladderAlphabet,
		Mirror: newAlphabet(mirrorSymbols, "abc", "ABC"),
		Steer:  newAlphabet(steerSymbols, "abc", "ABC"),
	}
)

// newAlphabet keeps symbols as they are and reads aliases[i] as meanings[i].
func newAlphabet(symbols, aliases, meanings string) *alphabet {
	a := noAlphabet
	a.symbols = symbols
	for _, symbol := range []byte(symbols) {
		a.changes[symbol] = 0
	}
	for i, alias := range []byte(aliases) {
		a.changes[alias] = alias ^ meanings[i]
	}
	return &a
}

// setToTable makes a the alphabet of exactly the table's symbols.
func (a *alphabet) setToTable(table *CostTable) {
	*a = noAlphabet
	for _, line := range table.lines {
		a.changes[line.Symbol] = 0
	}
}

// holdsAll reports whether every byte of row is a cell symbol as it stands.
func (a *alphabet) holdsAll(row []byte) bool {
	// bytes.Count uses vector instructions: on a long row, counting each of a few
	// symbols takes 0.3 ns a cell less than looking up every byte.
	if len(row) >= 256 && a.symbols != "" {
		left := len(row)
		for i := 0; i < len(a.symbols) && left > 0; i++ {
			left -= bytes.Count(row, []byte{a.symbols[i]})
		}
		return left == 0
	}
	var changes byte
	for ; len(row) >= 4; row = row[4:] {
		changes |= a.changes[row[0]] | a.changes[row[1]] | a.changes[row[2]] | a.changes[row[3]]
	}
	for _, b := range row {
		changes |= a.changes[b]
	}
	return changes == 0
}

// advice tells the author of an unknown cell which cells there are.
func (s *Spec) advice() string {
	if s.Costs != nil {
		return "give it a line in costs, where letter case counts"
	}
	symbols := [RulesCount]string{Wait: ladderSymbols, StepOn: ladderSymbols, Mirror: mirrorSymbols, Steer: steerSymbols}
	return "under the " + s.Rules.String() + " rules the cells are " + strings.Join(strings.Split(symbols[s.Rules], ""), " ")
}

// IsSeparator reports whether b may set cells apart.
func IsSeparator(b byte) bool {
	return b == ' ' || b == '\t' || b == ',' || b == ';'
}
