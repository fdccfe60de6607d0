package eval

import "slices"

// This file holds the operators that move elements about.

// strides returns how far apart the elements are along each axis.
func strides(shape []int) []int {
	result := make([]int, len(shape))
	for axis, stride := len(shape)-1, 1; axis >= 0; axis-- {
		result[axis], stride = stride, stride*shape[axis]
	}
	return result
}

// offsets lists where the elements of a shape are, if the first is at start and each axis has the given step.
func (c *compiler) offsets(shape []int, start int, steps []int) []int32 {
	list := make([]int32, c.reserve(shape))
	at := make([]int, len(shape))
	for i := range list {
		list[i] = int32(start)
		for axis := len(shape) - 1; axis >= 0; axis-- {
			if at[axis], start = at[axis]+1, start+steps[axis]; at[axis] < shape[axis] {
				break
			}
			at[axis], start = 0, start-shape[axis]*steps[axis]
		}
	}
	return list
}

// view returns the elements of v at those offsets. It adds no step if that is all of them in order.
func (c *compiler) view(v value, shape []int, start int, steps []int) value {
	sources := c.offsets(shape, start, steps)
	inOrder := len(sources) == v.size
	for i := 0; inOrder && i < len(sources); i++ {
		inOrder = int(sources[i]) == i
	}
	if inOrder {
		return c.reshape(v, shape)
	}
	return c.emit(shape, func(out, in, _, _ []float32) {
		for i, source := range sources {
			out[i] = in[source]
		}
	}, v)
}

// expand repeats v along the axes where it has a size of 1, or that it lacks.
func (c *compiler) expand(v value, shape []int) value {
	if !slices.Equal(c.broadcast(v.shape, shape), shape) {
		c.mismatch(v.shape, shape)
	}
	if c.count(shape) == v.size {
		return c.reshape(v, shape)
	}
	steps := make([]int, len(shape))
	for axis, stride := range strides(v.shape) {
		if v.shape[axis] != 1 {
			steps[len(shape)-len(v.shape)+axis] = stride
		}
	}
	return c.view(v, shape, 0, steps)
}

func expandNode(o *call) value {
	return o.expand(o.arg(0), o.broadcast(o.arg(0).shape, o.list("shape", 1)))
}

func (c *compiler) transpose(v value, order []int) value {
	if c.marked(order, len(v.shape)); len(order) != len(v.shape) {
		c.mismatch(v.shape, order)
	}
	var shape, steps []int
	for _, axis := range order {
		axis = c.axis(axis, len(order))
		shape, steps = append(shape, v.shape[axis]), append(steps, strides(v.shape)[axis])
	}
	return c.view(v, shape, 0, steps)
}

func transposeNode(o *call) value {
	x, order := o.arg(0), o.list("perm", 1)
	if order == nil {
		for axis := range slices.Backward(x.shape) {
			order = append(order, axis)
		}
	}
	return o.transpose(x, order)
}

func tile(o *call) value {
	x, repeats := o.arg(0), o.list("repeats", 1)
	if len(repeats) != len(x.shape) {
		o.mismatch(x.shape, repeats)
	}
	for axis, times := range repeats {
		shape, outer, inner := slices.Clone(x.shape), o.count(x.shape[:axis]), o.count(x.shape[axis:])
		shape[axis] = o.count([]int{times, shape[axis]})
		x = o.reshape(o.view(x, []int{outer, times, inner}, 0, []int{inner, 0, 1}), shape)
	}
	return x
}

// span returns the first index and the length of a slice of an axis, by Python's rules.
func span(start, end, step, size int) (first, count int) {
	least, most := 0, size
	if step < 0 {
		least, most = -1, size-1
	}
	within := func(index int) int {
		if index < 0 {
			index += size
		}
		return max(least, min(index, most))
	}
	first = within(start)
	if distance := within(end) - first; step > 0 && distance > 0 {
		count = (distance-1)/step + 1
	} else if step < 0 && distance < 0 {
		count = (distance+1)/step + 1
	}
	return first, count
}

func (c *compiler) slice(v value, axis, start, end, step int) value {
	shape, steps := slices.Clone(v.shape), strides(v.shape)
	start, shape[axis] = span(start, end, step, shape[axis])
	start, steps[axis] = start*steps[axis], step*steps[axis]
	return c.view(v, shape, start, steps)
}

func sliceNode(o *call) value {
	x, starts, ends, axes, steps := o.arg(0), o.list("starts", 1), o.list("ends", 2), o.list("axes", 3), o.list("steps", 4)
	if steps == nil {
		steps = slices.Repeat([]int{1}, len(starts))
	}
	if n := len(starts); n > len(x.shape) || len(ends) != n || len(steps) != n || axes != nil && len(axes) != n || slices.Contains(steps, 0) {
		o.refuse("its starts, ends, axes and steps do not fit the shape %v; export the network again", x.shape)
	}
	for i, start := range starts {
		axis := i
		if axes != nil {
			axis = o.axis(axes[i], len(x.shape))
		}
		x = o.slice(x, axis, start, ends[i], steps[i])
	}
	return x
}

func split(o *call) value {
	x, sizes := o.arg(0), o.list("split", 1)
	axis := o.axis(o.number("axis", 0), len(x.shape))
	whole := x.shape[axis]
	if sizes == nil { // equal parts, of which the last may be smaller
		each := (whole + len(o.Outputs) - 1) / len(o.Outputs)
		for i := range o.Outputs {
			sizes = append(sizes, max(0, min(each, whole-i*each)))
		}
	}
	var parts []value
	start := 0
	for _, size := range sizes[:min(len(sizes), len(o.Outputs))] {
		if size < 0 || size > whole-start {
			break
		}
		parts, start = append(parts, o.slice(x, axis, start, start+size, 1)), start+size
	}
	if len(parts) != len(o.Outputs) || start != whole {
		o.refuse("its %d parts do not add up to axis %d of the shape %v; export the network again", len(o.Outputs), axis, x.shape)
	}
	o.further = parts[1:]
	return parts[0]
}

func concatNode(o *call) value {
	return o.concat(o.args(), o.axis(o.number("axis", 0), len(o.arg(0).shape)))
}

// concat joins halves, so that no element is copied more than a few times.
func (c *compiler) concat(parts []value, axis int) value {
	if len(parts) == 1 {
		return parts[0]
	}
	a, b := c.concat(parts[:len(parts)/2], axis), c.concat(parts[len(parts)/2:], axis)
	if len(a.shape) != len(b.shape) || axis >= len(a.shape) || !slices.Equal(a.shape[:axis], b.shape[:axis]) || !slices.Equal(a.shape[axis+1:], b.shape[axis+1:]) {
		c.mismatch(a.shape, b.shape)
	}
	shape, fromA, fromB := slices.Clone(a.shape), c.count(a.shape[axis:]), c.count(b.shape[axis:])
	shape[axis] += b.shape[axis]
	return c.emit(shape, func(out, a, b, _ []float32) {
		for ; len(out) > 0; out, a, b = out[fromA+fromB:], a[fromA:], b[fromB:] {
			copy(out, a[:fromA])
			copy(out[fromA:], b[:fromB])
		}
	}, a, b)
}
