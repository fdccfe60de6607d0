package library

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/gaia"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
	"github.com/ebimiso/ebimiso/ai/library/internal/panda"
	"github.com/ebimiso/ebimiso/internal/document"
)

// MaxFileSize is the size in bytes of the largest behaviour file.
const MaxFileSize = 2 << 20

type format func(file string, data []byte, catalog *native.Catalog) *document.Document

// formatOf returns the reader for a file's extension, or nil.
func formatOf(file string) format {
	switch strings.ToLower(path.Ext(file)) {
	case ".yaml", ".yml", ".json":
		return func(file string, data []byte, _ *native.Catalog) *document.Document {
			return document.ReadYAML(file, data)
		}
	case ".bt", ".txt":
		return func(file string, data []byte, c *native.Catalog) *document.Document {
			return panda.Read(file, data, c.HasLeaf)
		}
	case ".xml":
		return func(file string, data []byte, c *native.Catalog) *document.Document { return gaia.Read(file, data, c) }
	}
	return nil
}

// read opens the files of a source, and records their paths in it.
func (c *change) read(s *source) *batch {
	b := &batch{change: c, fsys: s.fsys, byPath: map[string]*native.File{}}
	for _, top := range s.paths {
		top = path.Clean(top)
		_ = fs.WalkDir(s.fsys, top, func(file string, entry fs.DirEntry, err error) error { // it returns only what this does
			hidden := file != top && strings.HasPrefix(path.Base(file), ".")
			switch {
			case err != nil:
				c.fileError(file, err)
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || entry.IsDir():
			case file == top && formatOf(file) == nil:
				c.fileError(file, errors.New("its extension names no format; use .yaml, .yml, .json, .bt, .txt or .xml"))
			case file == top:
				b.open(file, path.Dir(file))
			case formatOf(file) != nil:
				b.open(file, top)
			}
			return nil
		})
	}
	s.files = nil
	for _, f := range b.files {
		s.files = append(s.files, f.File)
	}
	return b
}

func (c *change) fileError(file string, err error) {
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err
	}
	c.problems = append(c.problems, ai.Problem{Place: ai.Place{File: file}, Message: err.Error()})
}

// open reads a file once, with those that it includes from within folder.
func (b *batch) open(file, folder string) *native.File {
	if f, ok := b.byPath[file]; ok {
		return f
	}
	data, err := readLimited(b.fsys, file)
	if err != nil {
		b.byPath[file] = nil
		b.fileError(file, err)
		return nil
	}
	f := native.Open(formatOf(file)(file, data, b.lib.catalog), b.lib.catalog)
	b.byPath[file], b.files = f, append(b.files, f)
	for _, include := range f.Includes {
		b.include(f, include, folder)
	}
	return f
}

func readLimited(fsys fs.FS, file string) ([]byte, error) {
	if info, err := fs.Stat(fsys, file); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	opened, err := fsys.Open(file)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("it is larger than %d MiB; split it", MaxFileSize>>20)
	}
	return data, err
}

// include reads the file that ref names, and makes ref that file's id.
func (b *batch) include(from *native.File, ref *yaml.Node, folder string) {
	given := strings.ReplaceAll(ref.Value, `\`, "/")
	file := path.Join(path.Dir(from.File), given)
	_, err := fs.Stat(b.fsys, file)
	switch {
	case path.IsAbs(given) || !within(b.fsys, folder, file):
		from.Errorf(document.Of(ref), "%q leads out of the folder being loaded; move the file inside it", ref.Value)
	case err != nil || formatOf(file) == nil:
		from.Errorf(document.Of(ref), "there is no behaviour file %q; give its path from this file", ref.Value)
	default:
		if included := b.open(file, folder); included != nil {
			ref.Value = included.ID
			return
		}
	}
	b.unreadable = append(b.unreadable, ref.Value)
}

// within reports whether file lies under folder, by no symbolic link.
func within(fsys fs.FS, folder, file string) bool {
	for ; file != folder; file = path.Dir(file) {
		info, err := fs.Lstat(fsys, file)
		if file == path.Dir(file) || path.Base(file) == ".." || err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return false
		}
	}
	return true
}
