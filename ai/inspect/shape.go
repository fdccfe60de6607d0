package inspect

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
)

// frame is one graph that an agent has: its own, a pushed one, or one inside a node.
type frame struct {
	graph *ai.Graph
	outer int        // the frame that it is inside
	host  ai.Element // the node there; zero for none
}

// shape is an outline, with the way from the runtime's elements to its nodes.
type shape struct {
	outline Outline
	frames  []frame
	indices []map[ai.Element]int // for each frame
	hosts   []int                // for each frame, the node that it is inside, or -1
	insides []string             // for each frame, as in ai.Change
	twins   map[int][]int        // factors that are one part, which a kind may score only once
	frameOf []int                // for each node
	items   map[itemID]int       // the groups
}

// itemID is a group as its owner names it.
type itemID struct {
	owner int
	id    string
}

func newShape(frames []frame) *shape {
	s := &shape{frames: frames, indices: make([]map[ai.Element]int, len(frames)), hosts: make([]int, len(frames)), twins: map[int][]int{}, items: map[itemID]int{}}
	s.insides = make([]string, len(frames))
	taken := map[string]int{}
	for i, f := range frames {
		if f.host == (ai.Element{}) {
			prefix := ""
			if taken[f.graph.ID()]++; taken[f.graph.ID()] > 1 {
				prefix = "#" + strconv.Itoa(taken[f.graph.ID()]) + "/"
			}
			s.addFrame(i, -1, prefix)
		}
	}
	return s
}

// builder adds one frame's graph to a shape.
type builder struct {
	*shape
	frame   int
	prefix  string
	links   map[int]*ai.Link
	factors map[ai.Part][]int
}

// place is the element whose items are being added.
type place struct {
	owner    int
	path     string
	unplaced map[ai.Element]bool
	groups   map[string]int
}

func (s *shape) addFrame(frame, host int, prefix string) {
	b := builder{s, frame, prefix, map[int]*ai.Link{}, map[ai.Part][]int{}}
	s.indices[frame], s.hosts[frame] = map[ai.Element]int{}, host
	graph := s.frames[frame].graph
	root := b.addElement(ai.Item{Element: graph.Root()}, host)
	s.outline[root].Graph = graph.ID()
	b.resolveLinks()
	for _, same := range b.factors {
		for _, i := range same {
			s.twins[i] = same
		}
	}
}

func (b *builder) add(n Node, parent int) int {
	if n.Parent = parent; parent >= 0 {
		n.Depth = b.outline[parent].Depth + 1
	}
	b.outline, b.frameOf = append(b.outline, n), append(b.frameOf, b.frame)
	return len(b.outline) - 1
}

func (b *builder) addElement(item ai.Item, parent int) int {
	e := item.Element
	shown, arguments := asWritten(e)
	kind, path := shown.Part().Kind(), b.prefix+e.Path()
	n := Node{Path: path, Sort: sortOf(e), Kind: kind.Name, Summary: kind.Summary, Role: item.Role, Inline: item.Inline}
	fields, owner := params.Of(shown.Part())
	n.Settings = slices.Concat(settingsOf(fields, owner), arguments, settingsIn(item))
	n.setTitle(e.Name(), kind.Label, params.Main(fields))
	children := slices.Collect(shown.Children())
	description, _ := shown.Describe()
	if description.Items == nil {
		description.Items = itemsOf(fields, owner, &matcher{children: slices.Clone(children)})
	}
	n.Curve = sampleCurve(description)
	i := b.add(n, parent)
	b.indices[b.frame][e], b.indices[b.frame][shown] = i, i
	if n.Sort == Factor && len(children) == 0 && reflect.ValueOf(e.Part()).Comparable() {
		b.factors[e.Part()] = append(b.factors[e.Part()], i)
	}

	at := place{i, path, map[ai.Element]bool{}, map[string]int{}}
	for _, child := range children {
		at.unplaced[child] = true
	}
	b.addItems(description.Items, i, at)
	given := len(b.outline) // the children after these are the kind's own doing
	for _, child := range children {
		b.addItems([]ai.Item{{Element: child}}, i, at)
	}
	for _, state := range description.Initial {
		if index, ok := b.indices[b.frame][state]; ok {
			b.outline[index].Initial = true
		}
	}
	b.outline[i].End = len(b.outline)
	b.outline[i].Expression = b.outline.express(i, given, e.Name() != "" || kind.Label != "")
	for inner, f := range b.frames {
		if f.host == e && f.outer == b.frame {
			b.insides[inner] = b.insides[b.frame] + e.Path() + "/#/"
			b.addFrame(inner, i, path+"/#/")
			b.outline[i].End = len(b.outline)
		}
	}
	return i
}

func (b *builder) addItems(items []ai.Item, parent int, at place) {
	for _, item := range items {
		if item.Element == (ai.Element{}) {
			b.addGroup(item, parent, at)
		} else if at.unplaced[item.Element] {
			delete(at.unplaced, item.Element)
			b.addElement(item, parent)
		}
	}
}

func (b *builder) addGroup(item ai.Item, parent int, at place) {
	at.groups[item.Kind]++
	id := cmp.Or(item.ID, item.Kind+" "+strconv.Itoa(at.groups[item.Kind]))
	n := Node{Path: groupPath(at.path, id), Sort: Group, Kind: item.Kind, Role: item.Role, Title: item.Title, Settings: settingsIn(item)}
	i := b.add(n, parent)
	b.items[itemID{at.owner, id}] = i
	b.addItems(item.Items, i, at)
	b.outline[i].End = len(b.outline)
	if item.Link != nil {
		b.links[i] = item.Link
	}
	b.outline.finishGroup(i)
}

func settingsIn(item ai.Item) []Setting {
	if owner := reflect.ValueOf(item.Params); owner.Kind() == reflect.Pointer && owner.Elem().Kind() == reflect.Struct {
		return settingsOf(params.OfStruct(owner.Elem().Type()), owner.Elem())
	}
	return nil
}

// groupPath cannot be an element's, since no segment begins with "#".
func groupPath(owner, id string) string { return owner + "/#" + id }

func (b *builder) resolveLinks() {
	copies := map[any][]int{}
	for i, link := range b.links {
		resolved := &Link{To: -1, End: link.End}
		if to, ok := b.indices[b.frame][link.To]; ok {
			resolved.To = to
		}
		if b.outline[i].Link = resolved; link.Source != nil {
			// One definition may be compiled into several machines.
			state := b.outline.owner(i)
			source := [2]any{link.Source, b.outline[state].Parent}
			copies[source] = append(copies[source], i)
		}
	}
	for _, same := range copies {
		if first := slices.Min(same); len(same) > 1 {
			for _, i := range same {
				b.outline[i].Link.Shared = first
			}
		}
	}
}

func sortOf(e ai.Element) Sort {
	if e.Runner() == nil {
		if _, ok := e.Part().(ai.Factor); ok {
			return Factor
		}
		return Targets
	}
	if _, ok := e.Part().(ai.Perception); ok {
		return Perception
	}
	return Behaviour
}

const curveSamples = 65

func sampleCurve(d ai.Description) (points []ai.Vec2) {
	for i := 0; d.Curve != nil && i < curveSamples; i++ {
		x := d.From + (d.To-d.From)*float64(i)/(curveSamples-1)
		points = append(points, ai.Vec2{X: finite(x), Y: finite(d.Curve(x))})
	}
	return points
}

// finite keeps a number within what JSON can hold.
func finite(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return max(-math.MaxFloat64, min(x, math.MaxFloat64))
}
