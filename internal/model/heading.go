package model

import "slices"

// Heading is a direction of travel. The four run clockwise, so that adding a
// [Turn] turns.
type Heading uint8

// The headings. NoHeading stands for one that is left open.
const (
	Right Heading = iota
	Down
	Left
	Up
	NoHeading
)

// WaitMove is the letter for a minute spent standing still.
const WaitMove = 'W'

var (
	headingNames   = [...]string{Right: "right", Down: "down", Left: "left", Up: "up", NoHeading: ""}
	headingOfMoves = [256]Heading{'R': Right, 'D': Down, 'L': Left, 'U': Up, WaitMove: NoHeading}
)

// HeadingNamed returns the heading with that lower-case name, or else NoHeading.
func HeadingNamed(name string) Heading {
	if i := slices.Index(headingNames[:], name); i >= 0 {
		return Heading(i)
	}
	return NoHeading
}

// HeadingOf returns the heading of a move letter, and NoHeading for a wait.
func HeadingOf(move byte) Heading { return headingOfMoves[move] }

func (h Heading) String() string { return headingNames[h] }

// Move returns the letter that stands for h in a route's moves.
func (h Heading) Move() byte { return "RDLU"[h&3] }

// Opposite returns the heading that leads back.
func (h Heading) Opposite() Heading { return h ^ 2 }

// TurnTo returns the turn that changes h into out.
func (h Heading) TurnTo(out Heading) Turn { return Turn(out-h) & 3 }

// Turn is a change of heading, in quarter turns clockwise.
type Turn uint8

// The turns.
const (
	Straight Turn = iota
	RightTurn
	Back
	LeftTurn
)
