// Package library holds a game's leaves and graphs by name, and loads
// behaviours from files. systems.NewLibrary gives one with every stock kind.
//
// To do this, start here:
//
//   - let files call your leaves: [Library.Register]
//   - load a folder: [Library.Load], and [Library.Reload] after an edit
//   - get a graph: [Library.Graph]
//   - add graphs written in Go: [Library.Add], [Library.Define], [Library.Replace], [Library.Delete]
//   - check files in CI or a text editor: [Library.WriteCatalog], [Library.WriteSchema]
//   - write a tool that works without the game: [Library.LoadCatalog], [Library.Trust]
//   - write a graph as a file: [Library.Write], [Report.Write]
//
// Every change is atomic: after an error the library is as it was.
package library

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Library holds kinds, leaves and graphs. Use it from one goroutine only. The graphs that
// it returns are immutable, and any goroutine may use them.
type Library struct {
	kinds      []ai.Part
	catalog    *native.Catalog
	registered uint64 // counts changes to the catalog
	entries    index
	sources    []source
	overridden map[string]bool // ids that the game has taken from their files
	dataPaths  map[string]bool // for DataFiles
	revision   uint64
	consult    func(use) // told of each lookup during a compilation
}

// index lists what has each id. More than one entry makes an id ambiguous.
type index map[string][]*entry

// entry is a graph or a declaration. It does not change once its change is finished.
type entry struct {
	def      *ai.Definition
	graph    *ai.Graph
	declared ai.Part
	place    ai.Place // zero if it came from Go
	version  any      // a file's digest, or a definition from Go
	uses     versions // of all that its compilation looked up
}

// use is a reference to a graph or a data file, and what it was found to mean.
type use struct {
	name    string
	def     *ai.Definition
	version any
}

// versions is a set of uses without their definitions, which are new at each load.
type versions map[use]bool

// New returns a library whose files can use those built-in kinds.
func New(kinds ...ai.Part) *Library {
	return &Library{kinds: slices.Clone(kinds), catalog: native.NewCatalog(kinds), entries: index{}, overridden: map[string]bool{}, dataPaths: map[string]bool{}, consult: func(use) {}}
}

// Kinds returns the built-in kinds that the library was made with.
func (l *Library) Kinds() []ai.Part { return slices.Clone(l.kinds) }

// Register lets files use a game's leaves and kinds, by the name in their Kind. The
// parameter values of each registered part become its defaults. Leaves may share a name
// if their parameters' types differ; otherwise Register panics. A part with the same name
// as a built-in kind hides that kind, and each load gives a warning. The exception is a
// part that is the same kind with the same parameters, such as onnx.Kind(), which
// replaces the built-in one with no warning.
func (l *Library) Register(parts ...ai.Part) {
	l.registered++
	for _, part := range parts {
		if !l.catalog.Equip(part) {
			l.catalog.Register(part)
			continue
		}
		for i, kind := range l.kinds {
			if kind.Kind().Name == part.Kind().Name && reflect.TypeOf(kind) == reflect.TypeOf(part) {
				l.kinds[i] = part
			}
		}
	}
}

// RegisterTypes lets files declare keys with the types of these keys, under names such as
// "main.Mood". Types in registered leaves' parameters are registered automatically.
func (l *Library) RegisterTypes(keys ...ai.AnyKey) {
	l.registered++
	for _, key := range keys {
		l.catalog.AddType(key.Any().Type())
	}
}

// StandIns supply substitutes for a game's leaves, for tools that run without the game;
// see [Library.Trust].
type StandIns interface {
	Action(name string) ai.Node
	Perception(name string) ai.Perception
	Factor(name string) ai.Factor
}

// Trust makes later loads accept any leaf's name, with any arguments, and run a
// stand-in for it. Stock kinds that need a world get stand-ins too.
func (l *Library) Trust(standIns StandIns) {
	l.registered++
	l.catalog.StandIns = standIns
}

// IDs returns the ids of the graphs, sorted.
func (l *Library) IDs() []string { return l.ids(func(e *entry) bool { return e.def != nil }) }

// Declarations returns the sorted ids of the files that declare something other than a
// graph, such as a smart object.
func (l *Library) Declarations() []string {
	return l.ids(func(e *entry) bool { return e.declared != nil })
}

func (l *Library) ids(keep func(*entry) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.entries)), func(id string) bool { return !slices.ContainsFunc(l.entries[id], keep) })
}

// Revision changes whenever the library's contents change.
func (l *Library) Revision() uint64 { return l.revision }

// Graph returns the graph with an id.
func (l *Library) Graph(id string) (*ai.Graph, error) {
	e, err := l.findGraph(id)
	if err != nil {
		return nil, fmt.Errorf("library: %w", err)
	}
	return e.graph, nil
}

// Declared returns what the file with an id declares instead of a graph, such as a smart
// object.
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
		return nil, fmt.Errorf("no %s has the id %q; %s", what, id, suggest.Remedy(id, suggest.Keys(l.entries), "load it first"))
	case 1:
		return found[0], nil
	default:
		return nil, fmt.Errorf("the id %q is ambiguous, since %s have it; rename one", id, listed(found, (*entry).origin))
	}
}

// listed names the first two of several things, and counts the rest.
func listed[T any](things []T, name func(T) string) string {
	if len(things) > 2 {
		return fmt.Sprintf("%s, %s and %d more", name(things[0]), name(things[1]), len(things)-2)
	}
	return name(things[0]) + " and " + name(things[1])
}

func (l *Library) findGraph(id string) (*entry, error) {
	e, err := l.find(id, "graph")
	if err == nil && e.def == nil {
		return nil, fmt.Errorf("%q is not a graph: %s has no root", id, e.origin())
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
	e, err := l.findGraph(id)
	if err != nil {
		return nil, err
	}
	l.consult(use{id, e.def, e.version})
	return e.def, nil
}
