package components

import (
	"cmp"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// GridOf returns a world's map for paths and sight, or nil if it has none.
func GridOf(w *world.World) *nav.Grid { return stock[*pathsModule](w).grid }

// SetGrid replaces that map. Changes to its cells need no call.
func SetGrid(w *world.World, grid *nav.Grid) { stock[*pathsModule](w).grid = grid }

// pathsModule holds the map, and the line of path searches that share a budget. An agent has at most one.
type pathsModule struct {
	grid   *nav.Grid
	budget int // for each update; 0 searches at once

	line    []*pathSearch // the unfinished, and some that were cancelled
	byAgent map[ai.Entity]*pathSearch
	finder  nav.Finder
	begun   *pathSearch // the one in the finder
	begunOn *nav.Grid
}

// pathSearch is one search, as plain data.
type pathSearch struct {
	Agent  ai.Entity
	Route  nav.Route
	Spent  int       // the work done so far
	Status ai.Status // Running until it has a result; None once cancelled or collected
	Path   []ai.Vec2
}

// pathsState has the line in order, then the uncollected results.
type pathsState struct{ searches []pathSearch }

func (*pathsModule) Name() string { return "paths" }

// find returns a route's waypoints in path's storage. Under a budget it is
// running, and leaves path alone, until a later call with the same route.
func (p *pathsModule) find(c *ai.Context, route nav.Route, path []ai.Vec2) ([]ai.Vec2, ai.Status) {
	if p.budget <= 0 {
		path, found := ai.Scratch[nav.Finder](c).Find(p.grid, route, path)
		return path, ai.Result(found)
	}
	w, agent := world.Of(c), c.Entity()
	switch s := p.byAgent[agent]; {
	case s == nil || s.Route != route || s.Status == ai.None:
		c.Defer(func() { p.submit(w, pathSearch{Agent: agent, Route: route, Status: ai.Running}) })
	case s.Status != ai.Running:
		status := s.Status
		s.Status = ai.None
		return append(path[:0], s.Path...), status
	}
	return path, ai.Running
}

// cancelLater gives up the search for a route after this tick, if it is still the agent's.
func (p *pathsModule) cancelLater(c *ai.Context, route nav.Route) {
	agent := c.Entity()
	c.Defer(func() {
		if s := p.byAgent[agent]; s != nil && s.Route == route {
			p.cancel(agent)
		}
	})
}

func (p *pathsModule) submit(w *world.World, s pathSearch) {
	if w.Agent(s.Agent) == nil {
		return
	}
	if p.cancel(s.Agent); p.byAgent == nil {
		p.byAgent = map[ai.Entity]*pathSearch{}
	}
	if p.byAgent[s.Agent] = &s; s.Status == ai.Running {
		p.line = append(p.line, &s)
	}
}

func (p *pathsModule) cancel(agent ai.Entity) {
	if s := p.byAgent[agent]; s != nil {
		s.Status = ai.None
		delete(p.byAgent, agent)
	}
}

func (p *pathsModule) Removed(_ *world.World, e ai.Entity) { p.cancel(e) }

// Plan spends one update's budget on the searches, in order of arrival.
func (p *pathsModule) Plan(w *world.World, _ time.Duration) {
	for left := p.budget; left > 0 && len(p.line) > 0 && p.grid != nil; {
		s := p.line[0]
		if w.Agent(s.Agent) == nil {
			p.cancel(s.Agent) // the entity has lost its Behaviour
		}
		if s.Status == ai.Running {
			left -= p.work(s, left)
		}
		if s.Status != ai.Running {
			p.line[0], p.line = nil, p.line[1:]
		}
	}
	if len(p.line) > 2*len(p.byAgent) {
		p.line = slices.DeleteFunc(p.line, func(s *pathSearch) bool { return s.Status != ai.Running })
	}
}

func (p *pathsModule) work(s *pathSearch, budget int) (work int) {
	if p.begun != s || p.begunOn != p.grid {
		p.begun, p.begunOn = s, p.grid
		if p.finder.Begin(p.grid, s.Route); s.Spent > 0 {
			// A restored search does again what it had done, outside the budget.
			if s.Path, s.Status, _ = p.finder.Continue(s.Spent, s.Path); s.Status != ai.Running {
				return 1
			}
		}
	}
	s.Path, s.Status, work = p.finder.Continue(budget, s.Path)
	s.Spent += work
	return max(work, 1)
}

func (p *pathsModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	state := reused[pathsState](reuse)
	state.searches = state.searches[:0]
	kept := func(s *pathSearch) bool { return w.Agent(s.Agent) != nil && (saved == nil || saved(s.Agent)) }
	for _, s := range p.line {
		if s.Status == ai.Running && kept(s) {
			state.searches = append(state.searches, pathSearch{Agent: s.Agent, Route: s.Route, Spent: s.Spent, Status: ai.Running})
		}
	}
	waiting := len(state.searches)
	for _, s := range p.byAgent {
		if s.Status.Finished() && kept(s) {
			state.searches = append(state.searches, *s) // a finished search's path never changes
		}
	}
	slices.SortFunc(state.searches[waiting:], func(a, b pathSearch) int { return cmp.Compare(w.Order(a.Agent), w.Order(b.Agent)) })
	return state
}

// Reinstate keeps no search if there is no budget, since find then asks for none.
func (p *pathsModule) Reinstate(w *world.World, state any) {
	clear(p.byAgent)
	if p.line, p.begun = nil, nil; p.budget <= 0 {
		return
	}
	for _, s := range state.(*pathsState).searches {
		p.submit(w, s)
	}
}
