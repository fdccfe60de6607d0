package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Remembers is true while the agent's memory of an entity has not faded. It
// puts the last known position in a key, which may be the zero Key.
func Remembers(who ai.Key[ai.Entity], into ai.Key[ai.Vec2]) ai.Perception {
	return &remembers{who, into}
}

type remembers struct {
	who  ai.Key[ai.Entity] `ai:"the entity's key,main" doc:"Holds the entity to ask about. For a list of entities, use remembered."`
	into ai.Key[ai.Vec2]   `ai:"into" doc:"A key in which to store the last known position."`
}

func (*remembers) IsPerception() {}

func (*remembers) Kind() ai.Kind {
	return ai.Kind{Name: "remembers", Summary: "True until the memory of the entity has faded.", NeedsWorld: true}
}

func (p *remembers) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return Check("", Senses, func(c *ai.Context, senses *SensesData) bool {
		memory, ok := senses.Recall(p.who.Get(c))
		if ok && p.into.Name() != "" {
			p.into.Set(c, memory.At)
		}
		return ok
	}).Build(b)
}

// Freshness is 1 for an entity just seen or heard, and falls to 0 as its memory fades.
func Freshness(who ai.Key[ai.Entity]) ai.Factor { return &freshness{who} }

type freshness struct {
	who ai.Key[ai.Entity] `ai:"the entity's key,main"`
}

func (*freshness) Kind() ai.Kind {
	return ai.Kind{Name: "freshness", Summary: "1 for an entity just seen or heard, falling to 0 as the memory fades.", NeedsWorld: true}
}

func (f *freshness) BuildFactor(b *ai.Builder) ai.Scorer {
	b.Isolated()
	return Measure("", Senses, func(c *ai.Context, senses *SensesData) float64 {
		memory, ok := senses.Recall(f.who.Get(c))
		if !ok {
			return 0
		}
		return 1 - float64(memory.Age)/float64(max(1, senses.Memory))
	}).BuildFactor(b)
}

// Distance is how far a target is in a straight line, or infinity if there is none. It is
// a raw value; utility.Variable turns it into a score.
func Distance[T Target](to T) ai.Factor { return DistanceBetween(Self{}, to) }

// DistanceBetween is [Distance] from any place.
func DistanceBetween[F, T Place](from F, to T) ai.Factor { return &distance{newBetween(from, to)} }

type distance struct{ between }

func (*distance) Kind() ai.Kind {
	return ai.Kind{Name: "distance", Summary: "The distance to the target. It is a raw value; use variable to turn it into a score.", NeedsWorld: true}
}

func (f *distance) BuildFactor(b *ai.Builder) ai.Scorer {
	ends := f.ends(b)
	return ai.Measure("", func(c *ai.Context) float64 {
		if from, to, ok := ends.locate(c); ok {
			return from.Dist(to)
		}
		return math.Inf(1)
	}).BuildFactor(b)
}
