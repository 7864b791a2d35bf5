package model

import (
	"math"
	"strconv"
	"strings"
)

// Symbol is what a user writes for a cell: a number, or one character.
// A digit is a number, so 7, 7.0 and "7" are one symbol.
type Symbol float64

const (
	// maxNumber is the largest whole number that every JSON library holds exactly.
	maxNumber = 1<<53 - 1
	// The other symbols lie beyond the numbers. Characters count down from firstChar, by charStep.
	firstChar, charStep = -1 << 54, 4

	// NoGo is null or inf, which is always a wall.
	NoGo Symbol = 1 << 54
	// OtherSymbols stands, in a [Legend], for each symbol that it does not list.
	OtherSymbols Symbol = 1 << 55
)

// SymbolOf returns the symbol of a character, and whether it may be one.
func SymbolOf(char byte) (Symbol, bool) {
	if IsDigit(char) {
		return Symbol(char - '0'), true
	}
	return firstChar - charStep*Symbol(char), char == ' ' || IsGraphic(char) && !IsSeparator(char)
}

// ParseSymbol reads one character, a number in any decimal notation, null or inf.
func ParseSymbol(text []byte) (Symbol, bool) {
	if len(text) == 1 {
		return SymbolOf(text[0])
	}
	whole, isPlain := 0, 0 < len(text) && len(text) <= 9
	for _, b := range text {
		switch {
		case IsDigit(b):
			whole = 10*whole + int(b-'0')
		case b == '.' || b == '-' || b == '+' || b == 'e' || b == 'E':
			isPlain = false
		default: // the library would also take 0x1p4 and NaN
			word := strings.ToLower(strings.TrimPrefix(string(text[:min(len(text), 10)]), "+"))
			return NoGo, word == "null" || word == "inf" || word == "infinity"
		}
	}
	if isPlain {
		return Symbol(whole), true
	}
	number, err := strconv.ParseFloat(string(text), 64)
	if number == 0 {
		number = 0 // and not -0
	}
	return Symbol(number), err == nil && math.Abs(number) <= maxNumber
}

// Char returns the one character that writes s, if there is one.
func (s Symbol) Char() (byte, bool) {
	if s <= firstChar {
		return byte((firstChar - s) / charStep), true
	}
	return '0' + byte(s), 0 <= s && s <= 9 && s == Symbol(byte(s))
}

func (s Symbol) String() string {
	if char, ok := s.Char(); ok {
		return string(rune(char))
	}
	if s == NoGo {
		return "inf"
	}
	if s != Symbol(int64(s)) {
		return strconv.FormatFloat(float64(s), 'g', -1, 64)
	}
	return strconv.FormatInt(int64(s), 10)
}

// IsSeparator reports whether b may set cells apart.
func IsSeparator(b byte) bool { return b == ' ' || b == '\t' || b == ',' || b == ';' }

// IsDigit reports whether b is one of 0 to 9.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsGraphic reports whether b is printable ASCII other than a space.
func IsGraphic(b byte) bool { return '!' <= b && b <= '~' }
