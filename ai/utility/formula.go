package utility

import (
	"github.com/ebimiso/ebimiso/ai"
)

type operation uint8

const (
	opLinear operation = iota
	opSquare
	opStep
	opCall
	opVariable // its input is raw, not clamped
	opProduct
	opMin
	opMax
	opMean
	opRead // a factor that this package cannot see into
)

// shape is the arithmetic of one curve or fusion.
type shape struct {
	op      operation
	p, q    float64
	call    func(float64) float64
	weights []float64
}

// clamp also turns NaN into 0.
func clamp(x float64) float64 {
	if !(x > 0) {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

func (s *shape) isCurve() bool { return s.op <= opVariable }

// curve gives a curve's value, before clamping.
func (s *shape) curve(x float64) float64 {
	switch s.op {
	case opLinear:
		return s.p*x + s.q
	case opSquare:
		return (x-s.p)*(x-s.p) + s.q
	case opStep:
		if x >= s.p {
			return 1
		}
		return 0
	case opVariable:
		return (x - s.p) / s.q
	}
	return s.call(x)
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
}

func (f *formula) Score(c *ai.Context) float64 {
	switch {
	case f.op == opVariable:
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
