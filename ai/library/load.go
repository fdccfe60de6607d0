package library

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
)

// Report describes what a load found.
type Report struct {
	Files    []FileReport // in the order read
	Problems ai.Problems  // every error and warning, in order of place

	files   []*file // in the order of Files
	catalog *native.Catalog
}

// FileReport describes what one file holds.
type FileReport struct {
	Path     string
	ID       string // of its graph or declaration; "" if it only has trees for others to use
	Declares string // the kind that it declares instead of a graph, or ""
	OK       bool   // it has no error of its own

	// Graph is what the file's root compiled to, even if its id is ambiguous. It is nil
	// if nothing was loaded.
	Graph *ai.Graph
}

// Err returns the errors, or nil if there are only warnings. If it is not nil,
// nothing was loaded.
func (r *Report) Err() error { return r.Problems.Err() }

// source is the arguments of a Load that succeeded, and the files that it read.
type source struct {
	fsys  fs.FS
	paths []string
	files []string

	digests map[string][sha256.Size]byte // of the files
}

// Load reads files, and folders with everything below them, as one change. The files may
// refer to each other and to what the library has. With no paths it reads all of fsys.
// Extensions choose the format: .yaml, .yml and .json are native, .bt and .txt are Panda,
// and .xml is GAIA. In a folder, other files and hidden ones are skipped, and neither an
// include nor a symbolic link may lead out of the folder. A file loaded before under the
// same path is replaced.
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
		maps.DeleteFunc(l.overridden, func(id string, _ bool) bool {
			return slices.ContainsFunc(l.entries[id], func(e *entry) bool { return e.place.File != "" })
		})
	}
	return report
}

// Reload repeats every Load so far, as one change: edited files replace their graphs, new
// ones are added, and the graphs of deleted ones are removed. A graph keeps the same
// pointer unless its file, a file that it uses, or a data file has changed. A path that
// was given to Load must still be there.
func (l *Library) Reload() *Report {
	sources := slices.Clone(l.sources)
	report := l.load(sources, true)
	if report.Err() == nil {
		l.sources = sources
	}
	return report
}

// Digests returns the SHA-256 of each loaded file, by its path, as it was when last
// loaded without error. A tool can use them to tell whether the game is running the text
// that the tool shows.
func (l *Library) Digests() map[string][32]byte {
	digests := map[string][sha256.Size]byte{}
	for _, s := range l.sources {
		maps.Copy(digests, s.digests)
	}
	return digests
}

func (l *Library) load(sources []source, again bool) *Report {
	c := l.begin()
	defer c.undo()
	c.again = again
	for _, name := range l.catalog.Shadowed() {
		c.problems = append(c.problems, ai.Problem{Warning: true,
			Message: fmt.Sprintf("the game's leaf %s hides the built-in kind of that name; rename it to use both", name)})
	}
	var batches []*batch
	var files []*file
	latest := map[string]*file{}
	for i := range sources {
		b := c.read(&sources[i])
		for _, f := range b.files {
			if earlier := latest[f.path]; earlier != nil {
				earlier.superseded = true
			}
			latest[f.path] = f
		}
		batches, files = append(batches, b), append(files, b.files...)
	}
	hadRoot := map[string]bool{}
	c.remove(func(e *entry) bool {
		hadRoot[e.place.File] = again
		return again && e.place.File != "" || latest[e.place.File] != nil
	})
	for _, b := range batches {
		b.enter(hadRoot)
	}
	for _, b := range batches {
		b.decode()
	}
	referred := c.measure(files)
	c.compile()
	c.checkUnused(files, referred)
	for _, f := range files {
		c.problems = append(c.problems, f.Problems...)
	}
	return l.newReport(slices.DeleteFunc(files, func(f *file) bool { return f.superseded }), c.finish())
}

// checkUnused compiles the trees that no graph reached, for their faults. Those
// that nothing refers to go first, and take most of the others with them.
func (c *change) checkUnused(files []*file, referred map[*ai.Definition]bool) {
	for _, turn := range []bool{false, true} {
		for _, f := range files {
			for _, unit := range f.Locals {
				if referred[unit.Def] == turn && !c.compiled[unit.Def] {
					c.compileOne(unit.Def, unit.Place)
				}
			}
		}
	}
}

func (l *Library) newReport(files []*file, problems ai.Problems) *Report {
	r := &Report{Problems: problems, files: files, catalog: l.catalog}
	broken := map[string]bool{}
	for _, p := range problems {
		broken[p.Place.File] = broken[p.Place.File] || !p.Warning
	}
	graphs := map[*ai.Definition]*ai.Graph{}
	for _, entries := range l.entries {
		for _, e := range entries {
			graphs[e.def] = e.graph
		}
	}
	for _, f := range files {
		report := FileReport{Path: f.path, OK: !broken[f.path]}
		if f.Main != nil {
			report.ID, report.Graph = f.ID, graphs[f.Main.Def]
		} else if f.Declared != nil {
			report.ID, report.Declares = f.ID, f.Declared.Kind().Name
		}
		r.Files = append(r.Files, report)
	}
	return r
}
