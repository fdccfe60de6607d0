package utility

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// An option's factors are flattened into steps over numbered registers, which
// is faster than a call for each, and lets options share what they have in common.

const (
	plainProgram   = iota
	watchedProgram // keeps a step for every factor, and reports each value
)

// The first registers hold 1, and then each option's score.
const (
	one = iota
	firstScore
)

type instruction struct {
	shape
	into   uint32
	x, y   uint32   // a curve's input is their product
	inputs []uint32 // a fusion's
	gauge  ai.Gauge
}

type program struct {
	// Leaves that are read in one go before the steps, and the register of each.
	leaves []ai.Gauge
	into   []uint32
	steps  []instruction
}

// newProgram takes the reading of leaves out of the steps, unless some are conditional or reported.
func newProgram(steps []instruction) (p program) {
	if slices.ContainsFunc(steps, func(step instruction) bool { return step.op > opRead }) {
		return program{steps: steps}
	}
	for _, step := range steps {
		if step.op == opRead {
			p.leaves, p.into = append(p.leaves, step.gauge), append(p.into, step.into)
		} else {
			p.steps = append(p.steps, step)
		}
	}
	return p
}

func (p *program) run(c *ai.Context, values []float64) {
	read := values[len(values)-len(p.into):]
	c.ReadAll(p.leaves, read)
	for i, into := range p.into {
		values[into+1], values[into] = read[i], clamp(read[i])
	}
	steps := p.steps
	for i := 0; uint(i) < uint(len(steps)); i++ {
		step := &steps[i]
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
	count uint32      // with room at the end for the leaves of any one program
	flags [2][]uint32 // those of opOnce, in each sort of program
}

// scratch is a type of this package's own, since a factor may use a Scratch of []float64.
type scratch []float64

func (r *registers) prepare(c *ai.Context, sort int) []float64 {
	room := ai.Scratch[scratch](c)
	if len(*room) < int(r.count) {
		*room = make([]float64, r.count)
	}
	values := *room
	values[one] = 1
	for _, flag := range r.flags[sort&1] {
		values[flag] = 0
	}
	return values
}
