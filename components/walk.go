package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Walk is the path that an agent is following, for a [Walker]. Keep it as a
// node's memory, so that its storage serves every run. Reset it when the node
// starts, and Cancel it when the node stops.
type Walk struct {
	_        ai.Versioned
	path     []ai.Vec2
	next     int     // the waypoint being walked to
	from     ai.Vec2 // where the present leg began
	goal     ai.Vec2 // where the goal was at planning
	revision uint64  // of the grid at planning
	asked    nav.Route
	askedOn  uint64 // the grid's revision then
	asking   bool   // the search for asked is waiting or under way
}

// Reset forgets the path.
func (r *Walk) Reset() { *r = Walk{path: r.path[:0]} }

// Cancel gives up a search that is waiting or under way, so that it holds up no other.
func (r *Walk) Cancel(c *ai.Context) {
	if r.asking {
		r.asking = false
		stock[*pathsModule](world.Of(c)).cancelLater(c, r.asked)
	}
}

// Walking is the runner of a node that walks, which lets [Path] and the inspector show its way.
type Walking interface {
	// CurrentWalk returns nil while the node is doing something else.
	CurrentWalk(c *ai.Context) *Walk
}

// Path returns the waypoints that an agent has yet to reach, for drawing. It is
// empty unless a node is walking over a grid. Do not change or keep it.
func Path(agent *ai.Instance) (waypoints []ai.Vec2) {
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		running := e.Status(c) == ai.Running
		if node, ok := e.Runner().(Walking); ok && running {
			if r := node.CurrentWalk(c); r != nil {
				waypoints = r.path[min(max(r.next, 0), len(r.path)):]
			}
		}
		return running
	})
	return waypoints
}

// advance passes the waypoints that at has gone beyond or come near: within
// tolerance, or for the last, within lastTolerance.
func (r *Walk) advance(at ai.Vec2, tolerance, lastTolerance float64) {
	for r.next = max(r.next, 0); r.next < len(r.path); r.next++ {
		point := r.path[r.next]
		if r.next == len(r.path)-1 {
			tolerance = lastTolerance
		}
		if beyond := at.Sub(point).Dot(point.Sub(r.from)) >= 0; !beyond && at.Dist(point) > tolerance {
			return
		}
		r.from = point
	}
}

// isStale reports whether the route has run out, or the map, the goal or the
// agent is no longer where it was planned for.
func (r *Walk) isStale(grid *nav.Grid, at, goal ai.Vec2) bool {
	if r.next >= len(r.path) || r.revision != grid.Revision() {
		return true
	}
	return hasMoved(grid, at, r.goal, goal) || distanceToLeg(at, r.from, r.path[r.next]) > grid.CellSize()/2
}

// hasMoved reports whether a goal has moved enough to matter to an agent that far from it.
func hasMoved(grid *nav.Grid, at, was, goal ai.Vec2) bool {
	return goal.Dist(was) > max(grid.CellSize()/2, at.Dist(goal)/8)
}

func distanceToLeg(p, from, to ai.Vec2) float64 {
	leg, along := to.Sub(from), 0.0
	if length := leg.Dot(leg); length > 0 {
		along = min(1, max(0, p.Sub(from).Dot(leg)/length))
	}
	return p.Dist(from.Add(leg.Scale(along)))
}
