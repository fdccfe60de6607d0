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
)

// This file has the routes that move, delete and restore a file. They act on the disk at once, and save no draft.

type moveRequest struct {
	desk
	To string `json:"to"`
}

type moveResponse struct {
	Written  map[string]rewrite `json:"written"` // the files on disk that changed, and the one that moved
	Texts    map[string]string  `json:"texts"`   // of the drafts that changed
	OldID    string             `json:"oldID"`
	NewID    string             `json:"newID"`
	Reloaded *live.Reloaded     `json:"reloaded"`
}

// rewrite is a file on disk, and the version that it had.
type rewrite struct {
	draft
	Was string `json:"was"`
}

// move gives a file another path. What refers to it follows: on disk, so that the folder
// still loads, and apart from that in the drafts, which stay unsaved.
func (s *Server) move(ctx context.Context, r moveRequest) (*moveResponse, error) {
	s.working.Lock()
	o, response, err := s.moveFiles(r)
	s.working.Unlock()
	if err == nil && len(response.Written) > 0 {
		response.Reloaded = s.reload(ctx, o.subject)
	}
	return response, err
}

func (s *Server) moveFiles(r moveRequest) (*opened, *moveResponse, error) {
	o, err := s.open(r.desk)
	if err != nil {
		return nil, nil, err
	}
	if err := o.checkFree(r.To); err != nil {
		return nil, nil, err
	}
	drafted, err := o.Move(r.File, r.To)
	if err != nil {
		return nil, nil, err
	}
	response := &moveResponse{Written: map[string]rewrite{}, Texts: map[string]string{}}
	response.OldID, response.NewID = o.IDs(r.File, r.To)
	formerly := func(name string) string {
		if name == r.To {
			return r.File
		}
		return name
	}
	for name, data := range drafted {
		if _, ok := o.Drafts[formerly(name)]; ok {
			response.Texts[name] = project.Text(data)
		}
	}
	if _, onDisk := o.disk[r.File]; !onDisk {
		return o, response, nil
	}
	written, err := o.projectOf(o.Language, o.disk).Move(r.File, r.To)
	if err != nil {
		return nil, nil, err
	}
	for name, data := range written {
		response.Written[name] = rewrite{snapshotOf(data), folder.Version(o.disk[formerly(name)])}
	}
	return o, response, o.moveOnDisk(r.To, response.Written)
}

// moveOnDisk moves the open file and rewrites others. After an error it puts back what it has changed.
func (o *opened) moveOnDisk(to string, written map[string]rewrite) error {
	dir := folder.Folder(o.Dir)
	if err := dir.Move(o.File, to); err != nil {
		return err
	}
	o.disk[to] = o.disk[o.File]
	names := slices.Sorted(maps.Keys(written))
	for i, name := range names {
		err := dir.WriteAny(name, written[name].Data, written[name].Was)
		if err == nil {
			continue
		}
		for _, done := range names[:i] {
			err = errors.Join(err, dir.WriteAny(done, o.disk[done], written[done].Base))
		}
		return fmt.Errorf("%s was not moved: %w", o.File, errors.Join(err, dir.Move(to, o.File)))
	}
	return nil
}

type usersResponse struct {
	Users []string `json:"users"` // the files that need it
	File  draft    `json:"file"`  // as the disk has it
}

// users tells what deleting a file would break.
func (s *Server) users(_ context.Context, d desk) (*usersResponse, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(d)
	if err != nil {
		return nil, err
	}
	if why := o.skipped[d.File]; why != nil {
		return nil, fmt.Errorf("%s cannot be read, and so could not be brought back: %w", d.File, why)
	}
	return &usersResponse{append([]string{}, o.Users(d.File)...), o.onDisk(d.File)}, nil
}

// fileRequest names a file, and gives its bytes and version.
type fileRequest struct {
	desk
	draft
}

type reloadResponse struct {
	Reloaded *live.Reloaded `json:"reloaded"`
}

// delete removes a file, if it is still the version that the user was asked about.
func (s *Server) delete(ctx context.Context, r fileRequest) (*reloadResponse, error) {
	return s.change(ctx, r.desk, func(dir folder.Folder) error { return dir.Delete(r.File, r.Base) })
}

// restore brings back a file that was deleted, unless another has taken its place.
func (s *Server) restore(ctx context.Context, r fileRequest) (*reloadResponse, error) {
	return s.change(ctx, r.desk, func(dir folder.Folder) error { return dir.WriteAny(r.File, r.Data, "") })
}

func (s *Server) change(ctx context.Context, d desk, act func(folder.Folder) error) (*reloadResponse, error) {
	now, err := s.check(d)
	if err != nil {
		return nil, err
	}
	s.working.Lock()
	err = act(folder.Folder(now.Dir))
	s.working.Unlock()
	if err != nil {
		return nil, err
	}
	return &reloadResponse{s.reload(ctx, now)}, nil
}
