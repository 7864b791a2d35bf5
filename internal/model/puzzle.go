package model

import "fmt"

// End is where a route starts or finishes. Only the turns puzzle uses its heading.
type End struct {
	Point
	Heading Heading
}

// Puzzle is a valid grid with its rules and ends.
type Puzzle struct {
	Grid        // in a ladder grid, S and T have become floor
	Rules       Rules
	Start, Goal End
	StartTime   int        // ladder: the minute of the first move
	Costs       *CostTable // steer
}

// Spec is all that a request says about a puzzle apart from its grid.
type Spec struct {
	Rules       Rules
	Start, Goal *End // nil for the default
	StartTime   int
	Costs       *CostTable // steer; nil for SteerCosts
}

// IsWall reports whether no route may use a cell with this symbol.
func (p *Puzzle) IsWall(symbol byte) bool {
	if p.Rules == Steer {
		return *p.Costs.Prices(symbol) == Impassable
	}
	return symbol == Wall || symbol == StarWall
}

// useEnds replaces the default ends with those that spec gives.
func (p *Puzzle) useEnds(spec *Spec) error {
	if spec.Start != nil {
		p.Start = *spec.Start
		if reason := p.faultOfEnd(p.Start, true); reason != "" {
			return &FieldError{"start", reason}
		}
	}
	if spec.Goal != nil {
		p.Goal = *spec.Goal
		if reason := p.faultOfEnd(p.Goal, false); reason != "" {
			return &FieldError{"goal", reason}
		}
	}
	return nil
}

// faultOfEnd says why a route cannot start or finish at end, if it cannot.
func (p *Puzzle) faultOfEnd(end End, isStart bool) string {
	switch {
	case !p.Contains(end.Point):
		return fmt.Sprintf("is outside the grid, whose last cell is row %d, col %d", p.Rows-1, p.Cols-1)
	case p.IsWall(p.At(end.Point)):
		return "is on a wall; choose a cell that a route can use"
	case p.Rules.Kind() == Ladder && IsLadder(p.At(end.Point)) && (!isStart || p.Rules == Wait):
		return "is on a ladder; choose a floor cell"
	case p.Rules != Mirror:
		return ""
	case end.Heading == NoHeading:
		return "needs a heading under the mirror rules"
	case isStart && p.Contains(end.Step(end.Heading.Opposite())):
		return "must come in across the grid's border under the mirror rules"
	case !isStart && p.Contains(end.Step(end.Heading)):
		return "must go out across the grid's border under the mirror rules"
	default:
		return ""
	}
}
