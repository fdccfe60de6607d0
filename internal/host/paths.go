package host

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Paths is the line of path searches that share a budget. An agent has at most one.
type Paths struct {
	Budget int // for each update; 0 searches at once

	line    []*Search // the unfinished, and some that were cancelled
	byAgent map[ai.Entity]*Search
	finder  nav.Finder
	begun   *Search // the one in the finder
	grid    *nav.Grid
}

// Search is one path search, as plain data.
type Search struct {
	Agent  ai.Entity
	Route  nav.Route
	Spent  int       // the work done so far
	Status ai.Status // Running until it has a result; None once cancelled or collected
	Path   []ai.Vec2
}

// FindPath returns a route's waypoints in path's storage. Under a budget it is
// running, and leaves path alone, until a later call with the same route.
func (h *Host) FindPath(c *ai.Context, route nav.Route, path []ai.Vec2) ([]ai.Vec2, ai.Status) {
	if h.Paths.Budget <= 0 {
		path, found := ai.Scratch[nav.Finder](c).Find(h.Grid, route, path)
		return path, ai.Result(found)
	}
	agent := c.Entity()
	switch s := h.Paths.byAgent[agent]; {
	case s == nil || s.Route != route || s.Status == ai.None:
		c.Defer(func() { h.submit(Search{Agent: agent, Route: route, Status: ai.Running}) })
	case s.Status != ai.Running:
		status := s.Status
		s.Status = ai.None
		return append(path[:0], s.Path...), status
	}
	return path, ai.Running
}

// CancelPath gives up the search for a route, if it is still the agent's.
func (h *Host) CancelPath(c *ai.Context, route nav.Route) {
	agent := c.Entity()
	c.Defer(func() {
		if s := h.Paths.byAgent[agent]; s != nil && s.Route == route {
			h.Paths.cancel(agent)
		}
	})
}

func (h *Host) submit(s Search) {
	if h.Agent(s.Agent, false) == nil {
		return
	}
	p := &h.Paths
	if p.cancel(s.Agent); p.byAgent == nil {
		p.byAgent = map[ai.Entity]*Search{}
	}
	if p.byAgent[s.Agent] = &s; s.Status == ai.Running {
		p.line = append(p.line, &s)
	}
}

func (p *Paths) cancel(agent ai.Entity) {
	if s := p.byAgent[agent]; s != nil {
		s.Status = ai.None
		delete(p.byAgent, agent)
	}
}

// SearchPaths spends one update's budget on the searches, in order of arrival.
func (h *Host) SearchPaths() {
	p := &h.Paths
	for left := p.Budget; left > 0 && len(p.line) > 0 && h.Grid != nil; {
		s := p.line[0]
		if s.Status == ai.Running {
			left -= p.work(h.Grid, s, left)
		}
		if s.Status != ai.Running {
			p.line[0], p.line = nil, p.line[1:]
		}
	}
	if len(p.line) > 2*len(p.byAgent) {
		p.line = slices.DeleteFunc(p.line, func(s *Search) bool { return s.Status != ai.Running })
	}
}

func (p *Paths) work(grid *nav.Grid, s *Search, budget int) (work int) {
	if p.begun != s || p.grid != grid {
		p.begun, p.grid = s, grid
		if p.finder.Begin(grid, s.Route); s.Spent > 0 {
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

// Searches returns copies of the searches: the line in order, then the uncollected results.
func (h *Host) Searches() (searches []Search) {
	for _, s := range h.Paths.line {
		if s.Status == ai.Running {
			searches = append(searches, Search{Agent: s.Agent, Route: s.Route, Spent: s.Spent, Status: ai.Running})
		}
	}
	if len(h.Paths.byAgent) == 0 {
		return searches
	}
	byOrder := func(a, b *Search) int { return cmp.Compare(h.Order(a.Agent), h.Order(b.Agent)) }
	for _, s := range slices.SortedFunc(maps.Values(h.Paths.byAgent), byOrder) {
		if s.Status.Finished() {
			searches = append(searches, *s)
		}
	}
	return searches
}

// SetSearches replaces the searches. With no budget none is kept, since FindPath then asks for none.
func (h *Host) SetSearches(searches []Search) {
	clear(h.Paths.byAgent)
	if h.Paths.line, h.Paths.begun = nil, nil; h.Paths.Budget <= 0 {
		return
	}
	for _, s := range searches {
		h.submit(s)
	}
}
