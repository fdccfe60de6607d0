package nav

import "github.com/ebimiso/ebimiso/ai"

// starts appends the nodes onto which the body can step.
func (q *question) starts(list []terminal) []terminal {
	g, middle := q.grid, q.nearest(q.start)
	open := g.isClearAround(q.start, legReach+q.radius)
	for _, d := range block {
		if c := middle.add(d); open || q.islandOf(c) != 0 && g.passable(q.start, q.point(c), q.radius) {
			list = append(list, terminal{int32(q.index(c)), priceOf(g.legCost(q.start, q.point(c)))})
		}
	}
	return list
}

// recentEnds are those of the last few routes, the latest first. Bodies of a few kinds ask in turn, and reuse them.
type recentEnds [4]ends

type endsKey struct {
	lattice  *lattice
	revision uint64
	goal     goal
	radius   float64
	islands  [len(block)]island
}

func (recent *recentEnds) find(q *question) *ends {
	key, i := endsKey{q.lattice, q.grid.revision, q.goal, q.radius, q.islands}, 0
	for i < len(recent)-1 && recent[i].of != key {
		i++
	}
	if i > 0 {
		found := recent[i]
		copy(recent[1:], recent[:i])
		recent[0] = found
	}
	if recent[0].of != key {
		recent[0].of = key
		recent[0].find(q)
	}
	return &recent[0]
}

// ends are the nodes from which a path can make its last leg.
type ends struct {
	of      endsKey
	nodes   []terminal
	central bool   // they lie round the goal's centre, and the path is cut short afterwards
	hash    uint64 // of nodes: routes with the same can share a search
}

// find prefers central ends, since those hardly depend on the route's Radius and
// Within, and are few. The way on from a path's end to the goal's centre counts
// too, so that a path makes for the centre.
func (e *ends) find(q *question) {
	g, to := q.grid, q.goal
	e.nodes, e.hash = e.nodes[:0], 0
	add := func(node int, cost float64) bool {
		e.nodes = append(e.nodes, terminal{int32(node), priceOf(cost)})
		e.hash = mix(e.hash ^ mix(uint64(node)) + uint64(priceOf(cost)))
		return true
	}
	if e.central = q.mayAimAtCentre(); e.central {
		q.eachEnd(true, func(node int, p, end ai.Vec2) bool { return add(node, g.meanGround(p, end)*octile(p, to.at)) })
	}
	if e.central = len(e.nodes) > 0; !e.central {
		q.eachEnd(false, func(node int, p, end ai.Vec2) bool { return add(node, g.legCost(p, end)+octile(end, to.at)) })
	}
}

// mayAimAtCentre reports whether the best way to the goal's centre, if there is
// one, also is the best into the goal. A wall or dear ground within the goal can make them differ.
func (q *question) mayAimAtCentre() bool {
	g, to := q.grid, q.goal
	if to.inTouch || to.inSight && !g.unlike || to.within == 0 {
		return true
	}
	if !g.has(cellOf(to.at)) {
		return false
	}
	first, last := around(to.at, to.within+legReach+q.radius)
	if to.inSight && g.opaque.rows.anyIn(first, last) {
		return false
	}
	return (to.within < 1 || !g.walls.rows.anyIn(first, last)) && (g.costly == 0 || g.commonCost(first, last) == 1)
}

func (q *question) hasEnd() (found bool) {
	stop := func(int, ai.Vec2, ai.Vec2) bool {
		found = true
		return false
	}
	if q.eachEnd(true, stop); !found && q.goal.within > 0 {
		q.eachEnd(false, stop)
	}
	return found
}

// eachEnd visits, until visit returns false, the nodes that the body can get to and
// that have a last leg: those round the goal's centre, or those in all of it.
func (q *question) eachEnd(central bool, visit func(node int, p, end ai.Vec2) bool) {
	g, to, reach := q.grid, q.goal, legReach
	if !g.has(cellOf(to.at)) {
		return
	}
	if !central {
		reach += to.within
	}
	// A body comes from outside, so it meets the rim first, unless it must come on until it sees.
	inner := to.within - 2*legReach
	if central || to.inSight || to.inTouch {
		inner = -1
	}
	first, last := around(to.at.Sub(q.point(Cell{})), reach)
	for y := max(first.Y, 0); y <= min(last.Y, g.height-1); y++ {
		for x := max(first.X, 0); x <= min(last.X, g.width-1); x++ {
			c := Cell{x, y}
			p := q.point(c)
			if offset := p.Sub(to.at); offset.X < -reach || offset.Y < -reach || offset.Len() < inner || !q.canGetTo(q.islandOf(c)) {
				continue
			}
			if end, ok := q.lastLeg(p, central); ok && !visit(q.index(c), p, end) {
				return
			}
		}
	}
}

func (q *question) lastLeg(p ai.Vec2, central bool) (ai.Vec2, bool) {
	if central && q.grid.passable(p, q.goal.at, q.radius) {
		return q.goal.at, true
	}
	return q.goal.lastLeg(q.grid, p, q.radius)
}
