package herd

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"

	"github.com/yohamta/donburi"
)

// Record is the whole simulation as data. It is valid until the next step.
type Record struct {
	State
	AI json.RawMessage
}

// Record returns what a save holds.
func (h *Herd) Record() (Record, error) {
	brains, err := h.Brains.Save(h.ID)
	s := Record{h.State, brains}
	if len(s.Fences) == 0 {
		s.Fences = nil // the same JSON whether or not there ever was one
	}
	return s, err
}

// Load returns the herd whose Record was written as the JSON given.
func Load(assets fs.FS, saved []byte) (*Herd, error) {
	var s Record
	if err := json.Unmarshal(saved, &s); err != nil {
		return nil, fmt.Errorf("this is no save of the swarm: %w", err)
	}
	if err := s.check(); err != nil {
		return nil, fmt.Errorf("the save is damaged: %w", err)
	}
	h, err := newEmpty(assets, s.Seed)
	if err != nil {
		return nil, err
	}
	storage := h.Animals
	h.State, h.Animals = s.State, storage
	for _, cell := range s.Fences {
		h.Land.cover(cell, Fence)
	}
	h.Land.findWater()
	for _, a := range s.Animals {
		a.was = a.Doing
		h.Doing[a.Doing]++
		h.add(a)
	}
	h.limitTicks()
	h.Restarts, err = h.Brains.Load(s.AI, func(id uint64) (donburi.Entity, bool) {
		if id < 1 || id > uint64(len(h.entities)) {
			return donburi.Null, false
		}
		return h.entities[id-1], true
	})
	if err != nil {
		return nil, err
	}
	return h, nil
}

func (s *State) check() error {
	const fastest = 2 * bolting
	switch {
	case len(s.Animals) < 1 || len(s.Animals) > MaxAgents:
		return fmt.Errorf("it has %d animals, not 1 to %d", len(s.Animals), MaxAgents)
	case len(s.Grass) != cells || slices.Min(s.Grass) < 0 || slices.Max(s.Grass) > 1.01:
		return fmt.Errorf("its grass is not %d heights from 0 to 1", cells)
	case s.Frame < 0:
		return fmt.Errorf("its frame is %d, not zero or more", s.Frame)
	case s.Paradigm >= Paradigms || s.Detail >= Details:
		return fmt.Errorf("there is no paradigm %d with detail %d", s.Paradigm, s.Detail)
	case s.Wolf.Present && !Contains(s.Wolf.At):
		return fmt.Errorf("the wolf is off the land, at %v", s.Wolf.At)
	}
	for _, cell := range s.Fences {
		if cell < 0 || cell >= cells {
			return fmt.Errorf("a fence is on cell %d, not 0 to %d", cell, cells-1)
		}
	}
	for i, a := range s.Animals {
		if !Contains(a.At) || a.Velocity.Len() > fastest || a.Want.Len() > fastest || a.Doing >= Activities ||
			int(a.Band) >= len(Bands) || a.Hunger != clamp(a.Hunger) || a.Thirst != clamp(a.Thirst) {
			return fmt.Errorf("animal %d is off the land or has a value out of range: %+v", i+1, a)
		}
	}
	return nil
}
