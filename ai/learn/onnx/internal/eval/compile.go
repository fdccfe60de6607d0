package eval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
)

// oldestOpset is the first in which operators broadcast as they do today.
const oldestOpset = 7

// compiler is the state of one compilation.
type compiler struct {
	model     *model.Model
	readSide  func(name string) ([]byte, error)
	sideFiles map[string]bool // those that have added to room
	values    map[string]value
	steps     []step
	room      int    // how many more numbers may be allocated
	work      int64  // multiplications so far
	subject   string // what is being compiled, for messages
}

// value is a tensor with a shape. Several may share one tensor.
type value struct {
	*tensor
	shape   []int
	integer bool   // its type is a whole number or a boolean
	layer   *layer // that gives it, if one does
}

// refusal is the panic that ends a compilation. Compile returns it as an error.
type refusal struct{ error }

func (c *compiler) refuse(format string, args ...any) {
	panic(refusal{fmt.Errorf("%s: %w", c.subject, fmt.Errorf(format, args...))})
}

func (c *compiler) check(err error) {
	if err != nil {
		c.refuse("%w", err)
	}
}

// Compile returns the program for the output with a name, or for the first if that
// is empty. It takes the inputs on which that output depends, and ignores the rest of the graph.
// sideFile reads a file that lies beside the model.
func Compile(m *model.Model, output string, sideFile func(name string) ([]byte, error)) (p *Program, err error) {
	if m.Opset < oldestOpset {
		return nil, fmt.Errorf("its opset is %d; export it with opset %d or later", m.Opset, oldestOpset)
	}
	if output, err = findOutput(m, output); err != nil {
		return nil, err
	}
	nodes, needed := neededFor(m, output)
	if err := checkOperators(nodes); err != nil {
		return nil, err
	}
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case refusal:
			p, err = nil, caught.error
		default:
			panic(caught)
		}
	}()
	c := &compiler{model: m, readSide: sideFile, sideFiles: map[string]bool{}, values: map[string]value{}, room: baseRoom + roomPerByte*m.Size}
	var inputs []*tensor
	for _, input := range m.Inputs {
		if needed[input.Name] && m.Weights[input.Name] == nil {
			c.values[input.Name] = c.input(input)
			inputs = append(inputs, c.values[input.Name].tensor)
		}
	}
	for _, n := range nodes {
		c.node(n)
	}
	c.subject = fmt.Sprintf("the output %q", output)
	return newProgram(c.steps, inputs, c.find(output).tensor), nil
}

func findOutput(m *model.Model, name string) (string, error) {
	var names []string
	for _, output := range m.Outputs {
		if name == "" || output.Name == name {
			return output.Name, nil
		}
		names = append(names, strconv.Quote(output.Name))
	}
	return "", fmt.Errorf("it has no output %q; use one of: %s", name, listFirst(names))
}

func listFirst(names []string) string {
	const most = 10
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(names, ", ")
}

// neededFor returns the nodes and the names on which an output depends. A file lists each node after those that feed it.
func neededFor(m *model.Model, output string) (nodes []*model.Node, needed map[string]bool) {
	needed = map[string]bool{output: true}
	for i := len(m.Nodes) - 1; i >= 0; i-- {
		if n := &m.Nodes[i]; slices.ContainsFunc(n.Outputs, func(name string) bool { return name != "" && needed[name] }) {
			for _, name := range n.Inputs {
				needed[name] = true
			}
			nodes = append(nodes, n)
		}
	}
	slices.Reverse(nodes)
	return nodes, needed
}

// input takes an open first size for the batch, which is one agent.
func (c *compiler) input(input model.Value) value {
	c.subject = fmt.Sprintf("the input %q", input.Name)
	c.check(input.Type.Check())
	sizes := slices.Clone(input.Shape)
	if len(sizes) > 0 && sizes[0] < 0 {
		sizes[0] = 1
	}
	if !input.HasShape || slices.Contains(sizes, -1) {
		c.refuse("the file leaves its size open; export it with only the first axis dynamic")
	}
	shape := c.shapeOf(sizes)
	return value{tensor: &tensor{size: c.reserve(shape)}, shape: shape, integer: isInteger(input.Type)}
}

func isInteger(t model.Type) bool { return t != model.Float && t != model.Double }

func (c *compiler) node(n *model.Node) {
	c.subject = fmt.Sprintf("the %s node that gives %q", n.Operator, n.Outputs[0])
	o := &call{compiler: c, Node: n}
	first := operators[n.Operator](o)
	for i, result := range append([]value{first}, o.further...) {
		if i < len(n.Outputs) {
			c.values[n.Outputs[i]] = result
		}
	}
}

// find returns the value with a name. Weights are decoded when they are first used.
func (c *compiler) find(name string) value {
	if _, known := c.values[name]; !known {
		weights := c.model.Weights[name]
		if weights == nil {
			c.refuse("nothing before it gives %q; export the network again", name)
		}
		user := c.subject
		c.subject = fmt.Sprintf("the tensor %q", name)
		c.values[name] = c.decode(weights)
		c.subject = user
	}
	return c.values[name]
}

func (c *compiler) decode(t *model.Tensor) value {
	shape := c.shapeOf(t.Shape)
	data, err := t.Decode(c.count(shape), func(name string) ([]byte, error) {
		data, err := c.readSide(name)
		if !c.sideFiles[name] {
			c.sideFiles[name], c.room = true, min(c.room+roomPerByte*len(data), mostRoom)
		}
		return data, err
	})
	c.check(err)
	c.reserve(shape)
	return constant(data, shape, isInteger(t.Type))
}

func constant(data []float32, shape []int, integer bool) value {
	return value{tensor: &tensor{constant: true, data: data, size: len(data)}, shape: shape, integer: integer}
}

func scalar(x float32) value { return constant([]float32{x}, nil, false) }

// emit returns what a kernel makes of some operands, with the type of the first.
// If they are all constant it runs the kernel now, and otherwise it adds a step.
func (c *compiler) emit(shape []int, run kernel, operands ...value) value {
	out := &tensor{constant: true, size: c.reserve(shape)}
	in := [3]*tensor{absent, absent, absent}
	for i, operand := range operands {
		in[i], out.constant = operand.tensor, out.constant && operand.constant
		c.spend(operand.size, 1)
	}
	switch {
	case out.size == 0:
		out.constant = true
	case out.constant:
		out.data = make([]float32, out.size)
		run(out.data, in[0].data, in[1].data, in[2].data)
	default:
		c.steps = append(c.steps, step{run, out, in[0], in[1], in[2]})
	}
	return value{tensor: out, shape: shape, integer: operands[0].integer}
}
