package library_test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
)

// recite is a kind that reads a data file, and notes each text that it parses.
type recite struct {
	File   ai.File `ai:"the file,main"`
	parsed *[]string
}

func (recite) Kind() ai.Kind { return ai.Kind{Name: "recite"} }

func (r recite) Build(b *ai.Builder) ai.Runner {
	text, err := ai.ReadFile(b, r.File, func(data []byte) (string, error) {
		if *r.parsed = append(*r.parsed, string(data)); len(data) == 0 {
			return "", errors.New("it is empty")
		}
		return string(data), nil
	})
	if err != nil {
		b.Errorf("the file", "%s: %v (missing: %t)", r.File, err, errors.Is(err, fs.ErrNotExist))
	}
	return recital(text)
}

type recital string

func (recital) Update(*ai.Context) ai.Status { return ai.Success }

func reciter(t *testing.T) (game, *[]string) {
	g, parsed := newGame(t), new([]string)
	g.Register(recite{parsed: parsed})
	return g, parsed
}

func TestADataFileIsFoundFromItsBehaviourFileAndParsedOnce(t *testing.T) {
	g, parsed := reciter(t)
	g.load(files{
		"bards/bard.yaml": `root: {sequence: [{recite: ../poems/ode.dat}, {recite: ../poems/ode.dat}, {recite: 'own\ode.dat'}]}`,
		"poems/ode.dat":   "shared", "bards/own/ode.dat": "own",
	})
	if !slices.Equal(*parsed, []string{"shared", "own"}) || !slices.Equal(g.DataFiles(), []string{"bards/own/ode.dat", "poems/ode.dat"}) {
		t.Errorf("parsed %q from %q", *parsed, g.DataFiles())
	}
	var written strings.Builder
	if err := g.Write(&written, g.graph("bard")); err != nil || !strings.Contains(written.String(), "recite: ../poems/ode.dat") {
		t.Errorf("wrote %s, %v", &written, err)
	}
}

func TestAReloadFollowsDataFiles(t *testing.T) {
	g, parsed := reciter(t)
	fsys := files{"bard.yaml": "root: {recite: ode.dat}", "fan.yaml": "root: {use: bard}", "other.yaml": "root: A", "ode.dat": "one"}.fs()
	if err := errors.Join(g.Load(fsys).Err(), g.Define("from Go", recite{ai.File{FS: fsys, Path: "ode.dat"}, parsed})); err != nil {
		t.Fatal(err)
	}
	reload := func(text string) (changed []string, err error) {
		before := map[string]*ai.Graph{}
		for _, id := range g.IDs() {
			before[id] = g.graph(id)
		}
		fsys["ode.dat"].Data = []byte(text)
		err = g.Reload().Err()
		return slices.DeleteFunc(g.IDs(), func(id string) bool { return g.graph(id) == before[id] }), err
	}
	if changed, err := reload("one"); err != nil || len(changed) > 0 {
		t.Errorf("with no edit: %q changed, %v", changed, err)
	}
	if changed, err := reload("two"); err != nil || !slices.Equal(changed, []string{"bard", "fan", "from Go"}) {
		t.Errorf("after an edit: %q changed, %v", changed, err)
	}
	if changed, err := reload(""); err == nil || len(changed) > 0 {
		t.Errorf("after a bad edit: %q changed, %v", changed, err)
	}
	for _, id := range []string{"bard", "from Go"} {
		if got := g.graph(id).Root().Runner(); got != recital("two") {
			t.Errorf("%s has %q", id, got)
		}
	}
}

func TestABadDataFileIsAnErrorAtItsPlace(t *testing.T) {
	for path, want := range map[string]string{
		"gone.dat":      "there is no file in/gone.dat; put it there, or correct the path (missing: true)",
		"../secret.dat": "leads out of the folder", "/secret.dat": "leads out of the folder", "link.dat": "leads out of the folder",
		"bard.yaml": "the extension of a behaviour file", "folder": "not a regular file", "huge.dat": "larger than 64 MiB", `""`: "the path is empty",
	} {
		g, _ := reciter(t)
		fsys := files{"in/bard.yaml": "root: {recite: " + path + "}", "secret.dat": "x", "in/folder/x.dat": "x"}.fs()
		fsys["in/link.dat"] = &fstest.MapFile{Data: []byte("../secret.dat"), Mode: fs.ModeSymlink}
		if path == "huge.dat" {
			fsys["in/huge.dat"] = &fstest.MapFile{Data: make([]byte, 32*library.MaxFileSize+1)}
		}
		if err := g.Load(fsys, "in").Err(); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "in/bard.yaml:1:16") {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestADataFileNeedsNoLibrary(t *testing.T) {
	file := ai.File{FS: files{"ode.dat": "one"}.fs(), Path: "ode.dat"}
	if graph, err := ai.Compile("bard", recite{file, new([]string)}); err != nil || graph.Root().Runner() != recital("one") {
		t.Errorf("got %v", err)
	}
	if _, err := ai.Compile("bard", recite{File: ai.File{Path: "ode.dat"}}); err == nil || !strings.Contains(err.Error(), "has no FS") {
		t.Errorf("with no FS: %v", err)
	}
}
