package codec

import (
	"strconv"
	"testing"
)

func TestEntryNumbers(t *testing.T) {
	for power := 1; power <= 1e9; power *= 10 {
		for _, n := range []int{power - 1, power, power + 7, 2*power + power/9} {
			var e entry
			if got := string(e[:e.number(0, n)]); got != strconv.Itoa(n) {
				t.Errorf("%d is written as %s", n, got)
			}
		}
	}
}
