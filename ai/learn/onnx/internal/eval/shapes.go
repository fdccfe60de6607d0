package eval

import (
	"math"
	"slices"
)

// This file holds the operators that make constants, and those that change only a shape. None of them adds a step.

func identity(o *call) value { return o.arg(0) }

func dropout(o *call) value {
	if o.has(2) && o.single(2) != 0 {
		o.refuse(stillTraining)
	}
	return o.arg(0)
}

func constantNode(o *call) value {
	if a := o.Attributes["value"]; a != nil && a.Tensor != nil {
		return o.decode(a.Tensor)
	}
	for _, name := range []string{"value_float", "value_floats", "value_int", "value_ints"} {
		if a := o.Attributes[name]; a != nil {
			v := wholeNumbers(o.shapeOf(a.Ints))
			if len(a.Floats) > 0 {
				v = constant(a.Floats, []int{len(a.Floats)}, false)
			}
			if name[len(name)-1] != 's' {
				return o.reshape(v, nil)
			}
			return v
		}
	}
	o.refuse("its value is not a tensor of numbers; export the network in float32")
	return value{}
}

func wholeNumbers(numbers []int) value {
	data := make([]float32, len(numbers))
	for i, n := range numbers {
		data[i] = float32(n)
	}
	return constant(data, []int{len(data)}, true)
}

func constantOfShape(o *call) value {
	fill := scalar(0)
	if a := o.Attributes["value"]; a != nil && a.Tensor != nil {
		fill = o.reshape(o.decode(a.Tensor), nil)
	}
	return o.expand(fill, o.list("shape", 0))
}

func shapeNode(o *call) value {
	shape := o.arg(0).shape
	start, count := span(o.number("start", 0), o.number("end", len(shape)), 1, len(shape))
	return wholeNumbers(shape[start:][:count])
}

func rangeNode(o *call) value {
	start, delta := o.single(0), o.single(2)
	count := max(0, whole(float32(math.Ceil(float64((o.single(1)-start)/delta)))))
	return o.emit([]int{count}, func(out, _, _, _ []float32) {
		for i := range out {
			out[i] = start + float32(i)*delta
		}
	}, o.arg(0))
}

func (c *compiler) reshape(v value, shape []int) value {
	if c.count(shape) != v.size {
		c.mismatch(v.shape, shape)
	}
	v.shape = shape
	return v
}

// reshapeNode takes 0 for the size that the axis has, and -1 for what is left.
func reshapeNode(o *call) value {
	x, shape := o.arg(0), o.list("shape", 1)
	for i, size := range shape {
		if size == 0 && i < len(x.shape) && o.number("allowzero", 0) == 0 {
			shape[i] = x.shape[i]
		}
	}
	if open := slices.Index(shape, -1); open >= 0 {
		shape[open] = 1
		shape[open] = x.size / max(1, o.count(shape))
	}
	return o.reshape(x, shape)
}

func flatten(o *call) value {
	x, axis := o.arg(0), o.number("axis", 1)
	if axis != len(x.shape) {
		axis = o.axis(axis, len(x.shape))
	}
	return o.reshape(x, []int{o.count(x.shape[:axis]), o.count(x.shape[axis:])})
}

func squeeze(o *call) value {
	x, axes := o.arg(0), o.list("axes", 1)
	if len(axes) == 0 {
		return o.reshape(x, slices.DeleteFunc(slices.Clone(x.shape), func(size int) bool { return size == 1 }))
	}
	return o.reshape(x, without(x.shape, o.marked(axes, len(x.shape))))
}

func unsqueeze(o *call) value {
	x, axes := o.arg(0), o.list("axes", 1)
	var shape []int
	rest := x.shape
	for _, added := range o.marked(axes, len(rest)+len(axes)) {
		if added {
			shape = append(shape, 1)
		} else {
			shape, rest = append(shape, rest[0]), rest[1:]
		}
	}
	return o.reshape(x, shape)
}

// broadcast returns the shape to which NumPy would stretch two others.
func (c *compiler) broadcast(a, b []int) []int {
	long, short := a, b
	if len(a) < len(b) {
		long, short = b, a
	}
	shape := slices.Clone(long)
	for i, size := range short {
		if at := &shape[len(long)-len(short)+i]; *at == 1 {
			*at = size
		} else if size != 1 && size != *at {
			c.mismatch(a, b)
		}
	}
	return shape
}
