package model

import (
	"math"
	"strconv"
)

// Symbol is what a user writes for a cell: a whole number, or one character.
// A digit is a number, so 7, 7.0 and "7" are one symbol.
type Symbol int64

const (
	// maxNumber is the largest number that every JSON library holds exactly.
	maxNumber = 1<<53 - 1
	// Characters count up from firstChar, far below any number.
	firstChar = math.MinInt64
)

// SymbolOf returns the symbol of a character, and whether it may be one.
func SymbolOf(char byte) (Symbol, bool) {
	if IsDigit(char) {
		return Symbol(char - '0'), true
	}
	return firstChar + Symbol(char), IsGraphic(char) && !IsSeparator(char)
}

// ParseSymbol reads one character, or a whole number in any decimal notation.
func ParseSymbol(text []byte) (Symbol, bool) {
	if len(text) == 1 {
		return SymbolOf(text[0])
	}
	number, ok := ParseNumber(text)
	return Symbol(number), ok && number == math.Trunc(number) && math.Abs(number) <= maxNumber
}

// ParseNumber accepts decimal notation alone, and not "Inf" or "0x1p4".
func ParseNumber(text []byte) (float64, bool) {
	for _, b := range text {
		if !IsDigit(b) && b != '.' && b != '-' && b != '+' && b != 'e' && b != 'E' {
			return 0, false
		}
	}
	number, err := strconv.ParseFloat(string(text), 64)
	return number, err == nil
}

// Char returns the one character that writes s, if there is one.
func (s Symbol) Char() (byte, bool) {
	if 0 <= s && s <= 9 {
		return '0' + byte(s), true
	}
	return byte(s), s < -maxNumber
}

func (s Symbol) String() string {
	if char, ok := s.Char(); ok {
		return string(rune(char))
	}
	return strconv.FormatInt(int64(s), 10)
}

// IsSeparator reports whether b may set cells apart.
func IsSeparator(b byte) bool { return b == ' ' || b == '\t' || b == ',' || b == ';' }

// IsDigit reports whether b is one of 0 to 9.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsGraphic reports whether b is printable ASCII other than a space.
func IsGraphic(b byte) bool { return '!' <= b && b <= '~' }
