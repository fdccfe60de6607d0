package goap

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// mind is what a planner keeps for one agent. It is memory, so that its lists
// serve every run; only Barred, Shelved and Failures are meant to outlast one. Saves hold these fields.
type mind struct {
	_    ai.Versioned
	Goal string // being pursued
	Plan []planned
	Next int // the place in Plan of the running step, or of the one to start

	Running task      // which may outlast its plan, while another is sought
	Before  []reading // the sensed facts that it changes, as they were at its start

	Sought   string  // the goal of the search under way
	Problem  problem // of that search
	Examined int     // by the latest search

	Barred  []bar
	Shelved []shelf

	Failures []failedSearch // the latest for each goal
}

// failedSearch keeps a search from being repeated while its grounds are the same.
type failedSearch struct {
	Goal     string
	Grounds  digest
	Missing  bound
	Overflow bool
}

type planned struct {
	Task task
	Cost float64
}

type reading struct {
	Fact  string
	Value int64
}

// bar keeps a step that failed out of plans.
type bar struct {
	Task task
	Goal string // that was being pursued
	Rest ai.Cooldown
}

// shelf sets aside a goal for which no plan was found.
type shelf struct {
	Goal     string
	Fact     string
	Missing  bound
	Overflow bool
	Rest     ai.Cooldown
}

func (m *mind) ahead() []planned { return m.Plan[min(max(m.Next, 0), len(m.Plan)):] }

func (m *mind) dropPlan() { m.Plan, m.Next = m.Plan[:0], 0 }

func (m *mind) isBarred(t task) bool {
	return slices.ContainsFunc(m.Barred, func(b bar) bool { return b.Task == t })
}

func (m *mind) shelfOf(goal string) *shelf {
	if i := slices.IndexFunc(m.Shelved, func(s shelf) bool { return s.Goal == goal }); i >= 0 {
		return &m.Shelved[i]
	}
	return nil
}

// forgive lets back the steps and goals whose rest is over. A step also waits
// for its pursuit to end, and a goal for any search, or those that are slow to
// fail would take turns for ever and keep the others from being tried.
func (m *mind) forgive(c *ai.Context) {
	m.Barred = slices.DeleteFunc(m.Barred, func(b bar) bool { return b.Goal != m.Goal && b.Rest.Ready(c) })
	if m.Sought == "" {
		m.Shelved = slices.DeleteFunc(m.Shelved, func(s shelf) bool { return s.Rest.Ready(c) })
	}
}

func (p *planner) Start(c *ai.Context) { p.Stop(c, ai.Interrupted) }

func (p *planner) Stop(c *ai.Context, _ ai.Outcome) {
	m := p.mind.Get(c)
	p.endSearch(c, m)
	m.dropPlan()
	m.Goal = ""
	p.forgetStep(c, m)
}

func (p *planner) forgetStep(c *ai.Context, m *mind) {
	if m.Running, m.Before = (task{}), m.Before[:0]; !p.def.closed {
		p.offered.Clear(c)
	}
}

// Restore drops a search that no planner could have begun.
func (p *planner) Restore(c *ai.Context) (inside *ai.Graph, ok bool) {
	m := p.mind.Get(c)
	if m.Sought != "" && (m.Examined < 0 || !m.Problem.isSound(p.def.limit)) {
		p.endSearch(c, m)
	}
	if source := p.source(c); source != nil && m.Running.By != 0 {
		inside = source.Behaviour(m.Running.Name)
	}
	return inside, true
}

func (p *planner) endSearch(c *ai.Context, m *mind) {
	if r := p.searcher.Get(c).Value; r != nil && r.agent == c.Agent() {
		r.release(&p.searches)
	}
	m.Sought = ""
	m.Problem.reset()
}
