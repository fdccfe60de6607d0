// Package project is a folder's files as they stand in the editor, saved or
// not, and what the loader makes of them.
package project

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Project is the files at one moment. It implements tree.Files.
type Project struct {
	*Language
	files  map[string][]byte
	data   fs.FS // nil if there are no data files
	docs   map[string]*splice.Doc
	texts  map[string]string
	report *library.Report
	named  names
}

// New returns the project of some files, by their paths.
func New(l *Language, files map[string][]byte) *Project {
	return &Project{Language: l, files: files, docs: map[string]*splice.Doc{}, texts: map[string]string{}}
}

// Report returns what the loader says of all the files together.
func (p *Project) Report() *library.Report {
	if p.report == nil {
		p.named = names{seen: map[[2]string]bool{}}
		p.report = p.library().Load(p.overlay(p.files))
	}
	return p.report
}

func asFS(files map[string][]byte) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

func (p *Project) library() *library.Library {
	lib := library.New(p.builtIn...)
	if p.Trusting() {
		lib.Trust(&p.named)
	} else {
		// A catalog that was refused shows in the files, as leaves that are not known.
		_ = lib.LoadCatalog(asFS(map[string][]byte{"catalog.json": p.catalog}), "catalog.json")
	}
	return lib
}

// names notes the leaves that files take on trust.
type names struct {
	stage aitest.Stage
	seen  map[[2]string]bool
}

func (n *names) Action(name string) ai.Node {
	n.seen[[2]string{kinds.Node, name}] = true
	return n.stage.Action(name, "")
}

func (n *names) Perception(name string) ai.Perception {
	n.seen[[2]string{kinds.Perception, name}] = true
	return n.stage.Perception(name, "")
}

func (n *names) Factor(name string) ai.Factor {
	n.seen[[2]string{kinds.Factor, name}] = true
	return n.stage.Factor(name)
}

// Palette returns all that can be added: the kinds, and the leaves that the game has or else that the files use.
func (p *Project) Palette() []*kinds.Kind {
	p.Report()
	var used []*kinds.Kind
	for leaf := range p.named.seen {
		if p.kinds.Find(leaf[1], "", leaf[0]) == nil {
			used = append(used, &kinds.Kind{Role: leaf[0], Name: leaf[1], Trusted: true})
		}
	}
	slices.SortFunc(used, func(a, b *kinds.Kind) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Role, b.Role)) })
	return append(used, p.kinds.All...)
}

// ID returns the id of a file's graph or declaration, or "".
func (p *Project) ID(file string) string {
	for _, f := range p.Report().Files {
		if f.Path == file {
			return f.ID
		}
	}
	return ""
}

// Open returns the same Doc for a file each time. A file in another format is converted.
func (p *Project) Open(file string) (doc *splice.Doc, err error) {
	if doc = p.docs[file]; doc != nil {
		return doc, nil
	}
	data, ok := p.files[file]
	switch {
	case !ok:
		return nil, fmt.Errorf("the folder has no %s", file)
	case document.FormatOf(file) != document.Native:
		data, err = p.convert(file)
	}
	if err == nil {
		p.docs[file], err = splice.Open(file, data)
	}
	return p.docs[file], err
}

// Find returns where the root is of the graph that a file means by an id.
func (p *Project) Find(from, id string) (file string, root splice.Path, ok bool) {
	local := splice.Path{kinds.Graphs, id, kinds.Root}
	has := func(file string) bool {
		doc, err := p.Open(file)
		return err == nil && doc.At(local) != nil
	}
	if has(from) {
		return from, local, true
	}
	files := p.Report().Files
	if i := slices.IndexFunc(files, func(f library.FileReport) bool { return f.ID == id }); i >= 0 {
		return files[i].Path, splice.Path{kinds.Root}, true
	}
	if i := slices.IndexFunc(files, func(f library.FileReport) bool { return document.FormatOf(f.Path) == document.Native && has(f.Path) }); i >= 0 {
		return files[i].Path, local, true
	}
	return "", nil, false
}

// Mentioning returns the native files whose text holds a word, sorted.
func (p *Project) Mentioning(word string) (files []string) {
	for _, file := range slices.Sorted(maps.Keys(p.files)) {
		if document.FormatOf(file) == document.Native && strings.Contains(p.Text(file), word) {
			files = append(files, file)
		}
	}
	return files
}

// Text returns a file as the loader reads it, without the edits to its Doc.
func (p *Project) Text(file string) string {
	if _, known := p.texts[file]; !known {
		p.texts[file] = Text(p.files[file])
	}
	return p.texts[file]
}

// Text returns a file's bytes as the loader reads them.
func Text(data []byte) string {
	text, _ := new(document.Document).Text(data)
	return text
}

// with returns the project as it is once some files are replaced. A file with nil for its bytes is removed.
func (p *Project) with(changed map[string][]byte) *Project {
	files := maps.Clone(p.files)
	for file, data := range changed {
		if files[file] = data; data == nil {
			delete(files, file)
		}
	}
	return New(p.Language, files).WithData(p.data)
}

// CheckNoWorse returns an error if the loader would find more errors once some files are replaced.
func (p *Project) CheckNoWorse(changed map[string][]byte) error {
	if worse := p.with(changed).errorsBeyond(p); len(worse) > 0 {
		return fmt.Errorf("the folder would then not load: %w", worse[:1])
	}
	return nil
}

// errorsBeyond returns the errors that another project lacks, if there are more than it has.
// Errors may have moved to other files and lines, so only their messages tell them apart.
func (p *Project) errorsBeyond(other *Project) ai.Problems {
	errorsOf := func(p *Project) ai.Problems {
		return slices.DeleteFunc(slices.Clone(p.Report().Problems), func(problem ai.Problem) bool { return problem.Warning })
	}
	own, known := errorsOf(p), errorsOf(other)
	if len(own) <= len(known) {
		return nil
	}
	return slices.DeleteFunc(own, func(problem ai.Problem) bool {
		return slices.ContainsFunc(known, func(old ai.Problem) bool { return old.Message == problem.Message })
	})
}

// Edited returns the files whose Docs have been changed.
func (p *Project) Edited() map[string][]byte {
	edited := map[string][]byte{}
	for file, doc := range p.docs {
		if doc != nil && doc.Changed() {
			edited[file] = doc.Bytes()
		}
	}
	return edited
}

// loadSound loads a file with all the others that are sound.
func (p *Project) loadSound(lib *library.Library, file string) (*library.Report, error) {
	for files := maps.Clone(p.files); ; {
		report, left := lib.Load(p.overlay(files)), len(files)
		for _, f := range report.Files {
			if f.Path != file && !f.OK {
				delete(files, f.Path)
			}
		}
		if len(files) == left {
			return report, report.Err()
		}
	}
}

// load returns a file's graph or, if that is not "", the one with an id.
func (p *Project) load(lib *library.Library, file, id string) (*ai.Graph, error) {
	report, err := p.loadSound(lib, file)
	if err != nil {
		return nil, err
	}
	for _, f := range report.Files {
		switch {
		case f.Path != file:
		case f.Graph != nil:
			return f.Graph, nil
		case f.Declares != "":
			ids := lib.IDs()
			first := slices.IndexFunc(ids, func(other string) bool { return strings.HasPrefix(other, f.ID+"/") })
			if !strings.HasPrefix(id, f.ID+"/") && first >= 0 {
				id = ids[first]
			}
			return lib.Graph(id)
		}
	}
	return nil, fmt.Errorf("%s has no root; open a file that uses its graphs", file)
}

func (p *Project) convert(file string) ([]byte, error) {
	p.Report()
	report, err := p.loadSound(p.library(), file)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = report.Write(&out, file)
	return out.Bytes(), err
}

// Rehearse returns a file's graph with stand-ins for all that needs the game.
// In a file with several, such as an object's, id may choose one.
func (p *Project) Rehearse(file, id string, standIns library.StandIns) (*ai.Graph, error) {
	lib := library.New(p.builtIn...)
	lib.Trust(standIns)
	for _, id := range p.kinds.Graphs {
		if err := lib.Define(id, standIns.Action(id)); err != nil {
			return nil, err
		}
	}
	return p.load(lib, file, id)
}
