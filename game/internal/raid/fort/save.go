package fort

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

const captainID = 1 // the fighters' ids follow

// saved is the game's part of a save, beside the library's.
type saved struct {
	State
	Fighters []FighterData
	AI       json.RawMessage
}

// ID returns the number by which a save knows an entity, or 0 once it is gone.
func (f *Fort) ID(e donburi.Entity) uint64 {
	switch {
	case !f.World.Valid(e):
		return 0
	case e == f.captain:
		return captainID
	}
	return f.Get(e).ID
}

// MarshalJSON returns the whole simulation, the foes' progress included, for Load.
func (f *Fort) MarshalJSON() ([]byte, error) {
	brains, err := f.Brains.Save(f.ID)
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved{f.State, f.records(nil), brains})
}

func (f *Fort) records(into []FighterData) []FighterData {
	for _, e := range f.Fighters {
		into = append(into, *f.Get(e))
	}
	return into
}

func (f *Fort) entities(into []donburi.Entity) []donburi.Entity {
	return append(append(into, f.captain), f.Fighters...)
}

// Load goes on from a raid's JSON.
func Load(assets fs.FS, save []byte) (*Fort, error) {
	f, err := newEmpty(assets, 0)
	if err != nil {
		return nil, err
	}
	return f, f.load(save)
}

func (f *Fort) load(save []byte) (err error) {
	var s saved
	if err = json.Unmarshal(save, &s); err == nil {
		err = f.check(&s)
	}
	if err != nil {
		return fmt.Errorf("the saved raid is damaged: %w", err)
	}
	f.fill(s.State, s.Fighters)
	byID := map[uint64]donburi.Entity{}
	for _, e := range f.entities(nil) {
		byID[f.ID(e)] = e
	}
	f.Restarts, err = f.Brains.Load(s.AI, func(id uint64) (donburi.Entity, bool) {
		e, ok := byID[id]
		return e, ok
	})
	return err
}

// fill replaces the state and the entities.
func (f *Fort) fill(state State, fighters []FighterData) {
	f.clear()
	f.State, f.Happenings = state, nil
	for i, open := range f.Open {
		f.setDoor(i, open)
	}
	f.addCaptain()
	for _, data := range fighters {
		f.add(data)
	}
}

// check refuses what the rules or the view could not work with.
func (f *Fort) check(s *saved) error {
	switch {
	case len(s.Fighters) == 0 || s.Fighters[0].Kind != Raider:
		return errors.New("it has no raider; is it another scene's save?")
	case len(s.Open) != len(f.Doors):
		return fmt.Errorf("it has %d doors, and the map has %d", len(s.Open), len(f.Doors))
	case s.Stage < SlayOgre || s.Stage > Lost || s.Frame < 0 || s.StageTicks < 0:
		return fmt.Errorf("it is at frame %d, tick %d of stage %d; stages go from 0 to %d, and ticks from 0", s.Frame, s.StageTicks, s.Stage, Lost)
	case len(s.Fighters) > 1+len(f.posts)+mostGoblins:
		return fmt.Errorf("it has %d fighters, and the map has room for %d", len(s.Fighters), 1+len(f.posts)+mostGoblins)
	case s.Hero.RollWay.Len() > 1.01 || math.Abs(s.Hero.Facing) > 10:
		return fmt.Errorf("a direction of the raider's is out of range: %+v", s.Hero)
	case slices.ContainsFunc(s.Missiles, func(m Missile) bool { return !f.onMap(m.At) || m.Damage < 0 || m.Velocity.Len() > 1000 }):
		return errors.New("a missile is off the map, too fast or heals")
	case slices.ContainsFunc(s.Fires, func(fire Fire) bool { return !f.onMap(fire.At) || !f.onMap(fire.From) || fire.Age < 0 }):
		return errors.New("a fire is off the map, or its age is below 0")
	}
	last := uint64(captainID)
	for i, who := range s.Fighters {
		switch {
		case who.ID <= last || who.ID > s.LastID:
			return fmt.Errorf("fighter %d is out of order; ids rise from 2 to LastID, which is %d", who.ID, s.LastID)
		case who.Kind.Health() == 0 || who.Kind == Raider && i > 0:
			return fmt.Errorf("fighter %d is of the kind %q, which is no foe's", who.ID, who.Kind)
		case who.HP < 0 || who.HP > who.Kind.Health():
			return fmt.Errorf("fighter %d has %d HP out of %d", who.ID, who.HP, who.Kind.Health())
		case !f.onMap(who.At) || who.Knocked.Len() > 1.01 || who.Stagger > staggerTicks:
			return fmt.Errorf("fighter %d at %v is off the map, or reels too far", who.ID, who.At)
		}
		last = who.ID
	}
	return nil
}

// Size is that of the map.
func (p *Plan) Size() ai.Vec2 {
	return ai.Vec2{X: float64(p.Map.Width), Y: float64(p.Map.Height)}.Scale(p.Map.TileSize.X)
}

func (p *Plan) onMap(at ai.Vec2) bool {
	return at.X >= 0 && at.Y >= 0 && at.X <= p.Size().X && at.Y <= p.Size().Y
}

type snapshot struct {
	state    State
	fighters []FighterData
	entities []donburi.Entity
	brains   systems.Snapshot
}

func (s *snapshot) Size() int { return 6000 + 2500*len(s.fighters) }

// Snapshot copies the raid, into the storage of an earlier snapshot unless that is nil.
func (f *Fort) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) {
	s := sim.Reuse[snapshot](reuse)
	s.state, s.fighters, s.entities = sim.Clone(f.State), f.records(s.fighters[:0]), f.entities(s.entities[:0])
	return s, f.Brains.Snapshot(&s.brains)
}

// Restore goes back to a snapshot of any raid, with every entity made again.
func (f *Fort) Restore(from sim.Snapshot) (err error) {
	s := from.(*snapshot)
	if len(s.state.Open) != len(f.Doors) {
		return fmt.Errorf("the fort had %d doors then, and has %d now", len(s.state.Open), len(f.Doors))
	}
	f.fill(sim.Clone(s.state), s.fighters)
	f.Restarts, err = sim.RestoreBrains(f.Brains, &s.brains, sim.Successors(s.entities, f.entities(nil)))
	return err
}
