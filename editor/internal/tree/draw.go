package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/scene"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Source is what the page needs to edit a node.
type Source struct {
	Kind     int               `json:"kind"`           // among the kinds that Draw returns
	Slot     string            `json:"slot,omitempty"` // the parameter of its parent that holds it
	Label    string            `json:"label,omitempty"`
	Settings map[string]string `json:"settings,omitempty"`
	Line     int               `json:"line,omitempty"`
	Comment  *string           `json:"comment,omitempty"` // nil if it has no room for one
	File     string            `json:"file,omitempty"`    // if it is not the tree's own
	Uses     string            `json:"uses,omitempty"`
	Folded   bool              `json:"folded,omitempty"`
	Hole     bool              `json:"hole,omitempty"` // it only marks where something is missing
	Fault    string            `json:"fault,omitempty"`
	Fuzzy    *Fuzzy            `json:"fuzzy,omitempty"`
}

var sorts = map[string]inspect.Sort{
	kinds.Node: inspect.Behaviour, kinds.Perception: inspect.Perception, kinds.Factor: inspect.Factor, kinds.Group: inspect.Group,
	kinds.Targets: inspect.Targets, kinds.Points: inspect.Targets,
}

type drawing struct {
	*Tree
	outline inspect.Outline
	sources []*Source
	indices map[*node]int
	kinds   []*kinds.Kind
	known   map[any]int // the index of each kind
	keys    []*node     // which have a form but no box
}

// Draw lays the tree out, and returns the kinds that its nodes refer to.
func (t *Tree) Draw() (*scene.Scene, []*kinds.Kind) {
	d := &drawing{Tree: t, indices: map[*node]int{}, known: map[any]int{}}
	d.add(t.top, -1, 1)
	d.link()
	s := scene.Of(d.outline)
	for i := range s.Nodes {
		s.Nodes[i].Source = d.sources[i]
	}
	for n, i := range d.indices {
		s.Nodes[i].Graph = d.graphAt(n)
	}
	for _, key := range d.keys {
		s.Nodes = append(s.Nodes, scene.Node{ID: key.id, Parent: d.indices[key.parent], Sort: inspect.Group, Kind: key.kind.Name,
			Title: "$" + key.label, Detail: key.detail(), Source: d.source(key)})
	}
	return s, d.kinds
}

func (d *drawing) source(n *node) *Source {
	var identity any = n.kind
	if n.kind.Trusted {
		identity = n.kind.Role + " " + n.kind.Name
	}
	if _, ok := d.known[identity]; !ok {
		d.known[identity], d.kinds = len(d.kinds), append(d.kinds, n.kind)
	}
	s := &Source{Kind: d.known[identity], Label: n.label, Line: n.value.Line, Uses: n.uses(), Settings: map[string]string{}, Fault: faultOf(n.problems), Fuzzy: n.fuzzy()}
	if n.in != nil {
		s.Slot = n.in.Name
		if comment, ok := n.doc.Comment(n.path); ok {
			s.Comment = &comment
		}
	}
	if n.file != d.top.file {
		s.File = n.file
	}
	for _, setting := range n.settings {
		s.Settings[setting.name] = n.setting(setting.name)
	}
	return s
}

func faultOf(problems ai.Problems) string {
	switch {
	case problems.Err() != nil:
		return "error"
	case len(problems) > 0:
		return "warning"
	}
	return ""
}

func (d *drawing) add(n *node, parent, ordinal int) {
	i, source := len(d.outline), d.source(n)
	line := inspect.Node{Path: n.id, Parent: parent, Sort: sorts[n.kind.Role], Kind: n.kind.Name, Role: n.role()}
	line.Title, line.Detail = d.words(n, ordinal)
	if main := n.kind.Main(); n.kind.Role == kinds.Factor && main != nil && main.Holds == kinds.Factor && !main.Many && !n.takesRawInput() {
		line.Curve = d.files.Curve(n.alone())
	}
	if source.Folded = len(n.children) > 0 && !n.kind.Arrow && slices.Contains(d.marks.Folded, n.id); source.Folded {
		hidden, problems := n.below()
		if do := n.childrenIn(n.kind.Param("do")); len(do) > 0 {
			line.Detail = join(", ", cmp.Or(do[0].setting("name"), do[0].title()), line.Detail)
		}
		line.Detail, source.Fault = join(", ", line.Detail, fmt.Sprint(hidden, " folded")), faultOf(problems)
	} else if n.kind.Arrow {
		_, problems := n.below()
		source.Fault = faultOf(problems)
	}
	d.outline, d.sources, d.indices[n] = append(d.outline, line), append(d.sources, source), i
	counts := map[*kinds.Param]int{}
	for _, child := range n.children {
		switch counts[child.in]++; {
		case child.in.Name == kinds.Blackboard && child.in.Labelled:
			d.keys = append(d.keys, child)
		case !source.Folded || child.kind.Arrow && n.in.Labelled:
			d.add(child, i, counts[child.in])
		}
	}
	for _, p := range n.kind.Params {
		if counts[p] == 0 && !source.Folded && n.lacks(p) {
			d.addHole(n, p)
		}
	}
	d.outline[i].End = len(d.outline)
}

// below counts the nodes under n, and gathers their problems with its own.
func (n *node) below() (count int, problems ai.Problems) {
	problems = slices.Clone(n.problems)
	for _, child := range n.children {
		more, theirs := child.below()
		count, problems = count+1+more, append(problems, theirs...)
	}
	return count, problems
}

// lacks reports whether an empty parameter should be drawn as a hole to fill.
func (n *node) lacks(p *kinds.Param) bool {
	switch {
	case p.Holds == "" || n.kind.Arrow:
		return false
	case p.Name == kinds.Root:
		return !slices.ContainsFunc(n.children, func(child *node) bool { return !child.in.Many })
	case p.Is("required"):
		return true
	}
	// Which of a group's parts it needs depends on the others, so the loader is the judge.
	return n.kind.Role == kinds.Group && !p.Many && slices.Index(n.kind.Params, p) < 2 && n.label == "" && ai.Problems(n.problems).Err() != nil
}

var nouns = map[string]string{kinds.Perception: "condition"}

func (d *drawing) addHole(n *node, p *kinds.Param) {
	hole := inspect.Node{Path: n.id + "?" + p.Name, Parent: d.indices[n], End: len(d.outline) + 1, Sort: inspect.Behaviour, Title: "+ " + cmp.Or(p.Noun, nouns[p.Holds], p.Holds)}
	if !p.Is("main") && p.Name != kinds.Root {
		hole.Role = p.Name
	}
	d.outline, d.sources = append(d.outline, hole), append(d.sources, &Source{Kind: -1, Slot: p.Name, Hole: true})
}

// takesRawInput reports whether a curve scores points, and so has no range to be drawn over. A variable gives its own.
func (n *node) takesRawInput() bool {
	host := n
	for host.parent != nil && host.kind.Role == kinds.Factor {
		host = host.parent
	}
	return n.kind.Param("range") == nil && host.kind.First(func(p *kinds.Param) bool { return p.Holds == kinds.Points }) != nil
}

// role is the word on the line from the node's parent.
func (n *node) role() string {
	if n.in == nil || n.in.Is("main") || n.in.Name == kinds.Root || n.in.Item != nil && !n.in.Item.Arrow {
		return ""
	}
	return n.in.Name
}

// graphAt returns the id under which an agent runs the node as a graph's root, or "".
func (d *drawing) graphAt(n *node) string {
	switch {
	case n.in == nil || n.isOpenedRoot():
	case n.in.Name == kinds.Root && n.parent.in == nil:
		return d.files.ID(n.file)
	case n.in.Name == kinds.Root:
		return n.parent.label
	case n.in.Type == "graph":
		return d.files.ID(n.file) + "/" + n.parent.label
	}
	return ""
}

func (d *drawing) words(n *node, ordinal int) (title, detail string) {
	switch {
	case n.in == nil:
		return cmp.Or(d.files.ID(n.file), n.file), n.keyNames()
	case n.isRules() || n.parent.isRules():
		return n.fuzzyWords()
	case n.kind.Arrow:
		return "→ " + n.destination(), cmp.Or(n.guards(), "always")
	case n.kind.Transitions() != nil && n.label != "":
		return n.label, n.detail()
	case n.label != "":
		return n.kind.Name + " " + n.label, join(", ", n.detail(), n.keyNames())
	case n.kind.Role == kinds.Group && n.in.Many:
		return fmt.Sprint(n.kind.Name, " ", ordinal), n.detail()
	case n.setting("name") != "":
		return n.setting("name"), join(", ", n.title(), n.detail())
	case n.isOpenedRoot() && n.file != n.parent.file:
		return n.title(), join(", ", n.detail(), "in "+n.file)
	}
	return n.title(), n.detail()
}

func (n *node) keyNames() string {
	var names []string
	for _, key := range n.keys() {
		names = append(names, "$"+key.label)
	}
	return clip(join(", ", names...))
}

func (n *node) title() string {
	main := n.kind.Main()
	switch {
	case main == nil:
		return n.kind.Name
	case n.kind.Name == number:
		return cmp.Or(n.setting(main.Name), number)
	}
	return join(" ", n.kind.Name, clip(n.setting(main.Name)))
}

// detail words the settings that the title leaves out, and those named in except.
func (n *node) detail(except ...string) string {
	var words []string
	for _, s := range n.settings {
		switch p, name, value := n.param(s.name), strings.TrimPrefix(s.name, "."), clip(n.setting(s.name)); {
		case s.name == "name" && !n.kind.Arrow, p != nil && p.Is("main"), slices.Contains(except, s.name):
		case value == "true" && (p == nil || strings.TrimPrefix(p.Type, "key or ") == "bool"):
			words = append(words, name)
		case name == arguments || name == n.kind.Short:
			words = append(words, value)
		default:
			words = append(words, name+" "+value)
		}
	}
	return join(", ", words...)
}

// expression is the node and all below it, on one line.
func (n *node) expression() string {
	var operands []string
	for _, child := range n.children[:min(len(n.children), 8)] {
		text := child.expression()
		if len(child.children) > 1 && child.kind.Role == kinds.Perception {
			text = "(" + text + ")"
		}
		operands = append(operands, text)
	}
	switch main, rest := n.kind.Main(), join(", ", append(operands, n.detail())...); {
	case n.isRules():
		title, _ := n.fuzzyWords()
		return title
	case rest == "":
		return n.title()
	case n.kind.Role != kinds.Perception || main == nil || main.Holds != kinds.Perception || n.detail() != "":
		return clip(n.title() + "(" + rest + ")")
	case main.Many:
		return clip(join(" "+n.kind.Name+" ", operands...))
	default:
		return clip(n.kind.Name + " " + rest)
	}
}

// alone writes a curve with a constant for its input, and without the keys that it reads.
func (n *node) alone() string {
	words := []string{n.head + ": 0"}
	for _, s := range n.settings {
		if text := n.setting(s.name); !strings.Contains(text, "$") && !document.IsNull(s.value) {
			words = append(words, s.name+": "+text)
		}
	}
	return "{" + join(", ", words...) + "}"
}

func join(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), separator)
}

func clip(text string) string {
	const most = 120
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
