package nav

import "github.com/ebimiso/ebimiso/ai"

// Route is a request for a path.
type Route struct {
	From, To ai.Vec2

	// Radius is the radius of the body: zero or more.
	Radius float64

	// Within lets the path end at any reachable spot this close to To, so that
	// a target that hugs a wall or stands on a blocked cell can be reached.
	// The distance is a straight line, which may cross a wall. Zero means To itself.
	Within float64
}

// Finder finds paths. Its zero value is ready to use, on any grid. It keeps its
// working memory between calls, 16 bytes a cell and a little more, so a warm
// Finder does not allocate. Give each goroutine its own.
type Finder struct {
	search search
	trail  []waypoint
}

// Find returns the waypoints that follow r.From, appended to path[:0]; there is
// at least one. It returns path[:0] and false if there is no way, if From or To
// is outside the grid, or if a value in r is negative or not a number. The same
// grid and route always give the same path.
//
// It finds the cheapest path in steps to the eight neighbouring cells, without
// cutting corners, and then straightens it wherever that neither raises its
// cost nor crosses costlier ground. Cost is that of the ground under the body's
// centre. Every leg passes [Grid.CanWalk], except that if the body starts
// overlapping a wall, the first leg leads out to where [Grid.Slide] would push it.
//
// Clearance is exact for bodies up to one cell wide. A wider body gets through
// wherever a square would whose side is its diameter rounded up to whole cells,
// which covers every corridor and door along the grid that it fits. It may be
// refused a tighter, slanting gap between two corners, or a start or an end in
// a nook so snug that no straight move leads out of it.
func (f *Finder) Find(g *Grid, r Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	path = path[:0]
	from, to := g.toCells(r.From), g.toCells(r.To)
	radius, within := r.Radius/g.cellSize, r.Within/g.cellSize
	if valid := radius >= 0 && finite(radius) && within >= 0; !valid || !g.has(cellOf(from)) || !g.has(cellOf(to)) {
		return path, false
	}
	start := from
	if !g.passable(from, from, radius) {
		start, _, _ = g.unstick(from, max(radius, thin))
	}
	if !g.passable(start, start, radius) || !f.plan(g, start, goal{to, within}, radius) {
		return path, false
	}

	if start != from {
		path = append(path, g.toWorld(start))
	}
	for _, w := range smooth(g, f.trail, radius)[1:] {
		switch w.at {
		case to:
			path = append(path, r.To)
		case from:
			path = append(path, r.From)
		default:
			path = append(path, g.toWorld(w.at))
		}
	}
	return path, true
}

// plan leaves in f.trail an unsmoothed path of two points or more.
func (f *Finder) plan(g *Grid, start ai.Vec2, to goal, radius float64) bool {
	if to.within == 0 && !g.passable(to.at, to.at, radius) {
		return false
	}
	// Nothing beats a straight line over the cheapest ground.
	if end := to.entry(start); g.passable(start, end, radius) {
		if _, peak := g.lineCost(start, end); peak <= 1 {
			f.trail = append(f.trail[:0], waypoint{at: start}, waypoint{at: end})
			return true
		}
	}
	s := &f.search
	s.begin(g, start, to, radius)
	for s.step() {
	}
	if !s.found() {
		return false
	}
	f.trail = s.trace(f.trail)
	return true
}

// goal is the disc in which a path may end.
type goal struct {
	at     ai.Vec2
	within float64
}

// entry returns the first point of the goal on a straight line from p. It is a
// hair inside the rim, so that a caller's own test of distance passes.
func (to goal) entry(p ai.Vec2) ai.Vec2 {
	away, reach := p.Sub(to.at), max(to.within-thin, 0)
	if away.Len() <= reach {
		return p
	}
	return to.at.Add(away.Unit().Scale(reach))
}

// lastLeg returns a point of the goal to which a body at p can walk directly.
func (to goal) lastLeg(g *Grid, p ai.Vec2, radius float64) (ai.Vec2, bool) {
	end := to.entry(p)
	if g.passable(p, end, radius) {
		return end, true
	}
	if to.within == 0 {
		return end, false
	}
	// A wall covers that part of the rim, but sliding may find the part that is free.
	end = g.slide(p, to.at.Sub(p), radius)
	return end, end.Dist(to.at) <= to.within && g.passable(p, end, radius)
}
