// Package eval compiles a model for one agent's inputs, and runs it. Every shape
// is known at load, so all that depends only on weights and shapes is computed then.
// Numbers of every type are held as float32, which is exact for whole numbers up to 2^24.
package eval

// Program is a compiled network. It never changes, so many goroutines may run it at once.
type Program struct {
	steps  []step
	inputs []*tensor // in the order of the numbers that Run is given
	output *tensor
	memory int // how many numbers the workspace needs
}

// Workspace holds the results between a program's steps. The zero value is ready, and serves any program.
type Workspace struct{ memory []float32 }

// tensor is a constant, or else a place in the workspace.
type tensor struct {
	constant bool
	data     []float32 // of a constant
	offset   int       // in the workspace
	size     int
}

// kernel computes one tensor from up to three others.
type kernel func(out, a, b, c []float32)

type step struct {
	run     kernel
	out     *tensor
	a, b, c *tensor
}

// absent stands for an operand that a kernel does not use.
var absent = &tensor{constant: true}

func (t *tensor) in(memory []float32) []float32 {
	if t.constant {
		return t.data
	}
	return memory[t.offset : t.offset+t.size]
}

// Size returns how many numbers the program takes and gives.
func (p *Program) Size() (inputs, outputs int) {
	for _, t := range p.inputs {
		inputs += t.size
	}
	return inputs, p.output.size
}

// Run fills outputs. It allocates only to make a workspace large enough.
func (p *Program) Run(w *Workspace, inputs, outputs []float32) {
	if len(w.memory) < p.memory {
		w.memory = make([]float32, p.memory)
	}
	memory := w.memory
	for _, t := range p.inputs {
		inputs = inputs[copy(t.in(memory), inputs):]
	}
	for i := range p.steps {
		s := &p.steps[i]
		s.run(s.out.in(memory), s.a.in(memory), s.b.in(memory), s.c.in(memory))
	}
	copy(outputs, p.output.in(memory))
}

// newProgram keeps the steps that the output needs, and gives each tensor its place.
func newProgram(steps []step, inputs []*tensor, output *tensor) *Program {
	needed := map[*tensor]bool{output: true}
	for i := len(steps) - 1; i >= 0; i-- {
		if s := steps[i]; needed[s.out] {
			needed[s.a], needed[s.b], needed[s.c] = true, true, true
		}
	}
	p := &Program{inputs: inputs, output: output}
	place := func(t *tensor) { t.offset, p.memory = p.memory, p.memory+t.size }
	for _, t := range inputs {
		place(t)
	}
	for _, s := range steps {
		if needed[s.out] {
			place(s.out)
			p.steps = append(p.steps, s)
		}
	}
	return p
}
