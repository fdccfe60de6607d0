//go:build !wasm

package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
)

// patience only ends a test that would otherwise hang.
const patience = time.Minute

type desk struct {
	*testing.T
	*Watcher
	dir string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newDesk(t *testing.T) desk {
	t.Parallel()
	d := desk{T: t, dir: filepath.Join(t.TempDir(), "behaviours")}
	d.write("guard.yaml", "root: idle")
	d.write("old/deep/cook.yaml", "root: idle")
	lib := library.New(bt.Kinds()...)
	must(t, lib.Load(os.DirFS(d.dir)).Err())
	var err error
	d.Watcher, err = New(lib, d.dir)
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	return d
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) write(name, text string) {
	must(d.T, os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	must(d.T, os.WriteFile(d.path(name), []byte(text), 0o644))
}

// await polls each time a reload is due, until done holds. A busy machine may
// spread one save over several reloads.
func (d desk) await(what string, done func(*library.Report) bool) {
	d.Helper()
	for timeout := time.After(patience); ; {
		select {
		case warnings := <-d.settled:
			due := &Watcher{lib: d.lib, settled: make(chan ai.Problems, 1)}
			if due.settled <- warnings; done(due.Poll()) {
				return
			}
		case <-timeout:
			d.Fatalf("never saw %s", what)
		}
	}
}

func (d desk) root(id string) string {
	graph, err := d.lib.Graph(id)
	if err != nil {
		return ""
	}
	return graph.Root().Part().Kind().Name
}

func (d desk) awaitRoot(id, kind string) {
	d.Helper()
	d.await(id+" as "+kind, func(r *library.Report) bool { return r.Err() == nil && d.root(id) == kind })
}

func TestEachWayOfSaving(t *testing.T) {
	for name, save := range map[string]func(d desk, text string){
		"in place": func(d desk, text string) { d.write("guard.yaml", text) },
		"by renaming over it": func(d desk, text string) {
			d.write("guard.yaml.tmp", text)
			must(d.T, os.Rename(d.path("guard.yaml.tmp"), d.path("guard.yaml")))
		},
		"by renaming it away": func(d desk, text string) {
			must(d.T, os.Rename(d.path("guard.yaml"), d.path("guard.yaml~")))
			d.write("guard.yaml", text)
		},
		"byte by byte": func(d desk, text string) {
			file, err := os.Create(d.path("guard.yaml"))
			must(d.T, err)
			for i := range text {
				_, err := file.WriteString(text[i : i+1])
				must(d.T, err)
			}
			must(d.T, file.Close())
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			for _, kind := range []string{"succeed", "fail"} {
				save(d, "root: "+kind)
				d.awaitRoot("guard", kind)
			}
		})
	}
}

func TestFoldersComeAndGo(t *testing.T) {
	d := newDesk(t)
	d.write("old/deep/cook.yaml", "root: fail")
	d.awaitRoot("cook", "fail")

	d.write("new/deep/smith.yaml", "root: idle")
	d.awaitRoot("smith", "idle")
	d.write("new/deep/smith.yaml", "root: fail")
	d.awaitRoot("smith", "fail")

	must(t, os.Rename(d.path("new"), d.path("newer")))
	d.await("the new path", func(r *library.Report) bool {
		return slices.ContainsFunc(r.Files, func(f library.FileReport) bool { return f.Path == "newer/deep/smith.yaml" })
	})
	d.write("newer/deep/smith.yaml", "root: succeed")
	d.awaitRoot("smith", "succeed")

	must(t, os.Rename(d.path("old"), d.path("../outside")))
	d.awaitRoot("cook", "")
}

func TestTheFolderItselfIsReplaced(t *testing.T) {
	d := newDesk(t)
	must(t, os.Rename(d.dir, d.dir+".old"))
	d.await("an error", func(r *library.Report) bool { return r.Err() != nil })
	for _, kind := range []string{"succeed", "fail"} {
		d.write("guard.yaml", "root: "+kind)
		d.awaitRoot("guard", kind)
	}
}

func TestABrokenFileLeavesTheOldVersion(t *testing.T) {
	d := newDesk(t)
	for _, broken := range []struct{ text, want string }{
		{"root:\n  sequence:\n    - idel\n", `guard.yaml:3:7: "idel" is not a known node; did you mean "idle"?`},
		{"format: 1\nroot: {sequence: [succeed, ", "guard.yaml:2:"},
		{"", "guard.yaml:1:1: the file no longer has a root"},
	} {
		d.write("guard.yaml", broken.text)
		d.await(broken.want, func(r *library.Report) bool { return r.Err() != nil && strings.HasPrefix(r.Err().Error(), broken.want) })
		if got := d.root("guard"); got != "idle" {
			t.Fatalf("after %q the graph is %q", broken.text, got)
		}
	}
	d.write("guard.yaml", "root: fail")
	d.awaitRoot("guard", "fail")
}

// The events and the timers are the test's own here, so that every order is certain.
func TestAReloadIsDueOnlyOnceThingsSettle(t *testing.T) {
	source, err := fsnotify.NewWatcher()
	must(t, err)
	defer source.Close()
	events, timers := make(chan fsnotify.Event), make(chan chan time.Time, 8)
	w := &Watcher{lib: library.New(), settled: make(chan ai.Problems, 1)}
	f := &folder{root: t.TempDir(), events: source, settled: w.settled, after: func(time.Duration) <-chan time.Time {
		timer := make(chan time.Time)
		timers <- timer
		return timer
	}}
	if warnings := f.scan(); len(warnings) > 0 {
		t.Fatal(warnings)
	}
	go f.run(events, nil)
	defer close(events)
	write := func(name string) { events <- fsnotify.Event{Name: filepath.Join(f.root, name), Op: fsnotify.Write} }
	sync := func() { write("game.log") } // once this is taken, what came before has been dealt with

	for _, noise := range []string{".guard.yaml.swp", ".#guard.yaml", "guard.yaml~", "map.png"} {
		write(noise)
	}
	if sync(); len(timers) > 0 {
		t.Fatal("a file that is no behaviour counted as a change")
	}
	write("guard.yaml")
	if sync(); w.Poll() != nil {
		t.Fatal("reloaded in the middle of a save")
	}
	<-timers <- time.Time{}
	write("GUARD.XML")
	if sync(); w.Poll() != nil {
		t.Fatal("reloaded though a second save had begun")
	}
	<-timers <- time.Time{}
	if sync(); w.Poll() == nil || w.Poll() != nil {
		t.Fatal("want exactly one reload once things settled")
	}
}

func TestNewAndClose(t *testing.T) {
	d := newDesk(t)
	if _, err := New(d.lib, d.path("nowhere")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing folder gave %v", err)
	}
	if _, err := New(d.lib, d.path("guard.yaml")); err == nil || !strings.Contains(err.Error(), "give its folder") {
		t.Errorf("a file gave %v", err)
	}
	d.write("guard.yaml", "root: fail")
	must(t, d.Close())
	if d.Poll() != nil {
		t.Error("reloaded after Close")
	}
}
