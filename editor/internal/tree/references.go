package tree

import (
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
)

// This file has what one file says of others, for copying, renaming and deleting files.

// Redirect gives each use of a graph that is not in the file the id that rename returns for its own.
func (t *Tree) Redirect(rename func(id string) string) error {
	for _, n := range t.all {
		if id := n.uses(); id != "" && rename(id) != id && n.doc.At(splice.Path{kinds.Graphs, id}) == nil {
			if err := n.use(rename(id)); err != nil {
				return err
			}
		}
	}
	return nil
}

// InnerGraphs returns the names of the graphs inside the file.
func (t *Tree) InnerGraphs() (names []string) {
	for _, graph := range t.graphs()[1:] {
		names = append(names, graph.label)
	}
	return names
}

// RenameGraph renames a graph inside the file, and its uses there.
func (t *Tree) RenameGraph(from, to string) error {
	_, err := t.applyToOne(Edit{Op: "rename", Node: t.top.to(kinds.Graphs, from).nodeID(), Name: to})
	return err
}

// TrustedConditions returns the names of the perceptions that no catalog lists, sorted.
func (t *Tree) TrustedConditions() (names []string) {
	for _, n := range t.all {
		if n.kind.Trusted && n.kind.Role == kinds.Perception {
			names = append(names, n.kind.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Files returns the file's own name, and those of the files whose graphs are opened in it.
func (t *Tree) Files() (files []string) {
	for _, n := range t.all {
		if !slices.Contains(files, n.file) {
			files = append(files, n.file)
		}
	}
	return files
}
