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
	into   []uint8
	// The stock curves that wait for no step, by operation. They come next, each sort in a loop with no dispatch.
	curves [opSigmoid + 1][]stockCurve
	steps  []instruction
}

// stockCurve is an instruction on near registers.
type stockCurve struct {
	p, q     float64
	operands // apart, since the compiler holds only a struct of up to four fields in registers
}

type operands struct{ into, x, y uint8 }

// newProgram takes leaves and stock curves out of the steps, unless some step
// is conditional or reported, or needs a register that is not near.
func newProgram(steps []instruction) (p program) {
	if slices.ContainsFunc(steps, func(step instruction) bool {
		return step.op > opRead || max(step.into+1, step.x, step.y) >= nearRegisters
	}) {
		return program{steps: steps}
	}
	computed := map[uint32]bool{}
	for _, step := range steps {
		switch {
		case step.op == opRead:
			p.leaves, p.into = append(p.leaves, step.gauge), append(p.into, uint8(step.into))
			continue
		case step.op <= opSigmoid && !computed[step.x] && !computed[step.y]:
			p.curves[step.op] = append(p.curves[step.op], stockCurve{step.p, step.q, operands{uint8(step.into), uint8(step.x), uint8(step.y)}})
		default:
			p.steps = append(p.steps, step)
		}
		computed[step.into] = true
	}
	return p
}

func (p *program) run(c *ai.Context, file *registerFile) {
	c.ReadAll(p.leaves, file.read[:])
	values := (*[nearRegisters]float64)(file.values)
	for i, into := range p.into {
		raw := file.read[uint8(i)]
		values[into+1], values[into] = raw, clamp(raw)
	}
	// Sigmoids go first, so that the others run while their results are on the way.
	for _, s := range p.curves[opSigmoid] {
		values[s.into] = logistic(values[s.x]*values[s.y], s.p, s.q)
	}
	for _, s := range p.curves[opLinear] {
		values[s.into] = clamp(straight(values[s.x]*values[s.y], s.p, s.q))
	}
	for _, s := range p.curves[opSquare] {
		values[s.into] = clamp(squared(values[s.x]*values[s.y], s.p, s.q))
	}
	for _, s := range p.curves[opStep] {
		values[s.into] = stepped(values[s.x]*values[s.y], s.p)
	}
	if len(p.steps) > 0 {
		runSteps(c, p.steps, file.values)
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
	count uint32
	flags [2][]uint32 // those of opOnce, in each sort of program
}

// nearRegisters is how many a byte can name, which then need no check of bounds.
const nearRegisters = 256

// registerFile is the room that programs run in.
type registerFile struct {
	values []float64
	read   [nearRegisters]float64 // the leaves of one program
}

func (r *registers) file(c *ai.Context) *registerFile {
	file := ai.Scratch[registerFile](c)
	if len(file.values) < int(r.count) {
		file.values = make([]float64, max(r.count, nearRegisters))
		file.values[one] = 1
	}
	return file
}
