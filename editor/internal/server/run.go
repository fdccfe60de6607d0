package server

import (
	"context"
	"errors"
	"path"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/live"
)

type dryRequest struct {
	live.Direction
	Tab    string      `json:"tab"` // tells the browser's tabs apart
	Cursor live.Cursor `json:"cursor"`
	Load   *desk       `json:"load"`  // the file to run from now on
	Graph  string      `json:"graph"` // in it, if it has several
	Afresh bool        `json:"afresh"`
}

func (s *Server) rehearse(_ context.Context, r dryRequest) (*live.Rehearsal, error) {
	s.working.Lock()
	defer s.working.Unlock()
	run := s.dry.Of(r.Tab)
	if r.Load != nil {
		o, err := s.open(*r.Load)
		if err != nil {
			return nil, err
		}
		build := func(leaves library.StandIns) (*ai.Graph, error) { return o.Rehearse(o.File, r.Graph, leaves) }
		if err := run.Load(path.Join(o.Dir, o.File), build, r.Afresh); err != nil {
			return nil, err
		}
	}
	return run.Direct(r.Direction, r.Cursor)
}

type gameRequest struct {
	live.Order
	Tab    string      `json:"tab"`
	Cursor live.Cursor `json:"cursor"`
}

func (s *Server) look(ctx context.Context, r gameRequest) (*live.Sighting, error) {
	if !s.subject.Load().HasGame {
		return nil, errors.New("no game is attached")
	}
	return s.game.Look(ctx, r.Tab, r.Order, r.Cursor)
}
