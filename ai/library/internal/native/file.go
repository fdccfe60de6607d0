package native

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// Version is the newest version of the native format.
const Version = 1

// File is a document on its way to definitions. Open reads the ids and keys;
// once every file is open, so that references resolve, Decode reads the nodes.
type File struct {
	*document.Document
	ID     string
	Main   *Unit   // nil if the file has no root
	Locals []*Unit // its other graphs, which are found by name and not by id

	// Declared is what stands in place of a root, such as an object, and
	// Members are the graphs inside it, each with an id of its own.
	Declared ai.Part
	Members  []*Unit

	// Lookup and ReadFile are set by the caller, between Open and Decode.
	ReadFile func(ai.File) ([]byte, error)
	Lookup   func(id string) (*ai.Definition, error)

	catalog     *Catalog
	places      map[any]ai.Place
	keys        []ai.AnyKey
	declaration *pair
	keyIndex    map[*ai.AnyKey]map[string]*params.Key
	visits      int // values read, counting aliases each time
	refused     bool
}

// Unit is one graph in a file.
type Unit struct {
	Def    *ai.Definition
	Place  ai.Place
	Nodes  int      // its own, before references are expanded
	Values int      // likewise
	Refs   []string // each reference in it
	root   *yaml.Node
}

func newFile(doc *document.Document, catalog *Catalog) *File {
	return &File{Document: doc, catalog: catalog, places: map[any]ai.Place{}, keyIndex: map[*ai.AnyKey]map[string]*params.Key{}}
}

// Open reads a document's outline. Problems go to the document.
func Open(doc *document.Document, catalog *Catalog) *File {
	id, _, _ := strings.Cut(path.Base(doc.File), ".")
	id = norm.NFC.String(id) // macOS may give a file's name with its accents apart
	f := newFile(doc, catalog)
	f.ID = id
	if doc.Body == nil {
		return f
	}
	d := &decoder{File: f}
	declarations := catalog.names(asDeclaration, func(*prototype) bool { return true })
	top, ok := d.options(doc.Body, "the file", append([]string{"format", "id", "blackboard", "root", "graphs", "$schema"}, declarations...))
	if !ok || !d.checkVersion(top["format"].value, "format", Version) {
		f.Problems = f.Problems[max(0, len(f.Problems)-1):] // a newer format's other keys are no news
		return f
	}
	if n := top["id"].value; n != nil {
		if id, ok := d.name(n, "id"); ok {
			f.ID = strings.TrimSpace(id)
		}
	}
	f.keys = d.blackboard(top["blackboard"].value)
	if root := top["root"]; root.value != nil {
		f.Main = f.newUnit(f.ID, f.keys, root.key, root.value)
	}
	for _, name := range slices.Sorted(slices.Values(declarations)) {
		if p := top[name]; p.value != nil && (f.Main != nil || f.declaration != nil) {
			d.errorf(p.key, "%s takes the place of root; keep one of them", name)
		} else if p.value != nil {
			f.declaration = &p
		}
	}
	d.graphs(top["graphs"].value)
	if f.Main == nil && f.declaration == nil && len(f.Locals) == 0 && len(f.Problems) == 0 {
		f.Warnf(document.At{Line: 1, Col: 1}, "the file defines nothing")
	}
	return f
}

// Places returns where the file has each part and value, as ai.Definition takes them.
func (f *File) Places() map[any]ai.Place { return f.places }

// Declares reports whether the file has something in place of a root.
func (f *File) Declares() bool { return f.declaration != nil }

func (d *decoder) checkVersion(n *yaml.Node, key string, newest int) bool {
	version := newest
	if n != nil && !d.scalar(n, reflect.ValueOf(&version).Elem(), &params.Field{Name: key}) {
		return false
	}
	if version < 1 || version > newest {
		d.errorf(n, "%s is %d, but this release reads up to %d; upgrade ebimiso, or correct the number", key, version, newest)
		return false
	}
	return true
}

func (f *File) newUnit(id string, keys []ai.AnyKey, at, root *yaml.Node) *Unit {
	lookup := func(id string) (*ai.Definition, error) { return f.Lookup(id) }
	readFile := func(named ai.File) ([]byte, error) { return f.ReadFile(named) }
	def := &ai.Definition{ID: id, Keys: keys, Places: f.places, Lookup: lookup, ReadFile: readFile}
	return &Unit{Def: def, Place: f.Place(document.Of(at)), root: root}
}

func (d *decoder) graphs(n *yaml.Node) {
	pairs, _ := d.pairs(n, "graphs")
	for _, p := range pairs {
		fields, ok := d.options(p.value, "the graph "+p.key.Value, []string{"blackboard", "root"})
		root := fields["root"].value
		if root == nil {
			if root = document.Of(p.key).Tagged(document.TagKind, "fail"); ok {
				d.errorf(p.key, "the graph %s has no root; give it one", p.key.Value)
			}
		}
		d.Locals = append(d.Locals, d.newUnit(p.key.Value, d.blackboard(fields["blackboard"].value), p.key, root))
	}
}

// Units returns every graph in the file.
func (f *File) Units() []*Unit {
	units := slices.Concat(f.Members, f.Locals)
	if f.Main != nil {
		units = slices.Insert(units, 0, f.Main)
	}
	return units
}

// Decode reads the nodes. Where it finds a fault it reports it and puts in a
// placeholder, so that compiling can still find the others.
func (f *File) Decode() {
	if p := f.declaration; p != nil {
		d := &decoder{File: f, unit: &Unit{Def: &ai.Definition{Keys: f.keys}}, member: []string{f.ID}}
		f.Declared = d.declared(f.catalog.find(p.key.Value, "", asDeclaration)[0], p.value)
	}
	for _, unit := range f.Units() {
		d, before := &decoder{File: f, unit: unit}, f.visits
		unit.Def.Root = d.part(unit.root, asNode).(ai.Node)
		unit.Values, unit.root = f.visits-before+len(unit.Def.Keys), nil
	}
	// Definitions keep their file alive, but have no more use for its text.
	f.Body, f.Includes, f.declaration = nil, nil, nil
}
