package codec

import (
	"encoding/binary"

	"gridsolve/internal/model"
)

// joinCells rewrites, in place, the first rows of a grid for as long as each is an array of
// plain characters: ["A","B"] becomes "AB", and spaces fill up what that saves. The library
// takes 10 ns to check such a cell, which is more than most searches take to cross it.
//
// The text follows the grid's opening bracket. It returns the number of those rows.
func joinCells(text []byte) (rows int) {
	read, written := 0, 0
	for {
		at := skipSpace(text, read)
		if at == len(text) || text[at] != '[' {
			break
		}
		end, ok := plainCellsEnd(text, at+1)
		if end = skipSpace(text, end); !ok || end == len(text) || text[end] != ',' && text[end] != ']' {
			break
		}
		text[written], written = '"', written+1
		written += copyCells(text[written:], text[at+1:end])
		text[written], text[written+1] = '"', text[end]
		read, written, rows = end+1, written+2, rows+1
		if text[written-1] == ']' {
			break
		}
	}
	if gap := text[written:read]; len(gap) > 0 {
		gap[0] = ' '
		for filled := 1; filled < len(gap); filled *= 2 {
			copy(gap[filled:], gap[:filled])
		}
	}
	return rows
}

// plainCellsEnd returns the end of an array whose first cell is at some place, and
// whether each cell is one plain character in quotes, with a comma or bracket right after it.
func plainCellsEnd(text []byte, at int) (end int, ok bool) {
	const quotes = '"' | '"'<<16
	for ; at+16 <= len(text); at += 16 { // four at once, as most encoders write them
		const frame, twoCells = 0xffff00ff_ffff00ff, (quotes | ','<<24) * (1 + 1<<32)
		next := (*[16]byte)(text[at:])
		if binary.LittleEndian.Uint64(next[:])&frame != twoCells || binary.LittleEndian.Uint64(next[8:])&frame != twoCells ||
			!isPlainChar[next[1]] || !isPlainChar[next[5]] || !isPlainChar[next[9]] || !isPlainChar[next[13]] {
			break
		}
	}
	for at+4 <= len(text) {
		switch frame := binary.LittleEndian.Uint32(text[at:]) & 0xffff00ff; {
		case frame == quotes|','<<24 && isPlainChar[text[at+1]]:
			at += 4
		case frame == quotes|']'<<24 && isPlainChar[text[at+1]]:
			return at + 4, true
		case text[at] == ' ':
			at++
		default:
			return at, false
		}
	}
	return at, false
}

func copyCells(to, cells []byte) (count int) {
	for len(cells) >= 4 {
		if cells[0] == '"' {
			to[count], count, cells = cells[1], count+1, cells[4:]
		} else {
			cells = cells[1:]
		}
	}
	return count
}

var isPlainChar = func() (plain [256]bool) {
	for char := range byte(0x80) {
		plain[char] = model.IsGraphic(char) && !model.IsSeparator(char) && char != '"' && char != '\\'
	}
	return plain
}()

func skipSpace(text []byte, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
		at++
	}
	return at
}
