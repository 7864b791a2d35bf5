package model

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

// HeadingNames holds the name of each heading.
var HeadingNames = []string{Right: "right", Down: "down", Left: "left", Up: "up"}

var headingOfMoves = [256]Heading{'R': Right, 'D': Down, 'L': Left, 'U': Up, WaitMove: NoHeading}

// HeadingOf returns the heading of a move letter, and NoHeading for a wait.
func HeadingOf(move byte) Heading { return headingOfMoves[move] }

func (h Heading) String() string {
	if h == NoHeading {
		return "none"
	}
	return HeadingNames[h]
}

// Move returns the letter that stands for h in a route's moves.
func (h Heading) Move() byte { return "RDLU"[h&3] }

// Opposite returns the heading that leads back.
func (h Heading) Opposite() Heading { return h ^ 2 }

// Turned returns the heading after a turn.
func (h Heading) Turned(turn Turn) Heading { return (h + Heading(turn)) & 3 }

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

// TurnNames holds the name of each turn.
var TurnNames = []string{Straight: "straight", RightTurn: "right", Back: "back", LeftTurn: "left"}
