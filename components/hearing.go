package components

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Noise is a sound. Walls do not stop it.
type Noise struct {
	At     ai.Vec2
	Radius float64   // how far it carries; multiplied by each listener's Hearing
	Source ai.Entity // who made it, if anyone; listeners remember the source at this place, and the source does not hear it
	Name   string    // what sort of noise, if that matters
}

// NoiseEvent is the event that is sent to each agent with [Senses] that hears a noise. A
// state machine can wait for it as the event "noise".
var NoiseEvent = ai.NewEvent[Noise]("noise")

// MakeNoise makes a noise, which is heard in the next update. Outside a leaf,
// use the method of the same name on systems.Behaviours, or [MakeNoiseIn].
func MakeNoise(c *ai.Context, noise Noise) {
	if w := world.Of(c); c.OnWorker() {
		later := noise // only this copy goes on the heap
		c.Defer(func() { MakeNoiseIn(w, later) })
	} else {
		MakeNoiseIn(w, noise)
	}
}

// MakeNoiseIn is [MakeNoise] for a module.
func MakeNoiseIn(w *world.World, noise Noise) {
	m := stock[*noisesModule](w)
	m.noises = append(m.noises, noise)
}

// Hears is true in the tick in which the agent hears a noise with that name,
// or any noise for "". Wrap it in [ai.Linger] to act on it for a while.
func Hears(name string) HearsPerception { return HearsPerception{name: name} }

// HearsPerception is what [Hears] returns.
type HearsPerception struct {
	name   string            `ai:"the noise's name,main,optional" doc:"Any noise, if left empty."`
	into   ai.Key[ai.Vec2]   `ai:"into" doc:"A key in which to store the position of the noise."`
	source ai.Key[ai.Entity] `ai:"source" doc:"A key in which to store the entity that made the noise."`
}

// Into stores the position of the noise in a key.
func (p HearsPerception) Into(key ai.Key[ai.Vec2]) HearsPerception {
	p.into = key
	return p
}

// Source stores the entity that made the noise in a key.
func (p HearsPerception) Source(key ai.Key[ai.Entity]) HearsPerception {
	p.source = key
	return p
}

// IsPerception implements [ai.Perception].
func (HearsPerception) IsPerception() {}

// Kind implements [ai.Part].
func (HearsPerception) Kind() ai.Kind {
	return ai.Kind{Name: "hears", Summary: "True in the tick in which a noise is heard.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (p HearsPerception) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return Check("", Senses, func(c *ai.Context, _ *SensesData) bool {
		for _, event := range slices.Backward(c.Events()) {
			noise, ok := NoiseEvent.In(event)
			if !ok || p.name != "" && noise.Name != p.name {
				continue
			}
			if p.into.Name() != "" {
				p.into.Set(c, noise.At)
			}
			if p.source.Name() != "" {
				p.source.Set(c, noise.Source)
			}
			return true
		}
		return false
	}).Build(b)
}
