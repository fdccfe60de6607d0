package library

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
)

// Add adds a graph under its id, which must be free.
func (l *Library) Add(graph *ai.Graph) error { return l.add(entryFromGo(graph.Definition(), graph)) }

// Define compiles a graph and adds it. Unlike with [ai.Compile], it may refer
// to the library's graphs by id, and is compiled again when they change,
// or when [Library.Reload] finds that one of its data files has.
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

// Replace puts a graph in the place of whatever has its id, and compiles again
// the graphs that use it. [Library.Reload] does not undo that.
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
