package project

import (
	"io/fs"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/internal/document"
)

// WithData tells a new project where the data files are that its behaviours name, such as networks.
func (p *Project) WithData(folder fs.FS) *Project {
	p.data = folder
	return p
}

// overlay is behaviour files as they stand in the editor, with the folder's other files.
type overlay struct {
	behaviours fstest.MapFS
	data       fs.FS
}

func (p *Project) overlay(files map[string][]byte) fs.FS { return overlay{asFS(files), p.data} }

func (o overlay) holder(name string) fs.FS {
	if o.data != nil && document.FormatOf(name) == document.NoFormat {
		if _, err := o.behaviours.Stat(name); err != nil {
			return o.data
		}
	}
	return o.behaviours
}

func (o overlay) Open(name string) (fs.File, error)     { return o.holder(name).Open(name) }
func (o overlay) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.holder(name), name) }
