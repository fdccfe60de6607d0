package eval

import (
	"math"
	"slices"
)

// This file holds the operators whose indices may come from the network's inputs.

func gather(o *call) value {
	x, indices := o.arg(0), o.arg(1)
	axis := o.axis(o.number("axis", 0), len(x.shape))
	size, inner := x.shape[axis], o.count(x.shape[axis+1:])
	grid := []int{o.count(x.shape[:axis]), indices.size, inner}
	picked := o.lookUp(x, axis, o.view(indices, grid, 0, []int{0, 1, 0}), []int{size * inner, 0, 1})
	return o.reshape(picked, slices.Concat(x.shape[:axis], indices.shape, x.shape[axis+1:]))
}

func gatherElements(o *call) value {
	x, indices := o.arg(0), o.arg(1)
	axis := o.axis(o.number("axis", 0), len(x.shape))
	for i := range max(len(x.shape), len(indices.shape)) {
		if len(indices.shape) != len(x.shape) || i != axis && indices.shape[i] > x.shape[i] {
			o.mismatch(x.shape, indices.shape)
		}
	}
	steps := strides(x.shape)
	steps[axis] = 0
	return o.lookUp(x, axis, indices, steps)
}

// lookUp takes an element of x for each index. The steps give its place along all axes but one,
// and the index gives it along that. An index that is out of range gives NaN, or is refused if it is constant.
func (c *compiler) lookUp(x value, axis int, indices value, steps []int) value {
	size, stride, starts := x.shape[axis], strides(x.shape)[axis], c.offsets(indices.shape, 0, steps)
	fits := func(index float32) bool { return index >= -float32(size) && index < float32(size) }
	for _, index := range indices.data {
		if !fits(index) {
			c.refuse("the index %v is outside axis %d of the shape %v; export the network again", index, axis, x.shape)
		}
	}
	return c.emit(indices.shape, func(out, x, indices, _ []float32) {
		for i, index := range indices {
			if out[i] = float32(math.NaN()); fits(index) {
				out[i] = x[int(starts[i])+(int(index)+size)%size*stride]
			}
		}
	}, x, indices)
}

func oneHot(o *call) value {
	indices, depth, offAndOn := o.arg(0), whole(o.single(1)), o.fixed(2)
	if len(offAndOn) != 2 {
		o.mismatch(o.arg(2).shape, []int{2})
	}
	axis := o.axis(o.number("axis", -1), len(indices.shape)+1)
	inner := o.count(indices.shape[axis:])
	result := o.emit(slices.Concat(indices.shape[:axis], []int{depth}, indices.shape[axis:]), func(out, indices, _, _ []float32) {
		for i := range out {
			index, class := whole(indices[i/(depth*inner)*inner+i%inner]), i/inner%depth
			if out[i] = offAndOn[0]; index == class || index == class-depth {
				out[i] = offAndOn[1]
			}
		}
	}, indices)
	result.integer = o.arg(2).integer
	return result
}
