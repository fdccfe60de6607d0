package ai

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/params"
)

// Describer is an optional interface for authors of node kinds. A [Runner] or [Scorer]
// implements it when the part's parameters alone do not show its structure. Without it,
// the inspector and diagrams show a part's tagged fields as its settings, and group its
// children by those fields.
type Describer interface {
	Describe() Description
}

// Description is the structure of one compiled part, as a [Describer] gives it. It is the
// same for every agent.
type Description struct {
	// Items arrange the part's children. Children that are in no item come last.
	Items []Item
	// Initial lists the states that a machine begins in. If it is not empty, diagrams
	// draw the part as states and arrows.
	Initial []Element

	// Curve computes a factor's value from its one input, for inputs between From and To.
	Curve    func(x float64) float64
	From, To float64
}

// Item is one entry of a [Description]: a child, or a group of children such as an option
// or a transition.
type Item struct {
	Element Element // the child; zero for a group
	Role    string  // what the child is to its parent: "when", "score", "enter"
	Inline  bool    // show this child only in the group's line, until the group is opened

	Kind   string // of the group: "option"
	ID     string // identifies the group within the part, for a [Fact]; may be empty
	Title  string
	Params any // a pointer to a struct whose tagged fields are the group's settings, or more of the child's
	Items  []Item
	Link   *Link // makes the group an arrow out of the part
}

// Link is the target of an arrow in a machine's [Description].
type Link struct {
	To  Element // a state
	End string  // or an ending instead of a state, such as "success"

	// Source identifies the arrow's definition, and must be comparable. If several states
	// have arrows with the same Source, the arrow is drawn once, from "any state".
	Source any
}

// Explainer is an optional interface for authors of node kinds. A [Runner] or [Scorer]
// implements it to tell the inspector what it is doing. It is called only for watched
// agents, while the part is running or paused, and must change nothing. To report a
// decision as it is made, use [Context.Report].
type Explainer interface {
	Explain(c *Context) []Fact
}

// Fact is one detail of a node's current state, for the inspector to show.
type Fact struct {
	Item  string // the ID of the group that it is about, or "" for the node
	Name  string
	Value any // anything that a key can hold; entities are shown by name
}

// Level is a [Fact]'s value that is shown as a bar, from 0 to 1.
type Level float64

// Graph returns the graph that the element belongs to.
func (e Element) Graph() *Graph { return e.n.graph }

// Inside returns the graph that runs, or last ran, in the element's [Subgraph], or nil.
func (e Element) Inside(c *Context) *Graph {
	if inner := c.frame.inside(e.n); inner != nil {
		return inner.graph
	}
	return nil
}

// Describe returns the element's description, if it is a [Describer].
func (e Element) Describe() (Description, bool) {
	if d, ok := e.compiled().(Describer); ok {
		return d.Describe(), true
	}
	return Description{}, false
}

// Explain returns the element's facts in the agent of c, if it is an [Explainer].
func (e Element) Explain(c *Context) []Fact {
	if x, ok := e.compiled().(Explainer); ok {
		// It may read a parameter that is an expression with a random draw.
		defer func(was uint64) { c.agent.random = was }(c.agent.random)
		return x.Explain(c)
	}
	return nil
}

func (e Element) compiled() any {
	if e.n.runner != nil {
		return e.n.runner
	}
	return e.n.scorer
}

// Element returns the perception's place in the graph.
func (cond Condition) Element() Element { return Element(cond) }

// Element returns the list's place in the graph.
func (l Lister) Element() Element { return Element{l.n} }

// MarshalText returns the type's name.
func (t ChangeType) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// KeyValue is one key and its value in an agent, as [Instance.Keys] lists it.
type KeyValue struct {
	Name  string
	Graph string // the id of the used graph that it is local to, or ""
	Value any    // nil if it has neither a value nor a default; do not change it
	Team  bool   // the value is its team's
}

// Keys lists the keys on the agent's blackboard and those that its graphs declare, sorted
// by name. After them come the local keys of any used graphs that are running.
func (in *Instance) Keys() []KeyValue {
	var board, locals []KeyValue
	add := func(list *[]KeyValue, key *params.Key, graph string, value reflect.Value) {
		if graph == "" && slices.ContainsFunc(board, func(k KeyValue) bool { return k.Name == key.Name() }) {
			return
		}
		k := KeyValue{Name: key.Name(), Graph: graph}
		if value.IsValid() {
			k.Value = value.Interface()
		}
		*list = append(*list, k)
	}
	if in.sharesKeys() {
		board = in.teamKeys()
	}
	for i := 0; in.extra != nil && i < len(in.extra.board); i++ {
		if e := in.extra.board[i]; e.set {
			add(&board, e.key, "", e.shown())
		}
	}
	in.Walk(func(e Element, c *Context) bool {
		n, status := e.n, e.Status(c)
		live := status == Running || status == Paused
		if n.parent != nil && (n.scope == n.parent.scope || !live) {
			return live
		}
		for _, v := range slices.SortedFunc(maps.Values(n.scope.variables), compareVariables) {
			switch value := v.key.Default; {
			case n.parent == nil:
				add(&board, v.key, "", value)
			case v.local && n.scope.parent.lookup(v.key.ID) != v:
				if set := c.frame.address(&v.set); set != nil && *(*bool)(set) {
					value = reflect.NewAt(v.key.Type, c.frame.ensure(&v.value)).Elem()
				}
				add(&locals, v.key, n.scope.def.ID, value)
			}
		}
		return live
	})
	slices.SortFunc(board, func(a, b KeyValue) int { return cmp.Compare(a.Name, b.Name) })
	return append(board, locals...)
}

// teamKeys lists the keys that the running graph has on the board of the agent's team.
func (in *Instance) teamKeys() (list []KeyValue) {
	top := in.graph.root.scope
	for _, v := range top.variables {
		if key, board := in.teamKey(top, v.key); board != nil {
			k := KeyValue{Name: key.Name(), Team: true}
			if found := board.find(key); found != nil && found.set {
				k.Value = reflect.ValueOf(found.value.Pointer).Elem().Interface()
			} else if key.Default.IsValid() {
				k.Value = key.Default.Interface()
			}
			list = append(list, k)
		}
	}
	return list
}

func compareVariables(a, b *variable) int { return cmp.Compare(a.key.Name(), b.key.Name()) }

// Detached reports whether the agent has been permanently removed, as after a despawn.
func (in *Instance) Detached() bool { return in.flags&detached != 0 }
