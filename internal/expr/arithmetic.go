package expr

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// This file has the arithmetic that never fails. A result that is too large stops at the
// largest value of its type, and one that has no answer, such as 1 / 0, is zero.

// Vector is laid out as an ai.Vec2.
type Vector struct{ X, Y float64 }

func finite(x float64) float64 {
	switch {
	case math.Abs(x) <= math.MaxFloat64:
		return x
	case math.IsNaN(x):
		return 0
	}
	return math.Copysign(math.MaxFloat64, x)
}

func addFloats(a, b float64) float64      { return finite(a + b) }
func subtractFloats(a, b float64) float64 { return finite(a - b) }
func multiplyFloats(a, b float64) float64 { return finite(a * b) }

func divideFloats(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return finite(a / b)
}

// moduloFloats has the sign of b, so that counting down wraps round as counting up does.
func moduloFloats(a, b float64) float64 {
	rest := math.Mod(a, b)
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return finite(rest)
}

func extreme(negative bool) int64 {
	if negative {
		return math.MinInt64
	}
	return math.MaxInt64
}

func addInts(a, b int64) int64 {
	if sum := a + b; (sum < a) == (b < 0) {
		return sum
	}
	return extreme(b < 0)
}

func subtractInts(a, b int64) int64 {
	if difference := a - b; (difference > a) == (b < 0) {
		return difference
	}
	return extreme(b > 0)
}

func multiplyInts(a, b int64) int64 {
	if high, low := bits.Mul64(magnitude(a), magnitude(b)); high != 0 || low > math.MaxInt64 {
		return extreme((a < 0) != (b < 0))
	}
	return a * b
}

func magnitude(a int64) uint64 {
	if a < 0 {
		return -uint64(a)
	}
	return uint64(a)
}

func moduloInts(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	rest := a % b
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return rest
}

func negateInt(a int64) int64 { return subtractInts(0, a) }

// nearestInt rounds a half away from zero.
func nearestInt(x float64) int64 {
	if x = finite(x); math.Abs(x) >= math.MaxInt64 {
		return extreme(x < 0)
	}
	return int64(math.Round(x))
}

func scaleDuration(d int64, by float64) int64  { return nearestInt(float64(d) * by) }
func divideDuration(d int64, by float64) int64 { return nearestInt(divideFloats(float64(d), by)) }

func addVectors(a, b Vector) Vector      { return Vector{addFloats(a.X, b.X), addFloats(a.Y, b.Y)} }
func subtractVectors(a, b Vector) Vector { return addVectors(a, Vector{-b.X, -b.Y}) }

func scaleVector(v Vector, by float64) Vector {
	return Vector{multiplyFloats(v.X, by), multiplyFloats(v.Y, by)}
}

func divideVector(v Vector, by float64) Vector {
	return Vector{divideFloats(v.X, by), divideFloats(v.Y, by)}
}

func vectorLength(v Vector) float64 {
	// The conversions keep a compiler from fusing the operations, so every processor gives one result.
	return finite(math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)))
}

// drawInt may give either bound.
func drawInt(r *rand.Rand, a, b int64) int64 {
	least, span := min(a, b), uint64(max(a, b)-min(a, b))
	if span == math.MaxUint64 {
		return int64(r.Uint64())
	}
	return least + int64(r.Uint64N(span+1))
}

func drawFloat(r *rand.Rand, a, b float64) float64 {
	return addFloats(a, multiplyFloats(r.Float64(), subtractFloats(b, a)))
}
