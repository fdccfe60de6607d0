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

// Clip is a node outside any file: a copied one or, with no text, a new one.
type Clip struct {
	Role  string `json:"role"`
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
	Text  string `json:"text,omitempty"`
}

// piece is a clip with its value.
type piece struct {
	value splice.Value
	Clip
}

// Copy returns a node as a clip, with its comments.
func (t *Tree) Copy(id string) (*Clip, error) {
	n := t.byID[id]
	if n == nil || n.in == nil {
		return nil, errors.New("select a node to copy")
	}
	p := n.piece()
	p.Text = p.value.String()
	return &p.Clip, nil
}

func (n *node) piece() piece {
	value := n.doc.CopyWithComments(n.path)
	if keepsKey(n.in) && !n.in.Many {
		value = n.doc.Copy(n.path)
	}
	return piece{value, Clip{Role: n.kind.Role, Kind: n.kind.Name, Label: n.label}}
}

func (e *editing) put(n, moved *node, edit Edit) (place, error) {
	switch {
	case moved != nil && edit.Op != "around" && edit.Op != "instead":
		return e.move(moved, n, edit)
	case edit.Clip == nil:
		return place{}, fmt.Errorf("%q is no edit", edit.Op)
	case edit.Clip.Text == "":
		return e.place(n, edit, e.fresh(*edit.Clip))
	}
	value, err := splice.Parse(edit.Clip.Text)
	if err != nil {
		return place{}, err
	}
	return e.place(n, edit, piece{value, *edit.Clip})
}

// move leaves a stand-in where the node was until it is in its new place, so that no path shifts meanwhile.
func (e *editing) move(moved, n *node, edit Edit) (place, error) {
	if moved.in == nil || moved.doc == n.doc && n.path.Within(moved.path) {
		return place{}, errors.New("a node cannot be moved into itself")
	}
	const standIn = "ebimiso moves this"
	p, d, from := moved.piece(), moved.doc, moved.path
	if d.Set(from, splice.Text(standIn)); moved.label != "" {
		d.Rename(from, standIn)
	}
	at, err := e.place(n, edit, p)
	if err != nil {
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

func (e *editing) place(n *node, edit Edit, p piece) (place, error) {
	if edit.Op == "into" {
		in := n.kind.Param(edit.Slot)
		if in == nil || in.Holds == "" || !in.Many && len(n.childrenIn(in)) > 0 {
			return place{}, fmt.Errorf("%s has no room in %s", n.kind.Name, edit.Slot)
		}
		return e.insert(n, in, splice.End, p)
	}
	if n.in == nil {
		return place{}, errors.New("nothing can stand beside the file itself")
	}
	switch offset := slices.Index([]string{"before", "after"}, edit.Op); {
	case offset >= 0 && n.in.Many:
		return e.insert(n.parent, n.in, slices.Index(n.parent.childrenIn(n.in), n)+offset, p)
	case !kinds.Accepts(n.in.Holds, p.Role) || p.Role == kinds.Group:
		return place{}, misfit(p, n.in)
	case offset >= 0:
		joiner := Clip{Role: n.in.Holds, Kind: joiners[n.in.Holds]}
		outer, err := e.wrap(n, e.fresh(joiner))
		if err != nil {
			return place{}, err
		}
		return e.insert(outer, outer.kind.Main(), offset, p)
	case edit.Op == "around":
		_, err := e.wrap(n, p)
		return n.place, err
	case edit.Op == "instead":
		e.replace(n, p)
		return n.place, nil
	}
	return place{}, fmt.Errorf("%q is no edit", edit.Op)
}

// joiners are the kinds that make room for a second part where there is a place for one.
var joiners = map[string]string{kinds.Node: "sequence", kinds.Perception: "and", kinds.Factor: "product"}

func misfit(p piece, in *kinds.Param) error {
	return fmt.Errorf("%s is a %s, but a %s belongs here", p.Kind, p.Role, cmp.Or(in.Noun, in.Holds))
}

// insert puts a piece in a parameter. If that holds groups and the piece is none, it goes into a new one.
func (e *editing) insert(n *node, in *kinds.Param, index int, p piece) (place, error) {
	var inner *kinds.Param
	switch {
	case p.Role == kinds.Group && p.Kind == in.Noun, in.Item == nil && kinds.Accepts(in.Holds, p.Role):
	case slices.Contains(in.Takes, p.Role):
		inner = bestPlace(in.Item, p.Role)
	default:
		return place{}, misfit(p, in)
	}
	n.spellOut(in.Name)
	d, at, value := n.doc, n.placeOf(in.Name), p.value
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
	return e.insert(&node{place: at, kind: in.Item, value: d.At(at.path)}, inner, splice.End, p)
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
		only := d.Copy(path)
		d.Set(path, splice.List())
		d.Insert(path, 0, "", only)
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
func (e *editing) wrap(n *node, p piece) (*node, error) {
	inner := piece{n.doc.Copy(n.path), Clip{Role: n.kind.Role, Kind: n.kind.Name}}
	outer := &node{place: n.place, head: p.Kind, kind: e.kindOf(p.Clip)}
	in := bestPlace(outer.kind, inner.Role)
	if in == nil {
		return nil, fmt.Errorf("%s cannot hold %s", p.Kind, n.kind.Name)
	}
	n.doc.Set(n.path, p.value)
	outer.value = n.doc.At(n.path)
	_, err := e.insert(outer, in, splice.End, inner)
	return outer, err
}

// replace keeps what is below a node, and its settings, as far as the new kind has them too.
func (e *editing) replace(n *node, p piece) {
	k, was := e.kindOf(p.Clip), n.kind.Main()
	if now := k.Main(); p.Text != "" || was == nil || now == nil || was.Type != now.Type || was.Noun != now.Noun || n.value.Kind != yaml.MappingNode {
		n.doc.Set(n.path, p.value)
		return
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
}

func (e *editing) kindOf(c Clip) *kinds.Kind {
	if found := e.files.Kinds().Find(c.Kind, "", c.Role); len(found) > 0 {
		return found[0]
	}
	return &kinds.Kind{Name: c.Kind, Role: c.Role}
}

// fresh makes a new node, with something in each setting that it cannot do without.
func (e *editing) fresh(c Clip) piece {
	k, name := e.kindOf(c), splice.Text(c.Kind)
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
