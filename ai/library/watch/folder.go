//go:build !wasm

package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
)

// settleTime outlasts the gaps within one save, which may be several writes
// and renames, and is too short for a person to notice.
const settleTime = 150 * time.Millisecond

// folder turns the system's events into reloads that are due. It belongs to its own goroutine.
type folder struct {
	root    string
	events  *fsnotify.Watcher
	watched map[string]bool
	settled chan ai.Problems
	data    *dataNames
	after   func(time.Duration) <-chan time.Time
}

func start(dir string, settled chan ai.Problems, data *dataNames) (stop func() error, err error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return nil, errors.New("it is a file; give its folder")
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	f := &folder{root: root, events: events, settled: settled, data: data, after: time.After}
	if warnings := f.scan(); len(warnings) > 0 {
		return nil, errors.Join(warnings, events.Close())
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer f.withdraw()
		f.run(events.Events, events.Errors)
	}()
	return func() error {
		err := events.Close()
		<-done
		return err
	}, nil
}

func (f *folder) run(events <-chan fsnotify.Event, errs <-chan error) {
	var quiet <-chan time.Time
	changed := false
	for {
		select {
		case event, open := <-events:
			if !open {
				return
			}
			if !f.matters(event) {
				continue
			}
		case _, open := <-errs: // events were lost, so anything may have changed
			if !open {
				return
			}
		case <-quiet:
			warnings := f.scan()
			if changed || f.watched[f.root] {
				f.withdraw()
				f.settled <- warnings
			}
			// Nothing announces the return of the root itself, so keep looking for it.
			if changed, quiet = false, nil; !f.watched[f.root] {
				quiet = f.after(settleTime)
			}
			continue
		}
		f.withdraw()
		changed, quiet = true, f.after(settleTime)
	}
}

// withdraw takes back a reload that the game has not yet polled for.
func (f *folder) withdraw() {
	select {
	case <-f.settled: //nolint:errcheck // the next scan gives these warnings again
	default:
	}
}

// matters is false for swap files, logs and the like. It begins watching a new folder.
func (f *folder) matters(event fsnotify.Event) bool {
	if f.watched[event.Name] {
		if event.Has(fsnotify.Remove | fsnotify.Rename) {
			f.forget(event.Name)
			return true
		}
		return event.Has(fsnotify.Create)
	}
	if document.IsHidden(filepath.Base(event.Name)) {
		return false
	}
	if event.Has(fsnotify.Create) {
		if info, err := os.Lstat(event.Name); err == nil && info.IsDir() {
			_ = f.add(event.Name) // the scan that follows reports any failure
			return true
		}
	}
	return document.FormatOf(event.Name) != document.NoFormat || f.data.has(filepath.Base(event.Name))
}

// forget drops the watches on a folder that has gone and on those below it,
// which would otherwise follow it to its new name.
func (f *folder) forget(gone string) {
	for dir := range f.watched {
		if below, err := filepath.Rel(gone, dir); err == nil && filepath.IsLocal(below) {
			_ = f.events.Remove(dir) // the system may have dropped it already
			delete(f.watched, dir)
		}
	}
}

// scan watches every folder that is there now.
func (f *folder) scan() ai.Problems {
	f.watched = map[string]bool{}
	return f.add(f.root)
}

func (f *folder) add(top string) (warnings ai.Problems) {
	_ = filepath.WalkDir(top, func(dir string, entry fs.DirEntry, err error) error { // it returns only what this does
		switch {
		case err != nil:
		case !entry.IsDir():
			return nil
		case dir != f.root && document.IsHidden(entry.Name()):
			return fs.SkipDir
		default:
			err = f.events.Add(dir)
			f.watched[dir] = err == nil
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			warnings = append(warnings, ai.Problem{Place: ai.Place{File: dir}, Warning: true, Message: fmt.Sprintf("changes here will be missed: %v", err)})
		}
		return nil
	})
	return warnings
}
