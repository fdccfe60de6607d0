package library

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
	"github.com/ebimiso/ebimiso/internal/document"
)

// change is one change to a library, which finish keeps only if there was no error.
type change struct {
	lib      *Library
	again    bool  // it is a reload
	before   index // what the ids that it touched had
	problems ai.Problems
	errors   map[string]int          // by file, from compiling
	refused  map[*ai.Definition]bool // before compiling
	compiled map[*ai.Definition]bool // alone or inside another graph
	nodes    int                     // compiled so far
	aliased  int                     // values that aliases have added so far
}

// begin starts a change. Defer undo, in case the game's own code panics in it.
func (l *Library) begin() *change {
	return &change{lib: l, before: index{}, errors: map[string]int{}, refused: map[*ai.Definition]bool{}, compiled: map[*ai.Definition]bool{}}
}

// undo does nothing after a change has been kept.
func (c *change) undo() {
	for id, entries := range c.before {
		c.set(id, entries)
	}
	c.before = nil
}

// own returns an id's entries as a list that the change may alter.
func (c *change) own(id string) []*entry {
	if _, touched := c.before[id]; touched {
		return c.lib.entries[id]
	}
	return slices.Clone(c.lib.entries[id])
}

func (c *change) set(id string, entries []*entry) {
	if _, touched := c.before[id]; !touched {
		c.before[id] = c.lib.entries[id]
	}
	if c.lib.entries[id] = entries; len(entries) == 0 {
		delete(c.lib.entries, id)
	}
}

func (c *change) remove(match func(*entry) bool) {
	for id, entries := range c.lib.entries {
		if slices.ContainsFunc(entries, match) {
			c.set(id, slices.DeleteFunc(c.own(id), match))
		}
	}
}

// compile compiles the new graphs, and the old ones that use an id that changed.
// In a reload it also compiles those that read data files.
func (c *change) compile() {
	var ids []string
	for id, entries := range c.lib.entries {
		if slices.ContainsFunc(entries, c.isStale) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids {
		entries := c.own(id)
		c.set(id, entries)
		for i, e := range entries {
			if c.isStale(e) {
				entries[i] = c.recompiled(e)
			}
		}
	}
}

func (c *change) isStale(e *entry) bool {
	for used := range e.uses {
		if _, touched := c.before[used.name]; touched || c.again && used.isData() {
			return true
		}
	}
	return e.def != nil && e.graph == nil
}

// recompiled keeps the old graph if nothing that it is made of has changed, so
// that its agents are left alone.
func (c *change) recompiled(e *entry) *entry {
	fresh := *e
	fresh.graph, fresh.uses = c.compileOne(e.def, e.place)
	if was := c.before[e.def.ID]; len(was) == 1 && was[0].version == fresh.version && maps.Equal(was[0].uses, fresh.uses) && was[0].graph != nil {
		fresh.graph = was[0].graph
	}
	return &fresh
}

func (c *change) compileOne(def *ai.Definition, place ai.Place) (*ai.Graph, versions) {
	if c.refused[def] || c.nodes > maxLoadNodes || c.errors[place.File] > document.MaxProblems {
		return nil, nil
	}
	uses := versions{}
	c.lib.consult = func(u use) { c.compiled[u.def], uses[use{name: u.name, version: u.version}] = true, true }
	defer func() { c.lib.consult = func(use) {} }()
	graph, problems := def.Compile()
	for _, p := range problems {
		p.Place = cmp.Or(p.Place, place)
		if c.problems = append(c.problems, p); !p.Warning {
			c.errors[place.File]++
		}
	}
	if graph != nil {
		// A kind may build a part many times, which measure cannot foresee.
		if c.nodes += countNodes(graph.Root()); c.nodes > maxLoadNodes {
			c.problems = append(c.problems, ai.Problem{Place: place, Message: tooManyInAll(maxLoadNodes, "nodes")})
		}
	}
	return graph, uses
}

func countNodes(e ai.Element) int {
	n := 1
	for child := range e.Children() {
		n += countNodes(child)
	}
	return n
}

// finish keeps or undoes the change, and returns its problems in order of place.
func (c *change) finish() ai.Problems {
	if c.problems.Err() == nil {
		c.lib.revision++
		c.before = nil
	}
	c.undo()
	// A graph that several others use has its faults found by each.
	seen := map[ai.Problem]bool{}
	problems := slices.DeleteFunc(slices.Clone(c.problems), func(p ai.Problem) bool {
		if p.Place.Line > 0 {
			p.Path = ""
		}
		repeated := seen[p]
		seen[p] = true
		return repeated || p.Place.Line == native.Silenced
	})
	slices.SortStableFunc(problems, func(a, b ai.Problem) int {
		return cmp.Or(cmp.Compare(a.Place.File, b.Place.File), cmp.Compare(a.Place.Line, b.Place.Line), cmp.Compare(a.Place.Col, b.Place.Col))
	})
	return problems
}
