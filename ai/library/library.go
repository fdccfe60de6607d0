// Package library holds a game's leaves and graphs by name, and loads
// behaviours from files. systems.NewLibrary gives one with every stock kind.
//
// To do this, start here:
//
//   - let files call your leaves: [Library.Register]
//   - load a folder: [Library.Load], and [Library.Reload] after an edit
//   - get a graph: [Library.Graph]
//   - add graphs written in Go: [Library.Add], [Library.Define], [Library.Replace], [Library.Delete]
//   - check or run files without the game: [Library.Trust]
//   - write a graph as a file: [Library.Write]
//
// Every change is whole or nothing: after an error the library is as it was.
package library

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Library holds kinds, leaves and graphs. It belongs to one goroutine; the
// graphs that it gives out do not, and never change.
type Library struct {
	catalog  *native.Catalog
	entries  index
	sources  []source
	revision uint64
	consult  func(id string) // told of each id that a compilation looks up
}

// index lists what has each id. More than one entry makes an id ambiguous.
type index map[string][]*entry

// entry is a graph or a declaration. It does not change once in the index.
type entry struct {
	def      *ai.Definition
	graph    *ai.Graph
	declared ai.Part
	place    ai.Place // zero if it came from Go
	uses     []string // every id that its compilation looked up
}

// New returns a library whose files can use those built-in kinds.
func New(kinds ...ai.Part) *Library {
	return &Library{catalog: native.NewCatalog(kinds), entries: index{}, consult: func(string) {}}
}

// Register lets files use a game's leaves and kinds, by the name in their Kind.
// The parameters that each has now are its defaults. One name may be registered
// with several parameter lists, but twice with the same one panics. A name
// shadows a built-in kind's, with a warning at each load.
func (l *Library) Register(parts ...ai.Part) {
	for _, part := range parts {
		l.catalog.Register(part)
	}
}

// RegisterTypes lets files declare keys with the types of these keys, under
// names such as "main.Mood". Types in registered leaves' parameters need no call.
func (l *Library) RegisterTypes(keys ...ai.AnyKey) {
	for _, key := range keys {
		l.catalog.AddType(key.Any().Type())
	}
}

// StandIns supply the leaves of a game that is not there.
type StandIns interface {
	Action(name string) ai.Node
	Perception(name string) ai.Perception
	Factor(name string) ai.Factor
}

// Trust makes later loads accept any leaf's name, with any arguments, and run a
// stand-in for it. Stock kinds that need a world get stand-ins too.
func (l *Library) Trust(standIns StandIns) { l.catalog.StandIns = standIns }

// IDs returns the ids of the graphs, sorted.
func (l *Library) IDs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.entries)), func(id string) bool { return l.entries[id][0].def == nil })
}

// Revision changes whenever what the library holds does.
func (l *Library) Revision() uint64 { return l.revision }

// Graph returns the graph with an id.
func (l *Library) Graph(id string) (*ai.Graph, error) {
	e, err := l.findGraph(id)
	if err != nil {
		return nil, fmt.Errorf("library: %w", err)
	}
	return e.graph, nil
}

// Declared returns what the file with an id has in place of a root, such as an object.
func (l *Library) Declared(id string) (ai.Part, error) {
	e, err := l.find(id, "declaration")
	if err == nil && e.declared == nil {
		err = fmt.Errorf("%q is a graph, and declares nothing else", id)
	}
	if err != nil {
		return nil, fmt.Errorf("library: %w", err)
	}
	return e.declared, nil
}

func (l *Library) find(id, what string) (*entry, error) {
	switch found := l.entries[id]; len(found) {
	case 0:
		return nil, fmt.Errorf("no %s has the id %q; %s", what, id, suggest.Remedy(id, slices.Collect(maps.Keys(l.entries)), "load it first"))
	case 1:
		return found[0], nil
	default:
		origins := make([]string, len(found))
		for i, e := range found {
			origins[i] = e.origin()
		}
		return nil, fmt.Errorf("the id %q is ambiguous, since %s have it; rename one", id, strings.Join(origins, " and "))
	}
}

func (l *Library) findGraph(id string) (*entry, error) {
	e, err := l.find(id, "graph")
	if err == nil && e.def == nil {
		return nil, fmt.Errorf("%q is no graph: %s has no root", id, e.origin())
	}
	return e, err
}

func (e *entry) origin() string {
	if e.place.File == "" {
		return "a graph from Go"
	}
	return e.place.File
}

func (l *Library) lookup(id string) (*ai.Definition, error) {
	l.consult(id)
	e, err := l.findGraph(id)
	if err != nil {
		return nil, err
	}
	return e.def, nil
}

// Add adds a graph under its id, which must be free.
func (l *Library) Add(graph *ai.Graph) error {
	return l.add(&entry{def: graph.Definition(), graph: graph})
}

// Define compiles a graph and adds it. Unlike with [ai.Compile], it may refer
// to the library's graphs by id, and is compiled again when they change.
func (l *Library) Define(id string, root ai.Node, keys ...ai.AnyKey) error {
	return l.add(&entry{def: &ai.Definition{ID: id, Root: root, Keys: keys, Lookup: l.lookup}})
}

func (l *Library) add(e *entry) error {
	if taken := l.entries[e.def.ID]; len(taken) > 0 {
		return fmt.Errorf("library: %s already has the id %q; use Replace, or another id", taken[0].origin(), e.def.ID)
	}
	return l.put(e.def.ID, e)
}

// Replace puts a graph in the place of whatever has its id, and compiles again
// the graphs that use it.
func (l *Library) Replace(graph *ai.Graph) error {
	if _, ok := l.entries[graph.ID()]; !ok {
		_, err := l.Graph(graph.ID())
		return err
	}
	return l.put(graph.ID(), &entry{def: graph.Definition(), graph: graph})
}

// Delete removes whatever has an id, unless another graph uses it. Agents that
// are running it carry on.
func (l *Library) Delete(id string) error {
	if _, ok := l.entries[id]; !ok {
		_, err := l.Graph(id)
		return err
	}
	return l.put(id, nil)
}

func (l *Library) put(id string, e *entry) error {
	c := l.begin()
	c.remove(func(otherID string, _ *entry) bool { return otherID == id })
	if e != nil {
		c.add(id, e)
	}
	c.compile()
	return c.finish().Err()
}
