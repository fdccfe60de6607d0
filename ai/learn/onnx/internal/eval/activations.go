package eval

import "math"

// relu works on the bits, which compiles to no branch. One would be mispredicted half the time.
func relu(out, in, _, _ []float32) {
	out = out[:len(in)]
	for i, x := range in {
		bits := math.Float32bits(x)
		if bits-signBit <= infinityBits { // negative, and not NaN
			bits = 0
		}
		out[i] = math.Float32frombits(bits)
	}
}

const (
	signBit      = 1 << 31
	infinityBits = 0xff << 23

	tanhSteps = 64   // entries of the table for each unit of x
	tanhLimit = 10   // beyond it, tanh is 1 in a float32
	tanhSize  = 2048 // a power of two above 2 * tanhSteps * tanhLimit
)

// tanhTable holds tanh(i / tanhSteps) at i modulo its length.
var tanhTable = func() (table [tanhSize]float32) {
	for i := -tanhSize / 2; i < tanhSize/2; i++ {
		table[i&(tanhSize-1)] = float32(math.Tanh(float64(i) / tanhSteps))
	}
	return table
}()

// tanh corrects the table's nearest entry with two terms of Taylor's series. The error is below 3e-7.
func tanh(out, in, _, _ []float32) {
	// Adding this rounds a number to the nearest step, and leaves the count of steps in its lowest bits.
	const rounder = 1.5 * (1 << 23) / tanhSteps
	out = out[:len(in)]
	for i, x := range in {
		if x > tanhLimit {
			x = tanhLimit
		} else if x < -tanhLimit {
			x = -tanhLimit
		}
		rounded := float32(x + rounder)
		t, d := tanhTable[math.Float32bits(rounded)%tanhSize], x-float32(rounded-rounder)
		out[i] = t + (1-t*t)*d*(1-t*d)
	}
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func softplus(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }

func leakyRelu(o *call) value {
	alpha := float64(o.float("alpha", 0.01))
	return o.apply(o.arg(0), func(x float64) float64 { return max(x, 0) + alpha*min(x, 0) })
}

// exponentialUnit is the form that Elu, Selu and Celu share.
func exponentialUnit(o *call, scale, alpha, width float32) value {
	return o.apply(o.arg(0), func(x float64) float64 {
		if x < 0 {
			x = float64(alpha) * math.Expm1(x/float64(width))
		}
		return float64(scale) * x
	})
}

func elu(o *call) value  { return exponentialUnit(o, 1, o.float("alpha", 1), 1) }
func celu(o *call) value { return exponentialUnit(o, 1, o.float("alpha", 1), o.float("alpha", 1)) }

func selu(o *call) value {
	return exponentialUnit(o, o.float("gamma", 1.050701), o.float("alpha", 1.6732632), 1)
}

func gelu(o *call) value {
	if a := o.Attributes["approximate"]; a != nil && a.Text == "tanh" {
		return o.apply(o.arg(0), func(x float64) float64 {
			return x / 2 * (1 + math.Tanh(math.Sqrt2/math.SqrtPi*(x+0.044715*x*x*x)))
		})
	}
	return o.apply(o.arg(0), func(x float64) float64 { return x / 2 * (1 + math.Erf(x/math.Sqrt2)) })
}

func hardSigmoid(o *call) value {
	alpha, beta := float64(o.float("alpha", 0.2)), float64(o.float("beta", 0.5))
	return o.apply(o.arg(0), func(x float64) float64 { return max(0, min(alpha*x+beta, 1)) })
}
