package components

import "github.com/ebimiso/ebimiso/ai"

// MoveTo moves the agent to a target, by setting its movement intent, and succeeds when
// it arrives. With a map it follows a path, and plans again when the target moves or a
// change to the map affects the path. With no map it goes straight. It fails when there
// is no target or no path, or when the agent is blocked; [LastWalkFailure] says which.
// Solid agents with the same goal settle round it, and each succeeds where it stops.
func MoveTo[T Target](to T) MoveNode { return MoveNode{target: newTarget(to)} }

// MoveNode is what [MoveTo] returns.
type MoveNode struct {
	target
	gait
	arrival
	closest bool `ai:"closest" doc:"If there is no way, go as near as it can get, and succeed there."`
}

// arrival is the parameters that say what counts as being there.
type arrival struct {
	within  ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How near counts as arrived; the body's radius if left out."`
	inSight bool              `ai:"in_sight" doc:"Arrive only at a spot from which the target can be seen."`
}

// apply sets a walker up, and returns the distance.
func (a arrival) apply(c *ai.Context, w *Walker) (within float64) {
	if w.InSight = a.inSight; a.within.IsSet() {
		return w.clampTolerance(a.within.Get(c))
	}
	return w.Reach()
}

// Within sets the straight-line distance that counts as having arrived. The default is
// the body's radius.
func (n MoveNode) Within(distance float64) MoveNode {
	n.within = ai.Const(distance)
	return n
}

// InSight makes the agent arrive only at a spot from which it can see the target, so that
// it does not stop behind a wall.
func (n MoveNode) InSight() MoveNode {
	n.inSight = true
	return n
}

// Closest makes it go as near as it can get to a target that it cannot reach, and succeed there.
func (n MoveNode) Closest() MoveNode {
	n.closest = true
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n MoveNode) Speed(speed float64) MoveNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (MoveNode) Kind() ai.Kind {
	return ai.Kind{Name: "move_to", Summary: "Walks to the target; fails when there is no way.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n MoveNode) Build(b *ai.Builder) ai.Runner {
	entity, toEntity := n.entity()
	return &moveRunner{n, n.locator(b), NewWalks(b), entity, toEntity}
}

type moveRunner struct {
	MoveNode
	locate Locator
	Walks
	entity   ai.Value[ai.Entity]
	toEntity bool
}

func (r *moveRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	goal, found := r.locate(c)
	switch {
	case !canMove:
		return failWalk(c, CannotMove)
	case r.Crosses(&w):
		return ai.Running
	case !found:
		return failWalk(c, NoTarget)
	}
	if w.Closest, w.gathers = r.closest, true; w.Solid && r.toEntity {
		w.Quarry = r.entity.Get(c)
	}
	return w.Go(r.CurrentWalk(c), goal, max(r.apply(c, &w), w.touching()))
}
