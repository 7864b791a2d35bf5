package gridtext

// A grid often fails because of what surrounds it, and then the character at
// fault tells its author little. This file names the cause.

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"gridsolve/internal/model"
)

// UseMapRoute is the advice for what only a map can have.
const UseMapRoute = "a grid of numbers, terrain, turn prices and goals belong to /solve/map"

// ImageAdvice says what to send in place of an image.
const ImageAdvice = "send a number for each pixel, such as its grey level, and price those in terrain"

var otherFiles = []struct {
	begins *regexp.Regexp
	cause  string
}{
	{regexp.MustCompile("^(```|~~~)[a-z]*\\s*(\n|$)"), "this is a code fence; send only what is between the fences"},
	{regexp.MustCompile(`^(\x{fffd}PNG|\x{fffd}{3}|GIF8[79]a|P[1-6]\s*(\n|$)|data:image/|iVBORw0KGgo|<svg)`), "this is an image; " + ImageAdvice},
	{regexp.MustCompile(`(?i)^version [0-9.]+\s*(\n|$)`), "this is a .scen file, which lists routes; send its .map file as the grid, and each line as a case of a batch"},
	{regexp.MustCompile(`^<(\?xml|map )`), "this is XML; of a Tiled map, send the CSV inside one layer's <data>"},
}

// Identify says what a text is, if it is a kind of file that people mistake for a grid.
func Identify(text []byte) (cause string) {
	for _, file := range otherFiles {
		if file.begins.Match(text[:min(len(text), 64)]) {
			return file.cause
		}
	}
	return ""
}

var numbersRow = regexp.MustCompile(`^"?-?[0-9][-+"0-9.eE \t,;]*$`)

// diagnose returns the error for a grid, if there is a doubt about it or reading it has
// failed. It replaces a fault's reason with its cause, if that is a known one.
func (g *partialGrid) diagnose(err error, rows Rows) error {
	if err == nil && !g.spec.hasOwnSymbols() || g.header.seen {
		return err
	}
	fault, isFault := errors.AsType[*model.GridError](err)
	first := bytes.Clone(firstOf(filledLines(rows)))
	if err != nil && !isFault || len(first) == 0 {
		return err
	}
	if g.spec.hasOwnSymbols() && (model.IsDigit(first[0]) || isBetweenCells(rune(first[0]))) {
		if doubt := g.doubt(rows, first); doubt != nil {
			return doubt
		}
	}
	// With "other" in terrain, even a fence is made of cells.
	if isFault || first[0] == '`' && !g.spec.lists('`') {
		if cause := Identify(first); cause != "" && (first[0] != '~' || !g.spec.lists('~')) {
			return model.GridErrorf(0, model.Nowhere, "%s", cause)
		}
	}
	if !isFault {
		return nil
	}
	return g.explain(fault, rows, first)
}

func (g *partialGrid) explain(fault *model.GridError, rows Rows, first []byte) error {
	var atFault, second []byte
	later, row := map[byte]bool{}, 0
	for line := range filledLines(rows) {
		if row == 1 {
			second = bytes.Clone(line[:min(len(line), 256)])
		}
		if row == fault.Row {
			atFault = bytes.Clone(line[:min(len(line), 16)])
		}
		for _, char := range line[:min(len(line), 256)*min(row, 1)] {
			later[char] = true
		}
		if row++; row > max(fault.Row, 16) {
			break
		}
	}
	_, isSize := sizeIn(first)
	withAdvice := func(advice string) error {
		return model.GridErrorf(fault.Row, fault.Col, "%s; %s", fault.Reason, advice)
	}
	switch {
	case bytes.HasPrefix(atFault, []byte("```")):
		return model.GridErrorf(fault.Row, model.Nowhere, "%s", otherFiles[0].cause)
	case fault.Row == 0 && opensMapHeader(first):
		return model.GridErrorf(0, model.Nowhere, "this is a map header, which only /solve/map takes; send the file there")
	case fault.Row == 0 && isSize && !g.spec.hasOwnSymbols():
		return model.GridErrorf(0, model.Nowhere, "this looks like a size line; remove it, or post the file to /solve/%s/text; %s", g.spec.Rules.Kind(), UseMapRoute)
	case fault.Row <= 1 && isSize && second != nil && lengthOf(cellsOf(second, true)) != 2:
		return model.GridErrorf(0, model.Nowhere, "this looks like a size line, for row 1 is unlike it; remove it, or make all rows equally long")
	case fault.Row == 0 && !g.spec.hasOwnSymbols() && numbersRow.Match(first[:min(len(first), 48)]):
		return withAdvice(UseMapRoute)
	case (fault.Row == 0 || fault.Row == 1 && fault.Col == model.Nowhere) && g.isTitle(first, later):
		what, _, _ := strings.Cut(fault.Reason, "; ")
		return model.GridErrorf(fault.Row, fault.Col, "%s; if row 0 is a title or a header of columns, remove it", what)
	case fault.Col == model.Nowhere && fault.Row > 0 && !IsEmptyRow(fault) && g.spaces.wereTrimmed && !g.spaces.lengthVaries && g.separator == 0:
		return withAdvice(g.spaceAdvice())
	default:
		return fault
	}
}

// isTitle reports whether a row has several letters that are neither cells nor in later rows.
func (g *partialGrid) isTitle(row []byte, later map[byte]bool) bool {
	strangers := map[byte]bool{}
	for _, char := range row[:min(len(row), 256)] {
		isCell := g.spec.lists(char) || !g.spec.hasOwnSymbols() && g.alphabet.changes[char] != unknown
		if 'a' <= char|' ' && char|' ' <= 'z' && !isCell && !later[char] {
			strangers[char] = true
		}
	}
	return len(strangers) >= 2 && len(later) > 0 && !model.IsDigit(row[0]) && row[0] != '{'
}

// notACell says why some text is no cell, and which cells there are.
func (g *partialGrid) notACell(text []byte, at model.Point) error {
	letter, length := utf8.DecodeRune(text)
	name := fmt.Sprintf("%.32q", text)
	switch {
	case len(text) == 0 || length == len(text) && (unicode.IsSpace(letter) || model.IsSeparator(text[0])):
		const gap = "a cell is missing; write every cell, with the same one separator between every two, or none"
		if g.separator == ' ' || letter == ' ' {
			return model.GridErrorf(at.Row, at.Col, "%s; %s", gap, g.spaceAdvice())
		}
		return model.GridErrorf(at.Row, at.Col, gap)
	case letter == utf8.RuneError && length == 1:
		return model.GridErrorf(at.Row, at.Col, "the byte %#02x is not UTF-8 text; save the file as UTF-8", text[0])
	case length == len(text):
		name = fmt.Sprintf("%q", letter)
	}
	return model.GridErrorf(at.Row, at.Col, "%s is not a cell; %s", name, g.advice(text, length < len(text)))
}

func (g *partialGrid) advice(cell []byte, isLong bool) string {
	symbol, isSymbol := model.ParseSymbol(cell)
	s := &g.spec
	switch word := string(bytes.ToLower(cell[:min(len(cell), 6)])); {
	case s.Rules == model.Terrain && (word == "true" || word == "false"):
		return BooleanAdvice
	case s.Rules == model.Terrain && word == "nan":
		return "write inf for a wall, or a price"
	case s.Rules == model.Terrain && model.IsDigit(cell[0]) && bytes.IndexByte(cell, ',') > 0:
		return CommaAdvice
	case isLong && !isSymbol && g.separator == ' ':
		return "put one space between every two cells; " + g.spaceAdvice()
	case isLong && g.separator != 0 && (s.Rules != model.Terrain || bytes.ContainsAny(cell, ",;\t")):
		return fmt.Sprintf("put one %q between every two cells, as row 0 begins to, or none anywhere", g.separator)
	case s.Rules != model.Terrain && s.Legend != nil:
		return "give it a line in costs, where letter case counts"
	case s.Rules != model.Terrain:
		const ladderCells = ". * # | - S T"
		cells := [...]string{model.Wait: ladderCells, model.StepOn: ladderCells, model.Mirror: `A B C # . \ /`, model.Steer: "A B C #"}
		return "under the " + s.Rules.String() + " rules the cells are " + cells[s.Rules]
	case !isSymbol:
		return "a symbol is one printable ASCII character or a number"
	case s.Legend[model.OtherSymbols].IsWeighted:
		return fmt.Sprintf("only a number from 0 to %d can cost itself, so list it in terrain", model.MaxPrice)
	case s.Legend != nil:
		return `list it in terrain, where letter case counts, or price all unlisted symbols with "other"`
	case g.header.seen:
		return "under a map header . G S E cost 1 and @ O T W are walls; list any other symbol in terrain"
	case symbol == 0:
		return `0 is floor to some and a wall to others, so say which in terrain, as in {"0":"wall","other":"value"}`
	default:
		return fmt.Sprintf("without terrain, . costs 1, # is a wall, and a number above 0 and up to %d costs itself; list any other symbol in terrain", model.MaxPrice)
	}
}

// BooleanAdvice says what to send in place of true and false.
const BooleanAdvice = `true is floor to some and a wall to others, so write 1 and 0, and say which is which in terrain, as in {"1":1,"0":"wall"}`
