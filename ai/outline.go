package ai

import (
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/internal/plain"
)

// outline is what must be known of a graph to carry progress out of it. Saves hold it.
type outline struct {
	ID    string     `json:"id"`
	Nodes []outlined `json:"nodes"` // parents first
}

type outlined struct {
	Parent  int      `json:"parent"` // -1 for the root
	Segment string   `json:"segment"`
	Kind    string   `json:"kind"`
	Role    string   `json:"role,omitempty"`
	Child   int32    `json:"child,omitempty"` // the number of its Pick in its parent
	State   []string `json:"state,omitempty"` // the layout of each saved cell
}

var roleNames = [...]string{rolePerception: "perception", roleFactor: "factor"}

func outlineOf(g *Graph) *outline {
	o := &outline{ID: g.ID(), Nodes: make([]outlined, len(g.nodes))}
	for i, n := range g.nodes {
		o.Nodes[i] = outlined{Parent: -1, Segment: n.segment, Kind: n.part.Kind().Name, Role: roleNames[n.role]}
		if n.parent != nil {
			o.Nodes[i].Parent = int(n.parent.index)
		}
		for _, c := range n.saved {
			o.Nodes[i].State = append(o.Nodes[i].State, c.purpose()+plain.Layout(c.typ))
		}
	}
	for _, n := range g.nodes {
		for i, child := range n.children {
			o.Nodes[child.index].Child = PickOf(i).number
		}
	}
	return o
}

// purpose is how a cell's entry in an outline begins. Its layout follows.
func (c *cell) purpose() string {
	switch {
	case c.lasting:
		return "memory "
	case c.label == "":
		return "state "
	}
	return c.label + " "
}

// accepts reports whether the cell can take the value of one with that entry in an outline.
func (c *cell) accepts(outlined string) bool {
	layout, samePurpose := strings.CutPrefix(outlined, c.purpose())
	return samePurpose && plain.Fits(layout, c.typ)
}

func (o *outline) path(i int) string {
	var segments []string
	for ; i >= 0; i = o.Nodes[i].Parent {
		segments = append(segments, o.Nodes[i].Segment)
	}
	slices.Reverse(segments)
	return o.ID + "/" + strings.Join(segments, "/")
}

// Why progress does not fit.
const (
	nodeRemoved  = "it is no longer in the graph"
	kindChanged  = "it is now another kind of node"
	stateChanged = "its state is laid out differently now"
	childRemoved = "a child that it had chosen is no longer there"
)

// match pairs the nodes of an earlier version of a graph with the present one's.
type match struct {
	from  *outline
	to    *Graph
	nodes []*node  // by the earlier index: the node with the same path and kind, whose state fits, or nil
	why   []string // it is nil
	picks map[pickIn]Pick
}

type pickIn struct {
	parent int
	pick   Pick
}

func newMatch(from *outline, to *Graph) *match {
	type place struct {
		parent  int
		segment string
	}
	now := outlineOf(to).Nodes
	byPlace := make(map[place]int, len(now))
	for i, n := range now {
		byPlace[place{n.Parent, n.Segment}] = i
	}
	m := &match{from, to, make([]*node, len(from.Nodes)), make([]string, len(from.Nodes)), map[pickIn]Pick{}}
	const nowhere = -2
	counterparts := make([]int, len(from.Nodes))
	for i, was := range from.Nodes {
		parent := was.Parent
		if parent >= 0 {
			parent = counterparts[parent]
		}
		j, found := byPlace[place{parent, was.Segment}]
		if counterparts[i] = j; !found {
			counterparts[i], m.why[i] = nowhere, nodeRemoved
			continue
		}
		if now[j].Kind != was.Kind || now[j].Role != was.Role {
			m.why[i] = kindChanged
			continue
		}
		if was.Child != 0 && now[j].Child != 0 {
			m.picks[pickIn{was.Parent, Pick{was.Child}}] = Pick{now[j].Child}
		}
		if m.why[i] = stateChanged; slices.EqualFunc(to.nodes[j].saved, was.State, (*cell).accepts) {
			m.nodes[i], m.why[i] = to.nodes[j], ""
		}
	}
	return m
}

// movePicks reports whether every Pick in a value of node i's still has its
// child. With write, it also renumbers them.
func (m *match) movePicks(i int, value reflect.Value, write bool) bool {
	all := true
	plain.Visit(value, func(pick *Pick) {
		if *pick != (Pick{}) {
			moved, ok := m.picks[pickIn{i, *pick}]
			if all = all && ok; write {
				*pick = moved
			}
		}
	})
	return all
}
