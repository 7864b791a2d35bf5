package codec

// Reading a file for an editor, which gets its grids in one clean form.

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

func (d *Decoder) read() (*model.Reading, error) {
	r, wanted := &model.Reading{Kind: d.form.kind}, max(1, d.form.caseNumber)
	if !d.form.knowsKind {
		r.Kind = guessPuzzle(d.text)
	}
	var err error
	if r.Kind == model.Map {
		err = d.readMap(r)
	} else {
		err = d.readContestFile(r, wanted)
	}
	switch {
	case err != nil:
		return nil, err
	case wanted > r.Cases:
		return nil, errPastLastCase
	case r.Cases == 1:
		return r, r.Err
	default:
		return r, nil
	}
}

func (d *Decoder) readContestFile(r *model.Reading, wanted int) error {
	file := openFile(d.text, r.Kind.RuleSets()[0], &d.reader)
	file.needsNoEnds = true
	var c model.Case
	for board := new(model.Board); ; {
		if more, err := file.next(board, &c); err != nil || !more {
			return err
		}
		if r.Cases++; r.Cases > d.limits.MaxFileCases {
			return d.limits.fileCases()
		}
		if r.Cases == wanted {
			r.Board, r.Err, board = c.Board, c.Err, new(model.Board)
		}
	}
}

// readMap takes any symbol for a cell, since the prices may be yet to come.
func (d *Decoder) readMap(r *model.Reading) error {
	floor := model.Ground{Enter: model.Everywhere(1)}
	legend := model.Legend{model.OtherSymbols: floor}
	if space, _ := model.SymbolOf(' '); d.form.spacesAreCells {
		legend[space] = floor
	}
	r.Board, r.Cases = new(model.Board), 1
	if err := d.reader.Read(r.Board, &gridtext.Spec{Rules: model.Terrain, Legend: legend}, gridtext.Lines(d.text)); err != nil {
		return err
	}
	r.Legend = d.reader.HeaderPrices(r.Board)
	if cells, doubt := d.reader.SpacesInDoubt(r.Board); cells <= 2 {
		return doubt
	}
	return nil
}

// guessPuzzle goes by most of a file's symbols, so that a few bad ones are blamed as such.
// Floor and walls belong to every puzzle, and a contest file's numbers to none.
func guessPuzzle(text []byte) model.Kind {
	var counts [256]int
	for _, char := range text[:min(len(text), 1<<20)] {
		counts[char]++
	}
	count := func(chars string) (sum int) {
		for _, char := range []byte(chars) {
			sum, counts[char] = sum+counts[char], 0
		}
		return sum
	}
	ladder, turns, digits := count("*|-STst"), count(`ABCabc\/`), count("0123456789")
	count(".#,;\" \t\r\n")
	others := 0
	for _, count := range counts {
		others += count
	}
	isFramed := hasSizeLine(text)
	if !isFramed {
		others += digits
	}
	switch {
	case bytes.Contains(text[:min(len(text), 64)], []byte("octile")), max(ladder, turns) <= others && !isFramed:
		return model.Map
	case ladder > turns:
		return model.Ladder
	default:
		return model.Turns
	}
}

// hasSizeLine reports whether a file's first line or two are numbers, and a row that has none follows.
func hasSizeLine(text []byte) bool {
	in := lines{rest: text, end: gridtext.LineEnd(text)}
	for above := range 3 {
		line, ok := in.nextFilled()
		if _, count := readNumbers(line); count == 0 {
			return ok && above > 0 && !bytes.ContainsAny(line, "0123456789")
		}
	}
	return false
}

func (o *output) reading(r *model.Reading) {
	o.put(`{"puzzle":"` + r.Kind.String() + `","cases":`)
	o.number(int64(r.Cases))
	if r.Err != nil {
		o.buf = append(ProblemFor(r.Err).AppendJSON(append(o.buf, `,"error":`...)), "}\n"...)
		return
	}
	if r.Legend != nil {
		prices := map[string]any{}
		for symbol, ground := range r.Legend {
			if prices[symbol.String()] = ground.Enter[0]; ground.IsWall() {
				prices[symbol.String()] = "wall"
			}
		}
		text, _ := json.Marshal(prices, json.Deterministic(true)) // words and numbers cannot fail
		o.put(`,"terrain":` + string(text))
	}
	o.put(`,"grid":[`)
	for row := range gridtext.CleanRows(r.Board) {
		if !o.more() {
			return
		}
		o.buf, _ = jsontext.AppendQuote(o.buf, row) // it is ASCII
		o.put(",")
	}
	o.closeList()
	o.put("}\n")
}
