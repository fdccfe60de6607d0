package components

import (
	"iter"
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// MapOf returns the map that a world uses for paths and sight, as it applies to one kind
// of mover. The default kind is "".
func MapOf(w *world.World, mover string) nav.View {
	return nav.ViewOf(stock[*pathsModule](w).source, mover)
}

// SetMap replaces the map that a world uses for paths and sight. nil means no map. You
// need not call it after changing a map in place.
func SetMap(w *world.World, m nav.Map) {
	stock[*pathsModule](w).source = m
	if board := boardOf(nav.ViewOf(m, "")); board != nil {
		m = board.Grid()
	}
	if grid := nav.ViewOf(m, "").Grid(); grid != nil {
		grid.Prepare(0)
		for _, mover := range grid.Movers() {
			grid.For(mover).Prepare(0)
		}
	}
}

// SharedFields yields the path searches that agents of one kind of mover have recently
// shared. It is for debug drawing, between updates.
func SharedFields(w *world.World, mover string) iter.Seq[nav.Field] {
	p, grid := stock[*pathsModule](w), MapOf(w, mover).Grid()
	return func(yield func(nav.Field) bool) {
		if line := p.lines.of(mover); line != nil {
			if field, ok := line.finder.Field(); ok && !yield(field) {
				return
			}
		}
		for i := 0; grid != nil && i < len(p.finders.idle); i++ {
			for field := range p.finders.idle[i].Fields(grid) {
				if !yield(field) {
					return
				}
			}
		}
	}
}

// pathsModule holds the map, and finds the agents' paths over it.
type pathsModule struct {
	source  nav.Map
	budget  int // for each update; 0 searches at once
	finders finders
	lines   searchLines
	sketch  sketch

	measurers     finders // for path_cost, whose searches must not crowd out those that walkers share
	linkBehaviour LinkBehaviour
}

// finders lends a finder to each goroutine that ticks agents. Which one it gets changes no path.
type finders struct {
	lock sync.Mutex
	idle []*nav.SharedFinder
}

func (f *finders) find(view nav.View, route nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	grid := view.Grid()
	if grid == nil {
		return view.FindPath(route, path)
	}
	finder := f.borrow()
	defer f.giveBack(finder)
	return finder.Find(grid, route, path)
}

func (f *finders) borrow() (finder *nav.SharedFinder) {
	f.lock.Lock()
	defer f.lock.Unlock()
	last := len(f.idle) - 1
	if last < 0 {
		return new(nav.SharedFinder)
	}
	finder, f.idle = f.idle[last], f.idle[:last]
	return finder
}

func (f *finders) giveBack(finder *nav.SharedFinder) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.idle = append(f.idle, finder)
}

func (*pathsModule) Name() string { return "paths" }

func (p *pathsModule) Join(w *world.World) { SetMap(w, p.source) }

// find returns a route's waypoints in path's storage. Under a budget, a route that needs a
// search of a grid is running, and leaves path alone, until a later call with the same route.
func (p *pathsModule) find(walker *Walker, route nav.Route, path []ai.Vec2) ([]ai.Vec2, ai.Status) {
	c, mover, grid := walker.c, walker.Mover, walker.Map.Grid()
	if p.budget <= 0 || grid == nil {
		path, found := p.finders.find(walker.Map, route, path)
		return path, ai.Result(found)
	}
	w, agent := world.Of(c), c.Entity()
	if line := p.lines.of(mover); line != nil {
		if s := line.byAgent[agent]; s != nil && s.Route == route && s.Status != ai.None {
			status := s.Status
			if status == ai.Running {
				return path, status
			}
			s.Status = ai.None
			return append(path[:0], s.Path...), status
		}
	}
	finder := ai.Scratch[nav.Finder](c)
	finder.Begin(grid, route)
	path, status, _ := finder.Continue(1, path)
	if status == ai.Running {
		c.Defer(func() {
			p.lines.submit(w, mover, pathSearch{Agent: agent, Route: route, Fresh: true, Status: ai.Running})
		})
	}
	return path, status
}

// cancelLater gives up the search for a route after this tick, if it is still the agent's.
func (p *pathsModule) cancelLater(c *ai.Context, route nav.Route) {
	agent := c.Entity()
	c.Defer(func() {
		for _, line := range p.lines {
			if s := line.byAgent[agent]; s != nil && s.Route == route {
				line.cancel(agent)
			}
		}
	})
}

func (p *pathsModule) Removed(_ *world.World, e ai.Entity) { p.lines.cancel(e) }

// Plan spends one update's budget on the searches.
func (p *pathsModule) Plan(w *world.World, _ time.Duration) { p.lines.serve(w, p.source, p.budget) }

func (p *pathsModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	state := reused[pathsState](reuse)
	p.lines.capture(w, state, saved)
	return state
}

// Reinstate keeps no search if there is no budget, since find then asks for none.
func (p *pathsModule) Reinstate(w *world.World, state any) {
	if p.budget <= 0 {
		state = new(pathsState)
	}
	p.lines.reinstate(w, state.(*pathsState))
}
