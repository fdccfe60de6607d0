package library

import (
	"fmt"
	"io"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
)

// Write writes a graph in the native format, with every graph that it uses, so
// that it reads back to the same behaviour. Its leaves must be registered.
// After an error, which lists all that a file cannot hold, nothing is written.
func (l *Library) Write(w io.Writer, graph *ai.Graph) error {
	data, err := native.Write(graph.Definition(), l.catalog)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// Write is [Library.Write] for all of one file that was loaded: its root, if it has one,
// and its other graphs or trees, even those that only other files use.
func (r *Report) Write(w io.Writer, path string) error {
	i := slices.IndexFunc(r.files, func(f *file) bool { return f.path == path })
	switch {
	case r.Err() != nil:
		return r.Err()
	case i < 0:
		return fmt.Errorf("%s was not in this load; give one of the report's paths", path)
	case r.files[i].Declared != nil:
		return fmt.Errorf("%s has %s in place of a root, which cannot be written; copy the file itself", path, r.files[i].Declared.Kind().Name)
	}
	var root *ai.Definition
	if main := r.files[i].Main; main != nil {
		root = main.Def
	}
	var inner []*ai.Definition
	for _, unit := range r.files[i].Locals {
		inner = append(inner, unit.Def)
	}
	data, err := native.Write(root, r.catalog, inner...)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
