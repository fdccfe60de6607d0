package eval

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
)

// This file holds the operators that work on each element by itself.

func mapping(run kernel) operator {
	return func(o *call) value { return o.emit(o.arg(0).shape, run, o.arg(0)) }
}

func unary(f func(x float64) float64) operator {
	return func(o *call) value { return o.apply(o.arg(0), f) }
}

func (c *compiler) apply(v value, f func(x float64) float64) value {
	return c.emit(v.shape, func(out, in, _, _ []float32) {
		for i, x := range in {
			out[i] = float32(f(float64(x)))
		}
	}, v)
}

// folding is for an operator of two inputs, or of any number that it takes in turn.
func folding(join func(c *compiler, a, b value) value) operator {
	return func(o *call) value {
		result := o.arg(0)
		for _, next := range o.args()[1:] {
			result = join(o.compiler, result, next)
		}
		return result
	}
}

func binary(f func(x, y float32) float32) operator {
	return folding(func(c *compiler, a, b value) value { return c.combine(a, b, f) })
}

func comparison(holds func(x, y float32) bool) operator {
	return func(o *call) value {
		result := o.combine(o.arg(0), o.arg(1), func(x, y float32) float32 { return truth(holds(x, y)) })
		result.integer = true
		return result
	}
}

func (c *compiler) combine(a, b value, f func(x, y float32) float32) value {
	shape := c.broadcast(a.shape, b.shape)
	return c.emit(shape, func(out, a, b, _ []float32) {
		for i := range out {
			out[i] = f(a[i], b[i])
		}
	}, c.expand(a, shape), c.expand(b, shape))
}

func minus(x, y float32) float32   { return x - y }
func over(x, y float32) float32    { return x / y }
func lesser(x, y float32) float32  { return min(x, y) }
func greater(x, y float32) float32 { return max(x, y) }

func truth(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

func (c *compiler) isZero(v value) bool {
	c.spend(len(v.data), 1)
	return v.constant && !slices.ContainsFunc(v.data, func(x float32) bool { return x != 0 })
}

// add skips zeros, and folds a constant into the bias of the layer before it.
func (c *compiler) add(a, b value) value {
	if a.constant {
		a, b = b, a
	}
	shape := c.broadcast(a.shape, b.shape)
	switch {
	case c.isZero(b):
		return c.expand(a, shape)
	case b.constant && a.layer != nil && len(a.layer.bias.data) == a.size && c.count(shape) == a.size:
		fused := *a.layer
		fused.bias = c.add(fused.bias, c.reshape(c.expand(b, shape), []int{a.size}))
		return c.emitLayer(&fused, shape)
	}
	return c.combine(a, b, func(x, y float32) float32 { return x + y })
}

// multiply drops what is multiplied by zero. An exported SAC actor has a whole layer of that kind.
func (c *compiler) multiply(a, b value) value {
	if a.constant {
		a, b = b, a
	}
	if !a.constant && c.isZero(b) {
		return c.expand(b, c.broadcast(a.shape, b.shape))
	}
	return c.combine(a, b, func(x, y float32) float32 { return x * y })
}

func divide(o *call) value {
	quotient := o.combine(o.arg(0), o.arg(1), over)
	if quotient.integer {
		return o.apply(quotient, math.Trunc)
	}
	return quotient
}

func where(o *call) value {
	condition, yes, no := o.arg(0), o.arg(1), o.arg(2)
	shape := o.broadcast(condition.shape, o.broadcast(yes.shape, no.shape))
	return o.emit(shape, func(out, yes, no, condition []float32) {
		for i, holds := range condition {
			if out[i] = no[i]; holds != 0 {
				out[i] = yes[i]
			}
		}
	}, o.expand(yes, shape), o.expand(no, shape), o.expand(condition, shape))
}

func clip(o *call) value {
	result := o.arg(0)
	for i, bound := range []struct {
		name string
		keep func(x, y float32) float32
	}{{"min", greater}, {"max", lesser}} {
		if o.has(i + 1) {
			result = o.combine(result, o.arg(i+1), bound.keep)
		} else if o.Attributes[bound.name] != nil {
			result = o.combine(result, scalar(o.float(bound.name, 0)), bound.keep)
		}
	}
	return result
}

func cast(o *call) value {
	to := model.Type(o.number("to", 0))
	o.check(to.Check())
	if to == model.Bool {
		return o.convert(o.apply(o.arg(0), func(x float64) float64 { return float64(truth(x != 0)) }), true)
	}
	return o.convert(o.arg(0), isInteger(to))
}

func castLike(o *call) value { return o.convert(o.arg(0), o.arg(1).integer) }

func (c *compiler) convert(v value, integer bool) value {
	if integer && !v.integer {
		v = c.apply(v, math.Trunc)
	}
	v.integer = integer
	return v
}
