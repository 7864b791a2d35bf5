package gridtext

import (
	"iter"
	"slices"

	"gridsolve/internal/model"
)

// CleanRows yields a board's rows in the plainest form that reads back the same: a
// character for each cell or, if any symbol is longer, commas between them. Each is valid until the next.
func CleanRows(b *model.Board) iter.Seq[[]byte] {
	var names [256]string
	for cell := range names {
		names[cell] = string(rune(cell))
	}
	hasCommas := b.Symbols != nil
	if b.Table != nil {
		for _, line := range b.Table.Lines() {
			names[line.Cell] = line.Symbol.String()
			hasCommas = hasCommas || len(names[line.Cell]) > 1
		}
	}
	return func(yield func([]byte) bool) {
		var text []byte
		for row := range b.Rows {
			text = text[:0]
			for index := row * b.Cols; index < (row+1)*b.Cols; index++ {
				if b.Symbols != nil {
					text = append(text, b.SymbolAt(index).String()...)
				} else if role := slices.Index(b.Marks[:], int32(index)); role >= 0 && b.Rules.Kind() == model.Ladder {
					text = append(text, model.MarkLetters[role])
				} else {
					text = append(text, names[b.Cells[index]]...)
				}
				if hasCommas {
					text = append(text, ',')
				}
			}
			if hasCommas && b.Cols > 1 { // a cell alone keeps its comma, or it would be read as digits
				text = text[:len(text)-1]
			}
			if !yield(text) {
				return
			}
		}
	}
}
