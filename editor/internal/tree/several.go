package tree

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/splice"
)

// work makes an edit of several nodes as a series of edits of one, and reads the tree anew between them.
type work struct {
	tree           *Tree
	isStale        bool
	folded, opened func() []string
	placed         []func() place // what to select at the end
	notes          []string
}

func (w *work) marks() Marks { return Marks{w.folded(), w.opened()} }

func (w *work) current() *Tree {
	if w.isStale {
		w.tree, _ = Read(w.tree.files, w.tree.top.file, w.marks()) // its Doc is open already
		w.isStale = false
	}
	return w.tree
}

// node returns the node at a place, or nil.
func (w *work) node(at place) *node {
	if at.path == nil {
		return nil
	}
	return w.current().byID[at.nodeID()]
}

// follow returns a function that tells where a place has gone. Its path is nil once it is removed.
func (w *work) follow(at place) func() place {
	path, prefix := at.doc.Track(at.path), w.tree.track([]string{at.prefix})
	return func() place {
		if at.path = *path; at.prefix != "" && len(prefix()) > 0 {
			at.prefix = prefix()[0]
		}
		return at
	}
}

// do makes an edit of one node, and returns a function that follows its result.
func (w *work) do(edit Edit) (func() place, error) {
	t := w.current()
	if t.byID[edit.Node] == nil {
		return nil, errGone
	}
	target := w.follow(t.byID[edit.Node].place)
	at, err := t.applyToOne(edit)
	if w.isStale = true; err != nil {
		return nil, err
	}
	if at.prefix == t.byID[edit.Node].prefix {
		at.prefix = target().prefix // the node that the graph is opened in may have moved
	}
	return w.follow(at), nil
}

// choose is do, for a result that is to be selected.
func (w *work) choose(edit Edit) error {
	at, err := w.do(edit)
	w.placed = append(w.placed, at)
	return err
}

func (w *work) apply(edit Edit) error {
	switch {
	case edit.Op == "remove":
		return w.removeAll(append(edit.More, edit.Node))
	case len(edit.More) > 0 && (edit.Op == "around" || edit.Op == "extract"):
		return w.enclose(edit)
	case len(edit.More) > 0:
		return w.moveAll(edit)
	case edit.Clip != nil && edit.Other == "" && edit.Op != "around" && edit.Op != "instead":
		clips := append([]Clip{*edit.Clip}, edit.Clip.More...)
		err := w.putAll(edit, len(clips), func(i int, step *Edit) error {
			step.Clip = &clips[i]
			return nil
		})
		if err != nil {
			return err
		}
		return w.restoreEntries(clips)
	}
	return w.choose(edit)
}

// outermost returns the nodes with some ids in the file's order, less those that are inside another of them.
func (t *Tree) outermost(ids []string) (nodes []*node, err error) {
	chosen := map[*node]bool{}
	for _, id := range ids {
		chosen[t.byID[id]] = true
	}
	if chosen[nil] || len(ids) == 0 {
		return nil, errGone
	}
	isInside := map[*node]bool{}
	for _, n := range t.all {
		if isInside[n] = chosen[n.parent] || isInside[n.parent]; chosen[n] && !isInside[n] {
			nodes = append(nodes, n)
		}
	}
	return nodes, nil
}

func (w *work) followAll(nodes []*node) []func() place {
	places := make([]func() place, len(nodes))
	for i, n := range nodes {
		places[i] = w.follow(n.place)
	}
	return places
}

func (w *work) removeAll(ids []string) error {
	nodes, err := w.tree.outermost(ids)
	if err != nil {
		return err
	}
	for _, at := range w.followAll(nodes) {
		if at().path == nil && nodes[0].in != nil { // a transition that went with its destination
			continue
		}
		w.placed = nil
		if err := w.choose(Edit{Op: "remove", Node: at().nodeID()}); err != nil {
			return err
		}
	}
	return nil
}

// putAll puts some things in at one place, in order. fill gives each step its clip, or the node to move.
func (w *work) putAll(edit Edit, count int, fill func(i int, step *Edit) error) error {
	n := w.current().byID[edit.Node]
	if n == nil {
		return errGone
	}
	slot, target := n.in, w.follow(n.place)
	if edit.Op == "into" {
		slot = n.kind.Param(edit.Slot)
	}
	isList := slot != nil && slot.Many
	for i := range count {
		step := Edit{Op: edit.Op, Node: target().nodeID(), Slot: edit.Slot}
		if i > 0 && (!isList || edit.Op == "after") {
			previous := w.node(w.placed[i-1]())
			for isList && previous != nil && previous.in != slot { // it went into a new group, such as a rule
				previous = previous.parent
			}
			if previous == nil {
				return errGone
			}
			step.Op, step.Node = "after", previous.id
		}
		if err := fill(i, &step); err != nil {
			return err
		}
		if err := w.choose(step); err != nil {
			return err
		}
	}
	return nil
}

func (w *work) moveAll(edit Edit) error {
	nodes, err := w.tree.outermost(append(edit.More, edit.Other))
	if err != nil {
		return err
	}
	if n := w.tree.byID[edit.Node]; n != nil && slices.ContainsFunc(nodes, n.isWithin) {
		return errIntoItself
	}
	return w.move(nodes, edit)
}

// move takes nodes to the place that an edit names.
func (w *work) move(nodes []*node, to Edit) error {
	places, texts := w.followAll(nodes), make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = splice.Line(n.value)
	}
	return w.putAll(to, len(nodes), func(i int, step *Edit) error {
		moved := w.node(places[i]())
		if moved == nil || splice.Line(moved.value) != texts[i] { // an earlier step has put a new node around it, or into it
			return errors.New("these nodes cannot be moved there together; move them one at a time")
		}
		step.Other = moved.id
		return nil
	})
}

// enclose wraps or extracts several nodes of one list.
func (w *work) enclose(edit Edit) error {
	nodes, err := w.tree.outermost(append(edit.More, edit.Node))
	if err != nil {
		return err
	}
	first := nodes[0]
	edit.Node, edit.More = first.id, nil
	if len(nodes) == 1 {
		return w.choose(edit)
	}
	if slices.ContainsFunc(nodes, func(n *node) bool { return n.parent != first.parent || n.in != first.in }) {
		return errors.New("select nodes of one list")
	}
	holder := Clip{Role: first.in.Holds, Kind: joiners[first.in.Holds]}
	if slices.Contains(regroupable, first.parent.kind.Name) {
		holder.Kind = first.parent.kind.Name
	}
	if edit.Op == "extract" {
		if err := checkRegrouping(nodes); err != nil {
			return err
		}
	} else if edit.Clip != nil {
		if slot := bestPlace(w.tree.kindOf(*edit.Clip), first.kind.Role); slot != nil && slot.Many {
			return w.gather(nodes, *edit.Clip)
		}
	}
	if err := w.gather(nodes, holder); err != nil {
		return err
	}
	edit.Node, w.placed = w.placed[0]().nodeID(), nil
	return w.choose(edit)
}

// regroupable are the kinds that do the same when some neighbouring children go into one more of the kind.
var regroupable = []string{"sequence", "selector", "and", "or"}

func checkRegrouping(nodes []*node) error {
	parent := nodes[0].parent
	siblings := parent.childrenIn(nodes[0].in)
	if !slices.Contains(regroupable, parent.kind.Name) || parent.isOn("shuffle") {
		return fmt.Errorf("this %s would not do the same with several children in one graph; extract one of them, or all of it", parent.kind.Name)
	}
	if from := slices.Index(siblings, nodes[0]); !slices.Equal(siblings[from:from+len(nodes)], nodes) {
		return errors.New("that would change their order; select nodes that follow one another")
	}
	return nil
}

// gather puts a new node with a list in the place of the first of some nodes, moves them all into it, and selects it.
func (w *work) gather(nodes []*node, holder Clip) error {
	slot := bestPlace(w.tree.kindOf(holder), nodes[0].kind.Role)
	if slot == nil {
		return fmt.Errorf("these cannot be wrapped together; select one %s", nodes[0].kind.Name)
	}
	outer, err := w.do(Edit{Op: "around", Node: nodes[0].id, Clip: &holder})
	if err != nil {
		return err
	}
	var rest []*node
	for _, n := range nodes[1:] { // wrapping has shifted none of them
		if rest = append(rest, w.node(n.place)); rest[len(rest)-1] == nil {
			return errGone
		}
	}
	err = w.move(rest, Edit{Op: "into", Node: outer().nodeID(), Slot: slot.Name})
	w.placed = []func() place{outer}
	return err
}
