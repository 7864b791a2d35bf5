package model

import "strings"

// An alphabet maps each byte to the XOR that turns it into its cell symbol, so
// a row that needs no change ORs to zero.
type alphabet [256]byte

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
		for b := range a {
			a[b] = unknown
		}
		return a
	}()

	ladderAlphabet = newAlphabet(".*#|-", "STst", "....")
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
	for _, symbol := range []byte(symbols) {
		a[symbol] = 0
	}
	for i, alias := range []byte(aliases) {
		a[alias] = alias ^ meanings[i]
	}
	return &a
}

// setToTable makes a the alphabet of exactly the table's symbols.
func (a *alphabet) setToTable(table *CostTable) {
	*a = noAlphabet
	for _, line := range table.lines {
		a[line.Symbol] = 0
	}
}

// holdsAll reports whether every byte of row is a cell symbol as it stands.
func (a *alphabet) holdsAll(row []byte) bool {
	var changes byte
	for ; len(row) >= 8; row = row[8:] {
		changes |= a[row[0]] | a[row[1]] | a[row[2]] | a[row[3]] | a[row[4]] | a[row[5]] | a[row[6]] | a[row[7]]
	}
	for _, b := range row {
		changes |= a[b]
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
