package gridtext

import (
	"bytes"
	"fmt"
	"strings"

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

// maxSymbols is as many as one byte for each cell can tell apart.
var maxSymbols = model.Limit{Max: 256, Of: "different symbols in a grid", Advice: "round the weights to fewer values"}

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

func (l *learner) reset() {
	plain := l.plain[:0]
	*l = learner{alphabet: noAlphabet, table: new(model.Table)}
	l.plain = plain
}

// cellOf returns the cell of a symbol that has been learnt.
func (l *learner) cellOf(symbol model.Symbol) (byte, bool) {
	var cell uint16
	if -1 <= symbol && symbol < smallNumbers-1 {
		cell = l.small[symbol&(smallNumbers-1)]
	} else {
		cell = l.large[symbol]
	}
	return byte(cell - 1), cell != 0
}

// learn gives a new symbol a cell: its own character, if it has one that is free.
func (l *learner) learn(symbol model.Symbol, ground model.Ground) (byte, error) {
	if len(l.table.Lines()) == maxSymbols.Max {
		return 0, maxSymbols
	}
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
	if -1 <= symbol && symbol < smallNumbers-1 {
		l.small[symbol&(smallNumbers-1)] = uint16(cell) + 1
	} else if !isChar {
		if l.large == nil {
			l.large = map[model.Symbol]uint16{}
		}
		l.large[symbol] = uint16(cell) + 1
	}
	return cell, nil
}

// Spec is all that a request says about a board apart from its grid.
type Spec struct {
	Rules  model.Rules
	Legend model.Legend // costs under steer, or terrain; nil for none
	Turn   model.Prices // on a map
}

func (s *Spec) learnsSymbols() bool { return s.Legend != nil || s.Rules == model.Terrain }

// groundOf returns the prices of a symbol, if it is a cell.
func (s *Spec) groundOf(symbol model.Symbol, underMapHeader bool) (model.Ground, bool) {
	ground, listed := s.Legend[symbol]
	char, isChar := symbol.Char()
	switch {
	case listed:
	case isChar && char == model.Wall:
		return model.WallGround, true
	case s.Legend != nil:
		return ground, false
	case 1 <= symbol && symbol <= model.MaxPrice:
		ground.Enter = model.Everywhere(float64(symbol))
	case !isChar:
		return ground, false
	case char == model.Floor, underMapHeader && (char == 'G' || char == 'S'):
		ground.Enter = model.Everywhere(1)
	default:
		return model.WallGround, underMapHeader && strings.IndexByte("@OTW", char) >= 0
	}
	if s.Rules == model.Terrain {
		ground.Turn = s.Turn
	}
	return ground, true
}

// advice tells the author of an unknown cell which cells there are.
func (s *Spec) advice(cell []byte) string {
	symbol, isSymbol := model.ParseSymbol(cell)
	_, isNumber := model.ParseNumber(cell)
	switch {
	case s.Rules != model.Terrain && s.Legend != nil:
		return "give it a line in costs, where letter case counts"
	case s.Rules != model.Terrain:
		cells := [model.RulesCount]string{model.Wait: ". * # | - S T", model.StepOn: ". * # | - S T", model.Mirror: `A B C # . \ /`, model.Steer: "A B C #"}
		return "under the " + s.Rules.String() + " rules the cells are " + cells[s.Rules]
	case !isSymbol && isNumber:
		return "a number must be whole, so scale the weights"
	case !isSymbol:
		return "a symbol is one printable ASCII character or a whole number"
	case s.Legend != nil:
		return "list it in terrain, where letter case counts"
	case symbol == 0:
		return `0 is floor to some and a wall to others, so say which in terrain, as in {"0":1,"1":"wall"}`
	default:
		return fmt.Sprintf("without terrain, . costs 1, # is a wall, and a number from 1 to %d costs itself; list any other symbol in terrain", model.MaxPrice)
	}
}
