package server

import (
	"errors"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/folder"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
)

// draft is a file as the page has it.
type draft struct {
	Data []byte `json:"data"`
	Base string `json:"base"` // the version on disk that it began from
	// Text, if it is given, is what the file now reads as. Data then supplies the encoding and the line ends.
	Text *string `json:"text,omitempty"`
}

func (d draft) bytes() []byte {
	if d.Text == nil {
		return d.Data
	}
	return splice.Rewrite(d.Data, *d.Text)
}

// snapshotOf returns a file on disk as a draft with no changes.
func snapshotOf(data []byte) draft {
	return draft{data, folder.Version(data), new(project.Text(data))}
}

// site is the part of a request that says which folder the page is in.
type site struct {
	Dir  string `json:"dir"`
	Stay bool   `json:"stay"` // in that folder, even if the game has left it
}

// desk is the part of a request that says what the page has.
type desk struct {
	site
	File   string           `json:"file"`
	Drafts map[string]draft `json:"drafts"`
}

// opened is a folder with a page's drafts over it.
type opened struct {
	*project.Project
	desk
	subject     *subject
	disk, files map[string][]byte
	skipped     map[string]error
}

// subjectAt returns the game's subject or, for a page that stays in a folder that the game has left, the last one there.
func (s *Server) subjectAt(at site) *subject {
	now := s.subject.Load()
	if former, ok := s.former.Load(at.Dir); ok && at.Stay && at.Dir != now.Dir {
		return former.(*subject)
	}
	return now
}

// check returns the subject, unless the page is behind or names what is outside the folder.
func (s *Server) check(d desk) (*subject, error) {
	now := s.subjectAt(d.site)
	if d.Dir != now.Dir {
		return nil, errors.New("the game has moved on to another folder")
	}
	for _, name := range append(slices.Collect(maps.Keys(d.Drafts)), d.File) {
		if err := folder.CheckName(name); err != nil {
			return nil, err
		}
	}
	return now, nil
}

func (s *Server) open(d desk) (*opened, error) {
	now, err := s.check(d)
	if err != nil {
		return nil, err
	}
	language, err := now.language()
	if err != nil {
		return nil, err
	}
	o := &opened{desk: d, subject: now}
	if o.disk, o.skipped, err = folder.Folder(now.Dir).Read(); err != nil {
		return nil, err
	}
	o.files = maps.Clone(o.disk)
	for name, draft := range d.Drafts {
		o.files[name] = draft.bytes()
	}
	o.Project = o.projectOf(language, o.files)
	return o, nil
}

func (o *opened) projectOf(language *project.Language, files map[string][]byte) *project.Project {
	return project.New(language, files).WithData(folder.Folder(o.subject.Dir))
}

// checkFree refuses a name for a new file if it is outside the folder, or that of a file that cannot be read.
func (o *opened) checkFree(name string) error {
	if o.skipped[name] != nil {
		return errors.New(name + " is there already; use another name")
	}
	return folder.CheckName(name)
}

// onDisk returns a file as the disk has it. One that is missing has no version.
func (o *opened) onDisk(name string) draft {
	if data, ok := o.disk[name]; ok {
		return snapshotOf(data)
	}
	return draft{Data: []byte{}, Text: new("")}
}
