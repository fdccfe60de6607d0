package library

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// maxLinks ends a circle of symbolic links.
const maxLinks = 40

// isAbsolute knows Windows's drives, wherever it runs.
func isAbsolute(name string) bool { return path.IsAbs(name) || len(name) > 1 && name[1] == ':' }

// within reports whether name lies under folder and stays there at every step,
// with symbolic links followed as the system would. Both paths are clean.
func within(fsys fs.FS, folder, name string) bool {
	below, ok := strings.CutPrefix(name, strings.TrimSuffix(folder, "/")+"/")
	if !ok && folder != "." {
		return false
	}
	at, steps := folder, strings.Split(below, "/")
	for links := 0; len(steps) > 0; {
		if steps[0] == ".." && at == folder {
			return false
		}
		next := path.Join(at, steps[0])
		steps = steps[1:]
		if info, err := fs.Lstat(fsys, next); next == folder || err != nil || info.Mode()&fs.ModeSymlink == 0 {
			at = next
			continue
		}
		target, err := fs.ReadLink(fsys, next)
		target = filepath.ToSlash(target)
		if links++; err != nil || isAbsolute(target) || links > maxLinks {
			return false
		}
		steps = append(strings.Split(target, "/"), steps...)
	}
	return true
}
