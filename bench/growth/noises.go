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

func shouters(agents int) func() {
	s := newScene(yardSide, nil)
	s.crowd(agents, shoutAndListen(2*yardSide), components.Senses)
	return s.frame
}

// shoutAndListen makes a noise in every tick, whether or not it hears one.
func shoutAndListen(radius float64) ai.Node {
	shout := components.Do("Shout", components.Senses, func(c *ai.Context, _ *components.SensesData) ai.Status {
		at, _ := components.PositionOf(c, c.Entity())
		components.MakeNoise(c, components.Noise{At: at, Radius: radius, Source: c.Entity()})
		return ai.Running
	})
	return bt.Priority(bt.When(components.Hears(""), shout), bt.Otherwise(shout))
}
