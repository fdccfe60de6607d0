package components

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// Walk is the path that an agent is following, for a [Walker]. It is for authors of node
// kinds. Keep it in state from [ai.NewMemory], so that every run reuses its storage.
// Reset it when the node starts, and Cancel it when the node stops.
type Walk struct {
	_        ai.Versioned
	path     []ai.Vec2
	next     int     // the waypoint being walked to
	from     ai.Vec2 // where the present leg began
	goal     ai.Vec2 // where the goal was at planning
	revision uint64  // of the grid that the path was last checked on
	cost     float64 // of the path from the present leg on
	spoilt   bool    // a change to the grid has touched it
	short    bool    // it ends as near as the agent can get, and not at the goal

	quarryAt ai.Vec2 // where a chase's quarry was in the last tick
	followed bool    // quarryAt is set

	review    time.Duration // until it looks for a shortcut, if above 0
	reviewing bool          // that is what it asked for
	asking    bool          // the search for asked is waiting or under way

	passage passage
	detour  detour
	headway headway

	// Most ticks read nothing from here on.
	asked   nav.Route
	askedOn uint64     // the grid's revision then
	refusal nav.Reason // why asked has no path; it outlasts Reset, as a node that fails often asks again

	pursuit  pursuit  // in a platformer
	stepping stepping // on a board
}

// Reset forgets the path.
func (r *Walk) Reset() {
	kept := Walk{path: r.path[:0], detour: detour{closed: r.detour.closed[:0], shunned: r.detour.shunned[:0]}}
	if r.refusal != "" {
		kept.asked, kept.askedOn, kept.refusal = r.asked, r.askedOn, r.refusal
	}
	*r = kept
}

// Cancel abandons any path search that is waiting or in progress, so that it does not
// delay other searches. It also abandons any link that the agent is crossing.
func (r *Walk) Cancel(c *ai.Context) {
	if r.passage.active {
		r.passage, r.spoilt = passage{}, true
	}
	if r.asking {
		r.asking = false
		stock[*pathsModule](world.Of(c)).cancelLater(c, r.asked)
	}
}

// Walking is implemented by the runner of a node that walks, so that [Path] and the
// inspector can show its path. It is for authors of node kinds.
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
				waypoints = r.ahead()
			}
		}
		return running
	})
	return waypoints
}

func (r *Walk) ahead() []ai.Vec2 { return r.path[min(max(r.next, 0), len(r.path)):] }

// waypointTolerance is how near to a waypoint counts as on it.
func (w *Walker) waypointTolerance() float64 { return w.cellSize() / 16 }

// strayAllowed is how far from its path an agent still counts as on it.
func (w *Walker) strayAllowed() float64 { return w.cellSize() / 2 }

// cornerRoom is how far from a waypoint an agent that cannot touch it may turn for the next.
func (w *Walker) cornerRoom() float64 { return 2 * (w.cellSize() + w.Radius + w.TurnRadius) }

// driftAllowed is how far a goal may move before it matters.
func (w *Walker) driftAllowed(goal ai.Vec2) float64 { return max(w.cellSize()/2, w.At.Dist(goal)/8) }

// advance passes the waypoints that the walker has gone beyond, come near, or has no need of.
// On coming to a link it takes that, and passes both of its ends.
func (r *Walk) advance(w *Walker, within float64) {
	tolerance, lastTolerance := w.waypointTolerance(), within*rim/2
	if r.short {
		lastTolerance = w.Reach()
	}
	far := max(lastTolerance, w.Reach()+w.cornerRoom(), w.queueRoom()) // for a corner or a link to matter
	for r.next = max(r.next, 0); r.next < len(r.path); r.next++ {
		point := r.path[r.next]
		distance, beyond := w.At.Dist(point), w.At.Sub(point).Dot(point.Sub(r.from)) >= 0
		if !beyond && distance > far {
			return
		}
		if link, ok := r.linkAhead(w); ok {
			if w.hasComeTo(link) {
				r.from, r.cost, r.next = link.To, r.cost-w.Map.PathCost(r.from, r.ahead()[:2]), r.next+2
				r.take(w, link)
			}
			return
		}
		if r.next == len(r.path)-1 {
			tolerance = min(tolerance, lastTolerance)
		}
		if !beyond && distance > tolerance {
			if r.cutCorner(w) {
				continue
			}
			return
		}
		passed := w.Map.PathCost(r.from, r.path[r.next:][:1])
		r.from, r.cost = point, r.cost-passed
	}
}

// cutCorner begins the next leg from where the walker is, if it is near a waypoint that it cannot be
// sure to touch, and can go straight on to the one after. Any number of bodies can pass a corner so.
func (r *Walk) cutCorner(w *Walker) bool {
	ahead := r.ahead()
	if len(ahead) < 2 || w.At.Dist(ahead[0]) > w.cornerRoom() {
		return false
	}
	isExact := !w.Solid && w.limits() == steer.Limits{} && r.headway.stalled == 0 && distanceToLeg(w.At, r.from, ahead[0]) < w.waypointTolerance()
	return !isExact && r.rejoin(w, 2)
}

// rejoin replaces the next legs with one from where the walker is, unless something is in the way or the ground there is dearer.
func (r *Walk) rejoin(w *Walker, legs int) bool {
	old := r.ahead()[:legs]
	end := old[legs-1:]
	if !w.canGoStraight(r, end[0]) {
		return false
	}
	cost := w.Map.PathCost(w.At, end)
	oldCost := w.Map.PathCost(r.from, old)
	if straight := w.At.Dist(end[0]); cost > straight+w.waypointTolerance() && cost > w.costLeft(r.from, old, oldCost)+w.worthwhile()/2 {
		return false
	}
	r.from, r.cost = w.At, r.cost+cost-oldCost
	return true
}

// followMap checks the path after a change to the grid. One that is untouched stands until its review.
func (r *Walk) followMap(w *Walker) (changed bool) {
	if r.revision == w.Map.Revision() {
		return false
	}
	r.revision = w.Map.Revision()
	cost, walkable := w.Map.PathCost(r.from, r.ahead()), w.Map.CanFollow(r.from, r.ahead(), w.Radius)
	if r.spoilt = r.spoilt || !walkable || math.Abs(cost-r.cost) > w.cellSize()/1000; !r.spoilt {
		r.awaitReview(w)
	}
	return true
}

// A walk looks for a shortcut this long after a change. Agents differ, which spreads the work.
const soonestReview, latestReview = 50 * time.Millisecond, 750 * time.Millisecond

// awaitReview does nothing for a path that goes to its goal so straight that no shortcut could be worth taking.
func (r *Walk) awaitReview(w *Walker) {
	if r.review <= 0 && len(r.path) > 0 && (r.short || r.cost > r.from.Dist(r.path[len(r.path)-1])+w.worthwhile()) {
		turn := scatter((r.cost + r.from.X) / w.cellSize() * 100)
		r.review = soonestReview + time.Duration(turn*float64(latestReview-soonestReview))
	}
}

// scatter returns a share from 0 to 1 that is as good as random, and the same after a load.
func scatter(seed float64) float64 {
	_, share := math.Modf(math.Abs(seed))
	return share
}

// isReviewDue counts down to the review.
func (r *Walk) isReviewDue(dt time.Duration) bool {
	if r.review <= 0 {
		return false
	}
	r.review -= dt
	return r.review <= 0
}

// isStale reports whether the route has run out, or the map or the goal is no
// longer as it was planned for, or the agent has been put where it cannot rejoin it.
func (r *Walk) isStale(w *Walker, goal ai.Vec2) bool {
	if r.spoilt || goal.Dist(r.goal) > w.driftAllowed(goal) {
		return true
	}
	if r.next >= len(r.path) {
		return !r.short || w.At.Dist(r.from) > w.strayAllowed()
	}
	allowed := w.strayAllowed()
	if r.headway.stalled > 0 || w.turnsSlowly() {
		allowed = w.waypointTolerance() // it may have a corner in its way
	}
	return r.headway.asideFor <= 0 && distanceToLeg(w.At, r.from, r.path[r.next]) > allowed && !r.rejoin(w, 1)
}

func distanceToLeg(p, from, to ai.Vec2) float64 {
	leg, along := to.Sub(from), 0.0
	if length := leg.Dot(leg); length > 0 {
		along = min(1, max(0, p.Sub(from).Dot(leg)/length))
	}
	return p.Dist(from.Add(leg.Scale(along)))
}

// pointAlong returns the point that is a distance along a path, or its end.
func pointAlong(from ai.Vec2, path []ai.Vec2, distance float64) ai.Vec2 {
	for _, point := range path {
		leg := from.Dist(point)
		if leg > distance {
			return from.Add(point.Sub(from).Scale(distance / leg))
		}
		from, distance = point, distance-leg
	}
	return from
}
