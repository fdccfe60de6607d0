package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Unstick frees an agent that is inside a wall or off the map, for example because a door
// has shut on it. It succeeds, and moves the agent to the nearest open place at the end
// of the tick. It fails if the agent is not stuck or there is no open place, so it can
// follow a walk in a selector.
func Unstick() ai.Node { return &unstick{} }

type unstick struct{}

func (*unstick) Kind() ai.Kind {
	return ai.Kind{Name: "unstick", Summary: "Puts an agent that is in a wall at the nearest open place; fails if it is not stuck.", NeedsWorld: true}
}

func (*unstick) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		var w Walker
		canMove := gait{}.ready(c, &w)
		if !canMove || w.Map.Fits(w.At, w.Radius) {
			return ai.Failure
		}
		open, found := w.Map.NearestOpen(w.At, w.Radius)
		if !found {
			return failWalk(c, NoOpenSpot)
		}
		around, agent := world.Of(c), c.Entity()
		if board := w.board; board != nil {
			c.Defer(func() { unstickOnTiles(around, agent, board, open) })
		} else {
			c.Defer(func() { around.SetPosition(agent, open) })
		}
		return ai.Success
	})
}
