package live

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
)

// Input is what the leaves with one name and the same parameters answer: a
// status for a node, and otherwise a value, which for a perception is 0 or 1.
type Input struct {
	Role   string    `json:"role"`
	Name   string    `json:"name"`
	Label  string    `json:"label"` // the name with the parameters; in a Direction, "" means all with that name
	Status ai.Status `json:"status"`
	Value  float64   `json:"value"`
	Nodes  []string  `json:"nodes"` // the leaves' paths
}

// inputs are the answers for one file. Those of leaves that are gone stay, for an undo.
type inputs []*Input

func (list *inputs) find(role, name, label string) *Input {
	i := slices.IndexFunc(*list, func(in *Input) bool { return in.Role == role && in.Name == name && in.Label == label })
	if i < 0 {
		return nil
	}
	return (*list)[i]
}

func (list *inputs) set(given Input) {
	if given.Status != ai.Running && !given.Status.Finished() {
		return
	}
	if given.Label == "" && list.find(given.Role, given.Name, "") == nil {
		*list = append(*list, &Input{Role: given.Role, Name: given.Name}) // for leaves that come later
	}
	for _, in := range *list {
		if in.Role == given.Role && in.Name == given.Name && (given.Label == "" || in.Label == given.Label) {
			in.Status, in.Value = given.Status, given.Value
		}
	}
}

// used returns the inputs of the present graph, in order.
func (list *inputs) used() []Input {
	used := []Input{}
	for _, in := range *list {
		if len(in.Nodes) > 0 {
			used = append(used, *in)
		}
	}
	slices.SortFunc(used, func(a, b Input) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Label, b.Label)) })
	return used
}

// standIns makes leaves that read inputs. Which input each reads is settled by connect, once they are in a graph.
type standIns map[ai.Part]*standIn

type standIn struct{ *Input }

func newStandIn(role, name string) *standIn {
	return &standIn{&Input{Role: role, Name: name, Status: ai.Running}}
}

func (s standIns) Action(name string) ai.Node {
	in := newStandIn(kinds.Node, name)
	leaf := ai.Do(name, func(*ai.Context) ai.Status { return in.Status })
	s[leaf] = in
	return leaf
}

func (s standIns) Perception(name string) ai.Perception {
	in := newStandIn(kinds.Perception, name)
	leaf := ai.Check(name, func(*ai.Context) bool { return in.Value != 0 })
	s[leaf] = in
	return leaf
}

func (s standIns) Factor(name string) ai.Factor {
	in := newStandIn(kinds.Factor, name)
	leaf := ai.Measure(name, func(*ai.Context) float64 { return in.Value })
	s[leaf] = in
	return leaf
}

// of returns the stand-in that an element runs, or nil.
func (s standIns) of(e ai.Element) *standIn {
	part := e.Part()
	if trusted, ok := part.(interface{ StandIn() ai.Part }); ok {
		part = trusted.StandIn()
	}
	if part == nil || !reflect.ValueOf(part).Comparable() {
		return nil
	}
	return s[part]
}

// connect gives each leaf of a graph the input for its name and parameters.
func (list *inputs) connect(graph *ai.Graph, leaves standIns) {
	nodes := map[string]inspect.Node{}
	for _, n := range inspect.Describe(graph) {
		nodes[n.Path] = n
	}
	var before, added []*Input
	for _, in := range *list {
		if len(in.Nodes) > 0 {
			before = append(before, in)
		}
		in.Nodes = nil
	}
	var visit func(e ai.Element)
	visit = func(e ai.Element) {
		if leaf := leaves.of(e); leaf != nil {
			label := nodes[e.Path()].Expression
			if e.Name() != "" {
				label = nodes[e.Path()].Detail
			}
			in := list.find(leaf.Role, leaf.Name, cmp.Or(label, leaf.Name))
			if in == nil {
				in = new(*cmp.Or(list.find(leaf.Role, leaf.Name, ""), leaf.Input))
				in.Label, in.Nodes = cmp.Or(label, leaf.Name), nil
				*list, added = append(*list, in), append(added, in)
			}
			leaf.Input, in.Nodes = in, append(in.Nodes, e.Path())
		}
		for child := range e.Children() {
			visit(child)
		}
	}
	visit(graph.Root())
	// A leaf whose parameters were edited keeps its answer.
	for _, in := range added {
		for _, old := range before {
			if old.Name == in.Name && old.Role == in.Role && old.Nodes == nil {
				in.Status, in.Value = old.Status, old.Value
			}
		}
	}
}
