package model

// Kind is one of the two puzzles.
type Kind uint8

// The puzzles.
const (
	Ladder Kind = iota
	Turns
)

func (k Kind) String() string {
	return [...]string{Ladder: "ladder", Turns: "turns"}[k]
}

// RuleSets returns the puzzle's rule sets, the default first.
func (k Kind) RuleSets() [2]Rules {
	return [...][2]Rules{Ladder: {Wait, StepOn}, Turns: {Mirror, Steer}}[k]
}

// RulesNamed returns the puzzle's rule set with that lower-case name, or else
// its default.
func (k Kind) RulesNamed(name string) Rules {
	sets := k.RuleSets()
	if name == sets[1].String() {
		return sets[1]
	}
	return sets[0]
}

// Rules is one reading of a puzzle; docs/rules.md states each in full.
type Rules uint8

// The rule sets.
const (
	Wait Rules = iota
	StepOn
	Mirror
	Steer
	RulesCount = iota
)

var rulesNames = [RulesCount]string{Wait: "wait", StepOn: "step-on", Mirror: "mirror", Steer: "steer"}

func (r Rules) String() string { return rulesNames[r] }

// Kind returns the puzzle that r is a reading of.
func (r Rules) Kind() Kind {
	if r == Wait || r == StepOn {
		return Ladder
	}
	return Turns
}

// Deflection describes a cell under the mirror rules: a beam that enters it
// heading h leaves heading h ^ Deflection(symbol).
func Deflection(symbol byte) Heading { return deflections[symbol] }

var deflections = [256]Heading{TypeB: 1, FixedBackslash: 1, TypeC: 3, FixedSlash: 3}

// Changeable reports whether a cell may become another type under the mirror rules.
func Changeable(symbol byte) bool { return TypeA <= symbol && symbol <= TypeC }

// IsLadder reports whether a cell of the ladder puzzle holds a ladder.
func IsLadder(symbol byte) bool { return symbol == Upright || symbol == Across }
