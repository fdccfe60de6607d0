package inspect

import (
	"iter"

	"github.com/ebimiso/ebimiso/ai"
)

// Outline lists the parts of a behaviour, each before those below it. Nodes
// refer to each other by index. It is shared, so do not change it.
type Outline []Node

// Sort says what a [Node] stands for.
type Sort string

// The sorts.
const (
	Behaviour  Sort = "behaviour" // an ai.Node that can keep running
	Perception Sort = "perception"
	Factor     Sort = "factor"
	Targets    Sort = "targets"
	Group      Sort = "group" // of parts: a rule, an option, a transition
)

// Node is one line of an [Outline].
type Node struct {
	// Path is unique in the outline. It is the node's [ai.Element.Path]. If the graph
	// runs inside another node, the path of that node comes first.
	Path   string
	Parent int // -1 for the root of the agent's graph, or of a pushed one
	Depth  int
	End    int // the index after the last node below it

	Sort    Sort
	Kind    string
	Summary string
	Role    string // what it is to its parent: "when", "do", "score"
	Graph   string // the graph's id, if this is its root

	Title      string // its name; if unnamed, its kind and main value: "wait 1s"
	Detail     string // the rest of its settings, on one line
	Expression string // it and all below it on one line, cut short if long
	Settings   []Setting
	Inline     bool // it is summarised in its parent's line

	Initial bool      // it is a state that its machine begins in
	Link    *Link     // for a transition
	Curve   []ai.Vec2 // for a factor that is a curve: samples, in order of X
}

// Setting is a parameter that is not at its default.
type Setting struct {
	Name, Value, Unit, Doc string

	noSwitch bool // its value reads "true", but the parameter takes more than true and false
}

// String gives the name and the value, or for a switch that is on, the name alone.
func (s Setting) String() string {
	if s.Name != "" && s.Value == "true" && !s.noSwitch {
		return s.Name
	}
	return join(" ", s.Name, s.Value)
}

// Link is where a transition leads.
type Link struct {
	To     int    // a state, or -1
	End    string // what it leads to, if not a state
	Shared int    // if several states have it, the index of the first copy; else 0
}

// Describe returns the outline of a graph.
func Describe(g *ai.Graph) Outline { return newShape([]frame{{graph: g}}).outline }

// Children yields the indices of the nodes directly below node i, or of the roots for -1.
func (o Outline) Children(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		end := len(o)
		if i >= 0 {
			end = o[i].End
		}
		for child := i + 1; child < end && yield(child); child = o[child].End {
		}
	}
}

// Find returns the index of the node with that path, or else of the first with that
// title, or -1. Groups are tried last, because they take their titles from other nodes.
func (o Outline) Find(pathOrTitle string) int {
	found := -1
	for i := range o {
		switch n := &o[i]; {
		case n.Path == pathOrTitle:
			return i
		case n.Title == pathOrTitle && (found < 0 || n.Sort != Group && o[found].Sort == Group):
			found = i
		}
	}
	return found
}

// within reports whether node i is top or below it.
func (o Outline) within(i, top int) bool { return i >= top && i < o[top].End }

// owner returns the nearest node above i that is no group, or -1.
func (o Outline) owner(i int) int {
	for i = o[i].Parent; i >= 0 && o[i].Sort == Group; i = o[i].Parent {
	}
	return i
}

// decider returns the nearest node above i that is neither a group nor a factor, or -1.
func (o Outline) decider(i int) int {
	for i = o.owner(i); i >= 0 && o[i].Sort == Factor; i = o.owner(i) {
	}
	return i
}

// childOf returns the first child of a sort, or -1.
func (o Outline) childOf(i int, sort Sort) int {
	for child := range o.Children(i) {
		if o[child].Sort == sort {
			return child
		}
	}
	return -1
}

// doneBy returns the rule or the option that node i is the action of, or -1.
func (o Outline) doneBy(i int) int {
	group := o[i].Parent
	if group >= 0 && o[group].Sort == Group && o[group].Link == nil && (o[i].Sort == Behaviour || o[i].Role == "do") {
		return group
	}
	return -1
}

// groups yields the groups whose owner is node i.
func (o Outline) groups(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for j := i + 1; j < o[i].End; {
			switch {
			case o[j].Sort != Group:
				j = o[j].End
			case !yield(j):
				return
			default:
				j++
			}
		}
	}
}
