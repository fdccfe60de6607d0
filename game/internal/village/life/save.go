package life

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/yohamta/donburi"
)

// saved is the game's part of a save, beside the library's: that has the
// needs, the senses, the claims and everyone's progress.
type saved struct {
	State
	Members []record
	AI      json.RawMessage
}

// Save returns the whole village as JSON.
func (v *Village) Save() ([]byte, error) {
	brains, err := v.Brains.Save(v.ID)
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved{v.State, v.records(), brains})
}

// records copies the members' components.
func (v *Village) records() []record {
	records := make([]record, 0, len(v.members))
	for _, member := range v.members {
		e := v.World.Entry(member)
		r := record{BodyData: *Body.Get(e)}
		if e.HasComponent(Thing) {
			r.Thing = new(*Thing.Get(e))
		} else {
			r.Actor = *Actor.Get(e)
		}
		if e.HasComponent(Person) {
			r.Person = new(*Person.Get(e))
		}
		records = append(records, r)
	}
	return records
}

// fill gives an empty village its state and its members.
func (v *Village) fill(state State, members []record) error {
	v.State = state
	for _, r := range members {
		if _, err := v.add(r); err != nil {
			return fmt.Errorf("member %d: %w", r.ID, err)
		}
	}
	v.layFurniture()
	return nil
}

// ID returns a member's lasting id, or 0 once it is gone.
func (v *Village) ID(e donburi.Entity) uint64 {
	if !v.World.Valid(e) {
		return 0
	}
	return Body.Get(v.World.Entry(e)).ID
}

// Load goes on from what Save returned.
func Load(assets fs.FS, save []byte) (*Village, error) {
	v, err := newEmpty(assets, 0)
	if err != nil {
		return nil, err
	}
	if err := v.load(save); err != nil {
		return nil, fmt.Errorf("the saved village: %w", err)
	}
	return v, nil
}

func (v *Village) load(save []byte) (err error) {
	var s saved
	if err := json.Unmarshal(save, &s); err != nil {
		return err
	}
	if err := s.check(v); err != nil {
		return err
	}
	if err := v.fill(s.State, s.Members); err != nil {
		return err
	}
	v.Restarts, err = v.Brains.Load(s.AI, func(id uint64) (donburi.Entity, bool) {
		if e := v.Find(id); e != nil {
			return e.Entity(), true
		}
		return donburi.Null, false
	})
	return err
}

func (s *saved) check(v *Village) error {
	switch {
	case !slices.ContainsFunc(s.Members, func(r record) bool { return r.Person != nil && r.Thing == nil }):
		return errors.New("it has no villagers; is it another scene's save?")
	case !slices.Contains(Speeds, s.Speed):
		return fmt.Errorf("its speed is %d; use one of %v", s.Speed, Speeds)
	case s.Frame < 0:
		return fmt.Errorf("its frame is %d; use zero or more", s.Frame)
	}
	var last uint64
	width, height := v.Map.Grid.Size()
	for _, r := range s.Members {
		if r.ID <= last || r.ID > s.LastID {
			return fmt.Errorf("member %d is out of order; ids must rise from 1 to LastID, which is %d", r.ID, s.LastID)
		}
		if cell := v.Map.Grid.CellAt(r.At); cell.X < 0 || cell.Y < 0 || cell.X >= width || cell.Y >= height {
			return fmt.Errorf("member %d is at %g, %g; put it on the map", r.ID, r.At.X, r.At.Y)
		}
		last = r.ID
	}
	return nil
}
