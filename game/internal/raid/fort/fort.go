// Package fort is the simulation of the raid. It draws nothing and reads no keys.
// The foes' AI is in behaviour files, over the stock nodes and those in leaves.go.
package fort

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

// Folder holds the behaviour files, among the assets.
const Folder = "behaviours/raid"

// Fort is one raid after another on one map.
type Fort struct {
	State
	Plan
	Happenings []Happening  // of the last tick
	Restarts   []ai.Restart // of the last load or restore

	World    donburi.World
	Library  *library.Library
	Brains   *systems.Behaviours
	Fighters []donburi.Entity // the raider, and then the foes in order of arrival

	captain donburi.Entity
	offer   smartobjects.ObjectData // the raider's

	// Storage for the audit and the built-in player.
	discs  []disc
	finder nav.Finder
	path   []ai.Vec2
}

// New loads the map and the behaviours, and begins the first raid.
func New(assets fs.FS, seed uint64) (*Fort, error) {
	f, err := newEmpty(assets, seed)
	if err != nil {
		return nil, err
	}
	f.begin()
	return f, nil
}

func newEmpty(assets fs.FS, seed uint64) (f *Fort, err error) {
	f = &Fort{State: State{Random: sim.NewRandom(seed)}, World: donburi.NewWorld(), Library: systems.NewLibrary(leaves...)}
	if f.Plan, err = readPlan(assets); err != nil {
		return nil, err
	}
	if err := f.Library.Load(assets, Folder).Err(); err != nil {
		return nil, err
	}
	f.offer, err = smartobjects.FromLibrary(f.Library, string(Raider))
	for _, id := range append([]Kind{Goblin, "captain", doorBehaviour}, posted...) {
		_, missing := f.Library.Graph(string(id))
		err = errors.Join(err, missing)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Folder, err)
	}
	f.Brains = systems.NewBehaviours(f.World, systems.Options{
		Seed: seed, Game: f, Library: f.Library, Grid: f.Map.Grid,
		Position: func(e *donburi.Entry) (ai.Vec2, bool) {
			if !e.HasComponent(Fighter) {
				return ai.Vec2{}, false
			}
			return Fighter.Get(e).At, true
		},
		SetPosition: func(e *donburi.Entry, at ai.Vec2) { Fighter.Get(e).At = at },
	})
	return f, nil
}

// Step advances the raid by one tick.
func (f *Fort) Step(in Input) {
	f.Frame++
	f.StageTicks++
	if f.Happenings = f.Happenings[:0]; in.Restart {
		f.begin()
	}
	if f.Over() {
		return
	}
	f.Ticks++
	f.obey(in)
	f.Brains.Update(sim.Step)
	f.Brains.Move(sim.Step)
	f.flyMissiles()
	f.burn()
	f.recover()
	f.collect()
	f.advance()
	f.audit()
}

// Over reports whether the raid is won or lost.
func (f *Fort) Over() bool { return f.Stage >= Won }

// Raider returns the player's fighter. Do not keep it past the making or removal of an entity.
func (f *Fort) Raider() *FighterData { return f.Get(f.Fighters[0]) }

// Foes returns the other fighters.
func (f *Fort) Foes() []donburi.Entity { return f.Fighters[1:] }

// Get returns the component of one of the Fighters.
func (f *Fort) Get(e donburi.Entity) *FighterData { return Fighter.Get(f.World.Entry(e)) }

// Body returns how one of the Fighters moves.
func (f *Fort) Body(e donburi.Entity) *components.MovementData {
	return components.Movement.Get(f.World.Entry(e))
}

// Senses returns those of a fighter, or nil if it has none.
func (f *Fort) Senses(e donburi.Entity) *components.SensesData {
	if entry := f.World.Entry(e); entry.HasComponent(components.Senses) {
		return components.Senses.Get(entry)
	}
	return nil
}

// add makes a fighter, with no behaviour yet.
func (f *Fort) add(data FighterData) donburi.Entity {
	b, parts := builds[data.Kind], []donburi.IComponentType{Fighter, components.Movement, tactics.Member, components.Behaviour}
	if data.Kind == Raider {
		parts[len(parts)-1] = smartobjects.Object
	} else if b.sight > 0 {
		parts = append(parts, components.Senses)
	}
	e := f.World.Create(parts...)
	entry := f.World.Entry(e)
	Fighter.SetValue(entry, data)
	tactics.Member.Get(entry).Team = b.team
	body := f.Body(e)
	body.Solid, body.Radius, body.Speed, body.Mass = true, b.radius, b.speed, b.mass
	if senses := f.Senses(e); senses != nil {
		senses.Sight, senses.Cone = b.sight, b.cone
	}
	switch data.Kind {
	case Raider:
		smartobjects.Object.SetValue(entry, f.offer)
	case Ogre:
		body.Mover = string(Ogre)
	}
	f.Fighters = append(f.Fighters, e)
	return e
}

// addCaptain makes the agent that runs the garrison's own behaviour.
func (f *Fort) addCaptain() {
	f.captain = f.World.Create(tactics.Team, components.Behaviour)
	tactics.Team.Get(f.World.Entry(f.captain)).Name = garrison
}

// clear removes every entity.
func (f *Fort) clear() {
	for _, e := range slices.Backward(f.Fighters) {
		f.World.Remove(e)
	}
	if f.Fighters = f.Fighters[:0]; f.World.Valid(f.captain) {
		f.World.Remove(f.captain)
	}
}

func (f *Fort) tell(h Happening) { f.Happenings = append(f.Happenings, h) }
