package utility

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Variable maps a raw value from lo..hi to 0..1. With lo above hi it inverts.
func Variable(raw ai.Factor, lo, hi float64) ai.Factor {
	return &variable{curve{input: raw}, [2]float64{lo, hi}}
}

// Linear is slope · x + intercept.
func Linear(x ai.Factor, slope, intercept float64) ai.Factor {
	return &linear{curve{input: x}, slope, intercept}
}

// Power is (x - dx)^exponent + dy.
func Power(x ai.Factor, dx, exponent, dy float64) ai.Factor {
	return &power{curve{input: x}, dx, exponent, dy}
}

// Sigmoid is 1 / (1 + e^(-rate · (x - midpoint))).
func Sigmoid(x ai.Factor, rate, midpoint float64) ai.Factor {
	return &sigmoid{curve{input: x}, rate, midpoint}
}

// Step is 1 if x is at least at, and otherwise 0.
func Step(x ai.Factor, at float64) ai.Factor { return &step{curve{input: x}, at} }

// Points draws straight lines through points in order of X, and is flat beyond the ends.
func Points(x ai.Factor, through ...ai.Vec2) ai.Factor { return &points{curve{input: x}, through} }

// Curve applies a function of your own to x. Register a curve with a nil x, and files can
// write `{name: x}`.
func Curve(name string, f func(x float64) float64, x ai.Factor) ai.Factor {
	return &custom{curve{input: x}, name, f}
}

type curve struct {
	input ai.Factor `ai:"the input,main"`
	pulled
}

func (c *curve) build(b *ai.Builder, s shape) ai.Scorer {
	return c.finish(b, &formula{shape: s, inputs: []ai.Gauge{b.Gauge(c.input)}, raw: b.IsRaw()})
}

type variable struct {
	curve
	bounds [2]float64 `ai:"range" doc:"The raw values that give 0 and 1."`
}

func (*variable) Kind() ai.Kind {
	return ai.Kind{Name: "variable", Summary: "Maps a raw value's range to 0..1; a falling range inverts."}
}

func (f *variable) BuildFactor(b *ai.Builder) ai.Scorer {
	lo, hi := f.bounds[0], f.bounds[1]
	if lo == hi {
		b.Errorf("range", "range is from %v to %v; give two different ends", lo, hi)
	}
	return f.build(b, shape{op: opVariable, p: lo, q: hi - lo})
}

type linear struct {
	curve
	slope     float64 `ai:"slope"`
	intercept float64 `ai:"intercept"`
}

func (*linear) Kind() ai.Kind { return ai.Kind{Name: "linear", Summary: "slope · x + intercept."} }

func (f *linear) BuildFactor(b *ai.Builder) ai.Scorer {
	return f.build(b, shape{op: opLinear, p: f.slope, q: f.intercept})
}

type power struct {
	curve
	dx       float64 `ai:"dx"`
	exponent float64 `ai:"exponent"`
	dy       float64 `ai:"dy"`
}

func (*power) Kind() ai.Kind { return ai.Kind{Name: "power", Summary: "(x - dx)^exponent + dy."} }

func (f *power) BuildFactor(b *ai.Builder) ai.Scorer {
	if f.exponent == 2 {
		return f.build(b, shape{op: opSquare, p: f.dx, q: f.dy})
	}
	return f.build(b, shape{op: opCall, call: func(x float64) float64 { return math.Pow(x-f.dx, f.exponent) + f.dy }})
}

type sigmoid struct {
	curve
	rate     float64 `ai:"rate"`
	midpoint float64 `ai:"midpoint"`
}

func (*sigmoid) Kind() ai.Kind {
	return ai.Kind{Name: "sigmoid", Summary: "1 / (1 + e^(-rate · (x - midpoint)))."}
}

func (f *sigmoid) BuildFactor(b *ai.Builder) ai.Scorer {
	return f.build(b, shape{op: opSigmoid, p: f.rate, q: f.midpoint})
}

type step struct {
	curve
	at float64 `ai:"at"`
}

func (*step) Kind() ai.Kind {
	return ai.Kind{Name: "step", Summary: "1 if the input is greater than or equal to at, and otherwise 0."}
}

func (f *step) BuildFactor(b *ai.Builder) ai.Scorer { return f.build(b, shape{op: opStep, p: f.at}) }

type points struct {
	curve
	through []ai.Vec2 `ai:"through,required" doc:"Points as [x, y], in order of x."`
}

func (*points) Kind() ai.Kind {
	return ai.Kind{Name: "points", Summary: "Straight lines between points, flat beyond the ends."}
}

func (f *points) BuildFactor(b *ai.Builder) ai.Scorer {
	for i := 1; i < len(f.through); i++ {
		if f.through[i].X <= f.through[i-1].X {
			b.Errorf(&f.through[i], "the point at x = %v comes after x = %v; put them in order of rising x", f.through[i].X, f.through[i-1].X)
		}
	}
	return f.build(b, shape{op: opCall, call: f.interpolate})
}

func (f *points) interpolate(x float64) float64 {
	left := f.through[0]
	if x <= left.X {
		return left.Y
	}
	for _, right := range f.through[1:] {
		if x < right.X {
			return left.Y + (right.Y-left.Y)*(x-left.X)/(right.X-left.X)
		}
		left = right
	}
	return left.Y
}

type custom struct {
	curve
	name string
	f    func(float64) float64
}

func (f *custom) Kind() ai.Kind { return ai.Kind{Name: f.name} }

func (f *custom) BuildFactor(b *ai.Builder) ai.Scorer {
	if f.f == nil {
		b.Errorf(nil, "its function is nil; give it one")
	}
	return f.build(b, shape{op: opCall, call: f.f})
}
