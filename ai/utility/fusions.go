package utility

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Min is the least of the factors.
func Min(factors ...ai.Factor) ai.Factor {
	return &fusion{kind: ai.Kind{Name: "min", Summary: "The smallest of the factors."}, op: opMin, inputs: factors}
}

// Max is the greatest of the factors.
func Max(factors ...ai.Factor) ai.Factor {
	return &fusion{kind: ai.Kind{Name: "max", Summary: "The largest of the factors."}, op: opMax, inputs: factors}
}

// Product is the factors multiplied together.
func Product(factors ...ai.Factor) ai.Factor {
	return &fusion{kind: ai.Kind{Name: "product", Summary: "The factors multiplied together."}, op: opProduct, inputs: factors}
}

// Weighted is the factors' weighted mean. With no weights they count equally.
func Weighted(weights []float64, factors ...ai.Factor) ai.Factor {
	return &weighted{fusion{kind: ai.Kind{Name: "weighted", Summary: "The weighted mean of the factors."}, op: opMean, inputs: factors}, weights}
}

type fusion struct {
	kind   ai.Kind
	op     operation
	inputs []ai.Factor `ai:"the list,main"`
	pulled
}

func (f *fusion) Kind() ai.Kind { return f.kind }

func (f *fusion) BuildFactor(b *ai.Builder) ai.Scorer { return f.build(b, shape{op: f.op}) }

func (f *fusion) build(b *ai.Builder, s shape) ai.Scorer {
	built := &formula{shape: s}
	for _, input := range f.inputs {
		built.inputs = append(built.inputs, b.Gauge(input))
	}
	return f.finish(b, built)
}

type weighted struct {
	fusion
	weights []float64 `ai:"weights" min:"0" doc:"One for each factor; equal if left out."`
}

func (f *weighted) BuildFactor(b *ai.Builder) ai.Scorer {
	s := shape{op: opMean, weights: f.weights}
	if len(f.weights) == 0 {
		for range f.inputs {
			s.weights = append(s.weights, 1)
		}
	}
	nonZero := false
	for _, weight := range s.weights {
		s.p, nonZero = s.p+weight, nonZero || weight != 0
	}
	if len(s.weights) != len(f.inputs) {
		b.Errorf("weights", "there are %d weights for %d factors; give one for each", len(s.weights), len(f.inputs))
	} else if !nonZero && len(f.inputs) > 0 {
		b.Errorf("weights", "every weight is 0; make at least one weight greater than 0")
	}
	return f.build(b, s)
}
