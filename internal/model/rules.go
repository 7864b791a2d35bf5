package model

// Kind is one of the three puzzles.
type Kind uint8

// The puzzles.
const (
	Ladder Kind = iota
	Turns
	Map
	KindCount Kind = iota
)

func (k Kind) String() string {
	return [...]string{Ladder: "ladder", Turns: "turns", Map: "map"}[k]
}

var ruleSets = [KindCount][]Rules{Ladder: {Wait, StepOn}, Turns: {Mirror, Steer}, Map: {Terrain}}

// RuleSets returns the puzzle's rule sets, the default first.
func (k Kind) RuleSets() []Rules { return ruleSets[k] }

// Rules is one reading of a puzzle; docs/rules.md states each in full.
type Rules uint8

// The rule sets.
const (
	Wait Rules = iota
	StepOn
	Mirror
	Steer
	Terrain
	RulesCount Rules = iota
)

// RulesNames holds the name of each rule set.
var RulesNames = []string{Wait: "wait", StepOn: "step-on", Mirror: "mirror", Steer: "steer", Terrain: "terrain"}

func (r Rules) String() string { return RulesNames[r] }

// Kind returns the puzzle that r is a reading of.
func (r Rules) Kind() Kind {
	switch r {
	case Wait, StepOn:
		return Ladder
	case Terrain:
		return Map
	default:
		return Turns
	}
}

// Deflection describes a cell under the mirror rules: a beam that enters it
// heading h leaves heading h ^ Deflection(cell).
func Deflection(cell byte) Heading { return deflections[cell] }

var deflections = [256]Heading{TypeB: 1, FixedBackslash: 1, TypeC: 3, FixedSlash: 3}

// Changeable reports whether a cell may become another type under the mirror rules.
func Changeable(cell byte) bool { return TypeA <= cell && cell <= TypeC }

// IsLadder reports whether a cell of the ladder puzzle holds a ladder.
func IsLadder(cell byte) bool { return cell == Upright || cell == Across }

// LadderAt returns how a ladder lies at some minute: [Upright] or [Across].
func LadderAt(cell byte, minute int) byte {
	if minute&1 == 0 {
		return cell
	}
	return cell ^ Upright ^ Across
}
