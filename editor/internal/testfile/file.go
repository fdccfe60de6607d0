// Package testfile reads, runs and writes the files that say what a behaviour should do.
// docs/testing.md describes their format.
package testfile

import (
	"path"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Extension is no behaviour format's, so loaders, watchers and the editor's list pass over tests.
const Extension = ".aitest"

// Is reports whether a file's name is that of a test file.
func Is(name string) bool { return strings.EqualFold(path.Ext(name), Extension) }

const (
	version  = 1
	maxTick  = time.Hour
	maxCases = 1000
)

// File is a test file. [Read] gives its settings, and [File.Bind] its cases.
type File struct {
	reader
	Behaviour Setting // the file to test, from the test's folder; "" for the one with the test's name
	Folder    Setting // the folder to load with it, likewise; "" for the test's own
	Graph     Setting // the id of the graph, in a file that has several

	clock  clock
	before *yaml.Node
	cases  []pair
}

// Setting is a value at the top of a file.
type Setting struct {
	Value string
	At    document.At
}

// clock is how a case is run.
type clock struct {
	seed int64
	tick time.Duration
}

var usualClock = clock{tick: dryrun.Step}

// Read reads all that does not depend on the behaviour. The file's Problems say what is wrong.
func Read(name string, data []byte) *File {
	f := &File{reader: reader{document.ReadYAML(name, data)}, clock: usualClock}
	if f.Body == nil {
		return f
	}
	top := f.options(f.Body, "the file", "format", "behaviour", "folder", "graph", "seed", "tick", "before", "cases")
	if format, n := version, top["format"]; n != nil && f.scalar(n, "format", &format) && format != version {
		f.Problems = nil // a newer format's other keys are no news
		f.errorf(n, "format is %d, but this release reads %d; upgrade ebimiso, or correct the number", format, version)
		return f
	}
	f.Behaviour, f.Folder, f.Graph = f.setting(top, "behaviour"), f.setting(top, "folder"), f.setting(top, "graph")
	f.clock, f.before = f.readClock(top, usualClock), top["before"]
	if top["cases"] != nil {
		f.cases = f.pairs(top["cases"], "cases", "give each case's name, then a colon and its steps")
	}
	switch {
	case len(f.cases) > maxCases:
		f.errorf(f.cases[maxCases].key, "the file has more than %d cases; split it", maxCases)
	case len(f.cases) == 0 && len(f.Problems) == 0:
		f.errorf(f.Body, "the file has no cases; add one under cases")
	}
	return f
}

func (f *File) setting(top map[string]*yaml.Node, key string) Setting {
	if top[key] == nil {
		return Setting{At: document.At{Line: 1, Col: 1}}
	}
	value, _ := f.name(top[key], key)
	return Setting{value, document.Of(top[key])}
}

// readClock returns c with the seed and the tick that a file or a case gives.
func (r reader) readClock(options map[string]*yaml.Node, c clock) clock {
	if n := options["seed"]; n != nil {
		r.scalar(n, "seed", &c.seed)
	}
	var tick time.Duration
	switch n := options["tick"]; {
	case n == nil || !r.scalar(n, "tick", &tick):
	case tick <= 0 || tick > maxTick:
		r.errorf(n, "tick is %v; use more than zero, and an hour at most", tick)
	default:
		c.tick = tick
	}
	return c
}
