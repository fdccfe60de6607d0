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
	into    int32
	x, y    int32   // a curve's input is their product
	inputs  []int32 // a fusion's
	done    int32   // if not 0, the register that says an earlier option did this step
	reports bool
	gauge   ai.Gauge
}

type program struct {
	steps  []instruction
	result int32
}

func (p *program) run(c *ai.Context, values []float64) float64 {
	for i := range p.steps {
		step := &p.steps[i]
		if step.done != 0 {
			if values[step.done] != 0 {
				step.report(c, values)
				continue
			}
			values[step.done] = 1
		}
		var value float64
		switch {
		case step.isCurve():
			value = step.curve(values[step.x] * values[step.y])
		case step.op == opRead:
			value = step.gauge.Read(c)
			values[step.into+1] = value
		default:
			for i, input := range step.inputs {
				value = step.fold(value, i, values[input])
			}
		}
		values[step.into] = clamp(value)
		step.report(c, values)
	}
	return values[p.result]
}

func (step *instruction) report(c *ai.Context, values []float64) {
	if step.reports {
		reportScore(c, step, values)
	}
}

// registers says how much room a system's programs need.
type registers struct {
	count int32
	flags []int32 // the done registers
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
