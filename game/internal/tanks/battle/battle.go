// Package battle is the simulation of the tank battle. It draws nothing and
// reads no keys. The enemies' leaves are in leaves.go, and brains.go connects
// them to the behaviour files and to the system that ticks them.
package battle

import (
	"errors"
	"io/fs"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tilemap"
	"github.com/ebimiso/ebimiso/systems"
)

// Battle is one game after another on one map.
type Battle struct {
	State
	Happenings []Happening // of the last tick

	Map     *tilemap.Map
	World   donburi.World
	Library *library.Library
	Brains  *systems.Behaviours

	grid   *nav.Grid // the map's walls and mud, and State.Props
	finder nav.Finder
	places struct{ player, enemies, kits, crates, barrels []ai.Vec2 }
}

// New loads the map and the behaviours, and starts the first countdown.
func New(assets fs.FS, seed uint64) (*Battle, error) {
	b, err := newEmpty(assets, seed)
	if err != nil {
		return nil, err
	}
	b.startGame()
	return b, nil
}

// newEmpty returns a battle with nothing on the map but the player.
func newEmpty(assets fs.FS, seed uint64) (*Battle, error) {
	b := &Battle{State: State{Random: sim.NewRandom(seed)}, World: donburi.NewWorld()}
	if err := b.loadMap(assets); err != nil {
		return nil, err
	}
	if err := b.loadBrains(assets, seed); err != nil {
		return nil, err
	}
	b.Player = b.World.Create(Body, Gun, Health, Crew, components.Movement)
	return b, nil
}

func (b *Battle) loadMap(assets fs.FS) (err error) {
	if b.Map, err = tilemap.Load(assets, "maps/tanks.tmx"); err != nil {
		return err
	}
	b.grid = b.Map.Grid
	find := func(class string, atLeast int) []ai.Vec2 {
		places, problem := b.Map.Places(class, atLeast, TankRadius)
		err = errors.Join(err, problem)
		return places
	}
	b.places.player, b.places.enemies, b.places.kits = find("player", 1), find("enemy", 1), find("kit", 0)
	b.places.crates, b.places.barrels = find("crate", 0), find("barrel", 0)
	return err
}

// Step advances the battle by one tick.
func (b *Battle) Step(in Input) {
	b.Frame++
	b.PhaseTicks++
	b.Happenings = b.Happenings[:0]
	b.labelEnemies()
	if in.Restart {
		b.startGame()
	}
	if enemy, ok := b.EnemyAt(in.SwapAt); in.Swap && ok {
		b.swap(enemy, (enemy.Behaviour+1)%len(Behaviours))
		b.Counts.PlayerSwaps++
	}
	for _, t := range b.Tanks() {
		t.Reload = max(0, t.Reload-1)
	}
	if b.drive(in); b.Phase == Fighting {
		b.dropKits()
	}
	b.moveShells()
	b.removeWrecks()
	b.collectKits()
	b.advanceRound()
}

// PlayerTank returns the player's tank, which stays as a wreck when the game is over.
func (b *Battle) PlayerTank() Tank { return b.tank(b.Player) }

// Tanks returns the player's tank and then the enemies.
func (b *Battle) Tanks() []Tank {
	tanks := append(make([]Tank, 0, 1+len(b.Enemies)), b.PlayerTank())
	for _, enemy := range b.Enemies {
		tanks = append(tanks, b.tank(enemy))
	}
	return tanks
}

// EnemyTanks returns the enemies in order of arrival.
func (b *Battle) EnemyTanks() []Tank { return b.Tanks()[1:] }

func (b *Battle) tank(entity donburi.Entity) Tank {
	entry := b.World.Entry(entity)
	return Tank{entity, Body.Get(entry), Gun.Get(entry), Health.Get(entry), Crew.Get(entry)}
}

// EnemyAt returns the enemy that a click at p would pick.
func (b *Battle) EnemyAt(p ai.Vec2) (Tank, bool) {
	const reach = 2.2 * TankRadius
	return b.nearestEnemy(p, func(t Tank) bool { return t.At.Dist(p) <= reach })
}

// Target returns the nearest enemy that the player can see or, with none in sight, the nearest.
func (b *Battle) Target() (Tank, bool) {
	from := b.PlayerTank().At
	if seen, ok := b.nearestEnemy(from, func(t Tank) bool { return b.clearShot(from, t.At) }); ok {
		return seen, true
	}
	return b.nearestEnemy(from, func(Tank) bool { return true })
}

func (b *Battle) nearestEnemy(p ai.Vec2, counts func(Tank) bool) (nearest Tank, found bool) {
	for _, t := range b.EnemyTanks() {
		if counts(t) && (!found || t.At.Dist(p) < nearest.At.Dist(p)) {
			nearest, found = t, true
		}
	}
	return nearest, found
}

func (b *Battle) tell(h Happening) { b.Happenings = append(b.Happenings, h) }
