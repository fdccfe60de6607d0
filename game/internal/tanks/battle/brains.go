package battle

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"log/slog"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

// Folder holds the behaviour files, among the assets.
const Folder = "behaviours/tanks"

// Behaviour is one way for an enemy to fight.
type Behaviour struct {
	ID     string // in the library
	Label  string // shown above the tank
	Colour color.NRGBA
}

// Indexes in Behaviours.
const (
	hunter = iota
	rusher
	sentry
	flanker
	survivor
)

// Behaviours lists what an enemy can run, in the order that clicks go through them.
var Behaviours = []Behaviour{
	hunter:   {"hunter", "Hunter · tree", color.NRGBA{240, 84, 76, 255}},
	rusher:   {"rusher", "Rusher · tree", color.NRGBA{255, 160, 50, 255}},
	sentry:   {"sentry", "Sentry · machine", color.NRGBA{178, 132, 255, 255}},
	flanker:  {"flanker", "Flanker · tree", color.NRGBA{255, 125, 190, 255}},
	survivor: {"survivor", "Survivor · utility", color.NRGBA{222, 222, 90, 255}},
}

// lineUp is what the enemies of a round start with, repeated if there are more of them.
var lineUp = []int{hunter, sentry, flanker, survivor, hunter, rusher}

// loadBrains reads the behaviour files and makes the system that ticks them.
func (b *Battle) loadBrains(assets fs.FS, seed uint64) error {
	b.Library = systems.NewLibrary(leaves...)
	if err := b.Library.Load(assets, Folder).Err(); err != nil {
		return err
	}
	var missing error
	for _, behaviour := range Behaviours {
		if _, err := b.Library.Graph(behaviour.ID); err != nil {
			missing = errors.Join(missing, fmt.Errorf("%s: %w", Folder, err))
		}
	}
	b.Brains = systems.NewBehaviours(b.World, systems.Options{
		Seed:        seed,
		Game:        b,
		Library:     b.Library,
		Grid:        b.grid,
		Position:    func(e *donburi.Entry) (ai.Vec2, bool) { return Body.Get(e).At, true },
		SetPosition: func(e *donburi.Entry, at ai.Vec2) { Body.Get(e).At = at },
		Modules:     []world.Module{mud{}},
	})
	return missing
}

// createEnemy makes a tank that can take a behaviour.
func (b *Battle) createEnemy() donburi.Entity {
	return b.World.Create(Body, Gun, Health, Crew, components.Movement, components.Behaviour)
}

// assign gives an enemy a behaviour, interrupting the one that it had.
func (b *Battle) assign(t Tank, behaviour int) {
	if err := b.Brains.SwapID(t.Entity, Behaviours[behaviour].ID); err != nil {
		slog.Warn("the tank keeps its behaviour", "error", err)
		return
	}
	t.Behaviour = behaviour
	b.showPlayerTo(t)
}

// showPlayerTo sets an enemy's $player.
func (b *Battle) showPlayerTo(t Tank) {
	if agent, err := b.Brains.Agent(t.Entity); err == nil {
		playerKey.Set(agent, ai.Entity(b.Player))
	}
}

// labelEnemies notices swaps that the battle did not make, such as the inspector's.
func (b *Battle) labelEnemies() {
	for _, t := range b.EnemyTanks() {
		agent, err := b.Brains.Agent(t.Entity)
		if err != nil || agent.Graph() == nil {
			continue
		}
		if i := slices.IndexFunc(Behaviours, func(known Behaviour) bool { return known.ID == agent.Graph().ID() }); i >= 0 {
			t.Behaviour = i
		}
	}
}
