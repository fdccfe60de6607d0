package utility

import "math"

// logistic is 1 / (1 + e^t) for t = -rate · (x - midpoint). It does without
// math.Exp, which takes twice as long and whose last bit differs between
// processors. The conversions keep the compiler from fusing operations.
//
// With t = k·ln 2 + r, e^r is (even + odd) / (even - odd), its Padé
// approximant of order 6, which is exact to the last bits for r within ±ln 2 / 2.
func logistic(x, rate, midpoint float64) float64 {
	const (
		ln2High = 0x1.62e42feep-1 // short enough that k times it is exact
		ln2Low  = math.Ln2 - ln2High
		rounder = 3 << 51 // adding it leaves the nearest whole number in the low bits
	)
	t := float64(rate * (midpoint - x))
	if !(math.Abs(t) < 700) {
		return stepped(0, t)
	}
	shifted := float64(t*math.Log2E) + rounder
	k, twoToK := shifted-rounder, math.Float64frombits((math.Float64bits(shifted)+1023)<<52)
	r := t - float64(k*ln2High) - float64(k*ln2Low)
	r2 := float64(r * r)
	r4 := float64(r2 * r2)
	even := 1 + float64(r2*(5.0/44)) + float64(r4*(1.0/792+float64(r2*(1.0/665280))))
	odd := float64(r * (0.5 + float64(r2*(1.0/66)) + float64(r4*(1.0/15840))))
	return (even - odd) / (even - odd + float64(twoToK*(even+odd)))
}
