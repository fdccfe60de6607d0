package utility

import (
	"github.com/ebimiso/ebimiso/ai"
)

// An option's factors are flattened into steps over numbered registers, which
// is faster than a call for each, and lets options share what they have in common.

const (
	plainProgram   = iota
	watchedProgram // keeps a step for every factor, and reports each value
)

// one is the register that always holds 1.
const one = 0

type instruction struct {
	shape
	into   uint32
	x, y   uint32   // a curve's input is their product
	inputs []uint32 // a fusion's
	gauge  ai.Gauge
}

type program []instruction

func (p program) run(c *ai.Context, values []float64) {
	for i := 0; i < len(p); i++ {
		step := &p[i]
		value := values[step.x] * values[step.y]
		switch step.op {
		case opLinear:
			value = straight(value, step.p, step.q)
		case opSquare:
			value = squared(value, step.p, step.q)
		case opStep:
			value = stepped(value, step.p)
		case opSigmoid:
			value = logistic(value, step.p, step.q)
		case opCall, opVariable:
			value = step.curve(value)
		case opRead:
			value = step.gauge.Read(c)
			values[step.into+1] = value
		case opOnce:
			if values[step.into] != 0 {
				i++
			}
		case opReport:
			c.Report(ai.Change{Type: ai.Scored, Node: step.gauge.Element(), Value: value})
			continue
		default:
			value = 0
			for i, input := range step.inputs {
				value = step.fold(value, i, values[input])
			}
		}
		values[step.into] = clamp(value)
	}
}

// registers says how much room a system's programs need.
type registers struct {
	count uint32
	flags []uint32 // those of opOnce
}

// scratch is a type of this package's own, since a factor may use a Scratch of []float64.
type scratch []float64

func (r *registers) prepare(c *ai.Context) []float64 {
	room := ai.Scratch[scratch](c)
	if len(*room) < int(r.count) {
		*room = make([]float64, r.count)
	}
	values := *room
	values[one] = 1
	for _, flag := range r.flags {
		values[flag] = 0
	}
	return values
}
