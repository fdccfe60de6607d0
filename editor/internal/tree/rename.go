package tree

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/internal/expr"
)

// rename changes a group's label and what refers to it, or the name that a leaf calls.
func (t *Tree) rename(n *node, name string) (place, error) {
	if n.isKey() {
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
	}
	at, renamed := n.place, n.doc.Track(n.path)
	switch {
	case n.isKey():
		t.renameKey(n, name, map[*node]bool{})
		at.path = *renamed
		return at, nil
	case n.isState():
		renameState(n, name)
	case n.in.Name == kinds.Graphs:
		for _, user := range t.usersOf(n) {
			if err := user.use(name); err != nil {
				return place{}, err
			}
		}
	}
	n.doc.Rename(n.path, name)
	at.path = *renamed
	return at, nil
}

// use makes a node that runs a graph run the one with an id.
func (n *node) use(id string) error {
	param := n.kind.First(namesGraph).Name
	if err := n.spellOut(param); err != nil {
		return err
	}
	n.doc.Set(n.placeOf(param).path, splice.Text(id))
	return n.doc.Err()
}

func (n *node) isKey() bool { return n.label != "" && n.in.Name == kinds.Blackboard }

// usersOf returns the file's own nodes that run one of its inner graphs.
func (t *Tree) usersOf(graph *node) []*node {
	return slices.DeleteFunc(slices.Clone(t.all), func(n *node) bool { return graph == t.top || n.prefix != "" || n.uses() != graph.label })
}

// scope returns the file or the inner graph whose keys a node reads.
func (n *node) scope() *node {
	for n.parent != nil && (n.in.Name != kinds.Graphs || n.parent.parent != nil) {
		n = n.parent
	}
	return n
}

// renameKey renames a key, what reads or binds it, and the keys of other graphs in the file that are shared with it.
func (t *Tree) renameKey(key *node, name string, done map[*node]bool) {
	d, graph, old := key.doc, key.parent, key.keyName()
	done[key] = true
	type reader struct {
		path    splice.Path
		renamed string
	}
	var readers []reader
	d.Scalars(graph.path, func(path splice.Path, text string) {
		switch {
		case path.Within(graph.path.To(kinds.Graphs)):
		case path.IsExpr() && slices.Contains(expr.KeyNames(text), old):
			readers = append(readers, reader{path, expr.RenameKey(text, old, name)})
		case text == "$"+old:
			readers = append(readers, reader{path, "$" + name})
		}
	})
	for _, r := range readers {
		d.Set(r.path, splice.Text(r.renamed))
	}
	for _, user := range t.usersOf(graph) {
		if p := user.kind.First(func(p *kinds.Param) bool { return p.Type == "bindings" }); p != nil {
			for _, sign := range []string{"", "$"} {
				if bound := user.placeOf(p.Name).path.To(sign + old); d.At(bound) != nil {
					d.Rename(bound, sign+name)
				}
			}
		}
	}
	d.Rename(key.path, strings.TrimSuffix(key.label, old)+name)
	for _, other := range t.all {
		if other.isKey() && !done[other] && other.keyName() == old && (t.shares(key, other) || t.shares(other, key)) {
			t.renameKey(other, name, done)
		}
	}
}

// shares reports whether a key stands for one of its name in a graph that uses its own.
func (t *Tree) shares(key, outer *node) bool {
	return (key.isOn("shared") || key.isOn("team")) && slices.ContainsFunc(t.usersOf(key.parent), func(user *node) bool { return user.scope() == outer.parent })
}
