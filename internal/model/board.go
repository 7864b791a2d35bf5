package model

import (
	"bytes"
	"fmt"
	"iter"
)

// Board is a valid grid with its rules and prices.
type Board struct {
	Grid  // in a ladder grid, S and T have become floor
	Rules Rules
	Table *Table // under steer, and on a map

	// Diagonal is how many times as much a diagonal step pays to leave and to enter, or 0 if there are none.
	Diagonal float64
	Corners  Corners

	// A map that has more symbols than a byte can tell apart keeps each cell's here. Its
	// bytes then stand for kinds of ground.
	Symbols []float64
	// Weights has the price of each cell whose ground is weighted. It is paid on entering,
	// or on leaving if the board IsReversed.
	Weights    []float64
	IsReversed bool

	Marks [2]int32 // in a ladder grid, the index of S and of T, or else Nowhere
}

// Corners is how many of the two cells beside a diagonal step may be walls.
type Corners uint8

// CornersNames holds the name of each count.
var CornersNames = []string{"avoid", "cut", "squeeze"}

// Headings returns how many headings a walker can have.
func (b *Board) Headings() Heading {
	if b.Diagonal != 0 {
		return AllHeadings
	}
	return StraightHeadings
}

// MarkLetters holds the letters that mark a ladder grid's ends.
var MarkLetters = [2]byte{AsStart: 'S', AsGoal: 'T'}

// IsWall reports whether no route may use such a cell.
func (b *Board) IsWall(cell byte) bool {
	if b.Table != nil {
		return b.Table.Ground(cell).IsWall()
	}
	return cell == Wall || cell == StarWall
}

// End is where a route starts or finishes. A ladder route has no use for its heading.
type End struct {
	Point
	Heading Heading
}

// Reversed returns the end as a route that is read backwards has it.
func (e End) Reversed() End {
	if e.Heading != NoHeading {
		e.Heading = e.Heading.Opposite()
	}
	return e
}

// Role says what an end is for.
type Role uint8

// The roles. An end in a list of starts or goals may be on a wall.
const (
	AsStart Role = iota
	AsGoal
	InList
)

// DefaultEnd returns the start or goal of a question that gives none.
func (b *Board) DefaultEnd(role Role) (End, error) {
	switch b.Rules.Kind() {
	case Ladder:
		if b.Marks[role] == Nowhere {
			return End{}, GridErrorf(Nowhere, Nowhere, "the grid has no %c; it needs exactly one", MarkLetters[role])
		}
		return End{b.PointAt(int(b.Marks[role])), NoHeading}, nil
	case Turns:
		return [...]End{AsStart: {Point{}, Right}, AsGoal: {Point{b.Rows - 1, b.Cols - 1}, Right}}[role], nil
	default:
		return End{}, [...]*FieldError{AsStart: {"start", "is required"}, AsGoal: {"goal", "is required, or else goals"}}[role]
	}
}

// DefaultQuestion returns the question of a grid that comes with nothing else.
func (b *Board) DefaultQuestion() (q Question, err error) {
	if q.Start, err = b.DefaultEnd(AsStart); err == nil {
		q.Goal, err = b.DefaultEnd(AsGoal)
	}
	return q, err
}

// FaultOfEnd says why an end cannot have a role, in words that follow its name.
// It returns "" if it can.
func (b *Board) FaultOfEnd(end End, role Role) string {
	switch {
	case !b.Contains(end.Point):
		return fmt.Sprintf("is outside the grid, whose last cell is row %d, col %d", b.Rows-1, b.Cols-1)
	case end.Heading.IsDiagonal() && b.Diagonal == 0:
		return "has a diagonal heading, which needs a map with diagonal"
	case role == InList:
		return ""
	case b.IsWall(b.At(end.Point)):
		return "is on a wall; choose a cell that a route can use"
	case b.Rules.Kind() == Ladder && IsLadder(b.At(end.Point)) && (role == AsGoal || b.Rules == Wait):
		return "is on a ladder; choose a floor cell"
	case b.Rules != Mirror:
		return ""
	case end.Heading == NoHeading:
		return "needs a heading under the mirror rules"
	case role == AsStart && b.Contains(end.Next(end.Heading.Opposite())):
		return "must come in across the grid's border under the mirror rules"
	case role == AsGoal && b.Contains(end.Next(end.Heading)):
		return "must go out across the grid's border under the mirror rules"
	default:
		return ""
	}
}

// SymbolAt returns the symbol of a cell of a board that has a table.
func (b *Board) SymbolAt(index int) Symbol {
	if b.Symbols != nil {
		return Symbol(b.Symbols[index])
	}
	return b.Table.Line(b.Cells[index]).Symbol
}

// Marked yields the index of each cell of a map that has a symbol, in reading order.
func (b *Board) Marked(symbol Symbol) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, own := range b.Symbols {
			if Symbol(own) == symbol && !yield(at) {
				return
			}
		}
		cell, ok := b.Table.CellOf(symbol)
		for at := 0; ok && b.Symbols == nil; at++ {
			gap := bytes.IndexByte(b.Cells[at:], cell)
			at += gap
			ok = gap >= 0 && yield(at)
		}
	}
}

// Reversed returns the map on which every route, read backwards, costs the same.
func (b *Board) Reversed() *Board {
	back := *b
	back.Table, back.IsReversed = b.Table.reversed(), !b.IsReversed
	return &back
}
