package server

import (
	"context"
	"errors"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/live"
)

type dryRequest struct {
	live.Direction
	Cursor live.Cursor `json:"cursor"`
	Load   *desk       `json:"load"`  // the file to run from now on
	Graph  string      `json:"graph"` // in it, if it has several
	Afresh bool        `json:"afresh"`
}

func (s *Server) rehearse(_ context.Context, r dryRequest) (*live.Rehearsal, error) {
	s.working.Lock()
	defer s.working.Unlock()
	if r.Load != nil {
		o, err := s.open(*r.Load)
		if err != nil {
			return nil, err
		}
		build := func(leaves library.StandIns) (*ai.Graph, error) { return o.Rehearse(o.File, r.Graph, leaves) }
		if err := s.dry.Load(build, r.Afresh); err != nil {
			return nil, err
		}
	}
	return s.dry.Direct(r.Direction, r.Cursor)
}

type gameRequest struct {
	live.Order
	Cursor live.Cursor `json:"cursor"`
}

func (s *Server) look(ctx context.Context, r gameRequest) (*live.Sighting, error) {
	if !s.subject.Load().HasGame {
		return nil, errors.New("no game is attached")
	}
	return s.game.Look(ctx, r.Order, r.Cursor)
}
