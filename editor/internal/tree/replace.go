package tree

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
)

// replace changes a node's kind. It keeps the node's comments and name, and its
// children and settings as far as the new kind has a place for them.
func (t *Tree) replace(n *node, p piece) (err error) {
	if p.Text != "" {
		n.doc.Set(n.path, p.value)
		return nil
	}
	k, comments := t.kindOf(p.Clip), n.doc.Comments()
	var dropped []piece
	if was, now := n.kind.Main(), k.Main(); was == nil || now == nil || was.Type != now.Type || was.Noun != now.Noun ||
		hasBody(n.kind) != hasBody(k) || n.value.Kind != yaml.MappingNode {
		dropped, err = t.rebuild(n, k, p)
	} else {
		dropped = n.retitle(k)
	}
	for _, child := range dropped {
		comments = without(comments, child.value.Comments())
	}
	n.doc.AddComments(n.path, without(comments, n.doc.Comments())) // those whose own place has gone
	return err
}

// without takes each of some comments out of a list, once.
func without(comments, gone []string) []string {
	for _, comment := range gone {
		if i := slices.IndexFunc(comments, func(other string) bool { return strings.TrimSpace(other) == strings.TrimSpace(comment) }); i >= 0 {
			comments = slices.Delete(comments, i, i+1)
		}
	}
	return comments
}

// retitle changes a node in place, to a kind that holds the same under its own key. It returns the children that had no place.
func (n *node) retitle(k *kinds.Kind) (dropped []piece) {
	for _, child := range n.children {
		if !child.isOpenedRoot() && !child.in.Is("main") && k.Param(child.in.Name) == nil {
			dropped = append(dropped, child.piece())
		}
	}
	for _, s := range pairs(n.value) {
		if s.name != n.head && s.name != "name" && k.Param(s.name) == nil {
			n.doc.Remove(n.path.To(s.name))
		}
	}
	n.doc.Rename(n.path.To(n.head), k.Name)
	for _, option := range k.Params {
		if text := example(option); text != "" && !option.Is("main") && n.doc.At(n.path.To(option.Name)) == nil {
			value, _ := splice.Parse(text) // examples are sound
			n.doc.Set(n.path.To(option.Name), value)
		}
	}
	return dropped
}

// hasBody is true of a kind that runs its do, so that its own key holds a condition or a setting.
func hasBody(k *kinds.Kind) bool { return k.Param("do") != nil }

// counterpart returns the parameter of a new kind for what is in one of the old, or nil.
// A condition never becomes a step, nor a step a condition.
func counterpart(old *kinds.Kind, from *kinds.Param, k *kinds.Kind) *kinds.Param {
	switch {
	case from.Item != nil:
		return k.First(func(p *kinds.Param) bool { return p.Item != nil && p.Noun == from.Noun })
	case from.Is("main") && hasBody(old) && hasBody(k):
		return k.Main()
	case from.Is("main") && hasBody(old):
		return nil
	}
	if to := bestPlace(k, from.Holds); to != nil && (to.Holds == from.Holds || to.Item != nil && from.Holds == kinds.Node) {
		return to
	}
	return nil
}

// rebuild puts a new node in n's place, and gives it the children and settings that it can hold. It returns the other children.
func (t *Tree) rebuild(n *node, k *kinds.Kind, p piece) (dropped []piece, err error) {
	kept := map[*kinds.Param][]piece{}
	for _, from := range n.kind.Params {
		children, to := n.childrenIn(from), counterpart(n.kind, from, k)
		hasRoom := to != nil && len(kept[to]) == 0 && (len(children) <= 1 || to.Many)
		for _, child := range children {
			if hasRoom && (child.in.Item != nil || slices.Contains(to.Takes, child.kind.Role)) {
				kept[to] = append(kept[to], child.piece())
			} else {
				dropped = append(dropped, child.piece())
			}
		}
	}
	settings := n.settingsFor(k)
	if len(n.children) > 0 {
		n.doc.Swap(n.path, p.value) // the comment at the end is a child's
	} else {
		n.doc.Set(n.path, p.value)
	}
	now := &node{place: n.place, head: p.Kind, kind: k, in: n.in, value: n.doc.At(n.path)}
	for _, to := range k.Params {
		for _, child := range kept[to] {
			if _, err := t.insert(now, to, splice.End, child); err != nil {
				return nil, err
			}
		}
	}
	return dropped, now.set(settings)
}

// settingsFor returns the node's settings that another kind has too, by their names there.
func (n *node) settingsFor(k *kinds.Kind) map[string]string {
	values := map[string]string{}
	for _, s := range n.settings {
		from, to := n.param(s.name), k.Param(strings.TrimPrefix(s.name, "."))
		if from != nil && from.Is("main") && to == nil && k.Main() != nil && isSameType(from, k.Main()) {
			to = k.Main()
		}
		switch text := n.setting(s.name); {
		case s.name == "name":
			if kinds.Accepts(kinds.Node, k.Role) {
				values[s.name] = text
			}
		case k.Trusted && n.isLeaf(): // nothing says that the new leaf lacks it
			values[s.name] = text
		case to == nil || to.Holds != "" || from != nil && !isSameType(from, to):
		case len(to.Choices) > 0 && !slices.Contains(to.Choices, text), from != nil && from.Is("single") && !to.Is("single") && s.value.Kind != yaml.ScalarNode:
		case to.Name == "name":
			values[".name"] = text
		default:
			values[to.Name] = text
		}
	}
	return values
}

// isSameType reports whether one value can be given for both parameters.
func isSameType(a, b *kinds.Param) bool {
	single := func(p *kinds.Param) string {
		if p.Is("single") {
			return strings.TrimPrefix(strings.TrimPrefix(p.Type, "list of "), "key or ")
		}
		return strings.TrimPrefix(p.Type, "key or ")
	}
	takesKey := func(p, other *kinds.Param) bool { return p.Type == "key" && other.Type == "key or any" }
	return single(a) == single(b) || takesKey(a, b) || takesKey(b, a)
}
