package model

// Heading is a direction of travel. The straight ones run clockwise, and then the diagonal ones.
type Heading uint8

// The headings. NoHeading stands for one that is left open.
const (
	Right Heading = iota
	Down
	Left
	Up
	DownRight
	DownLeft
	UpLeft
	UpRight
	NoHeading
)

// Counts of headings, to range over.
const (
	StraightHeadings = DownRight
	AllHeadings      = NoHeading
)

// WaitMove is the letter for a minute, or a tick, spent standing still.
const WaitMove = 'W'

// HeadingNames holds the name of each heading.
var HeadingNames = []string{"right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right"}

// MoveLetters holds the letter of each heading. The diagonal ones lie round S on a keyboard.
const MoveLetters = "RDLUCZQE"

var headingOfMoves = func() (headings [256]Heading) {
	for h := range AllHeadings {
		headings[h.Move()] = h
	}
	headings[WaitMove] = NoHeading
	return headings
}()

// HeadingOf returns the heading of a move letter, and NoHeading for a wait.
func HeadingOf(move byte) Heading { return headingOfMoves[move] }

func (h Heading) String() string {
	if h == NoHeading {
		return "none"
	}
	return HeadingNames[h]
}

// Move returns the letter that stands for h in a route's moves.
func (h Heading) Move() byte { return MoveLetters[h&7] }

// IsDiagonal reports whether h is one of the four diagonal headings.
func (h Heading) IsDiagonal() bool { return h&StraightHeadings != 0 }

// Sides returns the two straight headings that a diagonal one lies between.
func (h Heading) Sides() (first, second Heading) { return h & 3, (h + 1) & 3 }

// Opposite returns the heading that leads back.
func (h Heading) Opposite() Heading { return h ^ 2 }

// Turned returns a straight heading after some quarter turns.
func (h Heading) Turned(turn Turn) Heading { return (h + Heading(turn)) & 3 }

// TurnTo returns the turn that changes h into out.
func (h Heading) TurnTo(out Heading) Turn { return turns[h&7][out&7] }

// Turn is a change of heading. It has the number of the heading that it makes of Right,
// so the first four count quarter turns clockwise.
type Turn uint8

// The turns between straight headings.
const (
	Straight Turn = iota
	RightTurn
	Back
	LeftTurn
)

// TurnNames holds the name of each of those.
var TurnNames = []string{Straight: "straight", RightTurn: "right", Back: "back", LeftTurn: "left"}

var (
	clockwise = [AllHeadings]Heading{Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight}

	turns = func() (turns [AllHeadings][AllHeadings]Turn) {
		for from, in := range clockwise {
			for to, out := range clockwise {
				turns[in][out] = Turn(clockwise[(to-from)&7])
			}
		}
		return turns
	}()
)

// Eighths returns the size of a turn, from 0 to 4 eighths of a circle.
func (t Turn) Eighths() int { return [...]int{0, 2, 4, 2, 1, 3, 3, 1}[t&7] }
