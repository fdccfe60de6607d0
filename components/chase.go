package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Chase runs at an entity at full speed, and succeeds on touching it with no wall between
// them. It fails when the entity is gone, when there is no path, or when the agent is
// blocked.
//
// An agent with [Senses] that loses sight of the quarry runs to where it last saw it, and
// fails on arriving there or when the memory fades. If the agent starts with no memory of
// the quarry, it is given the quarry's true position until it first senses it. Solid
// chasers spread round their quarry, and wait behind each other when there is no room.
func Chase(quarry ai.Key[ai.Entity]) ChaseNode { return ChaseNode{quarry: quarry} }

// ChaseNode is what [Chase] returns.
type ChaseNode struct {
	quarry ai.Key[ai.Entity] `ai:"the quarry's key,main"`
	within ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How near counts as caught; the two bodies' radii if left out."`
	gait
	throughWalls bool `ai:"through_walls" doc:"A quarry that is near enough is caught even behind a wall."`
	closest      bool `ai:"closest" doc:"If there is no way, go as near as it can get, and wait there."`
}

// ThroughWalls lets it catch a quarry that is near enough even behind a wall.
func (n ChaseNode) ThroughWalls() ChaseNode {
	n.throughWalls = true
	return n
}

// Closest makes it go as near as it can get to a quarry that it cannot reach, and wait there.
func (n ChaseNode) Closest() ChaseNode {
	n.closest = true
	return n
}

// Within says how near counts as caught. The default is the two bodies' radii.
func (n ChaseNode) Within(distance float64) ChaseNode {
	n.within = ai.Const(distance)
	return n
}

// Speed overrides the Movement component's speed for this node.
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
	b.Observes()
	return &chaseRunner{n, NewWalks(b), ai.NewState[ai.Entity](b)}
}

type chaseRunner struct {
	ChaseNode
	Walks
	sensed ai.State[ai.Entity] // the quarry, once it has been seen or recalled
}

func (r *chaseRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	quarry := r.quarry.Get(c)
	at, exists := PositionOf(c, quarry)
	switch {
	case !canMove:
		return failWalk(c, CannotMove)
	case r.Crosses(&w):
		return ai.Running
	case !exists:
		return failWalk(c, NoTarget)
	}
	w.Arrival, w.InTouch, w.Closest = 0, !r.throughWalls, r.closest
	w.Quarry, w.gathers, w.rushes = quarry, true, true
	walk, within := r.CurrentWalk(c), w.Reach()
	if r.within.IsSet() {
		within = w.clampTolerance(r.within.Get(c))
	} else if body := world.Get(world.Of(c), quarry, Movement); body != nil && w.board == nil {
		within += body.Radius
	}
	within = max(within, w.touching())
	var step ai.Vec2 // the quarry's last, up to one of the chaser's
	if moved := at.Sub(walk.quarryAt); walk.followed && w.board == nil {
		step = moved.Unit().Scale(min(moved.Len(), w.stride()))
	}
	walk.quarryAt, walk.followed = at, true
	// A quarry that moves is never met exactly, so a touch is allowed that step.
	if w.IsAt(at, within) || !r.within.IsSet() && w.IsAt(at, within+step.Len()) {
		return w.arrive(walk, at)
	}
	if senses := world.Own(c, Senses); senses != nil {
		sensed := r.sensed.Get(c)
		senses.follow(quarry)
		if senses.CanSee(w.Map, w.At, at) {
			senses.Remember(quarry, at)
			*sensed = quarry
		} else if memory, ok := senses.Recall(quarry); ok || *sensed == quarry {
			*sensed = quarry
			return goToLastSeen(c, &w, walk, memory.At, ok)
		}
	}
	if r.within.IsSet() {
		at = lead(&w, at, step, within)
	}
	if w.Go(walk, at, within) == ai.Failure {
		return ai.Failure
	}
	return ai.Running // at the closest spot, or behind other chasers, too
}

// lead returns where a quarry that is nearly caught will be after its next step.
// A chaser that made for where it is now would stay a step behind for ever.
func lead(w *Walker, at, step ai.Vec2, within float64) ai.Vec2 {
	if next := at.Add(step); next != at && w.At.Dist(at) <= within+2*w.stride() && w.reachesInFull(next, within) {
		return next
	}
	return at
}

func goToLastSeen(c *ai.Context, w *Walker, walk *Walk, spot ai.Vec2, remembered bool) ai.Status {
	if w.Quarry = 0; remembered {
		if status := w.Go(walk, spot, w.Reach()); status != ai.Success {
			return status
		}
	}
	return failWalk(c, QuarryLost)
}
