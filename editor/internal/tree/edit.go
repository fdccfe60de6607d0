package tree

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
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
	at := n.place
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
	default:
		at, err = t.put(n, other, edit)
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

func (n *node) set(values map[string]string) error {
	if n.repeats {
		return errors.New(n.kind.Summary)
	} else if n.head == "" && n.kind.Role != kinds.Group {
		return errors.New("that node has no kind; give it one first")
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
		if text == n.setting(name) {
			continue
		}
		if now := n.doc.At(n.path); now != nil && now.Kind == yaml.ScalarNode && n.shortFor() == name && text != "" && (n.kind.Short != "" || isNumber(text)) {
			n.doc.Set(n.path, value)
			continue
		}
		if err := n.spellOut(name); err != nil {
			return err
		}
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
	if slices.Contains(slices.Collect(maps.Values(values)), "") {
		n.shorten()
	}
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
	case !isText(p) && isNumber(text) && text[0] != '$' && p != nil && strings.HasSuffix(p.Type, "any"):
		// It is parsed, so that JSON gets .5 as a number.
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
func (n *node) spellOut(name string) error {
	d := n.doc
	if value := d.At(n.path); value != nil && value.Kind == yaml.ScalarNode && !document.IsNull(value) {
		if value.Anchor != "" {
			return fmt.Errorf("&%s marks this node for others to repeat; change it in the text", value.Anchor)
		}
		key, inner := splice.Line(value), splice.Empty()
		if n.shortFor() != "" {
			key, inner = cmp.Or(n.kind.Short, n.head), d.Copy(n.path)
		} else if n.isLeaf() {
			inner = splice.Mapping()
		}
		pair, err := splice.Pair(key, inner)
		if err != nil {
			return err
		}
		d.Set(n.path, pair)
	}
	path := n.path.To(n.head)
	args := d.At(path)
	if !n.isLeaf() || name == "name" || name == arguments || args == nil || args.Kind == yaml.MappingNode || document.IsNull(args) || d.At(n.path.To(name)) != nil {
		return nil
	}
	named := n.arguments(args)
	if len(named) > 0 && named[0].name == arguments {
		return fmt.Errorf("the names of the arguments that %s has are not known; change %s, or the text", n.kind.Name, arguments)
	}
	var values []splice.Value
	for i := 0; args.Kind == yaml.SequenceNode && i < len(named); i++ {
		values = append(values, d.CopyWithComments(path.To(strconv.Itoa(i))))
	}
	if args.Kind != yaml.SequenceNode {
		values = append(values, d.Swap(path, splice.Mapping()))
	} else {
		for range values {
			d.Remove(path.To("0"))
		}
		d.Set(path, splice.Mapping())
	}
	for i, value := range values {
		d.Insert(path, splice.End, strings.TrimPrefix(named[i].name, "."), value)
	}
	return nil
}

// shorten writes a leaf that has nothing but its name as that name.
func (n *node) shorten() {
	value := n.doc.At(n.path)
	if !n.isLeaf() || value == nil || value.Kind != yaml.MappingNode || len(value.Content) != 2 || value.Anchor != "" || n.doc.Copy(n.path).HasComments() {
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
