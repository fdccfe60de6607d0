package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Route is the points of a patrol, or a key that holds them.
type Route interface {
	[]ai.Vec2 | ai.Key[[]ai.Vec2]
}

// Patrol walks round the points for ever. After an interruption it goes on to
// the point that it was heading for. It fails when there is no way to a point,
// and then skips that one.
func Patrol[R Route](points R) PatrolNode { return PatrolNode{points: ai.ValueOf[[]ai.Vec2](points)} }

// PatrolNode is what [Patrol] returns.
type PatrolNode struct {
	points ai.Value[[]ai.Vec2] `ai:"the route,main" doc:"A list of [x, y], or a key that holds one."`
	gait
}

// Speed stands in for the Movement component's speed.
func (n PatrolNode) Speed(speed float64) PatrolNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (PatrolNode) Kind() ai.Kind {
	return ai.Kind{Name: "patrol", Summary: "Walks round the points for ever.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n PatrolNode) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	if points, constant := n.points.Constant(); constant && len(points) == 0 {
		b.Errorf("the route", "there are no points; give at least one")
	}
	return &patrolRunner{n, newRouted(b), ai.NewMemory[uint32](b)}
}

type patrolRunner struct {
	PatrolNode
	routed
	heading ai.State[uint32]
}

func (r *patrolRunner) Update(c *ai.Context) ai.Status {
	w, canMove := r.walker(c)
	points, heading := r.points.Get(c), r.heading.Get(c)
	if len(points) == 0 {
		c.Warn("the route's key holds no points, so this leaf fails; set the key on the agent, or give it a default")
		return failWalk(c, NoTarget)
	}
	if !canMove {
		return failWalk(c, CannotMove)
	}
	for range points {
		*heading %= uint32(len(points))
		status := w.Go(r.CurrentWalk(c), points[*heading], w.Reach())
		if status == ai.Running {
			break
		}
		if status == ai.Failure && w.Grid != nil && w.Grid.Cost(w.Grid.CellAt(points[*heading])) == nav.Blocked {
			c.Warn("a point of the route is in a wall or off the grid, so it is skipped; give points in the game's units, not in cells")
		}
		*heading++
		r.CurrentWalk(c).Cancel(c)
		if r.CurrentWalk(c).Reset(); status == ai.Failure {
			return ai.Failure
		}
	}
	return ai.Running
}
