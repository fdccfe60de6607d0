package server

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/folder"
	"github.com/ebimiso/ebimiso/editor/internal/live"
	"github.com/ebimiso/ebimiso/editor/internal/project"
)

type folderResponse struct {
	Dir      string            `json:"dir"`
	Epoch    int               `json:"epoch"`
	HasGame  bool              `json:"hasGame"`
	Versions map[string]string `json:"versions"`          // of the files on disk; "" for one that cannot be read
	MovedTo  string            `json:"movedTo,omitempty"` // the game's folder, if the page has stayed in another
}

func (s *Server) folder(_ context.Context, at site) (*folderResponse, error) {
	now := s.subjectAt(at)
	files, skipped, err := folder.Folder(now.Dir).Read()
	r := &folderResponse{Dir: now.Dir, Epoch: now.epoch, HasGame: now.HasGame, Versions: map[string]string{}}
	if games := s.subject.Load().Dir; games != now.Dir {
		r.MovedTo, err = games, nil // the page must hear of it even if its own folder has gone
	}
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

type createResponse struct {
	draft
	Notes []string `json:"notes,omitempty"`
}

// create returns the draft of a new file.
func (s *Server) create(_ context.Context, r createRequest) (*createResponse, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	if err != nil {
		return nil, err
	}
	if err := o.checkFree(r.File); err != nil {
		return nil, err
	}
	data, notes, err := o.Create(r.File, r.From)
	return &createResponse{draft{Data: data, Text: new(project.Text(data))}, notes}, err
}

type saveResponse struct {
	Versions  map[string]string `json:"versions"`  // of the files that were saved
	Conflicts map[string]string `json:"conflicts"` // the versions of those that had changed on disk
	Written   map[string]draft  `json:"written"`   // the files that were saved, as they now are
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
	if len(r.Versions) > 0 {
		r.Reloaded = s.reload(ctx, now)
	}
	return r, nil
}

// reload has the game read its folder again. It returns nil if there is no game in that folder.
func (s *Server) reload(ctx context.Context, now *subject) *live.Reloaded {
	if !now.HasGame {
		return nil
	}
	reloaded, err := s.game.Reload(ctx)
	if err != nil {
		reloaded.Errors = []string{err.Error()}
	}
	return &reloaded
}

func (s *Server) write(to folder.Folder, drafts map[string]draft) *saveResponse {
	s.working.Lock()
	defer s.working.Unlock()
	r := &saveResponse{Versions: map[string]string{}, Conflicts: map[string]string{}, Written: map[string]draft{}, Failures: []string{}}
	for _, name := range slices.Sorted(maps.Keys(drafts)) {
		var conflict *folder.Conflict
		data := drafts[name].bytes()
		switch err := to.Write(name, data, drafts[name].Base); {
		case errors.As(err, &conflict):
			r.Conflicts[name] = conflict.Version
		case err != nil:
			r.Failures = append(r.Failures, err.Error())
		default:
			r.Versions[name], r.Written[name] = folder.Version(data), snapshotOf(data)
		}
	}
	return r
}
