package utility

import (
	"reflect"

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
		if values[step.into] = clamp(value); step.reports {
			c.Report(ai.Change{Type: ai.Scored, Node: step.gauge.Element(), Value: values[step.into]})
		}
	}
	return values[p.result]
}

// registers says how much room a system's programs need.
type registers struct {
	count int32
	flags []int32 // the done registers
}

func (r *registers) prepare(c *ai.Context) []float64 {
	room := ai.Scratch[[]float64](c)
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

// assembler builds one sort of program for all of a system's options.
type assembler struct {
	*registers
	sort   int
	shared map[ai.Part]*sharing
	option *option
	steps  []instruction
}

// sharing is a factor that some option has already computed into a register.
type sharing struct {
	step    instruction
	by      *option // the latest option whose program has it
	certain bool    // an option that is always scored has it
}

func compilePrograms(options []*option) registers {
	r := registers{count: one + 1}
	for sort := range 2 {
		a := assembler{registers: &r, sort: sort}
		common := map[ai.Part]*sharing{}
		for _, o := range options {
			if a.option, a.steps, a.shared = o, nil, common; o.targets != nil {
				a.shared = map[ai.Part]*sharing{}
			}
			result := a.emit(o.gauge).into
			o.programs[sort] = program{a.steps, result}
		}
	}
	return r
}

func (a *assembler) take(n int32) int32 {
	a.count += n
	return a.count - n
}

// emit adds the steps that leave a factor's clamped value in a register. For
// opRead, the raw value is in the next one.
func (a *assembler) emit(g ai.Gauge) instruction {
	f, ours := g.Scorer().(*formula)
	if ours {
		return a.add(a.translate(f, g))
	}
	part := g.Element().Part()
	if !reflect.ValueOf(part).Comparable() {
		return a.add(a.read(g))
	}
	s := a.shared[part]
	if s == nil {
		s = &sharing{step: a.read(g)}
		a.shared[part] = s
		if !a.option.always && a.option.targets == nil {
			s.step.done = a.take(1)
			a.flags = append(a.flags, s.step.done)
		}
	}
	if !s.certain && s.by != a.option {
		a.add(s.step)
		s.by, s.certain = a.option, a.option.always
	}
	return s.step
}

func (a *assembler) add(step instruction) instruction {
	step.reports = a.sort == watchedProgram
	a.steps = append(a.steps, step)
	return step
}

func (a *assembler) read(g ai.Gauge) instruction {
	return instruction{shape: shape{op: opRead}, into: a.take(2), gauge: g}
}

func (a *assembler) translate(f *formula, g ai.Gauge) instruction {
	step := instruction{shape: f.shape, into: a.take(1), y: one, gauge: g}
	if !f.isCurve() {
		for _, input := range f.inputs {
			step.inputs = append(step.inputs, a.emit(input).into)
		}
		return step
	}
	if pair, ok := f.inputs[0].Scorer().(*formula); ok && pair.op == opProduct && len(pair.inputs) == 2 && a.sort == plainProgram {
		step.x, step.y = a.emit(pair.inputs[0]).into, a.emit(pair.inputs[1]).into
		return step
	}
	input := a.emit(f.inputs[0])
	if step.x = input.into; f.op == opVariable && input.op == opRead {
		step.x++
	}
	return step
}
