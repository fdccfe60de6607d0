package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/internal/host"
)

// route is the path that an agent is following. It is kept as memory, so that
// its storage serves every walk of that node.
type route struct {
	path     []ai.Vec2
	next     int     // the waypoint being walked to
	from     ai.Vec2 // where the present leg began
	goal     ai.Vec2 // where the goal was at planning
	revision uint64  // of the grid at planning
}

func (r *route) drop() { r.path, r.next = r.path[:0], 0 }

// walker is an agent that can move, in one tick.
type walker struct {
	*MovementData
	c     *ai.Context
	host  *host.Host
	at    ai.Vec2
	speed float64
}

// gait holds the parameter that all stock movement shares.
type gait struct {
	speed ai.Value[float64] `ai:"speed" min:"0" unit:"units/s" doc:"Instead of the Movement component's speed."`
}

var movementData = dataOf(Movement)

// walker reports false, after a warning, for an agent that cannot move.
func (g gait) walker(c *ai.Context) (w walker, ok bool) {
	if w.MovementData = movementData.Need(c); w.MovementData == nil {
		return w, false
	}
	agent := host.Of(c)
	w.c, w.host, w.speed = c, agent.Host(), w.Speed
	if g.speed.IsSet() {
		w.speed = max(0, g.speed.Get(c))
	}
	if w.at, ok = w.host.Position(agent.Entry); !ok {
		c.Warn("the agent has no position, so it cannot move; give it a transform, or set Position in systems.Options")
	}
	return w, ok
}

// reach is how near counts as arrived when nothing else is said. It is never
// zero, since a game's physics need not land on a point.
func (w *walker) reach() float64 { return max(w.Radius, w.speed/100) }

// walk moves along r until within that distance of goal, and fails if there is no way.
func (w *walker) walk(r *route, goal ai.Vec2, within float64) ai.Status {
	left := w.at.Dist(goal)
	switch grid := w.host.Grid; {
	case left <= within:
		return ai.Success
	case !(left < farthest):
		return ai.Failure
	case grid == nil:
		w.steer(goal, left)
	default:
		r.advance(w.at, grid.CellSize()/16)
		if r.isStale(grid, w, goal) && !w.plan(r, goal, within) {
			return ai.Failure
		}
		w.steer(r.path[r.next], left)
	}
	return ai.Running
}

// farthest also keeps NaN out of the intent.
const farthest = 1e150

func (w *walker) plan(r *route, goal ai.Vec2, within float64) (found bool) {
	// A little inside the rim, so that the end of the path counts as arrived.
	request := nav.Route{From: w.at, To: goal, Radius: w.Radius, Within: within * 0.9}
	r.path, found = w.host.Finder.Find(w.host.Grid, request, r.path)
	r.next, r.from, r.goal, r.revision = 0, w.at, goal, w.host.Grid.Revision()
	return found
}

// advance passes the waypoints that at has reached or gone beyond.
func (r *route) advance(at ai.Vec2, tolerance float64) {
	for ; r.next < len(r.path); r.next++ {
		point := r.path[r.next]
		last := r.next == len(r.path)-1
		if beyond := at.Sub(point).Dot(point.Sub(r.from)) >= 0; !beyond && (last || at.Dist(point) > tolerance) {
			return
		}
		r.from = point
	}
}

// isStale reports whether the route has run out, or the map, the goal or the
// agent is no longer where it was planned for.
func (r *route) isStale(grid *nav.Grid, w *walker, goal ai.Vec2) bool {
	if r.next >= len(r.path) || r.revision != grid.Revision() {
		return true
	}
	slack := grid.CellSize() / 2
	return goal.Dist(r.goal) > max(slack, w.at.Dist(goal)/8) || distanceToLeg(w.at, r.from, r.path[r.next]) > slack
}

func distanceToLeg(p, from, to ai.Vec2) float64 {
	leg, along := to.Sub(from), 0.0
	if length := leg.Dot(leg); length > 0 {
		along = min(1, max(0, p.Sub(from).Dot(leg)/length))
	}
	return p.Dist(from.Add(leg.Scale(along)))
}

// slowest is the share of its speed that an arriving agent keeps.
const slowest = 0.25

// steer writes the intent toward a point, left units from the end of the walk.
// It asks for no more than gets there by the next tick.
func (w *walker) steer(toward ai.Vec2, left float64) {
	speed, offset := w.speed, toward.Sub(w.at)
	if left < w.Arrival {
		speed *= max(slowest, left/w.Arrival)
	}
	if dt := w.c.Delta().Seconds(); dt > 0 {
		speed = min(speed, offset.Len()/dt)
	}
	w.Intent = offset.Unit().Scale(speed)
}
