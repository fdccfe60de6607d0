package library

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
)

// change is one change to a library. It works on a copy of the index, which
// finish keeps only if there was no error.
type change struct {
	lib      *Library
	before   index
	touched  map[string]bool
	problems ai.Problems
	failed   map[*ai.Definition]bool // refused before compiling
}

func (l *Library) begin() *change {
	c := &change{lib: l, before: l.entries, touched: map[string]bool{}, failed: map[*ai.Definition]bool{}}
	l.entries = maps.Clone(l.entries)
	return c
}

func (c *change) remove(match func(id string, e *entry) bool) {
	for id, entries := range c.lib.entries {
		kept := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return match(id, e) })
		if len(kept) == len(entries) {
			continue
		}
		c.touched[id] = true
		if c.lib.entries[id] = kept; len(kept) == 0 {
			delete(c.lib.entries, id)
		}
	}
}

func (c *change) add(id string, e *entry) {
	c.touched[id] = true
	c.lib.entries[id] = append(slices.Clip(c.lib.entries[id]), e)
}

// compile compiles the new graphs, and the old ones that use an id that changed.
func (c *change) compile() {
	for _, id := range slices.Sorted(maps.Keys(c.lib.entries)) {
		for i, e := range c.lib.entries[id] {
			stale := e.graph == nil || slices.ContainsFunc(e.uses, func(used string) bool { return c.touched[used] })
			if e.def == nil || !stale || c.failed[e.def] {
				continue
			}
			fresh := *e
			fresh.graph, fresh.uses = c.compileOne(e.def)
			c.lib.entries[id] = slices.Clone(c.lib.entries[id])
			c.lib.entries[id][i] = &fresh
		}
	}
}

func (c *change) compileOne(def *ai.Definition) (*ai.Graph, []string) {
	uses := map[string]bool{}
	c.lib.consult = func(id string) { uses[id] = true }
	defer func() { c.lib.consult = func(string) {} }()
	graph, problems := def.Compile()
	c.problems = append(c.problems, problems...)
	return graph, slices.Collect(maps.Keys(uses))
}

// finish keeps or undoes the change, and returns its problems in order of place.
func (c *change) finish() ai.Problems {
	if c.problems.Err() != nil {
		c.lib.entries = c.before
	} else {
		c.lib.revision++
	}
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
