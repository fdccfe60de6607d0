package components

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Noise is a sound. Walls do not stop it.
type Noise struct {
	At     ai.Vec2
	Radius float64   // how far it carries, times each listener's Hearing
	Source ai.Entity // who made it, if anyone: listeners remember it there, and it does not hear itself
	Name   string    // what sort of noise, if that matters
}

// NoiseEvent is how a noise reaches each agent with [Senses] that hears it, so
// a machine can take it as the event "noise".
var NoiseEvent = ai.NewEvent[Noise]("noise")

// MakeNoise makes a noise, which is heard in the next update. Outside a leaf,
// use the method of the same name on systems.Behaviours, or [MakeNoiseIn].
func MakeNoise(c *ai.Context, noise Noise) {
	w := world.Of(c)
	c.Defer(func() { MakeNoiseIn(w, noise) })
}

// MakeNoiseIn is [MakeNoise] for a module.
func MakeNoiseIn(w *world.World, noise Noise) {
	m := stock[*noisesModule](w)
	m.noises = append(m.noises, noise)
}

// noisesModule turns the noises made since the last update into events.
type noisesModule struct{ noises []Noise }

func (*noisesModule) Name() string { return "noises" }

func (m *noisesModule) Capture(_ *world.World, reuse any, _ func(ai.Entity) bool) any {
	state := reused[noisesModule](reuse)
	state.noises = append(state.noises[:0], m.noises...)
	return state
}

func (m *noisesModule) Reinstate(_ *world.World, state any) {
	m.noises = append(m.noises[:0], state.(*noisesModule).noises...)
}

func (m *noisesModule) Sense(w *world.World, _ time.Duration) {
	if len(m.noises) == 0 {
		return
	}
	keenest := 0.0
	for _, senses := range world.Each(w, Senses) {
		keenest = max(keenest, senses.Hearing)
	}
	for _, noise := range m.noises {
		event := NoiseEvent.With(noise)
		for hit := range w.Within(Senses, noise.At, noise.Radius*keenest) {
			hear(w, hit, noise, event)
		}
	}
	m.noises = m.noises[:0]
}

func hear(w *world.World, listener world.Hit, noise Noise, event ai.Event) {
	senses := world.Get(w, listener.Entity, Senses)
	if listener.Entity == noise.Source || senses == nil || senses.Hearing <= 0 || listener.Distance > noise.Radius*senses.Hearing {
		return
	}
	if noise.Source != 0 {
		senses.Remember(noise.Source, noise.At)
	}
	// A paused agent would hear all of it at once, long after.
	if agent := w.Agent(listener.Entity); agent != nil && agent.Status() != ai.Paused {
		_ = agent.Send(event) // one that has thousands waiting can miss a noise
	}
}

// Hears is true in the tick in which the agent hears a noise with that name,
// or any noise for "". Wrap it in [ai.Linger] to act on it for a while.
func Hears(name string) HearsPerception { return HearsPerception{name: name} }

// HearsPerception is what [Hears] returns.
type HearsPerception struct {
	name   string            `ai:"the noise's name,main,optional" doc:"Any noise, if left empty."`
	into   ai.Key[ai.Vec2]   `ai:"into" doc:"Takes where the noise was."`
	source ai.Key[ai.Entity] `ai:"source" doc:"Takes who made it."`
}

// Into puts where the noise was in a key.
func (p HearsPerception) Into(key ai.Key[ai.Vec2]) HearsPerception {
	p.into = key
	return p
}

// Source puts who made the noise in a key.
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
	return Check("", Senses, func(c *ai.Context, _ *SensesData) (heard bool) {
		for noise := range NoiseEvent.Delivered(c) {
			if p.name != "" && noise.Name != p.name {
				continue
			}
			if heard = true; p.into.Name() != "" {
				p.into.Set(c, noise.At)
			}
			if p.source.Name() != "" {
				p.source.Set(c, noise.Source)
			}
		}
		return heard
	}).Build(b)
}
