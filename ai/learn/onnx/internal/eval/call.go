package eval

import (
	"math"

	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
)

// call is one node as its operator sees it. Its methods refuse a node that lacks what they are asked for.
type call struct {
	*compiler
	*model.Node
	further []value // the results after the first
}

func (o *call) has(i int) bool { return i < len(o.Inputs) && o.Inputs[i] != "" }

func (o *call) arg(i int) value {
	if !o.has(i) {
		o.refuse("it has no input %d; export the network again", i+1)
	}
	return o.find(o.Inputs[i])
}

// args returns all the inputs, of which there is at least one.
func (o *call) args() []value {
	values := []value{o.arg(0)}
	for i := 1; i < len(o.Inputs); i++ {
		values = append(values, o.arg(i))
	}
	return values
}

// fixed returns the elements of an input that decides a shape.
func (o *call) fixed(i int) []float32 {
	v := o.arg(i)
	if !v.constant {
		o.refuse("the shape of its result depends on the network's inputs, through %q; use fixed shapes", o.Inputs[i])
	}
	o.spend(v.size, 1)
	return v.data
}

func (o *call) single(i int) float32 {
	data := o.fixed(i)
	if len(data) != 1 {
		o.refuse("%q has %d elements, and should have one; export the network again", o.Inputs[i], len(data))
	}
	return data[0]
}

// list returns whole numbers that older opsets give as an attribute, and newer ones as input i. It is nil if neither is there.
func (o *call) list(name string, i int) []int {
	if a := o.Attributes[name]; a != nil {
		return o.shapeOf(a.Ints)
	}
	if !o.has(i) {
		return nil
	}
	list, data := []int{}, o.fixed(i)
	if len(data) > maxList {
		o.refuse("%q lists %d sizes or axes; use at most %d", o.Inputs[i], len(data), maxList)
	}
	for _, x := range data {
		list = append(list, whole(x))
	}
	return list
}

// whole converts a number, and saturates, as for a slice that ends at the largest int64.
func whole(x float32) int {
	if x != x {
		return -math.MaxInt32
	}
	return int(max(-math.MaxInt32, min(float64(x), math.MaxInt32)))
}

func (o *call) number(name string, otherwise int) int {
	if a := o.Attributes[name]; a != nil && len(a.Ints) > 0 {
		return o.shapeOf(a.Ints[:1])[0]
	}
	return otherwise
}

func (o *call) float(name string, otherwise float32) float32 {
	if a := o.Attributes[name]; a != nil && len(a.Floats) > 0 {
		return a.Floats[0]
	}
	return otherwise
}

// axis checks an axis, and counts a negative one from the end.
func (c *compiler) axis(axis, rank int) int {
	if axis < -rank || axis >= rank {
		c.refuse("it names axis %d of a tensor with %d; export the network again", axis, rank)
	}
	return (axis + rank) % rank
}

// marked returns, for each axis, whether it is listed.
func (c *compiler) marked(axes []int, rank int) []bool {
	marks := make([]bool, rank)
	for _, axis := range axes {
		if axis = c.axis(axis, rank); marks[axis] {
			c.refuse("it names axis %d twice; export the network again", axis)
		}
		marks[axis] = true
	}
	return marks
}

func (c *compiler) mismatch(a, b []int) {
	c.refuse("the shapes %v and %v do not fit together; check the sizes of the network's layers", a, b)
}
