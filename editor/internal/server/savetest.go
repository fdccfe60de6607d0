package server

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/folder"
	"github.com/ebimiso/ebimiso/editor/internal/testfile"
	"github.com/ebimiso/ebimiso/internal/document"
)

type testRequest struct {
	desk
	Tab  string `json:"tab"`  // whose dry run is saved
	Test string `json:"test"` // the name of the file, which goes beside the behaviour
	Case string `json:"case"`
}

type testResponse struct {
	Path  string `json:"path"`
	Cases int    `json:"cases"` // that the file now has
}

// saveTest adds a dry run to a test file. It is refused unless it passes with the behaviours on disk, as CI will have them.
func (s *Server) saveTest(_ context.Context, r testRequest) (*testResponse, error) {
	if !testfile.Is(r.Test) || document.IsHidden(r.Test) || strings.ContainsAny(r.Test, `/\:`) {
		return nil, fmt.Errorf("%q is not a valid name for a test file; give one such as guard%s, with no folder", r.Test, testfile.Extension)
	}
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	if err != nil {
		return nil, err
	}
	take, err := s.dry.Of(r.Tab).Take(path.Join(o.Dir, o.File))
	if err != nil {
		return nil, err
	}
	subject := testfile.Subject{Behaviour: path.Base(o.File), Folder: strings.TrimSuffix(strings.Repeat("../", strings.Count(o.File, "/")), "/")}
	if id := take.GraphID(); id != o.ID(o.File) {
		subject.Graph = id
	}
	saved := o.projectOf(o.Language, o.disk)
	build := func(leaves library.StandIns) (*ai.Graph, error) { return saved.Rehearse(o.File, subject.Graph, leaves) }
	response := &testResponse{Path: path.Join(path.Dir(o.File), r.Test)}
	err = folder.Folder(o.Dir).Update(response.Path, func(old []byte) (data []byte, err error) {
		data, response.Cases, err = take.AddTo(response.Path, old, r.Case, subject, build)
		return data, err
	})
	return response, err
}
