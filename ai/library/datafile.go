package library

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
)

// maxDataFileSize is the size in bytes of the largest file that an ai.File may name.
const maxDataFileSize = 64 << 20

// DataFiles returns the paths of the [ai.File]s that graphs have asked for,
// sorted. It includes those that were missing, and those of a change that failed.
func (l *Library) DataFiles() []string { return slices.Sorted(maps.Keys(l.dataPaths)) }

// dataFile is what reading a data file gave.
type dataFile struct {
	bytes  []byte
	digest dataDigest // zero after an error
	err    error
}

// dataDigest is the version of a use that is a data file, and not a graph.
type dataDigest [sha256.Size]byte

// readData finds a data file for a behaviour file that was loaded as part of folder.
// A batch reads each once, so its graphs keep that version until the next load.
func (b *batch) readData(from *file, f ai.File) ([]byte, error) {
	if f.FS != nil { // the default of a leaf's parameter
		return b.lib.readDataFromGo(f)
	}
	given := strings.ReplaceAll(f.Path, `\`, "/")
	name := path.Join(path.Dir(from.path), given)
	switch {
	case isAbsolute(given) || !within(b.fsys, from.folder, name):
		return nil, errors.New("the path leads out of the folder being loaded; move the file inside it, and give its path from this file")
	case document.FormatOf(name) != document.NoFormat:
		return nil, errors.New("it has the extension of a behaviour file; give it another extension")
	}
	if b.data[name] == nil {
		b.data[name] = openData(b.fsys, name)
	}
	return b.lib.useData(name, b.data[name])
}

func (l *Library) readDataFromGo(f ai.File) ([]byte, error) {
	if f.FS == nil {
		return nil, errors.New("the File has no FS; give it one, such as os.DirFS(\".\")")
	}
	return l.useData(f.Path, openData(f.FS, f.Path))
}

// useData notes that the graph being compiled depends on a data file.
func (l *Library) useData(name string, d *dataFile) ([]byte, error) {
	l.dataPaths[name] = true
	l.consult(use{name: name, version: d.digest})
	return d.bytes, d.err
}

func (u use) isData() bool {
	_, ok := u.version.(dataDigest)
	return ok
}

func openData(fsys fs.FS, name string) *dataFile {
	data, err := readLimited(fsys, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &dataFile{err: noSuchFile(name)}
	case err != nil:
		return &dataFile{err: withoutPath(err)}
	}
	return &dataFile{bytes: data, digest: sha256.Sum256(data)}
}

func readLimited(fsys fs.FS, name string) ([]byte, error) {
	tooLarge := fmt.Errorf("it is larger than %d MiB; use a smaller one", maxDataFileSize>>20)
	switch info, err := fs.Stat(fsys, name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxDataFileSize:
		return nil, tooLarge
	}
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, maxDataFileSize+1))
	if len(data) > maxDataFileSize {
		return nil, tooLarge
	}
	return data, err
}

// noSuchFile is an fs.ErrNotExist that gives the remedy.
type noSuchFile string

func (name noSuchFile) Error() string {
	return fmt.Sprintf("there is no file %s; put it there, or correct the path", string(name))
}

func (noSuchFile) Unwrap() error { return fs.ErrNotExist }
