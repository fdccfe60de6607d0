package tactics

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// Influence is the value of a layer where the agent stands. It is a raw value, which can be above 1.
func Influence(layer string) InfluenceFactor { return InfluenceFactor{layer: layer} }

// InfluenceFactor is what [Influence] returns.
type InfluenceFactor struct {
	layer string        `ai:"the layer,main"`
	at    ai.Value[any] `ai:"at" doc:"A point, or a key that holds a point or an entity; the agent if left out."`
}

// At reads the layer at the point or the entity in a key, instead of at the agent.
func (f InfluenceFactor) At(place ai.AnyKey) InfluenceFactor {
	f.at = place.Any().Value()
	return f
}

// Kind implements [ai.Part].
func (InfluenceFactor) Kind() ai.Kind {
	return ai.Kind{Name: "influence", Summary: "The value of a layer of influence at a place: a raw value, which can be above 1.", NeedsWorld: true}
}

// BuildFactor implements [ai.Factor].
func (f InfluenceFactor) BuildFactor(b *ai.Builder) ai.Scorer {
	locate := components.Locate(b, "at", f.at, nil)
	return ai.Observer(ai.Measure("", func(c *ai.Context) float64 {
		if at, found := locate(c); found {
			return LayerOf(world.Of(c), f.layer).At(at)
		}
		return 0
	})).BuildFactor(b)
}

// Peak is true while a layer has any influence, and puts its highest place in a key, which may be the zero Key.
func Peak(layer string, into ai.Key[ai.Vec2]) PeakPerception {
	return PeakPerception{layer: layer, into: into}
}

// PeakPerception is what [Peak] returns.
type PeakPerception struct {
	layer  string            `ai:"the layer,main"`
	into   ai.Key[ai.Vec2]   `ai:"into" doc:"A key in which to store the highest place. In a tie, the nearest wins."`
	within ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How far from the agent to look; any distance if left out."`
	above  ai.Value[float64] `ai:"above" min:"0" doc:"What the peak must be more than."`
}

// Within says how far from the agent to look.
func (p PeakPerception) Within(distance float64) PeakPerception {
	p.within = ai.Const(distance)
	return p
}

// Above requires the peak to be greater than a value.
func (p PeakPerception) Above(least float64) PeakPerception {
	p.above = ai.Const(least)
	return p
}

// IsPerception implements [ai.Perception].
func (PeakPerception) IsPerception() {}

// Kind implements [ai.Part].
func (PeakPerception) Kind() ai.Kind {
	return ai.Kind{Name: "peak", Summary: "True while a layer has influence nearby; gives its highest place.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (p PeakPerception) Build(b *ai.Builder) ai.Runner {
	b.Observes()
	return ai.Check("", func(c *ai.Context) bool {
		here, _ := world.OwnPosition(c) // a commander may be nowhere
		at, value := LayerOf(world.Of(c), p.layer).Peak(here, valueOr(c, p.within, math.Inf(1)))
		found := value > valueOr(c, p.above, 0) && value > 0
		if found && p.into.Name() != "" {
			p.into.Set(c, at)
		}
		return found
	}).Build(b)
}

// Mark raises a layer round the agent, as [Layer.Mark] does, and succeeds.
func Mark(layer string, strength, radius float64) MarkNode {
	return MarkNode{layer: layer, strength: ai.Const(strength), radius: ai.Const(radius)}
}

// MarkNode is what [Mark] returns.
type MarkNode struct {
	layer    string            `ai:"the layer,main"`
	at       ai.Value[any]     `ai:"at" doc:"A point, or a key that holds a point or an entity; the agent if left out."`
	strength ai.Value[float64] `ai:"strength" min:"0" doc:"The influence at the centre; 1 if left out."`
	radius   ai.Value[float64] `ai:"radius,required" min:"0" unit:"units" doc:"The distance at which the influence falls to 0, measured round walls."`
	add      bool              `ai:"add" doc:"Add to what is there, instead of raising it to the strength."`
}

// At marks the point or the entity in a key, instead of the agent's position. The node
// fails if the key holds no such place.
func (n MarkNode) At(place ai.AnyKey) MarkNode {
	n.at = place.Any().Value()
	return n
}

// Add makes it add to what is there, as [Layer.Add] does.
func (n MarkNode) Add() MarkNode {
	n.add = true
	return n
}

// Kind implements [ai.Part].
func (MarkNode) Kind() ai.Kind {
	return ai.Kind{Name: "mark", Summary: "Raises a layer of influence round a place.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n MarkNode) Build(b *ai.Builder) ai.Runner {
	locate := components.Locate(b, "at", n.at, nil)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		at, found := locate(c)
		if found {
			world.Use[*influenceModule](c).write(n.layer, at, valueOr(c, n.strength, 1), n.radius.Get(c), n.add)
		}
		return ai.Result(found)
	})
}

// layerTiming is [Layer.SetTiming] for files.
type layerTiming struct {
	layer    string        `ai:"the layer,main"`
	halfLife time.Duration `ai:"half_life" min:"0" doc:"How long influence takes to fade by half; 2s at first."`
	every    time.Duration `ai:"every" min:"0" doc:"How often the layer is updated; 100ms at first."`
}

func (*layerTiming) Kind() ai.Kind {
	return ai.Kind{Name: "set_layer", Summary: "Says how fast a layer of influence fades, for the whole world.", NeedsWorld: true}
}

func (n *layerTiming) Build(*ai.Builder) ai.Runner {
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		LayerOf(world.Of(c), n.layer).SetTiming(n.halfLife, n.every)
		return ai.Success
	})
}
