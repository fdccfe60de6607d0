package server

import (
	"context"
	"maps"
	"slices"
	"strings"
)

type searchRequest struct {
	desk
	Query string `json:"query"`
}

type searchResponse struct {
	Hits []hit `json:"hits"`
	More bool  `json:"more"`
}

type hit struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

const (
	maxHits      = 100
	maxHitLength = 200
)

// search finds the lines, saved or not, that hold some text in any letter case.
func (s *Server) search(_ context.Context, r searchRequest) (*searchResponse, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	if err != nil {
		return nil, err
	}
	found, query := &searchResponse{Hits: []hit{}}, strings.ToLower(r.Query)
	for _, file := range slices.Sorted(maps.Keys(o.files)) {
		for i, line := range strings.Split(o.Text(file), "\n") {
			if !strings.Contains(strings.ToLower(line), query) {
				continue
			}
			if found.More = len(found.Hits) == maxHits; found.More {
				return found, nil
			}
			shown := []rune(strings.TrimSpace(line))
			found.Hits = append(found.Hits, hit{file, i + 1, string(shown[:min(len(shown), maxHitLength)])})
		}
	}
	return found, nil
}
