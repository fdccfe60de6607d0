// Package levelfile is what the readers of levels share: files, their text, and the limits of size.
package levelfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	maxFileSize = 32 << 20
	maxDepth    = 100
	maxItems    = 500_000 // elements or items of lists in a file, apart from the cells of layers
)

var (
	errDeep = fmt.Errorf("it is nested more than %d deep; use fewer groups", maxDepth)
	errMany = fmt.Errorf("it has more than %d items; split it", maxItems)
)

// Reader reads the files of one level, and keeps count of its quotas.
type Reader struct {
	Files fs.FS
	spent [len(quotas)]int
}

// File is the text of a file, with its accents composed so that names that look alike are alike.
type File struct {
	text   []byte
	marked bool // it had a byte-order mark, so it is UTF-8 now whatever it declares
}

// Resolve returns the path of a file that another refers to. It may lie outside the file system.
func Resolve(from, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); name == "" || isAbsolute(name) {
		return name
	}
	return path.Join(path.Dir(from), name)
}

func isAbsolute(name string) bool { return path.IsAbs(name) || strings.Index(name, ":/") == 1 }

// Read reads a file. Its errors, like those of a [File], do not name it.
func (r *Reader) Read(name string) (File, error) {
	switch {
	case isAbsolute(name):
		return File{}, errors.New("the path is absolute; keep the file with the level, and use a relative path")
	case !fs.ValidPath(name):
		return File{}, errors.New("the path leads out of the file system; load the level from a folder that holds all its files")
	}
	data, err := r.bytesOf(name)
	if decomposed := norm.NFD.String(name); errors.Is(err, fs.ErrNotExist) && decomposed != name {
		data, err = r.bytesOf(decomposed) // the name had its accents composed, with the rest of the text that it came from
	}
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		err = pathError.Err
	}
	if err != nil {
		return File{}, err
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces, and never fails
	switch {
	case bytes.HasPrefix(text, []byte("\x1f\x8b")):
		return File{}, errors.New("the file is packed with gzip; unpack it")
	case bytes.IndexByte(text[:min(2, len(text))], 0) >= 0:
		return File{}, errors.New("the file has NUL bytes, as UTF-16 with no byte-order mark does; save it as UTF-8")
	case len(bytes.TrimSpace(text)) == 0:
		return File{}, errors.New("the file is empty")
	}
	return File{norm.NFC.Bytes(text), data[0] >= 0xEF}, nil
}

func (r *Reader) bytesOf(name string) ([]byte, error) {
	if err := r.Spend(files, 1); err != nil {
		return nil, err
	}
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(r.Files, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device; name a file")
	}
	file, err := r.Files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("the file is larger than %d MiB; split it, or save its levels or layers in a smaller form", maxFileSize>>20)
	}
	return data, r.Spend(fileBytes, len(data))
}

// Starts reports whether the text starts with a character, after any space.
func (f File) Starts(c byte) bool { return bytes.TrimSpace(f.text)[0] == c }
