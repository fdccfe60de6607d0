package nav

import (
	"math"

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
}

// Finder finds paths. Its zero value is ready to use, on any grid. It keeps its
// working memory between calls, 16 bytes a cell and a little more, so a warm
// Finder does not allocate. Give each goroutine its own.
type Finder struct {
	grid     *Grid
	route    Route
	revision uint64 // of the grid that the work was done on
	spent    int
	status   ai.Status // None until the first unit of work

	search search
	trail  []waypoint // in cells, from where the body fits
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
//
// Find ends any search that was begun with [Finder.Begin].
func (f *Finder) Find(g *Grid, r Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	f.Begin(g, r)
	path, status, _ := f.Continue(math.MaxInt, path)
	return path, status == ai.Success
}

// Begin sets up a search for [Finder.Continue] to do in parts, in place of any
// that is under way. It does no work itself.
func (f *Finder) Begin(g *Grid, r Route) {
	f.grid, f.route, f.revision, f.spent, f.status = g, r, g.revision, 0, ai.None
}

// Continue does at most budget units of work on the search, and returns how
// many it did. A unit is one cell examined. While the status is Running, result
// is path, untouched. On Success or Failure it is what [Finder.Find] gives, and
// further calls give it again for no work. Continue panics if nothing was begun.
//
// Progress depends only on the grid as it is now and on the sum of the work so
// far, however that was split. So to save a search, keep its route and that sum;
// to restore it, Begin and Continue with the sum. Likewise, a search whose grid
// has changed starts again and first redoes that sum, outside the budget. That
// takes no longer than one Find, and no run of changes can starve a search.
func (f *Finder) Continue(budget int, path []ai.Vec2) (result []ai.Vec2, status ai.Status, work int) {
	if f.grid == nil {
		panic("nav.Finder.Continue: there is no search; call Begin first")
	}
	if f.revision != f.grid.revision {
		f.revision, f.status = f.grid.revision, ai.None
		f.advance(f.spent)
	}
	work = f.advance(budget)
	f.spent += work
	switch f.status {
	case ai.Success:
		return f.waypoints(path[:0]), ai.Success, work
	case ai.Failure:
		return path[:0], ai.Failure, work
	}
	return path, ai.Running, work
}

func (f *Finder) advance(budget int) (work int) {
	for ; work < budget && !f.status.Finished(); work++ {
		switch {
		case f.status == ai.None:
			f.status = f.open()
		case f.search.step():
		case f.search.found():
			f.trail = smooth(f.grid, f.search.trace(f.trail), f.search.radius)
			f.status = ai.Success
		default:
			f.status = ai.Failure
		}
	}
	return work
}

// open settles the routes that need no search, and begins one for the rest.
func (f *Finder) open() ai.Status {
	g, r := f.grid, f.route
	from, to, radius := g.toCells(r.From), goal{g.toCells(r.To), r.Within / g.cellSize}, r.Radius/g.cellSize
	if valid := radius >= 0 && finite(radius) && to.within >= 0; !valid || !g.has(cellOf(from)) || !g.has(cellOf(to.at)) {
		return ai.Failure
	}
	start, fits := g.freed(from, radius)
	if !fits || to.within == 0 && !g.passable(to.at, to.at, radius) {
		return ai.Failure
	}
	// Nothing beats a straight line over the cheapest ground.
	if end := to.entry(start); g.passable(start, end, radius) {
		if _, peak := g.lineCost(start, end); peak <= 1 {
			f.trail = append(f.trail[:0], waypoint{at: start}, waypoint{at: end})
			return ai.Success
		}
	}
	f.search.begin(g, start, to, radius)
	return ai.Running
}

// freed returns p, or where a body that overlaps a wall there would be pushed to.
func (g *Grid) freed(p ai.Vec2, radius float64) (at ai.Vec2, fits bool) {
	if g.passable(p, p, radius) {
		return p, true
	}
	at, _, _ = g.unstick(p, max(radius, thin))
	return at, g.passable(at, at, radius)
}

// waypoints appends the trail to path, sparing the route's own ends the
// rounding of a change of units.
func (f *Finder) waypoints(path []ai.Vec2) []ai.Vec2 {
	g, r := f.grid, f.route
	from, to := g.toCells(r.From), g.toCells(r.To)
	if start := f.trail[0].at; start != from {
		path = append(path, g.toWorld(start))
	}
	for _, w := range f.trail[1:] {
		switch w.at {
		case to:
			path = append(path, r.To)
		case from:
			path = append(path, r.From)
		default:
			path = append(path, g.toWorld(w.at))
		}
	}
	return path
}
