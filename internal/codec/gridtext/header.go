package gridtext

import (
	"bytes"
	"strconv"

	"gridsolve/internal/model"
)

// mapHeader reads the lines that open a Moving AI .map file:
//
//	type octile
//	height 3
//	width 4
//	map
type mapHeader struct {
	seen, ended   bool
	height, width int
}

// The symbols that have prices under a header.
const headerFloor, headerWalls = ".GSE", "@OTW"

// HeaderPrices is for the map that has just been read. It returns the prices that its header
// gives its symbols, or nil if it has none.
func (r *Reader) HeaderPrices(b *model.Board) model.Legend {
	if !r.grid.header.seen {
		return nil
	}
	legend := model.Legend{}
	for _, char := range []byte(headerFloor + headerWalls) {
		symbol, _ := model.SymbolOf(char)
		if _, isUsed := b.Table.CellOf(symbol); isUsed || char == model.Floor {
			legend[symbol], _ = r.grid.ruleFor(symbol)
		}
	}
	return legend
}

// read reports whether a line that comes before a map's first row belongs to a header.
func (h *mapHeader) read(line []byte, rules model.Rules) (bool, error) {
	if rules != model.Terrain || h.ended || !h.seen && !opensMapHeader(line) {
		return false, nil
	}
	if !h.seen {
		h.seen = true
		if kind := bytes.TrimSpace(line[4:]); !bytes.EqualFold(kind, []byte("octile")) {
			return true, model.GridErrorf(model.Nowhere, model.Nowhere, "the map header has the type %.32q; only octile is known, so remove the header and give terrain", kind)
		}
		return true, nil
	}
	var err error
	switch words := bytes.Fields(bytes.ToLower(line[:min(len(line), 64)])); {
	case len(words) == 2 && string(words[0]) == "height":
		h.height, err = strconv.Atoi(string(words[1]))
	case len(words) == 2 && string(words[0]) == "width":
		h.width, err = strconv.Atoi(string(words[1]))
	case len(words) == 1 && string(words[0]) == "map":
		h.ended = true
	default:
		err = strconv.ErrSyntax
	}
	if err != nil {
		return true, model.GridErrorf(model.Nowhere, model.Nowhere, "the map header has the line %.32q; after type, it needs height N, width N and map", line)
	}
	return true, nil
}

func opensMapHeader(line []byte) bool {
	return len(line) > 5 && bytes.EqualFold(line[:4], []byte("type")) && line[4] <= ' '
}

func (h *mapHeader) check(g *model.Grid) error {
	if !h.seen || h.height == g.Rows && h.width == g.Cols {
		return nil
	}
	return model.GridErrorf(model.Nowhere, model.Nowhere, "the map header says height %d and width %d, but the grid has %d rows of %d cells",
		h.height, h.width, g.Rows, g.Cols)
}
