package gaia

import (
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai/library/internal/panda"
)

func (r reader) trees(root *element) {
	file := r.fields(root, "BTid", "Bt")
	var trees []panda.Tree
	for _, e := range r.each(r.fields(file["Bt"], "Trees")["Trees"], "Tree") {
		tree := r.fields(e, "Root", "Name", "Child_Nodes")
		children := r.calls(tree["Child_Nodes"])
		if name, ok := r.name(tree["Name"]); ok {
			trees = append(trees, panda.Tree{Name: name, At: e.at, Root: r.flag(tree["Root"]), Children: children})
		}
	}
	if !slices.ContainsFunc(trees, func(t panda.Tree) bool { return t.Root }) {
		for i := range trees {
			trees[i].Root = strings.EqualFold(trees[i].Name, "root")
		}
	}
	if len(trees) == 0 && len(r.Problems) == 0 {
		r.Errorf(root.at, "the file has no tree; add a <Tree> under <Bt><Trees>")
	}
	panda.Assemble(r.Document, trees, r.leaves.HasLeaf)
	if r.Body != nil {
		r.setID(file["BTid"])
	}
}

func (r reader) calls(list *element) []*panda.Call {
	var calls []*panda.Call
	for _, e := range r.each(list, "CN") {
		node := r.fields(e, "CN_Type", "CN_Name", "Child_Nodes")
		sort, at := node["CN_Type"], node["CN_Name"].at
		var call *panda.Call
		switch name, ok := r.name(node["CN_Name"]); {
		case !ok:
		case strings.EqualFold(sort.text, "tree"):
			call = panda.Reference(name, at)
		case strings.EqualFold(sort.text, "node"):
			at.Col += len("<CN_Name>")
			call = panda.ParseLine(r.Document, name, at)
		default:
			r.Errorf(sort.at, "CN_Type is %q; use tree or node", sort.text)
		}
		children := r.calls(node["Child_Nodes"])
		if call == nil {
			call = panda.Placeholder(at, children)
		} else {
			call.Children = append(call.Children, children...)
		}
		calls = append(calls, call)
	}
	return calls
}
