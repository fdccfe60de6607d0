package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Route is the points of a patrol, or a key that holds them.
type Route interface {
	[]ai.Vec2 | ai.Key[[]ai.Vec2]
}

// Patrol walks round the points for ever, or back and forth, or once. After an
// interruption it goes on to the point that it was heading for. It fails when there is no
// way to a point, and its next run skips that point. A solid agent that others hold up
// near a point goes on without touching it.
func Patrol[R Route](points R) PatrolNode { return PatrolNode{points: ai.ValueOf[[]ai.Vec2](points)} }

// PatrolNode is what [Patrol] returns.
type PatrolNode struct {
	points ai.Value[[]ai.Vec2] `ai:"the route,main" doc:"A list of [x, y], or a key that holds one."`
	mode   string              `ai:"mode" choices:"round back_and_forth once" doc:"What it does at the last point: go to the first, turn back, or succeed; round if left out."`
	gait
}

const patrolBackAndForth, patrolOnce = "back_and_forth", "once"

// BackAndForth makes it turn back at each end of the route.
func (n PatrolNode) BackAndForth() PatrolNode {
	n.mode = patrolBackAndForth
	return n
}

// Once makes it succeed at the last point. Its next run begins at the first.
func (n PatrolNode) Once() PatrolNode {
	n.mode = patrolOnce
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n PatrolNode) Speed(speed float64) PatrolNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (PatrolNode) Kind() ai.Kind {
	return ai.Kind{Name: "patrol", Summary: "Walks round the points for ever, or back and forth, or once.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n PatrolNode) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	if points, constant := n.points.Constant(); constant && len(points) == 0 {
		b.Errorf("the route", "there are no points; give at least one")
	}
	return &patrolRunner{n, NewWalks(b), ai.NewMemory[uint32](b)}
}

type patrolRunner struct {
	PatrolNode
	Walks
	heading ai.State[uint32] // counts the stops of one lap, which may include the way back
}

func (r *patrolRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	points, heading := r.points.Get(c), r.heading.Get(c)
	if len(points) == 0 {
		c.Warn("the route's key holds no points, so this leaf fails; set the key on the agent, or give it a default")
		return failWalk(c, NoTarget)
	}
	if !canMove {
		return failWalk(c, CannotMove)
	}
	if r.Crosses(&w) {
		return ai.Running
	}
	stops := uint32(len(points))
	if r.mode == patrolBackAndForth {
		stops = max(1, 2*stops-2)
	}
	for turn := range points {
		*heading %= stops
		i := *heading
		if int(i) >= len(points) {
			i = stops - i
		}
		w.gathers = r.mode == patrolOnce && *heading == stops-1 // the walk ends here, so a crowd settles round it
		status := ai.Success
		if w.gathers || turn > 0 || stops == 1 || !w.isCrowdedNear(r.CurrentWalk(c), points[i]) {
			status = w.Go(r.CurrentWalk(c), points[i], w.Reach())
		}
		if status == ai.Running {
			break
		}
		if status == ai.Failure && w.Map.CostAt(points[i]) == nav.Blocked {
			c.Warn("a point of the route is in a wall or off the grid, so it is skipped; keep obstacles off the points, and give them in the game's units, not in cells")
		}
		*heading++
		r.CurrentWalk(c).Cancel(c)
		if r.CurrentWalk(c).Reset(); status == ai.Failure {
			return ai.Failure
		}
		if r.mode == patrolOnce && *heading == stops {
			*heading = 0
			return ai.Success
		}
	}
	return ai.Running
}

// isCrowdedNear reports whether another body holds the walker up close to a point, with no wall between.
// That counts as passing the point. If each body had to touch it, a crowd would jam there.
func (w *Walker) isCrowdedNear(r *Walk, point ai.Vec2) bool {
	return w.Solid && w.WaitsFor != 0 && w.At.Dist(point) <= w.cornerRoom() && w.canGoStraight(r, point)
}
