// Package watch reloads a library when files change in a folder on disk.
//
// Load the folder, call [New], and call [Watcher.Poll] between ticks. Agents
// that follow the library move to the new graphs at their next update.
package watch

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
)

// Watcher watches one folder and all below it. Use it from the same goroutine as its
// library.
type Watcher struct {
	lib     *library.Library
	settled chan ai.Problems // holds a value while a reload is due: warnings about the watching itself
	stop    func() error

	data     dataNames
	revision uint64 // of the library, when data was last set
}

// New watches dir for changes to behaviour files and to the data files that they name,
// including in folders that are created later. It loads nothing, so first call
// [library.Library.Load] with os.DirFS(dir). Where files cannot be watched, as in a
// browser, the error is an [errors.ErrUnsupported].
func New(lib *library.Library, dir string) (*Watcher, error) {
	w := &Watcher{lib: lib, settled: make(chan ai.Problems, 1)}
	w.noteDataFiles()
	var err error
	if w.stop, err = start(dir, w.settled, &w.data); err != nil {
		return nil, fmt.Errorf("watch: %s: %w", dir, err)
	}
	return w, nil
}

// Poll returns nil at once, unless files have changed and then been left alone
// for a moment. In that case it calls [library.Library.Reload] and returns the
// report. If that has an error, the library is as it was until the next change.
func (w *Watcher) Poll() *library.Report {
	select {
	case warnings := <-w.settled:
		report := w.lib.Reload()
		w.noteDataFiles()
		report.Problems = append(report.Problems, warnings...)
		return report
	default:
		if w.revision != w.lib.Revision() {
			w.noteDataFiles()
		}
		return nil
	}
}

func (w *Watcher) noteDataFiles() {
	w.revision = w.lib.Revision()
	w.data.set(w.lib.DataFiles())
}

// Close stops watching. Poll then returns nil.
func (w *Watcher) Close() error { return w.stop() }
