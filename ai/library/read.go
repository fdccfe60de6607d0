package library

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/gaia"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
	"github.com/ebimiso/ebimiso/ai/library/internal/panda"
	"github.com/ebimiso/ebimiso/internal/document"
)

// MaxFileSize is the size in bytes of the largest behaviour file.
const MaxFileSize = document.MaxFileSize

// read opens the files of a source, and records their paths in it.
func (c *change) read(s *source) *batch {
	b := &batch{change: c, fsys: s.fsys, byPath: map[string]*file{}, trees: map[string][]tree{}, unreadable: map[string]bool{}, data: map[string]*dataFile{}}
	for _, top := range s.paths {
		top = path.Clean(top)
		_ = fs.WalkDir(s.fsys, top, func(name string, entry fs.DirEntry, err error) error { // it returns only what this does
			hidden, known := name != top && document.IsHidden(path.Base(name)), document.FormatOf(name) != document.NoFormat
			switch {
			case name == "." && errors.Is(err, fs.ErrNotExist): // an fs.FS does not tell its path
				c.problems = append(c.problems, ai.Problem{Place: ai.Place{File: name}, Message: "the folder to load does not exist; check its path, and the working directory"})
			case err != nil:
				c.problems = append(c.problems, ai.Problem{Place: ai.Place{File: name}, Message: withoutPath(err).Error()})
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || entry.IsDir():
			case name == top && !known:
				c.problems = append(c.problems, ai.Problem{Place: ai.Place{File: name}, Message: "its extension is not that of a known format; use .yaml, .yml, .json, .bt, .txt or .xml"})
			case name == top:
				b.open(name, path.Dir(name))
			case entry.Type()&fs.ModeSymlink != 0:
				b.openLink(name, top)
			case known:
				b.open(name, top)
			}
			return nil
		})
	}
	s.files, s.digests = nil, map[string][sha256.Size]byte{}
	for _, f := range b.files {
		s.files, s.digests[f.path] = append(s.files, f.path), f.content
	}
	return b
}

func withoutPath(err error) error {
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		return pathError.Err
	}
	return err
}

func (b *batch) openLink(name, folder string) {
	place := ai.Place{File: name}
	switch info, err := fs.Stat(b.fsys, name); {
	case err == nil && info.IsDir():
		b.problems = append(b.problems, ai.Problem{Place: place, Warning: true, Message: "a link to a folder is not followed; load that folder too"})
	case document.FormatOf(name) == document.NoFormat:
	case !within(b.fsys, folder, name):
		b.problems = append(b.problems, ai.Problem{Place: place, Message: "the link leads out of the folder being loaded; put the file itself here, or make the link relative"})
	default:
		b.open(name, folder)
	}
}

// open reads a file once, with those that it includes from within folder.
func (b *batch) open(name, folder string) *file {
	if f, ok := b.byPath[name]; ok {
		return f
	}
	data, err := readFile(b.fsys, name)
	doc := &document.Document{File: name}
	if err != nil {
		doc.Errorf(document.At{Line: 1, Col: 1}, "%v", withoutPath(err))
	} else {
		doc = b.parse(name, data)
	}
	f := &file{File: native.Open(doc, b.lib.catalog), path: name, folder: folder, trees: map[string]*ai.Definition{}}
	f.content = sha256.Sum256(data)
	f.digest = sha256.Sum256(fmt.Appendf(data, "\x00%s\x00%d", name, b.lib.registered))
	b.byPath[name], b.files = f, append(b.files, f)
	for _, include := range f.Includes {
		b.include(f, include, folder)
	}
	return f
}

func readFile(fsys fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return document.ReadAll(opened)
}

func (b *batch) parse(name string, data []byte) *document.Document {
	switch document.FormatOf(name) {
	case document.Panda:
		return panda.Read(name, data, b.lib.catalog.HasLeaf)
	case document.GAIA:
		return gaia.Read(name, data, b.lib.catalog)
	}
	doc := document.ReadYAML(name, data)
	if doc.Body != nil && doc.Aliased > 0 {
		if b.aliased += doc.Aliased; b.aliased > maxLoadAliased {
			doc.Errorf(document.Of(doc.Body), "aliases add more than %d values to the files in all; load fewer together", maxLoadAliased)
			doc.Body = nil
		}
	}
	return doc
}
