package nav

import (
	"math"
	"slices"
	"sync"

	"github.com/ebimiso/ebimiso/ai"
)

// Finder finds paths. Its zero value is ready to use, on any grid. It keeps its
// working memory between calls, 16 bytes a cell and a little more, so a warm
// Finder does not allocate. Give each goroutine its own.
type Finder struct {
	grid     *Grid
	route    Route
	revision uint64 // of the grid that the work was done on
	spent    int
	status   ai.Status // None until the first unit of work

	question  question
	starts    []terminal
	ends      recentEnds
	heuristic heuristic
	trail     trail

	own    field
	shares bool    // BeginShared began it
	fields *fields // those of a SharedFinder
	lent   *field  // the one of them that serves this route, if any
}

// Find returns the waypoints that follow r.From, appended to path[:0]; there is
// at least one. It returns path[:0] and false if there is no way, if From or To
// is outside the grid, or if a value in r is negative or not a number; it knows
// that without a search, and [Grid.WhyNot] says which. Within one release, the
// same grid and route always give the same path.
//
// It finds the cheapest path in steps to the eight neighbouring cells, without
// cutting corners, and then straightens it wherever that neither raises its
// cost nor crosses costlier ground. Cost is that of the ground under the body's
// centre. The path passes [Grid.CanFollow]: if the body starts overlapping a wall, the first
// leg leads out to where [Grid.Slide] would push it, and a [Link] is a leg from its one end to its other.
//
// Clearance is exact for bodies up to one cell wide. A wider body gets through wherever a
// square would whose side is its diameter rounded up to whole cells, which covers every
// corridor and door along the grid that it fits. Find may refuse a wider body a tight
// diagonal gap between two corners, or a start or an end in a space so tight that no
// straight move leads out of it.
//
// Find ends any search that was begun with [Finder.Begin].
func (f *Finder) Find(g *Grid, r Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	f.Begin(g, r)
	path, status, _ := f.Continue(math.MaxInt, path)
	return path, status == ai.Success
}

// finders serve [Grid.FindPath].
var finders = sync.Pool{New: func() any { return new(Finder) }}

// FindPath implements [Map], with a [Finder] that it borrows. For many searches, keep one of your own.
func (g *Grid) FindPath(r Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	f := finders.Get().(*Finder)
	defer finders.Put(f)
	return f.Find(g, r, path)
}

// Begin sets up a search for [Finder.Continue] to run in parts, and replaces any search
// in progress. It does no work itself.
func (f *Finder) Begin(g *Grid, r Route) {
	f.grid, f.route, f.revision, f.spent, f.status, f.shares = g, r, g.revision, 0, ai.None, false
}

// BeginShared is like Begin, for one of many routes to the same goal. The search spreads
// evenly from the goal. If the previous search was also shared and the grid has not
// changed, it continues from where that one stopped. So the first route costs more than
// with Begin, and the others cost almost nothing. The paths are the same as with Begin.
func (f *Finder) BeginShared(g *Grid, r Route) {
	f.Begin(g, r)
	f.shares = true
}

// Forget drops the search that BeginShared keeps, but keeps the Finder's storage for
// reuse.
func (f *Finder) Forget() { f.own.isField = false }

// Shared returns the route and the amount of work that would rebuild the search that
// BeginShared keeps. To rebuild it, call Forget, then BeginShared with the route, and
// then Continue with the work. work is 0 if no search is kept.
func (f *Finder) Shared() (r Route, work int) {
	if !f.own.isField {
		return r, 0
	}
	return f.own.farthest, f.own.work + 1
}

// Continue does at most budget units of work on the search, and returns how
// many it did. A unit is one cell examined, or a dozen or so jumped
// over. The first unit settles a route that has no path, or a straight one.
// While the status is Running, result is path, untouched. On Success or Failure
// it is what [Finder.Find] gives, and further calls give it again for no work.
// Continue panics if nothing was begun.
//
// Progress depends only on the grid as it is now and on the sum of the work so far,
// however that was split. So to save a search, keep its route and that sum; to restore
// it, Begin and Continue with the sum. In the same way, a search whose grid has changed
// starts again, and first repeats that sum of work outside the budget. That takes no
// longer than one Find, and it means that frequent changes cannot stop a search from
// finishing.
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

// advance spends one unit to open the route, one on each node, and one to trace the path.
func (f *Finder) advance(budget int) (work int) {
	if f.status == ai.None && budget > 0 {
		f.status, work = f.open(), 1
	}
	if f.status != ai.Running || work >= budget {
		return work
	}
	s := &f.own
	if f.lent != nil {
		s = f.lent
	}
	steps, done := s.advance(budget - work)
	if work += steps; steps > 0 {
		s.farthest = f.route
	}
	if !done || work == budget {
		return work
	}
	if f.status = ai.Result(s.best < noWay); f.status == ai.Success {
		s.straightener.path(&s.search, &f.question, f.ends[0].central, &f.trail)
	}
	return work + 1
}

// open settles the routes that need no search, and begins one for the rest.
func (f *Finder) open() ai.Status {
	q := &f.question
	if f.lent = nil; q.pose(f.grid, f.route) != "" {
		return ai.Failure
	}
	if f.route.Closest && !q.isReachable() {
		q.settle()
	}
	// Nothing but a shortcut beats a straight line over the cheapest ground.
	end, straight := q.straight()
	cheapest := false
	if f.trail.reset(q.start, end); straight {
		_, peak := f.grid.lineCost(q.start, end)
		if cheapest = peak <= 1; cheapest && len(f.grid.passages.byName) == 0 {
			return ai.Success
		}
	}
	if q.findIslands() == 0 {
		return ai.Result(straight)
	}
	h := &f.heuristic
	if cheapest {
		if h.build(q.lattice, q.start); h.estimate(q.spotAt(end)) == h.body.to(q.spotAt(end)) {
			return ai.Success
		}
	}
	ends := f.ends.find(q)
	if len(ends.nodes) == 0 {
		return ai.Result(straight)
	}
	f.starts = q.starts(f.starts[:0])
	s, key := &f.own, fieldKey{q.lattice, f.grid.revision, ends.hash}
	if f.lent = f.fields.lend(key, &f.own); f.lent != nil {
		s = f.lent
	}
	isField := f.shares || f.lent != nil
	if !isField && !cheapest {
		h.build(q.lattice, q.start)
	}
	if s.aim(q.start, q.lattice, f.starts, *h); isField && s.isField && s.key == key {
		s.review()
	} else {
		s.key, s.isField, s.farthest = key, isField, f.route
		s.begin(q.lattice, ends.nodes)
		s.straightener.reset()
	}
	return ai.Running
}

// waypoints appends the trail to path, sparing the ends of the route and of links the rounding of a change of units.
func (f *Finder) waypoints(path []ai.Vec2) []ai.Vec2 {
	g, r, crossed := f.grid, f.route, f.trail.crossed
	from, to, last := g.toCells(r.From), g.toCells(r.To), r.From
	path = slices.Grow(path, len(f.trail.points))
	for i, point := range f.trail.points {
		next, crosses := g.toWorld(point), len(crossed) > 0 && i == crossed[0].first+1
		switch {
		case crosses:
			next, crossed = crossed[0].ends[1], crossed[1:]
		case len(crossed) > 0 && i == crossed[0].first:
			next = crossed[0].ends[0]
		case i == 0 && point == from:
			continue
		case point == to:
			next = r.To
		case point == from:
			next = r.From
		}
		if !crosses && g.passages.mayStartAt(last) {
			if _, isLink := g.LinkBetween(last, next); isLink {
				path = append(path, last.Add(next).Scale(0.5)) // or the walk would be taken for the link
			}
		}
		path, last = append(path, next), next
	}
	return path
}
