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
	// The stock curves that wait for no step, by operation. They come next, each sort in a loop with no dispatch.
	curves [opSigmoid + 1][]instruction
	steps  []instruction
}

// newProgram takes the reading of leaves out of the steps, unless some are conditional or reported.
func newProgram(steps []instruction) (p program) {
	if slices.ContainsFunc(steps, func(step instruction) bool { return step.op > opRead }) {
		return program{steps: steps}
	}
	computed := map[uint32]bool{}
	for _, step := range steps {
		switch {
		case step.op == opRead:
			p.leaves, p.into = append(p.leaves, step.gauge), append(p.into, step.into)
			continue
		case step.op <= opSigmoid && !computed[step.x] && !computed[step.y]:
			p.curves[step.op] = append(p.curves[step.op], step)
		default:
			p.steps = append(p.steps, step)
		}
		computed[step.into] = true
	}
	return p
}

func (p *program) run(c *ai.Context, values []float64) {
	read := values[len(values)-len(p.into):]
	c.ReadAll(p.leaves, read)
	for i, into := range p.into {
		values[into+1], values[into] = read[i], clamp(read[i])
	}
	// Sigmoids go first, so that the others run while their results are on the way.
	for steps, i := p.curves[opSigmoid], 0; i < len(steps); i++ {
		step := &steps[i]
		values[step.into] = logistic(values[step.x]*values[step.y], step.p, step.q)
	}
	for steps, i := p.curves[opLinear], 0; i < len(steps); i++ {
		step := &steps[i]
		values[step.into] = clamp(straight(values[step.x]*values[step.y], step.p, step.q))
	}
	for steps, i := p.curves[opSquare], 0; i < len(steps); i++ {
		step := &steps[i]
		values[step.into] = clamp(squared(values[step.x]*values[step.y], step.p, step.q))
	}
	for steps, i := p.curves[opStep], 0; i < len(steps); i++ {
		step := &steps[i]
		values[step.into] = stepped(values[step.x]*values[step.y], step.p)
	}
	if len(p.steps) > 0 {
		runSteps(c, p.steps, values)
	}
}

func runSteps(c *ai.Context, steps []instruction, values []float64) {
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
