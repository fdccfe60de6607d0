package tree

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
)

// extract moves a node into a new file, and leaves a use of that file in its place.
// The new file declares the node's keys as shared, so they stay the caller's.
func (t *Tree) extract(n *node, file string) error {
	if n.in == nil || n.in.Holds != kinds.Node {
		return errors.New("only a node in a place where an action is allowed can be extracted")
	}
	if n.prefix != "" {
		return errors.New("this node is in a graph that is opened in place; extract it where that graph is written")
	}
	doc, id, err := t.files.Add(file)
	if err != nil {
		return err
	}
	value := n.doc.Copy(n.path).Alone()
	if value.HasComments() && !doc.TakesComments() {
		return fmt.Errorf("%s is JSON, where the node would lose its comments; end its name in .yaml", file)
	}
	if _, _, taken := t.files.Find(n.file, id); taken {
		return fmt.Errorf("a graph has the id %q already; use another name", id)
	}
	for _, used := range t.all {
		if !used.isWithin(n) || used.uses() == "" {
			continue
		}
		was, _, _ := t.files.Find(n.file, used.uses())
		if now, _, _ := t.files.Find(file, used.uses()); now != was {
			return fmt.Errorf("from another file, %q would mean the graph in %s; rename one of the two first", used.uses(), now)
		}
	}
	named, board := n.doc.Words(n.path), splice.Path{kinds.Blackboard}
	for _, key := range n.scope().keys() {
		if !slices.Contains(named, "$"+key.keyName()) {
			continue
		}
		declaration, err := key.asShared()
		if err != nil {
			return err
		}
		if doc.At(board) == nil {
			doc.Insert(nil, 1, kinds.Blackboard, splice.Mapping())
		}
		doc.Set(board.To(key.label), declaration)
	}
	doc.Set(splice.Path{kinds.Root}, value)
	use, err := splice.Pair(t.spellKind("use"), splice.Text(id))
	if err != nil {
		return err
	}
	n.doc.Swap(n.path, use)
	return doc.Err()
}

// spellKind writes a built-in kind's name so that no leaf of the game is taken for it.
func (t *Tree) spellKind(name string) string {
	if t.kindOf(Clip{Role: kinds.Node, Kind: name}).Family == "" {
		return "!kind " + name
	}
	return name
}

// asShared returns a key's declaration for a graph that takes the key from its caller.
func (n *node) asShared() (splice.Value, error) {
	if n.setting("type") == "" {
		return splice.Value{}, fmt.Errorf("$%s has no type of its own; write one out first", n.keyName())
	}
	return splice.Parse("{type: " + splice.Text(n.setting("type")).String() + ", shared: true}")
}
