package server

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/folder"
	"github.com/ebimiso/ebimiso/editor/internal/live"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/internal/document"
)

// draft is a file as the page has it.
type draft struct {
	Data []byte `json:"data"`
	Base string `json:"base"` // the version on disk that it began from
}

// desk is the part of a request that says what the page has.
type desk struct {
	Dir    string           `json:"dir"`
	File   string           `json:"file"`
	Drafts map[string]draft `json:"drafts"`
}

// opened is a folder with a page's drafts over it.
type opened struct {
	*project.Project
	desk
	disk, files map[string][]byte
	skipped     map[string]error
}

// check returns the subject, unless the page is behind or names what is outside the folder.
func (s *Server) check(d desk) (*subject, error) {
	now := s.subject.Load()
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
	o := &opened{desk: d}
	if o.disk, o.skipped, err = folder.Folder(now.Dir).Read(); err != nil {
		return nil, err
	}
	o.files = maps.Clone(o.disk)
	for name, draft := range d.Drafts {
		o.files[name] = draft.Data
	}
	o.Project = project.New(language, o.files)
	return o, nil
}

type folderResponse struct {
	Dir      string            `json:"dir"`
	Epoch    int               `json:"epoch"`
	HasGame  bool              `json:"hasGame"`
	Versions map[string]string `json:"versions"` // of the files on disk; "" for one that cannot be read
}

func (s *Server) folder(context.Context, struct{}) (*folderResponse, error) {
	now := s.subject.Load()
	files, skipped, err := folder.Folder(now.Dir).Read()
	r := &folderResponse{Dir: now.Dir, Epoch: now.epoch, HasGame: now.HasGame, Versions: map[string]string{}}
	for name, data := range files {
		r.Versions[name] = folder.Version(data)
	}
	for name := range skipped {
		r.Versions[name] = ""
	}
	return r, err
}

type createRequest struct {
	desk
	From string `json:"from"` // the file to copy, if any
}

// create returns the draft of a new file.
func (s *Server) create(_ context.Context, r createRequest) (d draft, err error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	switch {
	case err != nil:
	case document.FormatOf(r.File) != document.Native:
		err = fmt.Errorf("%s would not be a native file; end its name in .yaml", r.File)
	case o.files[r.File] != nil || o.skipped[r.File] != nil:
		err = fmt.Errorf("%s is there already; use another name", r.File)
	default:
		d.Data, err = o.Create(r.File, r.From)
	}
	return d, err
}

type saveResponse struct {
	Versions  map[string]string `json:"versions"`  // of the files that were saved
	Conflicts map[string]string `json:"conflicts"` // the versions of those that had changed on disk
	Failures  []string          `json:"failures"`
	Reloaded  *live.Reloaded    `json:"reloaded"`
}

// save writes the drafts, and reloads the game.
func (s *Server) save(ctx context.Context, d desk) (*saveResponse, error) {
	now, err := s.check(d)
	if err != nil {
		return nil, err
	}
	r := s.write(folder.Folder(now.Dir), d.Drafts)
	if now.HasGame && len(r.Versions) > 0 {
		reloaded, err := s.game.Reload(ctx)
		if r.Reloaded = &reloaded; err != nil {
			reloaded.Errors = []string{err.Error()}
		}
	}
	return r, nil
}

func (s *Server) write(to folder.Folder, drafts map[string]draft) *saveResponse {
	s.working.Lock()
	defer s.working.Unlock()
	r := &saveResponse{Versions: map[string]string{}, Conflicts: map[string]string{}, Failures: []string{}}
	for _, name := range slices.Sorted(maps.Keys(drafts)) {
		var conflict *folder.Conflict
		switch err := to.Write(name, drafts[name].Data, drafts[name].Base); {
		case errors.As(err, &conflict):
			r.Conflicts[name] = conflict.Version
		case err != nil:
			r.Failures = append(r.Failures, err.Error())
		default:
			r.Versions[name] = folder.Version(drafts[name].Data)
		}
	}
	return r
}
