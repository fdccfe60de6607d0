package game

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/library/watch"
	"github.com/ebimiso/ebimiso/game/internal/scene"
)

// liveAssets is the folder of -assets, as a file system whose behaviour files
// may be edited during play. It remembers those that last loaded, so that a
// scene can be loaded or rewound while one of them is broken.
type liveAssets struct {
	dir     string
	folder  string // of the behaviours, within dir
	watcher *watch.Watcher
	good    fstest.MapFS
	useGood bool

	broken    error // why the files on disk are not the ones that run
	unwatched error // why edits go unnoticed
}

func (l *liveAssets) source(name string) fs.FS {
	if l.useGood && strings.HasPrefix(name+"/", l.folder+"/") {
		return l.good
	}
	return os.DirFS(l.dir)
}

func (l *liveAssets) Open(name string) (fs.File, error)      { return l.source(name).Open(name) }
func (l *liveAssets) ReadLink(name string) (string, error)   { return fs.ReadLink(l.source(name), name) }
func (l *liveAssets) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(l.source(name), name) }

// follow starts a scene, from the remembered files if it has to, and watches for it in place of the last.
func (l *liveAssets) follow(start func() (scene.Scene, error)) (scene.Scene, error) {
	s, broken := start()
	if broken != nil && l.good == nil {
		return nil, broken
	}
	if broken != nil {
		var err error
		l.useGood = true
		s, err = start()
		if l.useGood = false; err != nil {
			return nil, err
		}
	}
	cast := s.Cast()
	l.close()
	l.folder = cast.Folder
	l.watcher, l.unwatched = watch.New(cast.Library, filepath.Join(l.dir, filepath.FromSlash(l.folder)))
	l.settle(broken)
	return s, nil
}

// poll reloads the scene's library if files have changed, and otherwise returns nil.
func (l *liveAssets) poll() *library.Report {
	if l == nil || l.watcher == nil {
		return nil
	}
	report := l.watcher.Poll()
	if report != nil {
		l.settle(report.Err())
	}
	return report
}

// settle notes how reading the files on disk turned out.
func (l *liveAssets) settle(broken error) {
	if l.broken = broken; broken != nil {
		return
	}
	good := fstest.MapFS{}
	// What cannot be read is passed over: the load that has just worked did not need it.
	_ = fs.WalkDir(l, l.folder, func(name string, _ fs.DirEntry, _ error) error {
		if info, err := fs.Stat(l, name); err == nil && info.Mode().IsRegular() && info.Size() <= library.MaxFileSize {
			if text, err := fs.ReadFile(l, name); err == nil {
				good[name] = &fstest.MapFile{Data: text}
			}
		}
		return nil
	})
	l.good = good
}

func (l *liveAssets) close() {
	if l != nil && l.watcher != nil {
		_ = l.watcher.Close() // nothing was written, so nothing can be lost
		l.watcher = nil
	}
}
