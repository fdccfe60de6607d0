package library

import (
	"crypto/sha256"
	"fmt"
	"io/fs"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// batch is files that are loaded together, and so may use each other's trees.
type batch struct {
	*change
	fsys       fs.FS
	files      []*file
	byPath     map[string]*file
	trees      map[string][]tree    // by name
	unreadable map[string]bool      // references whose fault has been reported
	data       map[string]*dataFile // by path
}

type file struct {
	*native.File
	path       string
	folder     string            // the one being loaded, which no path in the file may leave
	digest     [sha256.Size]byte // of all that decides what the file means
	content    [sha256.Size]byte // the digest of its bytes alone
	trees      map[string]*ai.Definition
	superseded bool // a later Load read the same path
}

type tree struct {
	file *file
	def  *ai.Definition
}

func startOf(f *file) ai.Place { return ai.Place{File: f.path, Line: 1, Col: 1} }

// enter puts the files' ids in the index, and their trees where references find them.
func (b *batch) enter(hadRoot map[string]bool) {
	for _, f := range b.files {
		f.Lookup = func(name string) (*ai.Definition, error) { return b.lookup(f, name) }
		f.ReadFile = func(named ai.File) ([]byte, error) { return b.readData(f, named) }
		for _, unit := range f.Locals {
			b.addTree(f, unit.Def.ID, unit.Def)
		}
		switch {
		case f.Main != nil:
			b.claim(f, f.ID, &entry{def: f.Main.Def, place: f.Main.Place})
			if f.RootName != "" {
				b.addTree(f, f.RootName, f.Main.Def)
			}
		case f.Body == nil || f.Problems.Err() != nil:
			b.unreadable[f.ID] = true
		case hadRoot[f.path] && !f.Declares() && !f.superseded:
			b.unreadable[f.ID] = true
			b.problems = append(b.problems, ai.Problem{Place: startOf(f), Message: "the file no longer has a root; finish it, or delete it"})
		}
	}
}

func (b *batch) addTree(f *file, name string, def *ai.Definition) {
	f.trees[name], b.trees[name] = def, append(b.trees[name], tree{f, def})
}

func (b *batch) claim(f *file, id string, e *entry) {
	if f.superseded || b.again && b.lib.overridden[id] {
		return
	}
	if taken := b.lib.entries[id]; len(taken) > 0 {
		b.problems = append(b.problems, ai.Problem{Place: e.place, Warning: true,
			Message: fmt.Sprintf("%s has the id %q too, so nothing can refer to it; rename one", taken[0].origin(), id)})
	}
	e.version = f.digest
	b.set(id, append(b.own(id), e))
}

func (b *batch) decode() {
	for _, f := range b.files {
		f.Decode()
		if f.Declared != nil {
			b.checkDeclaration(f)
			b.claim(f, f.ID, &entry{declared: f.Declared, place: startOf(f)})
		}
		for _, unit := range f.Members {
			b.claim(f, unit.Def.ID, &entry{def: unit.Def, place: unit.Place})
		}
	}
}

// lookup resolves a reference: to a tree of the same file, else to a graph's
// id, else to the tree of the one other file that has it.
func (b *batch) lookup(from *file, name string) (*ai.Definition, error) {
	trees, entries := b.trees[name], b.lib.entries[name]
	if own := from.trees[name]; own != nil {
		trees = []tree{{from, own}}
	} else if !from.TreesOnly && len(entries) > 0 {
		return b.lib.lookup(name)
	}
	switch {
	case len(trees) == 1:
		b.lib.consult(use{name, trees[0].def, trees[0].file.digest})
		return trees[0].def, nil
	case len(trees) > 1:
		return nil, fmt.Errorf("the tree %q is ambiguous, since %s define it; rename one", name, listed(trees, func(t tree) string { return t.file.path }))
	case b.unreadable[name]:
		return &ai.Definition{ID: name, Root: ai.Instant(name, func(*ai.Context) {})}, nil
	}
	return nil, &missing{b, name, from.TreesOnly}
}

// missing is a reference to nothing. Its suggestion is costly, so that waits until it is read.
type missing struct {
	*batch
	name      string
	treesOnly bool
}

func (m *missing) Error() string {
	known := suggest.Keys(m.trees)
	if m.treesOnly {
		return fmt.Sprintf("no tree is named %q; %s", m.name, suggest.Remedy(m.name, known, "define it, or load its file with this one"))
	}
	remedy := "load its file with this one"
	if nearest, ok := suggest.Nearest(m.name, append(known, suggest.Keys(m.lib.entries)...)); ok {
		remedy = fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Sprintf("no graph has the id %q; %s", m.name, remedy)
}
