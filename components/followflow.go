package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// FollowFlow walks along a flow field that the game provides, and succeeds at its
// destination. It fails where the flow leads nowhere. The game builds the flow, between
// updates. Register the node, and files can use it by its name.
func FollowFlow(name string, flow *nav.Flow) FlowNode { return FlowNode{name: name, flow: flow} }

// FlowNode is what [FollowFlow] returns.
type FlowNode struct {
	name string
	flow *nav.Flow
	gait
}

// Speed overrides the Movement component's speed for this node.
func (n FlowNode) Speed(speed float64) FlowNode {
	n.speed = ai.Const(speed)
	return n
}

// Flow returns the field that it follows.
func (n FlowNode) Flow() *nav.Flow { return n.flow }

// Kind implements [ai.Part].
func (n FlowNode) Kind() ai.Kind {
	return ai.Kind{Name: n.name, Summary: "Follows a flow field to its destination.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n FlowNode) Build(b *ai.Builder) ai.Runner {
	if b.Isolated(); n.flow == nil {
		b.Errorf(nil, "its flow is nil; give it a pointer to a nav.Flow")
	}
	return &flowRunner{n, NewWalks(b)}
}

type flowRunner struct {
	FlowNode
	Walks // its walk has no path, and only takes links
}

// flowStride is the most cells that a follower goes in a tick, or it could miss a turn.
const flowStride = 0.9

func (r *flowRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	if !canMove || w.cannotFly() {
		return failWalk(c, CannotMove)
	}
	if w.refusesTiles(steersNotOnTiles + "use move_to") {
		return ai.Failure
	}
	walk := r.CurrentWalk(c)
	if link, ahead := r.flow.Link(w.At); ahead && !walk.passage.active && !w.Crossing && w.hasComeTo(link) {
		w.Subgraph = r.subgraph
		walk.take(&w, link)
	}
	if r.Crosses(&w) {
		return ai.Running
	}
	if len(walk.detour.shunned) > 0 {
		return failWalk(c, LinkFailed)
	}
	if link, ahead := r.flow.Link(w.At); ahead && w.hasComeTo(link) {
		return ai.Running // one link leads straight to the next
	}
	way, leads := r.flow.Direction(w.At)
	switch {
	case !leads:
		return failWalk(c, OffTheFlow)
	case way == ai.Vec2{}:
		return endWalk(c)
	}
	left, _ := r.flow.Left(w.At)
	if left <= w.clampTolerance(0) {
		return endWalk(c)
	}
	w.steer(w.At.Add(way.Scale(min(left, flowStride*r.flow.Grid().CellSize()))), left)
	return ai.Running
}
