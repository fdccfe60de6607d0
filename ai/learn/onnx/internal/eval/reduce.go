package eval

import (
	"math"
	"slices"
)

// This file holds the operators that sum up along axes, and the normalisations that are made of them.

// reduce applies f along the marked axes, which stay in the shape with a size of 1.
func (c *compiler) reduce(v value, marks []bool, f func(row []float32) float32) value {
	if v.size == 0 {
		c.refuse("its input of shape %v is empty; export the network again", v.shape)
	}
	var kept, reduced []int
	shape, width := slices.Clone(v.shape), 1
	for axis, marked := range marks {
		if marked {
			reduced, shape[axis], width = append(reduced, axis), 1, width*v.shape[axis]
		} else {
			kept = append(kept, axis)
		}
	}
	return c.emit(shape, func(out, in, _, _ []float32) {
		for i := range out {
			out[i] = f(in[i*width:][:width])
		}
	}, c.transpose(v, append(kept, reduced...)))
}

// reduceAsAsked is reduce for a node that may drop the reduced axes.
func (o *call) reduceAsAsked(marks []bool, f func(row []float32) float32) value {
	result := o.reduce(o.arg(0), marks, f)
	if o.number("keepdims", 1) == 0 {
		result.shape = without(result.shape, marks)
	}
	return result
}

func without(shape []int, marks []bool) (rest []int) {
	for axis, size := range shape {
		if !marks[axis] {
			rest = append(rest, size)
		}
	}
	return rest
}

// from marks an axis and all after it.
func from(axis, rank int) []bool {
	return append(make([]bool, axis), slices.Repeat([]bool{true}, rank-axis)...)
}

func reduction(f func(row []float32) float32) operator {
	return func(o *call) value {
		axes, rank := o.list("axes", 1), len(o.arg(0).shape)
		if len(axes) == 0 && o.number("noop_with_empty_axes", 0) == 0 {
			return o.reduceAsAsked(from(0, rank), f)
		}
		return o.reduceAsAsked(o.marked(axes, rank), f)
	}
}

// position is ArgMax or ArgMin. It gives NaN for a row that has one, so that the fault is not hidden.
func position(extreme func(row []float32) float32) operator {
	return func(o *call) value {
		takeLast := o.number("select_last_index", 0) != 0
		result := o.reduceAsAsked(o.marked([]int{o.number("axis", 0)}, len(o.arg(0).shape)), func(row []float32) float32 {
			best, found := extreme(row), float32(math.NaN())
			for i, x := range row {
				if x == best && (takeLast || found != found) {
					found = float32(i)
				}
			}
			return found
		})
		result.integer = true
		return result
	}
}

func sum(row []float32) (total float32) {
	for _, x := range row {
		total += x
	}
	return total
}

func mean(row []float32) float32 { return sum(row) / float32(len(row)) }

func sumOfSquares(row []float32) (total float64) {
	for _, x := range row {
		total += float64(x) * float64(x)
	}
	return total
}

func length(row []float32) float32 { return float32(math.Sqrt(sumOfSquares(row))) }

func logSumExp(row []float32) float32 {
	most, total := slices.Max(row), 0.0
	for _, x := range row {
		total += math.Exp(float64(x - most))
	}
	return most + float32(math.Log(total))
}

// lessItsMost returns a softmax's input less its greatest element, which keeps exp in range, and the axes to sum along.
func lessItsMost(o *call) (value, []bool) {
	x := o.arg(0)
	var marks []bool
	if rank := len(x.shape); o.model.Opset < 13 {
		marks = from(o.axis(o.number("axis", 1), rank), rank)
	} else {
		marks = o.marked([]int{o.number("axis", -1)}, rank)
	}
	return o.combine(x, o.reduce(x, marks, slices.Max), minus), marks
}

func softmax(o *call) value {
	x, marks := lessItsMost(o)
	powers := o.apply(x, math.Exp)
	return o.combine(powers, o.reduce(powers, marks, sum), over)
}

func logSoftmax(o *call) value {
	x, marks := lessItsMost(o)
	return o.combine(x, o.reduce(x, marks, logSumExp), minus)
}

func layerNormalization(o *call) value {
	x, epsilon := o.arg(0), float64(o.float("epsilon", 1e-5))
	marks := from(o.axis(o.number("axis", -1), len(x.shape)), len(x.shape))
	centred := o.combine(x, o.reduce(x, marks, mean), minus)
	scale := o.reduce(centred, marks, func(row []float32) float32 {
		return float32(1 / math.Sqrt(sumOfSquares(row)/float64(len(row))+epsilon))
	})
	result := o.multiply(o.multiply(centred, scale), o.arg(1))
	if o.has(2) {
		return o.add(result, o.arg(2))
	}
	return result
}

func batchNormalization(o *call) value {
	if o.number("training_mode", 0) != 0 || len(o.Outputs) > 1 {
		o.refuse(stillTraining)
	}
	x, epsilon := o.arg(0), float64(o.float("epsilon", 1e-5))
	perChannel := func(i int) value { // the channels are axis 1
		return o.reshape(o.arg(i), append([]int{o.arg(i).size}, slices.Repeat([]int{1}, max(0, len(x.shape)-2))...))
	}
	deviation := o.apply(perChannel(4), func(variance float64) float64 { return math.Sqrt(variance + epsilon) })
	return o.add(o.multiply(o.combine(x, perChannel(3), minus), o.combine(perChannel(1), deviation, over)), perChannel(2))
}

const stillTraining = "it was exported in training mode; call eval() on the module first"
