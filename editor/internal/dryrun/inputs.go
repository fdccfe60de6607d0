package dryrun

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Input is what the leaves with one name and the same parameters answer: a
// status for a node, and otherwise a value, which for a perception is 0 or 1.
type Input struct {
	Role   string    `json:"role"`
	Name   string    `json:"name"`
	Label  string    `json:"label"` // the name with the parameters; in Inputs.Set, "" means all with that name
	Status ai.Status `json:"status"`
	Value  float64   `json:"value"`
	Nodes  []string  `json:"nodes"` // the leaves' paths
}

// Inputs are the answers for one file. Those of leaves that are gone stay, for an undo.
type Inputs []*Input

func (list *Inputs) find(role, name, label string) *Input {
	i := slices.IndexFunc(*list, func(in *Input) bool { return in.Role == role && in.Name == name && in.Label == label })
	if i < 0 {
		return nil
	}
	return (*list)[i]
}

// Set changes an answer. An input whose status no action can return is ignored.
func (list *Inputs) Set(given Input) {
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

// Used returns the inputs of the present graph, in order.
func (list *Inputs) Used() []Input {
	used := []Input{}
	for _, in := range *list {
		if len(in.Nodes) > 0 {
			used = append(used, *in)
		}
	}
	slices.SortFunc(used, func(a, b Input) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Label, b.Label)) })
	return used
}

// Connect gives each leaf of a cast the input for its name and parameters.
func (list *Inputs) Connect(c *Cast) {
	var before, added []*Input
	for _, in := range *list {
		if len(in.Nodes) > 0 {
			before = append(before, in)
		}
		in.Nodes = nil
	}
	for _, i := range c.Leaves {
		leaf, node := c.parts[i].standIn, &c.Outline[i]
		label := node.Expression
		if c.parts[i].name != "" {
			label = node.Detail
		}
		in := list.find(leaf.Role, leaf.Name, cmp.Or(label, leaf.Name))
		if in == nil {
			in = new(*cmp.Or(list.find(leaf.Role, leaf.Name, ""), leaf.Input))
			in.Label, in.Nodes = cmp.Or(label, leaf.Name), nil
			*list, added = append(*list, in), append(added, in)
		}
		leaf.Input, in.Nodes = in, append(in.Nodes, node.Path)
	}
	// A leaf whose parameters were edited keeps its answer.
	for _, in := range added {
		for _, old := range before {
			if old.Name == in.Name && old.Role == in.Role && old.Nodes == nil {
				in.Status, in.Value = old.Status, old.Value
			}
		}
	}
}
