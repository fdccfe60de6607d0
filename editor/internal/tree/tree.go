// Package tree sees a native file as the nodes that a designer works on, and
// turns what they do to them into splices. It reads the text and not the
// compiled graph, so that a file with errors can still be shown and mended.
package tree

import (
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Files are a folder's files, as they stand in the editor.
type Files interface {
	Kinds() *kinds.Set
	// Open returns the same Doc for a file each time. A file in another format is converted, and cannot be edited.
	Open(file string) (*splice.Doc, error)
	// ID returns the id of a file's graph or declaration.
	ID(file string) string
	// Find returns where the root is of the graph that a file means by an id.
	Find(from, id string) (file string, root splice.Path, ok bool)
	// Add begins a file that has only a format and an empty root, and returns the id that it will have.
	Add(file string) (doc *splice.Doc, id string, err error)
	// Mentioning returns the native files whose text holds a word.
	Mentioning(word string) []string
	// Curve samples a factor, given as YAML, or returns nil if it is no curve.
	Curve(factor string) []ai.Vec2
}

// Marks are what the user has done to the view, as ids of nodes.
type Marks struct {
	Folded []string `json:"folded"`
	Opened []string `json:"opened"` // nodes whose used graph is shown below them
}

// Tree is a file, with the graphs that are opened in it.
type Tree struct {
	files Files
	marks Marks
	top   *node
	byID  map[string]*node
	all   []*node // parents first
}

type node struct {
	place
	id     string
	parent *node
	depth  int
	in     *kinds.Param // of the parent; nil for the file
	value  *yaml.Node
	kind   *kinds.Kind
	head   string // the key that names the kind
	label  string // its key, if it is in a mapping by name

	repeats bool // an alias or a merge gives its kind

	settings []setting
	children []*node
	problems []ai.Problem
}

// place is where a value is, and how the ids of nodes there begin.
type place struct {
	file   string
	doc    *splice.Doc
	path   splice.Path
	prefix string
}

func (p place) to(steps ...string) place {
	p.path = p.path.To(steps...)
	return p
}

func (p place) nodeID() string {
	steps := make([]string, len(p.path))
	for i, step := range p.path {
		steps[i] = url.PathEscape(step)
	}
	return p.prefix + "/" + strings.Join(steps, "/")
}

// inside parts the id of a node that uses a graph from that of a node in the graph.
const inside = ">"

type setting struct {
	name  string
	value *yaml.Node
}

// arguments is the name of the setting that holds the arguments, in order, of a leaf with unknown parameters.
const arguments = "(arguments)"

// Read makes the tree of a file.
func Read(files Files, file string, marks Marks) (*Tree, error) {
	doc, err := files.Open(file)
	if err != nil {
		return nil, err
	}
	t := &Tree{files: files, marks: marks, byID: map[string]*node{}}
	t.top = t.add(nil, &kinds.Param{Item: files.Kinds().File}, place{file: file, doc: doc}, doc.At(nil))
	t.top.in = nil
	return t, nil
}

func (t *Tree) add(parent *node, in *kinds.Param, at place, value *yaml.Node) *node {
	n := &node{place: at, id: at.nodeID(), parent: parent, in: in, value: value}
	t.byID[n.id], t.all = n, append(t.all, n)
	if parent != nil {
		n.depth, parent.children = parent.depth+1, append(parent.children, n)
	}
	if in.Labelled {
		n.label = at.path[len(at.path)-1]
	}
	switch {
	case value.Kind == yaml.AliasNode:
		n.kind = &kinds.Kind{Name: "*" + value.Value, Role: in.Holds, Summary: "Repeats the value that is marked &" + value.Value + "; edit that one."}
		n.repeats = true
	case in.Item != nil:
		n.kind = in.Item
	default:
		t.identify(n, in.Holds)
	}
	for _, s := range n.given() {
		if p := n.kind.Param(s.name); p != nil && p.Holds != "" {
			continue
		}
		if !document.IsNull(s.value) && (parent != nil || s.name != "format" && s.name != "$schema") {
			n.settings = append(n.settings, s)
		}
	}
	for _, p := range n.kind.Params {
		// The loader refuses a graph before it is cut short here, where groups count too.
		if p.Holds != "" && len(t.all) < 2*ai.MaxNodes && n.depth < 2*ai.MaxDepth {
			t.addChildren(n, p)
		}
	}
	if id := n.uses(); id != "" && slices.Contains(t.marks.Opened, n.id) {
		t.open(n, id)
	}
	return n
}

func (t *Tree) addChildren(n *node, p *kinds.Param) {
	given := n.given()
	i := slices.IndexFunc(given, func(s setting) bool { return s.name == p.Name })
	if i < 0 || document.IsNull(given[i].value) {
		return
	}
	at, value := n.placeOf(p.Name), given[i].value
	switch {
	case p.Labelled:
		for _, s := range pairs(value) {
			t.add(n, p, at.to(s.name), s.value)
		}
	case p.Many && value.Kind == yaml.SequenceNode:
		for i, item := range value.Content {
			t.add(n, p, at.to(strconv.Itoa(i)), item)
		}
	default:
		t.add(n, p, at, value)
	}
}

// open shows a used graph below the node that uses it.
func (t *Tree) open(n *node, id string) {
	file, root, ok := t.files.Find(n.file, id)
	if !ok {
		return
	}
	if doc, err := t.files.Open(file); err == nil && doc.At(root) != nil && !document.IsNull(doc.At(root)) {
		t.add(n, t.files.Kinds().File.Param(kinds.Root), place{file, doc, root, n.id + inside}, doc.At(root))
	}
}

// pairs returns a mapping's entries, but only the first of any with one key.
func pairs(mapping *yaml.Node) (list []setting) {
	seen := map[string]bool{}
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if name := mapping.Content[i].Value; !seen[name] {
			seen[name], list = true, append(list, setting{name, mapping.Content[i+1]})
		}
	}
	return list
}

// identify finds a part's kind as the loader does. An unknown name is a leaf.
func (t *Tree) identify(n *node, role string) {
	set := t.files.Kinds()
	var keys []*yaml.Node
	if n.value.Kind == yaml.ScalarNode {
		keys = []*yaml.Node{n.value}
		if role == kinds.Factor && isNumber(n.value.Value) {
			keys = []*yaml.Node{document.At{}.Tagged(document.TagKind, number)}
		}
	}
	for i := 0; n.value.Kind == yaml.MappingNode && i < len(n.value.Content); i += 2 {
		if n.value.Content[i].Value != "name" {
			keys = append(keys, n.value.Content[i])
		}
	}
	for _, key := range keys {
		found := set.Find(key.Value, key.Tag, role)
		if len(found) > 0 && (n.kind == nil || found[0].Param(n.head) != nil && (n.kind.Main() == nil || found[0].Main() != nil)) {
			n.head, n.kind = key.Value, bestFit(found, n.doc.At(n.path.To(key.Value)))
		}
	}
	if n.kind != nil {
		return
	}
	if n.merges() {
		n.kind = &kinds.Kind{Name: merge, Role: role, Summary: "Merges in another value; edit that one, or this one in the text."}
		n.repeats = true
		return
	}
	n.kind = &kinds.Kind{Name: "?", Role: role, Trusted: true}
	if i := slices.IndexFunc(keys, func(key *yaml.Node) bool { return key.Value != "" && (key.Value != "do" || len(keys) == 1) }); i >= 0 {
		n.head, n.kind.Name = keys[i].Value, keys[i].Value
	}
}

const merge = "<<"

func (n *node) merges() bool { return n.doc.At(n.path.To(merge)) != nil }

// number is the kind that a bare number or key stands for.
const number = "number"

// isNumber is false of a leaf that is called Infinity or Nan.
func isNumber(text string) bool {
	_, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return err == nil && strings.ContainsAny(text, "0123456789") || strings.HasPrefix(text, "$")
}

// bestFit chooses among leaves of one name the first that has room for the arguments.
func bestFit(found []*kinds.Kind, args *yaml.Node) *kinds.Kind {
	for _, k := range found {
		unknown := slices.ContainsFunc(pairs(args), func(s setting) bool { return k.Param(s.name) == nil })
		if args == nil || !unknown && (args.Kind != yaml.SequenceNode || len(args.Content) <= len(k.Params)) {
			return k
		}
	}
	return found[0]
}

func (n *node) isLeaf() bool { return n.kind.Role != kinds.Group && n.kind.Main() == nil }

// shortFor returns the parameter that a node gives by being a single value, or "".
func (n *node) shortFor() string {
	switch {
	case n.value.Kind != yaml.ScalarNode:
		return ""
	case n.head == number && n.value.Value != number && !n.isLeaf():
		return n.kind.Main().Name
	}
	return n.kind.Short
}

// given returns all that the file says of a node, by the names of its parameters.
func (n *node) given() (list []setting) {
	if name := n.shortFor(); name != "" {
		return []setting{{name, n.value}}
	}
	for _, s := range pairs(n.value) {
		switch {
		case s.name != n.head:
			list = append(list, s)
		case !n.isLeaf():
			list = append(list, setting{n.kind.Main().Name, s.value})
		default:
			list = append(list, n.arguments(s.value)...)
		}
	}
	return list
}

// arguments names a leaf's. One called name is told from the node's own name by a dot before it.
func (n *node) arguments(args *yaml.Node) []setting {
	list, items := pairs(args), []*yaml.Node{args}
	if args.Kind == yaml.SequenceNode {
		items = args.Content
	}
	switch {
	case args.Kind == yaml.MappingNode || document.IsNull(args):
	case len(items) > len(n.kind.Params), args.Kind == yaml.AliasNode:
		return []setting{{arguments, args}}
	default:
		for i, item := range items {
			list = append(list, setting{n.kind.Params[i].Name, item})
		}
	}
	for i := range list {
		if list[i].name == "name" {
			list[i].name = ".name"
		}
	}
	return list
}

// placeOf returns where a parameter stands, or would.
func (n *node) placeOf(name string) place {
	switch main := n.kind.Main(); {
	case main != nil && main.Name == name, name == arguments:
		return n.to(n.head)
	case !n.isLeaf() || name == "name" || name != n.head && n.doc.At(n.path.To(name)) != nil:
		return n.to(name)
	}
	return n.to(n.head, strings.TrimPrefix(name, "."))
}

// setting returns a setting as a form shows it, or "".
func (n *node) setting(name string) string {
	i := slices.IndexFunc(n.settings, func(s setting) bool { return s.name == name })
	if i < 0 {
		return ""
	}
	value, p := n.settings[i].value, n.param(name)
	if value.Kind == yaml.ScalarNode && (isText(p) || name == "name" || value.Style == 0 || p != nil && !strings.HasSuffix(p.Type, "any")) {
		return value.Value
	}
	return splice.Line(value)
}

// isOn reports whether a setting is true, however that is spelt.
func (n *node) isOn(name string) (on bool) {
	return document.ParseScalar(n.setting(name), reflect.ValueOf(&on).Elem()) == nil && on
}

func (n *node) param(setting string) *kinds.Param {
	if setting == "name" && n.isLeaf() {
		return nil
	}
	return n.kind.Param(strings.TrimPrefix(setting, "."))
}

func isText(p *kinds.Param) bool {
	return p != nil && (p.Type == "string" || p.Type == "key or string" || p.Type == "graph")
}

// uses returns the id of the graph that the node runs, or "".
func (n *node) uses() string {
	if p := n.kind.First(namesGraph); p != nil {
		return n.setting(p.Name)
	}
	return ""
}

func namesGraph(p *kinds.Param) bool { return p.Type == "graph" && p.Holds == "" }

func (n *node) childrenIn(p *kinds.Param) []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return child.in != p })
}

// Blame gives each problem to the innermost node that it is about, and returns the ids of those nodes.
func (t *Tree) Blame(problems ai.Problems) []string {
	tops := slices.DeleteFunc(slices.Clone(t.all), func(n *node) bool { return n != t.top && !n.isOpenedRoot() })
	ids := make([]string, len(problems))
	for i, p := range problems {
		for _, top := range slices.Backward(tops) {
			if top.file != p.Place.File || document.FormatOf(top.file) != document.Native {
				continue
			}
			if n := t.nodeAt(top.place, document.At{Line: p.Place.Line, Col: p.Place.Col}); n != nil {
				ids[i], n.problems = n.id, append(n.problems, p)
			}
		}
	}
	return ids
}

// nodeAt returns the innermost node at a position. A key belongs to the node that it is in, unless it is a label.
func (t *Tree) nodeAt(in place, at document.At) *node {
	path, inKey := in.doc.PathAt(at)
	for in.path = path; ; in.path, inKey = in.path.Parent(), false {
		if n := t.byID[in.nodeID()]; n != nil && (!inKey || n.label != "") || len(in.path) == 0 {
			return n
		}
	}
}

func (n *node) isOpenedRoot() bool { return n.parent != nil && n.prefix != n.parent.prefix }
