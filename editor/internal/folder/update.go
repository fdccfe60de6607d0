package folder

import (
	"errors"
	"io/fs"
	"os"
)

// Update gives change a file's bytes, or nil if it is missing, and writes what change
// returns. It is for files that are no behaviours, so the caller checks the name.
func (f Folder) Update(name string, change func(old []byte) ([]byte, error)) error {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close()
	old, err := read(root, name)
	base := Version(old)
	if errors.Is(err, fs.ErrNotExist) {
		base = ""
	} else if err != nil {
		return err
	}
	data, err := change(old)
	if err != nil {
		return err
	}
	if now, err := versionOf(root, name); err != nil {
		return err
	} else if now != base {
		return &Conflict{name, now}
	}
	return replace(root, name, data)
}
