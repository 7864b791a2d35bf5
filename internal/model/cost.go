package model

import (
	"math"
	"strconv"
)

// Tolerance is how far, as a share of itself, a cost that has fractions may be from the least.
const Tolerance = 1e-9

func isFraction(cost float64) bool { return cost != math.Trunc(cost) }

// AtMost reports whether a cost is no more than a limit. Whole costs are exact.
func AtMost(cost, limit float64) bool {
	return cost <= limit || (isFraction(cost) || isFraction(limit)) && cost <= limit*(1+Tolerance)
}

// AppendCost writes a whole cost in full, and any other with up to 12 significant digits.
func AppendCost(buf []byte, cost float64) []byte {
	if isFraction(cost) {
		return strconv.AppendFloat(buf, cost, 'g', 12, 64)
	}
	return strconv.AppendInt(buf, int64(cost), 10)
}
