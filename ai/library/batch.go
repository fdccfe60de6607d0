package library

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// batch is files that are loaded together, and so may use each other's trees.
type batch struct {
	*change
	fsys       fs.FS
	files      []*native.File
	byPath     map[string]*native.File
	trees      map[string][]tree // by name
	used       map[*ai.Definition]bool
	unreadable []string // references whose fault has been reported
}

type tree struct {
	file *native.File
	def  *ai.Definition
}

// enter puts the files' ids in the index, in place of what those paths held.
func (b *batch) enter(again bool) {
	b.remove(func(_ string, e *entry) bool { return b.byPath[e.place.File] != nil })
	b.trees, b.used = map[string][]tree{}, map[*ai.Definition]bool{}
	for _, f := range b.files {
		f.Lookup = func(name string) (*ai.Definition, error) { return b.lookup(f, name) }
		for _, unit := range f.Locals {
			b.trees[unit.Def.ID] = append(b.trees[unit.Def.ID], tree{f, unit.Def})
		}
		switch {
		case f.Main != nil:
			b.claim(f.ID, &entry{def: f.Main.Def, place: f.Main.Place})
			if f.RootName != "" {
				b.trees[f.RootName] = append(b.trees[f.RootName], tree{f, f.Main.Def})
			}
		case f.Body == nil || f.Problems.Err() != nil:
			b.unreadable = append(b.unreadable, f.ID)
		case again && !f.Declares() && b.hadEntry(f.File):
			f.Errorf(document.At{Line: 1, Col: 1}, "the file no longer has a root; finish it, or delete it")
		}
	}
}

func (b *batch) hadEntry(file string) bool {
	for _, entries := range b.before {
		if slices.ContainsFunc(entries, func(e *entry) bool { return e.place.File == file }) {
			return true
		}
	}
	return false
}

func (b *batch) claim(id string, e *entry) {
	if taken := b.lib.entries[id]; len(taken) > 0 {
		b.problems = append(b.problems, ai.Problem{Place: e.place, Warning: true,
			Message: fmt.Sprintf("%s has the id %q too, so nothing can refer to it; rename one", taken[0].origin(), id)})
	}
	b.add(id, e)
}

func (b *batch) decode() {
	for _, f := range b.files {
		f.Decode()
		if f.Declared != nil {
			b.checkDeclaration(f)
			b.claim(f.ID, &entry{declared: f.Declared, place: ai.Place{File: f.File, Line: 1, Col: 1}})
		}
		for _, unit := range f.Members {
			b.claim(unit.Def.ID, &entry{def: unit.Def, place: unit.Place})
		}
	}
}

// lookup resolves a reference: to a tree of the same file, else to a graph's
// id, else to the tree of the one other file that has it.
func (b *batch) lookup(from *native.File, name string) (*ai.Definition, error) {
	trees := b.trees[name]
	if i := slices.IndexFunc(trees, func(t tree) bool { return t.file == from }); i >= 0 {
		trees = trees[i : i+1]
	} else if _, isID := b.lib.entries[name]; !from.TreesOnly && isID {
		return b.lib.lookup(name)
	}
	switch {
	case len(trees) == 1:
		b.used[trees[0].def] = true
		return trees[0].def, nil
	case len(trees) > 1:
		var files []string
		for _, t := range trees {
			files = append(files, t.file.File)
		}
		return nil, fmt.Errorf("the tree %q is ambiguous, since %s define it; rename one", name, strings.Join(files, " and "))
	case slices.Contains(b.unreadable, name):
		return &ai.Definition{ID: name, Root: ai.Instant(name, func(*ai.Context) {})}, nil
	case from.TreesOnly:
		return nil, fmt.Errorf("no tree is named %q; %s", name, suggest.Remedy(name, slices.Collect(maps.Keys(b.trees)), "define it, or load its file with this one"))
	}
	if nearest, ok := suggest.Nearest(name, slices.Collect(maps.Keys(b.trees))); ok {
		return nil, fmt.Errorf("no graph has the id %q; did you mean %q?", name, nearest)
	}
	return b.lib.lookup(name)
}

// checkUnused compiles the trees that no graph reached, for their faults.
func (b *batch) checkUnused() {
	for _, f := range b.files {
		for _, unit := range f.Locals {
			if !b.used[unit.Def] && !b.failed[unit.Def] {
				b.compileOne(unit.Def)
			}
		}
	}
}
