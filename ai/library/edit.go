package library

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
)

// Add adds a graph under its id, which must not be in use.
func (l *Library) Add(graph *ai.Graph) error { return l.add(entryFromGo(graph.Definition(), graph)) }

// Define compiles a graph and adds it. Unlike with [ai.Compile], the graph may refer to
// the library's graphs by id. It is compiled again when those graphs change, or when
// [Library.Reload] finds that one of its data files has changed.
func (l *Library) Define(id string, root ai.Node, keys ...ai.AnyKey) error {
	return l.add(entryFromGo(&ai.Definition{ID: id, Root: root, Keys: keys, Lookup: l.lookup, ReadFile: l.readDataFromGo}, nil))
}

func entryFromGo(def *ai.Definition, graph *ai.Graph) *entry {
	return &entry{def: def, graph: graph, version: def}
}

func (l *Library) add(e *entry) error {
	if taken := l.entries[e.def.ID]; len(taken) > 0 {
		return fmt.Errorf("library: %s already has the id %q; use Replace, or another id", taken[0].origin(), e.def.ID)
	}
	return l.put(e.def.ID, []*entry{e})
}

// Replace replaces whatever has the same id as graph, and recompiles the graphs that use
// it. [Library.Reload] does not undo the replacement.
func (l *Library) Replace(graph *ai.Graph) error {
	return l.override(graph.ID(), entryFromGo(graph.Definition(), graph))
}

// Delete removes whatever has an id, unless another graph uses it. Agents that
// are running it carry on. Only [Library.Load] brings a file's graph back.
func (l *Library) Delete(id string) error { return l.override(id) }

func (l *Library) override(id string, with ...*entry) error {
	was, ok := l.entries[id]
	if !ok {
		_, err := l.Graph(id)
		return err
	}
	if err := l.put(id, with); err != nil {
		return err
	}
	for _, e := range was {
		l.overridden[id] = l.overridden[id] || e.place.File != ""
	}
	return nil
}

func (l *Library) put(id string, entries []*entry) error {
	c := l.begin()
	defer c.undo()
	c.set(id, entries)
	c.compile()
	return c.finish().Err()
}
