package utility

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

type operation uint8

const (
	opLinear operation = iota
	opSquare
	opStep
	opSigmoid
	opCall
	opVariable // its input is raw, not clamped
	opProduct
	opMin
	opMax
	opMean
	opRead // a factor that this package cannot see into

	// Only in programs:
	opOnce // skips the next step if it has been done in this round
	opReport
)

// shape is the arithmetic of one curve or fusion.
type shape struct {
	op      operation
	p, q    float64
	call    func(float64) float64
	weights []float64
}

// clamp also turns NaN into 0. It compares bits, which takes no branch.
func clamp(x float64) float64 {
	const oneBits, infinityBits = 0x3ff << 52, 0x7ff << 52
	bits := math.Float64bits(x)
	if bits > infinityBits { // below zero, or NaN
		bits = 0
	}
	return math.Float64frombits(min(bits, oneBits))
}

func (s *shape) isCurve() bool { return s.op <= opVariable }

// curve gives a curve's value, before clamping.
func (s *shape) curve(x float64) float64 {
	switch s.op {
	case opLinear:
		return straight(x, s.p, s.q)
	case opSquare:
		return squared(x, s.p, s.q)
	case opStep:
		return stepped(x, s.p)
	case opSigmoid:
		return logistic(x, s.p, s.q)
	case opVariable:
		return (x - s.p) / s.q
	}
	return s.call(x)
}

func straight(x, slope, intercept float64) float64 { return slope*x + intercept }
func squared(x, dx, dy float64) float64            { return (x-dx)*(x-dx) + dy }

func stepped(x, at float64) float64 {
	var reached int
	if x >= at {
		reached = 1
	}
	return float64(reached)
}

// fold takes input i of a fusion into the result so far.
func (s *shape) fold(soFar float64, i int, x float64) float64 {
	switch {
	case s.op == opMean:
		if soFar += s.weights[i] * x; i == len(s.weights)-1 {
			return soFar / s.p
		}
		return soFar
	case i == 0:
		return x
	case s.op == opProduct:
		return soFar * x
	case s.op == opMin:
		return min(soFar, x)
	}
	return max(soFar, x)
}

// formula is a compiled curve or fusion. Inside a system it becomes steps of a
// program; Score serves everywhere else.
type formula struct {
	shape
	inputs []ai.Gauge
	raw    bool // a curve takes its input unclamped; never so inside a system
}

func (f *formula) Score(c *ai.Context) float64 {
	switch {
	case f.op == opVariable || f.raw:
		return clamp(f.curve(f.inputs[0].Read(c)))
	case f.isCurve():
		return clamp(f.curve(clamp(f.inputs[0].Read(c))))
	}
	result := 0.0
	for i, input := range f.inputs {
		result = f.fold(result, i, clamp(input.Read(c)))
	}
	return clamp(result)
}
