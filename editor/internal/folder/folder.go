// Package folder reads and writes the behaviour files of one folder, and nothing outside it.
package folder

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/internal/document"
)

// Limits on what a folder may hold, since each edit checks all of it.
const (
	maxFiles = 2000
	maxBytes = 32 << 20
)

// Folder is a folder's path.
type Folder string

// Version identifies a file's contents. That of a missing file is "".
func Version(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// CheckName refuses a path that loading the folder would not read.
func CheckName(name string) error {
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) || slices.ContainsFunc(strings.Split(name, "/"), document.IsHidden) {
		return fmt.Errorf("%q is outside the folder, or hidden; give a path such as guards/sentry.yaml", name)
	}
	if document.FormatOf(name) == document.NoFormat {
		return fmt.Errorf("%q is not a behaviour file; end its name in .yaml", name)
	}
	return nil
}

// Read returns the behaviour files by their paths. It passes over those that
// cannot be read, such as links that lead outside, and says why for each.
func (f Folder) Read() (files map[string][]byte, skipped map[string]error, err error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, nil, err
	}
	defer root.Close()
	files, skipped = map[string][]byte{}, map[string]error{}
	size := 0
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case entry.IsDir() && document.IsHidden(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || CheckName(name) != nil:
			return nil
		}
		if data, err := read(root, name); err != nil {
			skipped[name] = err
		} else {
			files[name], size = data, size+len(data)
		}
		if len(files) > maxFiles || size > maxBytes {
			return fmt.Errorf("%s has more than %d behaviour files or %d MiB of them; edit a folder inside it", f, maxFiles, maxBytes>>20)
		}
		return nil
	})
	return files, skipped, err
}

func read(root *os.Root, name string) ([]byte, error) {
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return document.ReadAll(file)
}

// Conflict is the error for a file that is not the version that an edit began from.
type Conflict struct {
	Name    string
	Version string // that it has now
}

func (c *Conflict) Error() string { return c.Name + " has changed on disk since it was opened" }

// Write replaces a native file, if it still has the version base, once the new one is whole.
func (f Folder) Write(name string, data []byte, base string) error {
	if CheckName(name) == nil && document.FormatOf(name) != document.Native {
		return fmt.Errorf("%s is not in the native format; save a copy whose name ends in .yaml", name)
	}
	return f.WriteAny(name, data, base)
}

// WriteAny is Write for a behaviour file of any format.
func (f Folder) WriteAny(name string, data []byte, base string) error {
	switch err := CheckName(name); {
	case err != nil:
		return err
	case len(data) > document.MaxFileSize:
		return fmt.Errorf("%s is larger than %d MiB; split it", name, document.MaxFileSize>>20)
	}
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close()
	now, err := versionOf(root, name)
	if err != nil {
		return err
	}
	switch now {
	case Version(data):
		return nil
	case base:
		return replace(root, name, data)
	}
	return &Conflict{name, now}
}

func versionOf(root *os.Root, name string) (string, error) {
	data, err := read(root, name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return Version(data), err
}

// Delete removes a file, if it still has the version base.
func (f Folder) Delete(name, base string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close()
	if now, err := versionOf(root, name); err != nil {
		return err
	} else if now != base {
		return &Conflict{name, now}
	}
	return root.Remove(name)
}

// Move gives a file a path that no other has.
func (f Folder) Move(from, to string) error {
	if err := errors.Join(CheckName(from), CheckName(to)); err != nil {
		return err
	}
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close()
	moved, err := root.Lstat(from)
	if err != nil {
		return err
	}
	// Where letter case makes no difference, a file's new name may lead to itself.
	if other, err := root.Lstat(to); err == nil && (!strings.EqualFold(from, to) || !os.SameFile(moved, other)) {
		return fmt.Errorf("%s is there already; use another name", to)
	}
	if moved.Mode()&fs.ModeSymlink != 0 && path.Dir(from) != path.Dir(to) {
		return fmt.Errorf("%s is a link, which would lead nowhere from another folder; move it outside the editor", from)
	}
	if err := root.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	return root.Rename(from, to)
}

func replace(root *os.Root, name string, data []byte) error {
	// A link stays a link. Reading through it has shown that it ends.
	for target, err := root.Readlink(name); err == nil; target, err = root.Readlink(name) {
		name = path.Dir(name) + "/" + target
	}
	old, _ := root.Stat(name)
	if old != nil && old.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is read-only; make it writable, or check it out", name)
	}
	dir, _ := path.Split(name)
	if err := root.MkdirAll(dir+".", 0o777); err != nil {
		return err
	}
	temporary := dir + ".saving-" + rand.Text()
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary) // the first error is the one to tell
	}
	return err
}
