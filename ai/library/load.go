package library

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
)

// Report tells what a load found.
type Report struct {
	Files    []FileReport // in the order read
	Problems ai.Problems  // every error and warning, in order of place
}

// FileReport tells what one file holds.
type FileReport struct {
	Path     string
	ID       string // of its graph or declaration; "" if it only has trees for others to use
	Declares string // the kind that stands in place of its root, or ""
	OK       bool   // it has no error of its own
}

// Err returns the errors, or nil if there are only warnings. If it is not nil,
// nothing was loaded.
func (r *Report) Err() error { return r.Problems.Err() }

// source is the arguments of a Load that succeeded, and the files that it read.
type source struct {
	fsys  fs.FS
	paths []string
	files []string
}

// Load reads files, and folders with all below them, together: they may refer
// to each other and to what the library has. With no paths it reads all of
// fsys. Extensions choose the format: .yaml, .yml and .json are native, .bt
// and .txt are Panda, and .xml is GAIA. In a folder, other files and hidden
// ones are passed over. A file loaded before under the same path is replaced.
func (l *Library) Load(fsys fs.FS, paths ...string) *Report {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	sources := []source{{fsys: fsys, paths: slices.Clone(paths)}}
	report := l.load(sources, false)
	if report.Err() == nil {
		superseded := func(old source) bool {
			return slices.Equal(old.paths, paths) && slices.Equal(old.files, sources[0].files)
		}
		l.sources = append(slices.DeleteFunc(l.sources, superseded), sources[0])
	}
	return report
}

// Reload repeats every Load so far, as one change: edited files replace their
// graphs, new ones are added, and the graphs of deleted ones are removed.
func (l *Library) Reload() *Report {
	sources := slices.Clone(l.sources)
	report := l.load(sources, true)
	if report.Err() == nil {
		l.sources = sources
	}
	return report
}

func (l *Library) load(sources []source, again bool) *Report {
	c := l.begin()
	for _, name := range l.catalog.Shadowed() {
		c.problems = append(c.problems, ai.Problem{Warning: true,
			Message: fmt.Sprintf("the game's leaf %s hides the built-in kind of that name; rename it to use both", name)})
	}
	if again {
		c.remove(func(_ string, e *entry) bool { return e.place.File != "" })
	}
	var batches []*batch
	for i := range sources {
		b := c.read(&sources[i])
		b.enter(again)
		batches = append(batches, b)
	}
	var files []*native.File
	for _, b := range batches {
		b.decode()
		files = append(files, b.files...)
	}
	c.measure(files)
	for _, b := range batches {
		clear(b.used) // only compiling counts as a use
	}
	c.compile()
	for _, b := range batches {
		b.checkUnused()
	}
	for _, f := range files {
		c.problems = append(c.problems, f.Problems...)
	}
	return newReport(files, c.finish())
}

func newReport(files []*native.File, problems ai.Problems) *Report {
	r := &Report{Problems: problems}
	broken := map[string]bool{}
	for _, p := range problems {
		broken[p.Place.File] = broken[p.Place.File] || !p.Warning
	}
	for _, f := range files {
		file := FileReport{Path: f.File, OK: !broken[f.File]}
		if f.Main != nil || f.Declared != nil {
			file.ID = f.ID
		}
		if f.Declared != nil {
			file.Declares = f.Declared.Kind().Name
		}
		r.Files = append(r.Files, file)
	}
	return r
}
