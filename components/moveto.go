package components

import "github.com/ebimiso/ebimiso/ai"

// MoveTo writes movement intent toward a target until the agent is there. With
// a grid it follows a path, and plans again when the target or the map changes;
// with none it goes straight. It fails when there is no target or no way.
func MoveTo[T Target](to T) MoveNode { return MoveNode{target: newTarget(to)} }

// MoveNode is what [MoveTo] returns.
type MoveNode struct {
	target
	gait
	within ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How near counts as there; the body's radius if left out."`
}

// Within says how near, in a straight line, counts as there. The default is the body's radius.
func (n MoveNode) Within(distance float64) MoveNode {
	n.within = ai.Const(distance)
	return n
}

// Speed stands in for the Movement component's speed.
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
	return &moveRunner{n, n.locator(b), newRouted(b)}
}

type moveRunner struct {
	MoveNode
	locate locator
	routed
}

func (r *moveRunner) Update(c *ai.Context) ai.Status {
	w, canMove := r.walker(c)
	goal, found := r.locate(c)
	if !canMove || !found {
		return ai.Failure
	}
	within := w.Reach()
	if r.within.IsSet() {
		within = w.clampTolerance(r.within.Get(c))
	}
	return w.Go(r.CurrentWalk(c), goal, within)
}
