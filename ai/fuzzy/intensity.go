package fuzzy

import "github.com/ebimiso/ebimiso/ai"

// Intensity is [ai.Context.Intensity] as a factor.
func Intensity() ai.Factor { return intensity{} }

type intensity struct{}

func (intensity) Kind() ai.Kind {
	return ai.Kind{Name: "intensity", Summary: "How strongly the blends and fuzzy machines above run this node; 1 outside them."}
}

func (f intensity) BuildFactor(b *ai.Builder) ai.Scorer {
	b.Passive()
	return f
}

func (intensity) Score(c *ai.Context) float64 { return c.Intensity() }

// mix updates count children, through the world's mixer if there is one.
func mix(c *ai.Context, count int, update func(c *ai.Context, i int) (share float64)) {
	if mixer, ok := ai.Service[ai.Mixer](c); ok {
		mixer.Mix(c, count, update)
		return
	}
	for i := range count {
		update(c, i)
	}
}

// within clamps x to 0..most, and turns NaN into 0.
func within(x, most float64) float64 {
	if x > 0 {
		return min(x, most)
	}
	return 0
}

// read reads a factor, and tells a listener its value.
func read(c *ai.Context, g ai.Gauge) float64 {
	value := g.Read(c)
	if c.Watched() {
		c.Report(ai.Change{Type: ai.Scored, Node: g.Element(), Value: value})
	}
	return value
}
