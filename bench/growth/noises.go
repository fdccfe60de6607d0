package main

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
)

func reportNoises(r *measure.Report) {
	l := load{"noises/earshot", 1000, 10, shouters}
	if !r.Wants(l.name) {
		return
	}
	t := l.time()
	r.Table("Agents that all hear each other, and all make a noise in each frame.", "Row", "Agents", "Mean, ms", "Worst, ms", "Bytes a frame")
	r.Row(l.name, l.size, t.mean()*1e3, t.worst()*1e3, t.bytes)
	r.AtMost(l.name+", bytes a frame", t.bytes, 0, measure.NoAim)
}

// shouters make a noise in every tick, whether or not they hear one.
func shouters(agents int) func() {
	s, loud := newScene(yardSide, nil), shout(2*yardSide, ai.Running)
	s.crowd(agents, bt.Priority(bt.When(components.Hears(""), loud), bt.Otherwise(loud)), components.Senses)
	return s.frame
}

func shout(radius float64, status ai.Status) ai.Node {
	return components.Do("Shout", components.Senses, func(c *ai.Context, _ *components.SensesData) ai.Status {
		at, _ := components.PositionOf(c, c.Entity())
		components.MakeNoise(c, components.Noise{At: at, Radius: radius, Source: c.Entity()})
		return status
	})
}
