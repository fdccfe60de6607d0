package eval

import "slices"

// This file holds the products of matrices, where a network spends nearly all of its time.

func gemm(o *call) value {
	operands := [2]value{o.arg(0), o.arg(1)}
	for i, flag := range [2]string{"transA", "transB"} {
		if len(operands[i].shape) != 2 {
			o.mismatch(o.arg(0).shape, o.arg(1).shape)
		}
		if o.number(flag, 0) != 0 {
			operands[i] = o.transpose(operands[i], []int{1, 0})
		}
	}
	scaled := func(v value, factor string) value {
		if by := o.float(factor, 1); by != 1 {
			return o.multiply(v, scalar(by))
		}
		return v
	}
	product := o.matMul(operands[0], scaled(operands[1], "alpha"))
	if o.has(2) {
		return o.add(product, o.expand(scaled(o.arg(2), "beta"), product.shape))
	}
	return product
}

// matMul follows NumPy: a vector counts as one row or one column, and axes before the last two are broadcast.
func (c *compiler) matMul(a, b value) value {
	switch {
	case len(a.shape) == 0 || len(b.shape) == 0 || a.shape[len(a.shape)-1] != b.shape[max(0, len(b.shape)-2)] || a.size == 0 || b.size == 0:
		c.mismatch(a.shape, b.shape)
	case len(b.shape) == 1:
		return c.reshape(c.matMul(a, c.reshape(b, []int{b.size, 1})), a.shape[:len(a.shape)-1])
	case len(b.shape) == 2 && b.constant:
		return c.emitLayer(c.newLayer(a, b), slices.Concat(a.shape[:len(a.shape)-1], b.shape[1:]))
	case len(a.shape) == 1:
		return c.reshape(c.matMul(c.reshape(a, []int{1, a.size}), b), slices.Concat(b.shape[:len(b.shape)-2], b.shape[len(b.shape)-1:]))
	}
	rows, inner, columns := a.shape[len(a.shape)-2], a.shape[len(a.shape)-1], b.shape[len(b.shape)-1]
	batch := c.broadcast(a.shape[:len(a.shape)-2], b.shape[:len(b.shape)-2])
	of := func(rows, columns int) []int { return slices.Concat(batch, []int{rows, columns}) }
	c.spend(c.count(of(rows, columns)), inner)
	return c.emit(of(rows, columns), func(out, a, b, _ []float32) {
		for i := range out {
			row, column := a[i/columns*inner:][:inner], b[i/(rows*columns)*inner*columns+i%columns:]
			var sum float32
			for k, x := range row {
				sum += x * column[k*columns]
			}
			out[i] = sum
		}
	}, c.expand(a, of(rows, inner)), c.expand(b, of(inner, columns)))
}

// lanes is how many of a layer's outputs are summed at once, each in a register.
// With eight, the compiler runs out of registers on amd64, and a layer takes twice as long.
const lanes = 4

// layer multiplies each row of its input by constant weights, and adds a bias.
type layer struct {
	input   value
	width   int              // of a row of the input
	weights [][lanes]float32 // for each group of outputs in turn, the weights of each input
	bias    value
}

func (c *compiler) newLayer(input, weights value) *layer {
	width, outputs := weights.shape[0], weights.shape[1]
	groups := (outputs + lanes - 1) / lanes
	c.reserve([]int{groups, width, lanes})
	l := &layer{input, width, make([][lanes]float32, groups*width), constant(make([]float32, outputs), []int{outputs}, false)}
	for i, weight := range weights.data {
		from, to := i/outputs, i%outputs
		l.weights[to/lanes*width+from][to%lanes] = weight
	}
	return l
}

func (c *compiler) emitLayer(l *layer, shape []int) value {
	c.spend(c.count(shape), l.width)
	width, weights, bias := l.width, l.weights, l.bias.data
	result := c.emit(shape, func(out, in, _, _ []float32) {
		for ; len(in) > 0; in, out = in[width:], out[len(bias):] {
			applyLayer(out[:len(bias)], in[:width], weights, bias)
		}
	}, l.input)
	if !result.constant {
		result.layer = l
	}
	return result
}

func applyLayer(out, in []float32, weights [][lanes]float32, bias []float32) {
	for ; len(out) >= lanes; out, bias, weights = out[lanes:], bias[lanes:], weights[len(in):] {
		sumLanes((*[lanes]float32)(out), (*[lanes]float32)(bias), in, weights)
	}
	if len(out) > 0 {
		var last [lanes]float32
		copy(last[:], bias)
		sumLanes(&last, &last, in, weights)
		copy(out, last[:])
	}
}

// sumLanes takes the inputs two at a time, into four sums that do not wait for each other.
func sumLanes(out, bias *[lanes]float32, in []float32, weights [][lanes]float32) {
	s0, s1, s2, s3 := bias[0], bias[1], bias[2], bias[3]
	weights = weights[:len(in)]
	for i := 0; i < len(in)-1; i += 2 {
		x, y, v, w := in[i], in[i+1], &weights[i], &weights[i+1]
		s0 += v[0]*x + w[0]*y
		s1 += v[1]*x + w[1]*y
		s2 += v[2]*x + w[2]*y
		s3 += v[3]*x + w[3]*y
	}
	if last := len(in) - 1; last%2 == 0 {
		x, v := in[last], &weights[last]
		s0, s1, s2, s3 = s0+v[0]*x, s1+v[1]*x, s2+v[2]*x, s3+v[3]*x
	}
	out[0], out[1], out[2], out[3] = s0, s1, s2, s3
}
