package components

import "github.com/ebimiso/ebimiso/ai"

// Flee runs from a place or an entity, and succeeds once far enough away or once the
// threat is gone. On a grid, it searches nearby for an escape route that keeps clear of
// the threat. If there is none, the agent stands at the best place that it can reach.
func Flee[T Target](from T) FleeNode { return FleeNode{target: newTarget(from)} }

// FleeNode is what [Flee] returns.
type FleeNode struct {
	target
	until ai.Value[float64] `ai:"until" min:"0" unit:"units" doc:"The distance that counts as safe; if left out, the distance that the agent runs in three seconds."`
	gait
}

// Until sets the distance that counts as safe. The default is the distance that the agent
// runs in three seconds.
func (n FleeNode) Until(distance float64) FleeNode {
	n.until = ai.Const(distance)
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n FleeNode) Speed(speed float64) FleeNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (FleeNode) Kind() ai.Kind {
	return ai.Kind{Name: "flee", Summary: "Runs from the target until far enough away.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n FleeNode) Build(b *ai.Builder) ai.Runner {
	return &fleeRunner{n, n.locator(b), ai.NewState[retreat](b)}
}

type fleeRunner struct {
	FleeNode
	locate  Locator
	retreat ai.State[retreat]
}

func (r *fleeRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	if !canMove {
		return failWalk(c, CannotMove)
	}
	safe := w.Speed * 3
	if r.until.IsSet() {
		safe = r.until.Get(c)
	} else if w.board != nil {
		safe = safeCells * w.cellSize()
	}
	threat, exists := r.locate(c)
	if !exists || !(w.At.Dist(threat) < safe) {
		return endWalk(c)
	}
	r.retreat.Get(c).run(&w, threat, safe)
	return ai.Running
}

// CurrentWalk implements [Walking].
func (r *fleeRunner) CurrentWalk(c *ai.Context) *Walk { return r.retreat.Get(c).asWalk(c) }
