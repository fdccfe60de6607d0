package battle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// saved is the whole simulation. Its Player and Enemies hide those of State, which are entities.
type saved struct {
	State
	Player  savedTank
	Enemies []savedTank
	AI      json.RawMessage
}

type savedTank struct {
	BodyData
	GunData
	HealthData
	CrewData
}

// idOf returns the number by which a save knows a tank, or 0 for any other entity.
func (b *Battle) idOf(e donburi.Entity) uint64 {
	if !b.World.Entry(e).HasComponent(Body) {
		return 0
	}
	return uint64(b.tank(e).Number) + 1
}

// MarshalJSON returns the whole simulation, the enemies' progress included, for Load.
func (b *Battle) MarshalJSON() ([]byte, error) {
	brains, err := b.Brains.Save(b.idOf)
	if err != nil {
		return nil, err
	}
	tanks := b.savedTanks()
	return json.Marshal(saved{b.State, tanks[0], tanks[1:], brains})
}

func (b *Battle) savedTanks() (tanks []savedTank) {
	for _, t := range b.Tanks() {
		tanks = append(tanks, savedTank{*t.BodyData, *t.GunData, *t.HealthData, *t.CrewData})
	}
	return tanks
}

// Load goes on from a battle's JSON. It reports the progress that no longer fits the behaviour files.
func Load(assets fs.FS, save []byte) (*Battle, []ai.Restart, error) {
	b, err := newEmpty(assets, 0)
	if err != nil {
		return nil, nil, err
	}
	var s saved
	if err = json.Unmarshal(save, &s); err == nil {
		err = b.check(&s)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the saved battle is damaged: %w", err)
	}
	b.fill(s.State, s.Player, s.Enemies)
	byID := map[uint64]donburi.Entity{}
	for _, t := range b.Tanks() {
		byID[b.idOf(t.Entity)] = t.Entity
	}
	restarts, err := b.Brains.Load(s.AI, func(id uint64) (donburi.Entity, bool) {
		e, ok := byID[id]
		return e, ok
	})
	if err != nil {
		return nil, nil, err
	}
	for _, t := range b.EnemyTanks() {
		b.showPlayerTo(t) // older saves lack the key
	}
	return b, restarts, nil
}

// fill gives a battle that has no enemies its state and its tanks.
func (b *Battle) fill(state State, player savedTank, enemies []savedTank) {
	state.Player, state.Enemies = b.Player, nil
	b.State = state
	b.restoreProps()
	restore := func(e donburi.Entity, from savedTank) {
		t := b.tank(e)
		*t.GunData, *t.HealthData, *t.CrewData = from.GunData, from.HealthData, from.CrewData
		b.place(t, from.BodyData)
	}
	restore(b.Player, player)
	for i, enemy := range enemies {
		b.Enemies = append(b.Enemies, b.createEnemy())
		restore(b.Enemies[i], enemy)
	}
}

// restoreProps leaves the grid as the round's shells did: open where a prop is gone.
func (b *Battle) restoreProps() {
	standing := b.Props
	b.placeProps()
	for _, p := range b.Props {
		b.grid.SetCost(b.grid.CellAt(p.At), 1)
	}
	b.Props = standing
	b.blockProps()
}

// check refuses what the rules or the view could not work with.
func (b *Battle) check(s *saved) error {
	switch {
	case !slices.Contains([]Phase{Countdown, Fighting, Cleared, GameOver}, s.Phase):
		return fmt.Errorf("there is no phase %q", s.Phase)
	case s.Round < 1 || s.Frame < 0 || s.PhaseTicks < 0:
		return fmt.Errorf("it is at frame %d, tick %d of round %d; rounds count from 1 and ticks from 0", s.Frame, s.PhaseTicks, s.Round)
	case s.Player.Number != 0:
		return fmt.Errorf("the player has the number %d, not 0", s.Player.Number)
	case len(s.Enemies) > len(b.places.enemies):
		return fmt.Errorf("it has %d enemies, and the map has room for %d", len(s.Enemies), len(b.places.enemies))
	}
	last := -1
	for _, t := range append([]savedTank{s.Player}, s.Enemies...) {
		if t.Number <= last || t.Number > s.Arrived {
			return fmt.Errorf("tank %d is out of order; numbers rise to Arrived, which is %d", t.Number, s.Arrived)
		}
		if err := b.checkTank(t); err != nil {
			return fmt.Errorf("tank %d: %w", t.Number, err)
		}
		last = t.Number
	}
	for _, p := range s.Props {
		if !b.onMap(p.At) || p.HP < 1 || p.HP > CrateHP {
			return fmt.Errorf("the prop at %v is off the map, or its HP of %d is not 1 to %d", p.At, p.HP, CrateHP)
		}
	}
	for _, shell := range s.Shells {
		if !b.onMap(shell.At) || shell.Damage < 0 || shell.Velocity.Len() > fastest {
			return fmt.Errorf("a shell is off the map, too fast or heals: %+v", shell)
		}
	}
	if slices.ContainsFunc(s.Kits, func(kit ai.Vec2) bool { return !b.onMap(kit) }) {
		return errors.New("a repair kit is off the map")
	}
	return nil
}

// fastest is well above any speed in a battle, in pixels a second.
const fastest = 10_000

func (b *Battle) checkTank(t savedTank) error {
	switch {
	case !b.onMap(t.At):
		return fmt.Errorf("%v is off the map", t.At)
	case t.Velocity.Len() > fastest || math.Abs(t.Heading)+math.Abs(t.Angle) > 1e9:
		return fmt.Errorf("its velocity %v or an angle is out of range", t.Velocity)
	case t.Max < 1 || t.HP < 0 || t.HP > t.Max:
		return fmt.Errorf("it has %d HP out of %d", t.HP, t.Max)
	case t.Behaviour < 0 || t.Behaviour >= len(Behaviours):
		return fmt.Errorf("its behaviour is %d, not 0 to %d", t.Behaviour, len(Behaviours)-1)
	}
	return nil
}

func (b *Battle) onMap(p ai.Vec2) bool {
	width, height := b.grid.Size()
	return p.X >= 0 && p.Y >= 0 && p.X <= float64(width)*b.grid.CellSize() && p.Y <= float64(height)*b.grid.CellSize()
}
