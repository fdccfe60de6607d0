package fight

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// A Record is the whole of a fight, as data for encoding/json.
type Record struct {
	Fight    State
	Fighters [2]Fighter
	AI       json.RawMessage
}

// ID returns a fighter's lasting id, which is its Side plus one, or 0 for any other entity.
func (f *Fight) ID(e donburi.Entity) uint64 { return uint64(slices.Index(f.Entities[:], e) + 1) }

// Record returns the fight as it stands.
func (f *Fight) Record() (r Record, err error) {
	r = Record{Fight: f.State, Fighters: [2]Fighter{*f.Fighter(Player), *f.Fighter(Enemy)}}
	r.AI, err = f.Brains.Save(f.ID)
	return r, err
}

// Load returns the fight in the JSON of a Record, and the nodes whose progress
// did not fit the behaviours as they are now.
func Load(assets fs.FS, saved []byte) (*Fight, []ai.Restart, error) {
	var r Record
	if err := json.Unmarshal(saved, &r); err != nil {
		return nil, nil, fmt.Errorf("this is not a saved duel: %w", err)
	}
	if err := r.check(); err != nil {
		return nil, nil, fmt.Errorf("the saved duel is damaged: %w", err)
	}
	f, err := New(assets, 0)
	if err != nil {
		return nil, nil, err
	}
	f.State, *f.Fighter(Player), *f.Fighter(Enemy) = r.Fight, r.Fighters[Player], r.Fighters[Enemy]
	restarts, err := f.Brains.Load(r.AI, func(id uint64) (donburi.Entity, bool) {
		if id < 1 || id > uint64(len(f.Entities)) {
			return donburi.Null, false
		}
		return f.Entities[id-1], true
	})
	if err == nil {
		err = f.holdAgents()
	}
	if err != nil {
		return nil, nil, err
	}
	return f, restarts, nil
}

// check refuses values that the rules or the view could not go on from.
func (r *Record) check() error {
	s := &r.Fight
	if phases := []Phase{Choosing, Deciding, Acting, Over}; !slices.Contains(phases, s.Phase) {
		return fmt.Errorf("its Phase is %q, not one of %v", s.Phase, phases)
	}
	if s.Rank < 0 || s.Rank >= len(Foes) {
		return fmt.Errorf("its Rank is %d, not 0 to %d", s.Rank, len(Foes)-1)
	}
	for _, side := range append([]Side{s.Beat.Side}, s.Waiting...) {
		if side != Player && side != Enemy {
			return fmt.Errorf("its Beat or Waiting has the side %d, not 0 or 1", side)
		}
	}
	for side, one := range r.Fighters {
		if one.Side != Side(side) || one.MaxHealth < 1 || one.Health < 0 || one.Health > one.MaxHealth {
			return fmt.Errorf("fighter %d has the Side %d, and %d of %d health", side, one.Side, one.Health, one.MaxHealth)
		}
	}
	if s.Beat.Damage < 0 || s.Beat.Damage > Rules[s.Beat.Move].Most {
		return fmt.Errorf("its Beat does %d damage with %q, not 0 to %d", s.Beat.Damage, s.Beat.Move, Rules[s.Beat.Move].Most)
	}
	return nil
}
