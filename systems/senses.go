package systems

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
)

// MakeNoise makes a noise, which is heard in the next update.
func (b *Behaviours) MakeNoise(noise components.Noise) {
	b.host.Noises = append(b.host.Noises, host.Noise(noise))
}

// updateSenses fades memories, and turns the noises made since the last update into events.
func (b *Behaviours) updateSenses(dt time.Duration) {
	h, keenest := b.host, 0.0
	listeners := h.Group(components.Senses)
	host.Each(h, components.Senses, func(entry *donburi.Entry, senses *components.SensesData) {
		senses.Fade(time.Duration(float64(dt) * b.pace(entry)))
		keenest = max(keenest, senses.Hearing)
	})
	if len(h.Noises) == 0 {
		return
	}
	h.Outdate() // things have moved since the last update
	for _, noise := range h.Noises {
		event := components.NoiseEvent.With(components.Noise(noise))
		b.hits = listeners.Near(noise.At, noise.Radius*keenest, b.hits[:0])
		for _, hit := range b.hits {
			b.hear(hit.Entity, hit.Distance, noise, event)
		}
	}
	h.Noises = h.Noises[:0]
}

func (b *Behaviours) hear(listener ai.Entity, distance float64, noise host.Noise, event ai.Event) {
	senses, agent := host.Get(b.host, listener, components.Senses), b.host.Attached(donburi.Entity(listener))
	if listener == noise.Source || senses.Hearing <= 0 || distance > noise.Radius*senses.Hearing {
		return
	}
	if noise.Source != 0 {
		senses.Remember(noise.Source, noise.At)
	}
	// A paused agent would hear all of it at once, long after.
	if agent != nil && agent.Status() != ai.Paused {
		_ = agent.Send(event) // one that has thousands waiting can miss a noise
	}
}
