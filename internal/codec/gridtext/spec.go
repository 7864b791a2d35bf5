package gridtext

import (
	"strings"

	"gridsolve/internal/model"
)

// Spec is all that a request says about a board apart from its grid.
type Spec struct {
	Rules  model.Rules
	Legend model.Legend // costs under steer, or terrain; nil for none
	Turn   model.Prices // on a map
	Width  int          // how many cells a row must have, if that is known
}

func (s *Spec) hasOwnSymbols() bool { return s.Legend != nil || s.Rules == model.Terrain }

func (s *Spec) lists(char byte) bool {
	symbol, _ := model.SymbolOf(char)
	_, listed := s.Legend[symbol]
	return listed
}

// groundOf returns the prices of a symbol, if it is a cell.
func (g *partialGrid) groundOf(symbol model.Symbol) (model.Ground, bool) {
	ground, ok := g.ruleFor(symbol)
	if ground.IsWeighted {
		ground = model.Ground{Enter: model.Everywhere(float64(symbol))}
	}
	if g.spec.Rules == model.Terrain && !ground.IsWall() {
		ground.Turn = g.spec.Turn
	}
	return ground, ok
}

// ruleFor is groundOf without the turns. A number that costs itself gets a weighted ground.
func (g *partialGrid) ruleFor(symbol model.Symbol) (model.Ground, bool) {
	legend := g.spec.Legend
	if ground, listed := legend[symbol]; listed {
		return ground, true
	}
	char, isChar := symbol.Char()
	other, hasOther := legend[model.OtherSymbols]
	switch {
	case symbol == model.NoGo, isChar && (char == model.Wall || g.header.seen && strings.IndexByte(headerWalls, char) >= 0):
		return model.WallGround, true
	case isChar && (char == model.Floor && legend == nil || g.header.seen && strings.IndexByte(headerFloor, char) >= 0):
		return model.Ground{Enter: model.Everywhere(1)}, true
	case isChar && char == ' ':
		return other, false
	case legend == nil:
		return model.Ground{IsWeighted: true}, 0 < symbol && symbol <= model.MaxPrice
	default:
		return other, hasOther && (!other.IsWeighted || 0 <= symbol && symbol <= model.MaxPrice)
	}
}
