package nav

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Route is a request for a path.
type Route struct {
	From, To ai.Vec2

	// Radius is the radius of the body: zero or more.
	Radius float64

	// Within lets the path end at any reachable spot this close to To, so that
	// a target that hugs a wall or stands on a blocked cell can be reached.
	// The distance is a straight line, which may cross a wall. Zero means To itself.
	Within float64

	// InSight lets the path end only at a spot from which To passes [Grid.InSight].
	// InTouch does the same with [Grid.InTouch].
	InSight, InTouch bool

	// Closest makes a route to a goal that cannot be reached, even one outside
	// the grid, end as near to it as the body can get, to within a cell.
	Closest bool
}

// Reason is why a route has no path.
type Reason string

// The reasons.
const (
	BadRoute     Reason = "a radius or a distance is negative or not a number"
	StartOffMap  Reason = "the start is off the map"
	StartBlocked Reason = "the start is in a wall"
	GoalOffMap   Reason = "the goal is off the map"
	GoalBlocked  Reason = "the goal is in a wall"
	TooNarrow    Reason = "the way is too narrow for the body"
	WalledOff    Reason = "the goal is walled off"
)

// Reaches reports whether [Finder.Find] would find a path. It does not search:
// the grid keeps track of which places are connected, for each size of body.
func (g *Grid) Reaches(r Route) bool {
	var q question
	return q.pose(g, r) == "" && (r.Closest || q.isReachable())
}

// WhyNot returns why a route has no path, or "" if it has one. Like [Grid.Reaches], it
// does not search.
func (g *Grid) WhyNot(r Route) Reason {
	var q question
	if why := q.pose(g, r); why != "" || r.Closest || q.isReachable() {
		return why
	}
	if !g.has(cellOf(q.goal.at)) {
		return GoalOffMap
	}
	if r.Radius > 0 && g.Reaches(Route{From: r.From, To: r.To, Within: r.Within, InSight: r.InSight, InTouch: r.InTouch}) {
		return TooNarrow
	}
	if g.blocked(cellOf(q.goal.at)) {
		return GoalBlocked
	}
	return WalledOff
}

// Island returns a number that is the same for all the places between which a
// body can walk without a link, or 0 if it has no room near p. The numbers last until the grid changes.
func (g *Grid) Island(p ai.Vec2, radius float64) int {
	var q question
	if !g.Fits(p, radius) || q.pose(g, Route{From: p, Radius: radius}) != "" || q.findIslands() == 0 {
		return 0
	}
	return int(q.islands[0])
}

// NearestOpen returns p if a body fits there, and otherwise the nearest place where it
// does, to within a cell. Use it to spawn a body, or to free one that a door has shut on.
// It reports false if there is none.
func (g *Grid) NearestOpen(p ai.Vec2, radius float64) (ai.Vec2, bool) {
	if g.Fits(p, radius) {
		return p, true
	}
	at, radius := g.toCells(p), radius/g.cellSize
	if !g.holds(radius) || !finite(at.Len()) {
		return p, false
	}
	free, ok := g.freed(at, radius)
	if !ok {
		if free, ok = g.latticeFor(radius).nearestNode(at, at, func(i island) bool { return i != 0 }); !ok {
			return p, false
		}
		free = g.edgeToward(free, at, radius)
	}
	return g.toWorld(free), true
}

// edgeToward returns the point nearest to a target to which a body can go, in a straight line of up to a cell, from a node.
func (g *Grid) edgeToward(node, target ai.Vec2, radius float64) ai.Vec2 {
	// The margin keeps the point clear of the wall through a change of units.
	edge := g.slide(node, target.Sub(node).Unit().Scale(min(1, node.Dist(target))), radius)
	if edge = edge.Add(node.Sub(edge).Unit().Scale(thin)); g.passable(node, edge, radius) && edge.Dist(target) < node.Dist(target) {
		return edge
	}
	return node
}

// freed returns p, or where a body that overlaps a wall there would be pushed to.
func (g *Grid) freed(p ai.Vec2, radius float64) (at ai.Vec2, fits bool) {
	if g.passable(p, p, radius) {
		return p, true
	}
	at, _, _ = g.unstick(p, max(radius, thin))
	return at, g.passable(at, at, radius)
}

// question is a route in cells, from a place where the body fits.
type question struct {
	grid   *Grid
	start  ai.Vec2
	goal   goal
	radius float64

	// findIslands sets these.
	*lattice
	islands [len(block)]island // that the body can step onto; nearly always one
	count   int
}

// pose returns what is wrong with a route, apart from its goal's place.
func (q *question) pose(g *Grid, r Route) Reason {
	*q = question{grid: g, start: g.toCells(r.From), goal: goal{g.toCells(r.To), r.Within / g.cellSize, r.InSight, r.InTouch}, radius: r.Radius / g.cellSize}
	fits := false
	switch {
	case !(q.radius >= 0 && finite(q.radius) && q.goal.within >= 0):
		return BadRoute
	case !g.has(cellOf(q.start)):
		return StartOffMap
	case !finite(q.goal.at.Len()):
		return GoalOffMap
	}
	if q.start, fits = g.freed(q.start, q.radius); !fits {
		return StartBlocked
	}
	return ""
}

// straight returns the end of a path of one leg, if there is one.
func (q *question) straight() (end ai.Vec2, ok bool) {
	end = q.goal.entry(q.start)
	return end, q.grid.has(cellOf(q.goal.at)) && q.grid.passable(q.start, end, q.radius) && q.goal.isSeenFrom(q.grid, end)
}

func (q *question) isReachable() bool {
	if q.findIslands() > 0 && q.hasEnd() {
		return true
	}
	_, ok := q.straight() // which may fit through a slanting gap that the lattice misses
	return ok
}

func (q *question) findIslands() (count int) {
	q.lattice, q.count = q.grid.latticeFor(q.radius), 0
	if q.span == 1 {
		q.islands[0], q.count = q.islandOf(cellOf(q.start)), 1
		return 1
	}
	for _, d := range block {
		c := q.nearest(q.start).add(d)
		if i := q.islandOf(c); i != 0 && !slices.Contains(q.islands[:q.count], i) && q.grid.passable(q.start, q.point(c), q.radius) {
			q.islands[q.count] = i
			q.count++
		}
	}
	return q.count
}

func (q *question) canGetTo(i island) bool {
	for _, own := range q.islands[:q.count] {
		if q.joins(own, i) {
			return true
		}
	}
	return false
}

// settle moves the goal to the nearest place that the body can reach.
func (q *question) settle() {
	target, nearest := q.goal.at, q.start
	if node, ok := q.nearestNode(target, q.start, q.canGetTo); ok && q.count > 0 {
		if edge := q.grid.edgeToward(node, target, q.radius); edge.Dist(target) < q.start.Dist(target)-2*thin {
			nearest = edge
		}
	}
	q.goal = goal{at: nearest}
}
