package components

import (
	"iter"
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// GridOf returns a world's map for paths and sight, or nil if it has none.
func GridOf(w *world.World) *nav.Grid { return stock[*pathsModule](w).grid }

// SetGrid replaces that map. Changes to its cells need no call.
func SetGrid(w *world.World, grid *nav.Grid) {
	if stock[*pathsModule](w).grid = grid; grid != nil {
		grid.Prepare(0)
	}
}

// SharedFields yields the searches that a world's agents have lately shared, for drawing between updates.
func SharedFields(w *world.World) iter.Seq[nav.Field] {
	p := stock[*pathsModule](w)
	return func(yield func(nav.Field) bool) {
		if field, ok := p.line.finder.Field(); ok && !yield(field) || p.grid == nil {
			return
		}
		for _, finder := range p.finders.idle {
			for field := range finder.Fields(p.grid) {
				if !yield(field) {
					return
				}
			}
		}
	}
}

// pathsModule holds the map, and finds the agents' paths over it.
type pathsModule struct {
	grid    *nav.Grid
	budget  int // for each update; 0 searches at once
	finders finders
	line    searchLine
	sketch  sketch
}

// finders lends a finder to each goroutine that ticks agents. Which one it gets changes no path.
type finders struct {
	lock sync.Mutex
	idle []*nav.SharedFinder
}

func (f *finders) find(grid *nav.Grid, route nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	var finder *nav.SharedFinder
	f.lock.Lock()
	if last := len(f.idle) - 1; last >= 0 {
		finder, f.idle = f.idle[last], f.idle[:last]
	} else {
		finder = new(nav.SharedFinder)
	}
	f.lock.Unlock()

	path, found := finder.Find(grid, route, path)

	f.lock.Lock()
	defer f.lock.Unlock()
	f.idle = append(f.idle, finder)
	return path, found
}

func (*pathsModule) Name() string { return "paths" }

func (p *pathsModule) Join(w *world.World) { SetGrid(w, p.grid) }

// find returns a route's waypoints in path's storage. Under a budget, a route
// that needs a search is running, and leaves path alone, until a later call with the same route.
func (p *pathsModule) find(c *ai.Context, route nav.Route, path []ai.Vec2) ([]ai.Vec2, ai.Status) {
	if p.budget <= 0 {
		path, found := p.finders.find(p.grid, route, path)
		return path, ai.Result(found)
	}
	w, agent := world.Of(c), c.Entity()
	if s := p.line.byAgent[agent]; s != nil && s.Route == route && s.Status != ai.None {
		status := s.Status
		if status == ai.Running {
			return path, status
		}
		s.Status = ai.None
		return append(path[:0], s.Path...), status
	}
	finder := ai.Scratch[nav.Finder](c)
	finder.Begin(p.grid, route)
	path, status, _ := finder.Continue(1, path)
	if status == ai.Running {
		c.Defer(func() { p.line.submit(w, pathSearch{Agent: agent, Route: route, Fresh: true, Status: ai.Running}) })
	}
	return path, status
}

// cancelLater gives up the search for a route after this tick, if it is still the agent's.
func (p *pathsModule) cancelLater(c *ai.Context, route nav.Route) {
	agent := c.Entity()
	c.Defer(func() {
		if s := p.line.byAgent[agent]; s != nil && s.Route == route {
			p.line.cancel(agent)
		}
	})
}

func (p *pathsModule) Removed(_ *world.World, e ai.Entity) { p.line.cancel(e) }

// Plan spends one update's budget on the searches.
func (p *pathsModule) Plan(w *world.World, _ time.Duration) {
	for _, s := range p.line.waiting {
		if w.Agent(s.Agent) == nil {
			p.line.cancel(s.Agent) // the entity has lost its Behaviour
		}
	}
	if p.line.admit(w); p.grid != nil {
		p.line.serve(p.grid, p.budget)
	}
	p.line.tidy()
}

func (p *pathsModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	state := reused[pathsState](reuse)
	p.line.capture(w, state, saved)
	return state
}

// Reinstate keeps no search if there is no budget, since find then asks for none.
func (p *pathsModule) Reinstate(w *world.World, state any) {
	if p.budget <= 0 {
		state = new(pathsState)
	}
	p.line.reinstate(w, state.(*pathsState))
}
