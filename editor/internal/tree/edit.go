package tree

import (
	"cmp"
	"errors"
	"fmt"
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
	// Op is set, rename, comment, remove, connect or extract; or, to put something in: into, before, after, around or instead.
	Op   string `json:"op"`
	Node string `json:"node"`

	Values map[string]string `json:"values"` // to set; "" takes one away
	Name   string            `json:"name"`   // to rename it to, the comment, or the file to extract it to
	Slot   string            `json:"slot"`   // to put into
	Clip   *Clip             `json:"clip"`   // to put in
	Other  string            `json:"other"`  // the node to connect to, or to move here in place of Clip
	More   []string          `json:"more"`   // nodes to move with Other, or to remove, wrap or extract with Node
}

// Outcome is how the view stands after an edit.
type Outcome struct {
	Selected string   `json:"selected"`
	Also     []string `json:"also,omitempty"` // more nodes to select
	Marks    Marks    `json:"marks"`
	Notes    []string `json:"notes,omitempty"` // what the user should be told
}

var errGone = errors.New("that node is no longer there")

// Apply makes an edit in the files' Docs. The tree is then out of date, and after an error so are the Docs.
func (t *Tree) Apply(edit Edit) (Outcome, error) {
	w := &work{tree: t, folded: t.track(t.marks.Folded), opened: t.track(t.marks.Opened)}
	if err := w.apply(edit); err != nil {
		return Outcome{}, err
	}
	o := Outcome{Selected: w.placed[0]().nodeID(), Marks: w.marks(), Notes: w.notes}
	for _, at := range w.placed[1:] {
		o.Also = append(o.Also, at().nodeID())
	}
	return o, nil
}

// applyToOne makes an edit of one node, and returns the place to select.
func (t *Tree) applyToOne(edit Edit) (at place, err error) {
	n, other := t.byID[edit.Node], t.byID[edit.Other]
	if n == nil || other == nil && edit.Other != "" {
		return at, errGone
	}
	for _, n := range []*node{n, other} {
		if n != nil && document.FormatOf(n.file) != document.Native {
			return at, fmt.Errorf("%s is not in the native format; make a native copy to edit", n.file)
		}
	}
	at = n.place
	switch edit.Op {
	case "set":
		err = n.set(edit.Values)
	case "rename":
		at, err = t.rename(n, strings.TrimSpace(edit.Name))
	case "comment":
		n.doc.SetComment(n.path, edit.Name)
	case "remove":
		at, err = n.remove()
	case "connect":
		at, err = t.connect(n, other)
	case "extract":
		err = t.extract(n, edit.Name)
	default:
		at, err = t.put(n, other, edit)
	}
	if other != nil && other.doc != n.doc {
		err = errors.Join(err, other.doc.Err())
	}
	return at, cmp.Or(n.doc.Err(), err)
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

func (n *node) remove() (place, error) {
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

// isItem reports whether the value at a path is one of those in a parameter, and not the parameter's whole value.
func isItem(d *splice.Doc, path splice.Path, in *kinds.Param) bool {
	holder := d.At(path.Parent())
	return holder != nil && (in.Labelled || holder.Kind == yaml.SequenceNode)
}

// takeOut removes a value from a parameter, and a parameter that is left with nothing and need not be there.
func takeOut(d *splice.Doc, path splice.Path, in *kinds.Param) {
	item := isItem(d, path, in)
	if !item && keepsKey(in) {
		d.Set(path, splice.Empty())
		return
	}
	d.Remove(path)
	if holder := d.At(path.Parent()); item && !keepsKey(in) && d.Err() == nil &&
		len(holder.Content) == 0 && holder.Anchor == "" && !d.CopyWithComments(path.Parent()).HasComments() {
		d.Remove(path.Parent())
	}
}
