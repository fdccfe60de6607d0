package watch

import (
	"path"
	"strings"
	"sync/atomic"
)

// dataNames passes the names of a library's data files to the goroutine that watches.
// An fs.FS does not tell where on disk it lies, so folders are left out of the names.
type dataNames struct {
	names atomic.Pointer[map[string]bool]
}

func (d *dataNames) set(paths []string) {
	names := map[string]bool{}
	for _, p := range paths {
		names[strings.ToLower(path.Base(p))] = true
	}
	d.names.Store(&names)
}

// has ignores letter case, as some file systems do.
func (d *dataNames) has(name string) bool {
	if d == nil {
		return false
	}
	names := d.names.Load()
	return names != nil && (*names)[strings.ToLower(name)]
}
