package tree

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Edit is one thing that the user does to a node.
type Edit struct {
	// Op is set, rename, comment, remove or connect; or, to put something in: into, before, after, around or instead.
	Op   string `json:"op"`
	Node string `json:"node"`

	Values map[string]string `json:"values"` // to set; "" takes one away
	Name   string            `json:"name"`   // to rename it to, or the comment
	Slot   string            `json:"slot"`   // to put into
	Clip   *Clip             `json:"clip"`   // to put in
	Other  string            `json:"other"`  // the node to connect to, or to move here in place of Clip
}

type editing struct{ *Tree }

// Apply makes an edit in the files' Docs. It returns the id of the node to
// select, and the marks as they are after it. The tree is then out of date.
func (t *Tree) Apply(edit Edit) (selected string, marks Marks, err error) {
	n, other := t.byID[edit.Node], t.byID[edit.Other]
	if n == nil || other == nil && edit.Other != "" {
		return "", marks, errors.New("that node is no longer there")
	}
	for _, n := range []*node{n, other} {
		if n != nil && document.FormatOf(n.file) != document.Native {
			return "", marks, fmt.Errorf("%s is not in the native format; make a native copy to edit", n.file)
		}
	}
	folded, opened := t.track(t.marks.Folded), t.track(t.marks.Opened)
	e, at := &editing{t}, n.place
	switch edit.Op {
	case "set":
		err = e.set(n, edit.Values)
	case "rename":
		at, err = e.rename(n, strings.TrimSpace(edit.Name))
	case "comment":
		n.doc.SetComment(n.path, edit.Name)
	case "remove":
		at, err = e.remove(n)
	case "connect":
		at, err = e.connect(n, other)
	default:
		at, err = e.put(n, other, edit)
	}
	if other != nil && other.doc != n.doc {
		err = errors.Join(err, other.doc.Err())
	}
	if n.doc.Err() != nil {
		err = n.doc.Err()
	}
	return at.nodeID(), Marks{folded(), opened()}, err
}

// track returns a function that gives the ids that some nodes have after an edit.
func (t *Tree) track(ids []string) func() []string {
	var paths []*splice.Path
	for _, id := range ids {
		own, _, _ := strings.Cut(id, inside)
		path := strings.Split(own, "/")[1:]
		for i := range path {
			path[i], _ = url.PathUnescape(path[i])
		}
		paths = append(paths, t.top.doc.Track(path))
	}
	return func() []string {
		now := []string{}
		for i, path := range paths {
			if *path == nil {
				continue
			}
			id := place{path: *path}.nodeID()
			if _, rest, ok := strings.Cut(ids[i], inside); ok {
				id += inside + rest
			}
			now = append(now, id)
		}
		return now
	}
}

func (e *editing) set(n *node, values map[string]string) error {
	if n.value.Kind == yaml.AliasNode {
		return errors.New(n.kind.Summary)
	}
	if n.kind.Arrow {
		values = redirect(values)
	}
	// The kind's own order, so that the same edit always gives the same text.
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		if by := slices.Index(n.kind.Params, n.param(a)) - slices.Index(n.kind.Params, n.param(b)); by != 0 {
			return by
		}
		return strings.Compare(a, b)
	})
	for _, name := range names {
		p, text := n.param(name), strings.TrimSpace(values[name])
		if name == "name" {
			p = &kinds.Param{Type: "string"}
		}
		if p != nil && p.Holds != "" {
			return fmt.Errorf("%s holds nodes, and is no setting", name)
		}
		value, err := valueOf(p, text)
		if err != nil {
			return err
		}
		if given := n.given(); n.value.Kind == yaml.ScalarNode && len(given) == 1 && given[0].name == name && text != "" {
			n.doc.Set(n.path, value)
			continue
		}
		if text == n.setting(name) {
			continue
		}
		n.spellOut(name)
		switch path := n.placeOf(name).path; {
		case text == "" && slices.Equal(path, n.path.To(n.head)):
			n.doc.Set(path, splice.Empty())
		case text == "":
			n.doc.Remove(path)
		case n.doc.At(path) == nil && (name == "name" || n.kind.Arrow && slices.Contains(destinations, name)):
			n.doc.Insert(n.path, 0, name, value)
		case n.doc.At(path) == nil && n.in == nil:
			n.insertAtTop(name, value)
		default:
			n.doc.Set(path, value)
		}
	}
	n.shorten()
	return nil
}

// insertAtTop adds an entry to a file or a graph, below only its format and id.
func (n *node) insertAtTop(name string, value splice.Value) {
	top := pairs(n.doc.At(n.path))
	if len(top) == 0 {
		n.doc.Set(n.path.To(name), value)
		return
	}
	i := slices.IndexFunc(append(top, setting{}), func(s setting) bool { return !slices.Contains([]string{"$schema", "format", "id"}, s.name) })
	n.doc.Insert(n.path, i, name, value)
}

// valueOf reads what was typed into a form. The brackets of a list or a mapping may be left out.
func valueOf(p *kinds.Param, text string) (splice.Value, error) {
	switch structured := text != "" && strings.ContainsRune(`[{"'`, rune(text[0])); {
	case isText(p), !structured && (p == nil || text == "" || text[0] == '$' && !strings.Contains(text, ",")):
		return splice.Text(text), nil
	case structured:
	case p.Type == "bindings" || p.Type == "mapping":
		text = "{" + text + "}"
	case p.Is("single") && !strings.Contains(text, ","), !strings.Contains(p.Type, " of ") && !strings.HasSuffix(p.Type, "vec2"):
		return splice.Text(text), nil
	default:
		text = "[" + text + "]"
	}
	value, err := splice.Parse(text)
	if err != nil {
		return value, fmt.Errorf("%s cannot be read; check its brackets, commas and quotes", text)
	}
	return value, nil
}

// spellOut turns a short way of writing a node into one with room for a parameter.
func (n *node) spellOut(name string) {
	d := n.doc
	switch value := d.At(n.path); {
	case value == nil || value.Kind != yaml.ScalarNode || document.IsNull(value):
	case len(n.given()) == 1:
		d.Set(n.path, splice.Pair(n.shortKey(), d.Copy(n.path)))
	case n.isLeaf():
		d.Set(n.path, splice.Pair(splice.Line(value), splice.Mapping()))
	default:
		d.Set(n.path, splice.Pair(splice.Line(value), splice.Empty()))
	}
	args := d.At(n.path.To(n.head))
	if !n.isLeaf() || name == "name" || name == arguments || args == nil || args.Kind == yaml.MappingNode {
		return
	}
	named := []string{}
	for _, s := range n.arguments(args) {
		if s.name == arguments {
			return
		}
		named = append(named, strings.TrimPrefix(s.name, ".")+": "+splice.Line(s.value))
	}
	if value, err := splice.Parse("{" + strings.Join(named, ", ") + "}"); err == nil {
		d.Set(n.path.To(n.head), value)
	}
}

func (n *node) shortKey() string {
	if n.kind.Short != "" {
		return n.kind.Short
	}
	return n.head
}

// shorten writes a leaf that has nothing but its name as that name.
func (n *node) shorten() {
	value := n.doc.At(n.path)
	if !n.isLeaf() || value == nil || value.Kind != yaml.MappingNode || len(value.Content) != 2 {
		return
	}
	if args := value.Content[1]; document.IsNull(args) || args.Kind == yaml.MappingNode && len(args.Content) == 0 {
		key := *value.Content[0]
		key.Style &= yaml.TaggedStyle
		if name, err := splice.Parse(splice.Line(&key)); err == nil {
			n.doc.Set(n.path, name)
		}
	}
}

// rename changes a group's label and what refers to it, or the name that a leaf calls.
func (e *editing) rename(n *node, name string) (place, error) {
	if n.kind.Short != "" {
		name = strings.TrimPrefix(name, "$")
	}
	switch {
	case name == "":
		return place{}, errors.New("the name is empty; fill it in")
	case n.label == "" && n.head == "":
		return place{}, errors.New("that node has no name to change")
	case n.label == "" && n.value.Kind == yaml.ScalarNode:
		n.doc.Set(n.path, splice.Text(name))
		return n.place, nil
	case n.label == "":
		n.doc.Rename(n.path.To(n.head), name)
		return n.place, nil
	case n.isState():
		renameState(n, name)
	case n.in.Name == kinds.Blackboard:
		renameKey(n, name)
	case n.in.Name == kinds.Graphs:
		for _, user := range e.all {
			if user.prefix == "" && user.uses() == n.label {
				n.doc.Set(user.placeOf(user.kind.Main().Name).path, splice.Text(name))
			}
		}
	}
	at, renamed := n.place, n.doc.Track(n.path)
	n.doc.Rename(n.path, name)
	at.path = *renamed
	return at, nil
}

// renameKey makes the graph that declares a key read it by its new name.
func renameKey(key *node, name string) {
	graph := key.parent.path
	var readers []splice.Path
	key.doc.Scalars(graph, func(path splice.Path, text string) {
		if text == "$"+strings.TrimPrefix(key.label, "$") && !path.Within(graph.To(kinds.Graphs)) {
			readers = append(readers, path)
		}
	})
	for _, path := range readers {
		key.doc.Set(path, splice.Text("$"+name))
	}
}

func (e *editing) remove(n *node) (place, error) {
	if n.in == nil {
		return place{}, errors.New("the file itself cannot be removed here")
	}
	next, siblings := n.parent, n.parent.childrenIn(n.in)
	if i := slices.Index(siblings, n); len(siblings) > 1 && !n.kind.Arrow {
		next = slices.Delete(siblings, i, i+1)[min(i, len(siblings)-2)]
	}
	at, kept := next.place, next.doc.Track(next.path)
	if n.isState() {
		forgetState(n)
	}
	takeOut(n.doc, n.path, n.in)
	at.path = *kept
	return at, nil
}

// keepsKey reports whether a parameter's key stays when its value is taken out.
func keepsKey(in *kinds.Param) bool { return in.Is("main") || in.Name == kinds.Root }

// takeOut removes a value from a parameter, and a parameter that is left empty and need not be there.
func takeOut(d *splice.Doc, path splice.Path, in *kinds.Param) {
	holder := d.At(path.Parent())
	switch isItem := holder != nil && (in.Labelled || holder.Kind == yaml.SequenceNode); {
	case isItem && !keepsKey(in) && (len(holder.Content) == 1 || len(pairs(holder)) == 1):
		d.Remove(path.Parent())
	case isItem || !keepsKey(in):
		d.Remove(path)
	default:
		d.Set(path, splice.Empty())
	}
}
