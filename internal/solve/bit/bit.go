// Package bit turns a condition into a number.
package bit

// OneIf compiles to a flag-setting instruction. The searches add it to the
// tail of a queue in place of a branch that the processor could not predict.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
