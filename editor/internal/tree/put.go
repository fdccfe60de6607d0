package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/internal/document"
)

func (t *Tree) put(n, moved *node, edit Edit) (place, error) {
	switch {
	case moved != nil && edit.Op != "around" && edit.Op != "instead":
		return t.move(moved, n, edit)
	case edit.Clip == nil:
		return place{}, fmt.Errorf("%q is not a known edit", edit.Op)
	case edit.Clip.Text == "":
		return t.place(n, edit, t.fresh(*edit.Clip))
	}
	value, err := splice.Parse(edit.Clip.Text)
	if err != nil {
		return place{}, err
	}
	return t.place(n, edit, piece{value, *edit.Clip})
}

var errIntoItself = errors.New("a node cannot be moved into itself")

// isWithin reports whether a node is another, or is written inside it.
func (n *node) isWithin(outer *node) bool { return n.doc == outer.doc && n.path.Within(outer.path) }

// move leaves a stand-in where the node was until it is in its new place, so that no path shifts meanwhile.
func (t *Tree) move(moved, n *node, edit Edit) (place, error) {
	if moved.in == nil || n.isWithin(moved) {
		return place{}, errIntoItself
	}
	const standIn = "ebimiso moves this"
	p, d, from := moved.piece(), moved.doc, moved.path
	if d != n.doc {
		if p.value = p.value.Alone(); p.value.HasComments() && !n.doc.TakesComments() {
			return place{}, fmt.Errorf("%s is JSON, where the node would lose its comments; paste a copy instead", n.file)
		}
	}
	p.Text = p.value.String()
	if d.Swap(from, splice.Text(standIn)); moved.label != "" {
		d.Rename(from, standIn)
	}
	at, err := t.place(n, edit, p)
	if err != nil || d.Err() != nil {
		return at, err
	}
	arrived := n.doc.Track(at.path)
	d.Scalars(nil, func(path splice.Path, text string) {
		if text == standIn {
			from = path
		}
	})
	takeOut(d, from, moved.in)
	at.path = *arrived
	return at, nil
}

func (t *Tree) place(n *node, edit Edit, p piece) (place, error) {
	if edit.Op == "into" {
		in := n.kind.Param(edit.Slot)
		if in == nil || in.Holds == "" || !in.Many && len(n.childrenIn(in)) > 0 {
			return place{}, fmt.Errorf("%s has no room in %s", n.kind.Name, edit.Slot)
		}
		return t.insert(n, in, splice.End, p)
	}
	if n.in == nil {
		return place{}, errors.New("nothing can be placed next to the file itself")
	}
	switch offset := slices.Index([]string{"before", "after"}, edit.Op); {
	case offset >= 0 && n.in.Many:
		return t.insert(n.parent, n.in, slices.Index(n.parent.childrenIn(n.in), n)+offset, p)
	case !kinds.Accepts(n.in.Holds, p.Role) || p.Role == kinds.Group:
		return place{}, misfit(p, n.in)
	case offset >= 0:
		joiner := Clip{Role: n.in.Holds, Kind: joiners[n.in.Holds]}
		outer, err := t.wrap(n, t.fresh(joiner))
		if err != nil {
			return place{}, err
		}
		return t.insert(outer, outer.kind.Main(), offset, p)
	case edit.Op == "around":
		_, err := t.wrap(n, p)
		return n.place, err
	case edit.Op == "instead":
		return n.place, t.replace(n, p)
	}
	return place{}, fmt.Errorf("%q is not a known edit", edit.Op)
}

// joiners are the kinds that make room for a second part where there is a place for one.
var joiners = map[string]string{kinds.Node: "sequence", kinds.Perception: "and", kinds.Factor: "product"}

func misfit(p piece, in *kinds.Param) error {
	return fmt.Errorf("%s is a %s, but a %s belongs here", p.Kind, p.Role, cmp.Or(in.Noun, in.Holds))
}

// insert puts a piece in a parameter. If that holds groups and the piece is none, it goes into a new one.
func (t *Tree) insert(n *node, in *kinds.Param, index int, p piece) (place, error) {
	var inner *kinds.Param
	switch {
	case p.Role == kinds.Group && p.Kind == in.Noun, in.Item == nil && kinds.Accepts(in.Holds, p.Role):
	case slices.Contains(in.Takes, p.Role):
		inner = bestPlace(in.Item, p.Role)
	default:
		return place{}, misfit(p, in)
	}
	if err := n.spellOut(in.Name); err != nil {
		return place{}, err
	}
	d, at, value := n.doc, n.placeOf(in.Name), p.value
	if d.IsMerged(at.path) {
		return place{}, fmt.Errorf("%s is merged in from elsewhere; edit it there, or in the text", in.Name)
	}
	if inner != nil {
		value, p.Label = splice.Mapping(), strings.ToLower(p.Kind)
	} else if p.Role == kinds.Group && in.Item.Short != "" && p.Text == "" {
		value = splice.Text(in.Item.Param(in.Item.Short).Default)
	}
	if in.Name == kinds.Blackboard && d.At(at.path) == nil {
		n.insertAtTop(in.Name, splice.Mapping())
	}
	if in.Many {
		makeCollection(d, at.path, in.Labelled)
		at.path = d.Insert(at.path, index, freeLabel(d, at.path, cmp.Or(p.Label, in.Noun)), value)
	} else if i := n.firstAfter(in); i >= 0 && d.At(at.path) == nil {
		d.Insert(n.path, i, in.Name, value)
	} else {
		d.Set(at.path, value)
	}
	if inner == nil || d.Err() != nil {
		return at, d.Err()
	}
	return t.insert(&node{place: at, kind: in.Item, value: d.At(at.path)}, inner, splice.End, p)
}

// firstAfter returns the index in a group of the first part that its kind lists after p, or -1. So when comes before do.
func (n *node) firstAfter(p *kinds.Param) int {
	return slices.IndexFunc(pairs(n.doc.At(n.path)), func(s setting) bool {
		other := n.kind.Param(s.name)
		return n.kind.Role == kinds.Group && n.in != nil && other != nil && other.Holds != "" && slices.Index(n.kind.Params, other) > slices.Index(n.kind.Params, p)
	})
}

// bestPlace returns a kind's first parameter for a role: one for that very role, if it has any.
func bestPlace(k *kinds.Kind, role string) *kinds.Param {
	return cmp.Or(
		k.First(func(p *kinds.Param) bool { return p.Is("main") && p.Holds == role && p.Many }),
		k.First(func(p *kinds.Param) bool { return p.Holds == role && !p.Is("main") }),
		k.First(func(p *kinds.Param) bool { return slices.Contains(p.Takes, role) }),
	)
}

// makeCollection makes a list or a mapping of a value that is missing, or is a list's one item.
func makeCollection(d *splice.Doc, path splice.Path, labelled bool) {
	switch value := d.At(path); {
	case (value == nil || document.IsNull(value)) && labelled:
		d.Set(path, splice.Mapping())
	case value == nil || document.IsNull(value):
		d.Set(path, splice.List())
	case !labelled && value.Kind != yaml.SequenceNode && value.Kind != yaml.AliasNode:
		d.Insert(path, 0, "", d.Swap(path, splice.List()))
	}
}

func freeLabel(d *splice.Doc, mapping splice.Path, label string) string {
	free := label
	for i := 2; d.At(mapping.To(free)) != nil; i++ {
		free = label + strconv.Itoa(i)
	}
	return free
}

// wrap puts a new node in n's place, and n inside it.
func (t *Tree) wrap(n *node, p piece) (*node, error) {
	outer := &node{place: n.place, head: p.Kind, kind: t.kindOf(p.Clip)}
	in := bestPlace(outer.kind, n.kind.Role)
	if in == nil {
		return nil, fmt.Errorf("%s cannot hold %s", p.Kind, n.kind.Name)
	}
	inner := piece{n.doc.Swap(n.path, p.value), Clip{Role: n.kind.Role, Kind: n.kind.Name}}
	outer.value = n.doc.At(n.path)
	_, err := t.insert(outer, in, splice.End, inner)
	return outer, err
}

func (t *Tree) kindOf(c Clip) *kinds.Kind {
	if found := t.files.Kinds().Find(c.Kind, "", c.Role); len(found) > 0 {
		return found[0]
	}
	return &kinds.Kind{Name: c.Kind, Role: c.Role, Trusted: true}
}

// fresh makes a new node, with something in each setting that it cannot do without.
func (t *Tree) fresh(c Clip) piece {
	k, name := t.kindOf(c), splice.Text(c.Kind)
	main := k.Main()
	var options []string
	for _, p := range k.Params {
		if text := example(p); text != "" && p != main {
			options = append(options, p.Name+": "+text)
		}
	}
	text := ""
	switch {
	case c.Role == kinds.Group:
		return piece{splice.Mapping(), c}
	case (main == nil || !main.Is("required")) && len(options) == 0:
		return piece{name, c}
	case main == nil:
		text = "{" + name.String() + ": {" + join(", ", options...) + "}}"
	case k.Name == number:
		text = "0.5"
	case k.Role == kinds.Node && k.First(func(p *kinds.Param) bool { return p.Is("required") && slices.Contains(p.Takes, kinds.Node) }) != nil,
		k.Role != kinds.Perception && main.Many:
		text = join("\n", slices.Insert(options, 0, join(" ", name.String()+":", example(main)))...)
	default:
		text = "{" + join(", ", slices.Insert(options, 0, name.String()+": "+cmp.Or(example(main), "null"))...) + "}"
	}
	value, err := splice.Parse(text)
	if err != nil {
		value = name
	}
	return piece{value, c}
}

// example returns a value for a required parameter, or "" if only the user can know one.
func example(p *kinds.Param) string {
	switch {
	case !p.Is("required"):
	case p.Holds != "" && p.Labelled:
		return "{}"
	case p.Holds != "" && p.Many:
		return "[]"
	case p.Default != "":
		return splice.Text(p.Default).String()
	case strings.HasSuffix(p.Type, "duration"):
		return "1s"
	case strings.HasSuffix(p.Type, "list of vec2"):
		return "[[0, 0], [1, 1]]"
	case strings.HasSuffix(p.Type, "int"), strings.HasSuffix(p.Type, "float"):
		return "1"
	}
	return ""
}
