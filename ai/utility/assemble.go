package utility

import (
	"reflect"

	"github.com/ebimiso/ebimiso/ai"
)

// assembler builds one sort of program for all of a system's options.
type assembler struct {
	*registers
	sort   int
	uses   map[ai.Part]int // in how many places each factor stands
	shared map[ai.Part]*sharing
	option *option
	steps  []instruction
}

// sharing is a factor that some option has already computed into a register.
type sharing struct {
	step    instruction
	done    uint32  // if not 0, the register that says it has been computed in this round
	by      *option // the latest option whose program has it
	certain bool    // an option that is always scored has it
}

func compilePrograms(options []*option) registers {
	r, uses := registers{count: firstScore + uint32(len(options)+len(scoreGroup{}))}, map[ai.Part]int{}
	for _, o := range options {
		countUses(uses, o.gauge)
	}
	for sort := range 2 {
		a := assembler{registers: &r, sort: sort, uses: uses}
		common := map[ai.Part]*sharing{}
		for _, o := range options {
			if a.option, a.steps, a.shared = o, nil, common; o.targets != nil {
				a.shared = map[ai.Part]*sharing{}
			}
			a.score(o)
			o.steps[sort], o.programs[sort] = a.steps, newProgram(a.steps)
		}
	}
	return r
}

// score emits an option's factor, so as to leave its value among the scores.
func (a *assembler) score(o *option) {
	result, into := a.emit(o.gauge), firstScore+uint32(o.number)
	if a.sort == plainProgram && result.op != opRead && a.uses[identity(o.gauge)] < 2 {
		a.steps[len(a.steps)-1].into = into
	} else {
		a.steps = append(a.steps, instruction{shape: shape{op: opLinear, p: 1}, into: into, x: result.into, y: one})
	}
}

// identity returns what a factor has in common with its other uses, or nil.
func identity(g ai.Gauge) ai.Part {
	if part := g.Element().Part(); part != nil && reflect.ValueOf(part).Comparable() {
		return part
	}
	return nil
}

func countUses(uses map[ai.Part]int, g ai.Gauge) {
	if part := identity(g); part != nil {
		uses[part]++
	}
	if f, ours := g.Scorer().(*formula); ours {
		for _, input := range f.inputs {
			countUses(uses, input)
		}
	}
}

func (a *assembler) take(n uint32) uint32 {
	a.count += n
	return a.count - n
}

// emit adds the steps that leave a factor's clamped value in a register. For
// opRead, the raw value is in the next one.
func (a *assembler) emit(g ai.Gauge) instruction {
	part := identity(g)
	if a.uses[part] < 2 {
		return a.add(a.translate(g), 0)
	}
	// A listener is told the value in every place, so no step is left out for
	// it. Over targets they must be, since done registers last a whole round.
	ranges := a.option.targets != nil
	repeats := a.sort == watchedProgram && !ranges
	s := a.shared[part]
	if s != nil && !repeats && (s.certain || s.by == a.option) {
		return s.step
	}
	step, done := a.translate(g), uint32(0)
	switch {
	case s != nil:
		step.into, done = s.step.into, s.done
	case repeats || !a.option.always && !ranges:
		done = a.take(1)
		a.flags[a.sort] = append(a.flags[a.sort], done)
	}
	a.shared[part] = &sharing{step, done, a.option, a.option.always}
	return a.add(step, done)
}

func (a *assembler) add(step instruction, done uint32) instruction {
	if done != 0 {
		a.steps = append(a.steps, instruction{shape: shape{op: opOnce}, into: done})
	}
	if a.steps = append(a.steps, step); a.sort == watchedProgram {
		report := instruction{shape: shape{op: opReport}, x: step.into, gauge: step.gauge}
		if step.op == opRead {
			report.x++ // the raw value, which is what a Variable above it sees
		}
		a.steps = append(a.steps, report)
	}
	return step
}

// translate emits a factor's inputs, and returns its own step.
func (a *assembler) translate(g ai.Gauge) instruction {
	f, ours := g.Scorer().(*formula)
	if !ours {
		return instruction{shape: shape{op: opRead}, into: a.take(2), gauge: g}
	}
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
