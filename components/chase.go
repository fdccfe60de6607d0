package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Chase runs at an entity at full speed, and succeeds on touching it. An agent
// with [Senses] that has lost sight of it runs to where it was last seen, and
// fails there or when the memory fades; one that starts with no memory of it
// knows where it is until it first senses it. Chase also fails when the entity
// is gone or there is no way.
func Chase(quarry ai.Key[ai.Entity]) ChaseNode { return ChaseNode{quarry: quarry} }

// ChaseNode is what [Chase] returns.
type ChaseNode struct {
	quarry ai.Key[ai.Entity] `ai:"the quarry's key,main"`
	within ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How near counts as caught; the two bodies' radii if left out."`
	gait
}

// Within says how near counts as caught. The default is the two bodies' radii.
func (n ChaseNode) Within(distance float64) ChaseNode {
	n.within = ai.Const(distance)
	return n
}

// Speed stands in for the Movement component's speed.
func (n ChaseNode) Speed(speed float64) ChaseNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (ChaseNode) Kind() ai.Kind {
	return ai.Kind{Name: "chase", Summary: "Runs at the entity, or to where it was last seen, until it is caught.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n ChaseNode) Build(b *ai.Builder) ai.Runner {
	return &chaseRunner{n, newRouted(b), ai.NewState[ai.Entity](b)}
}

type chaseRunner struct {
	ChaseNode
	routed
	sensed ai.State[ai.Entity] // the quarry, once it has been seen or recalled
}

func (r *chaseRunner) Update(c *ai.Context) ai.Status {
	w, canMove := r.walker(c)
	quarry := r.quarry.Get(c)
	at, exists := PositionOf(c, quarry)
	if !canMove || !exists {
		return ai.Failure
	}
	w.Arrival = 0
	// A step of slack, since a quarry that moves is never met exactly.
	within := w.Reach() + w.Speed*c.Delta().Seconds()
	if r.within.IsSet() {
		within = w.clampTolerance(r.within.Get(c))
	} else if body := world.Get(world.Of(c), quarry, Movement); body != nil {
		within += body.Radius
	}
	if senses := world.Own(c, Senses); senses != nil && w.At.Dist(at) > within {
		sensed := r.sensed.Get(c)
		if senses.canSee(w.Grid, w.At, at) {
			senses.Remember(quarry, at)
			*sensed = quarry
		} else if memory, ok := senses.Recall(quarry); ok || *sensed == quarry {
			if *sensed = quarry; ok && w.Go(r.CurrentWalk(c), memory.At, w.Reach()) == ai.Running {
				return ai.Running
			}
			return ai.Failure
		}
	}
	return w.Go(r.CurrentWalk(c), at, within)
}
