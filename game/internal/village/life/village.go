// Package life is the simulation of the village. It draws nothing and reads no
// keys. What villagers and objects do is in the files of [Folder]; leaves.go
// has the few leaves that those need beyond the stock ones.
package life

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tilemap"
	"github.com/ebimiso/ebimiso/systems"
)

// Folder holds the behaviours and the objects, within the assets.
const Folder = "behaviours/village"

const mapFile = "maps/village.tmx"

// Village is the whole simulation.
type Village struct {
	State
	Happenings []Happening // of the last step
	Restarts   []ai.Restart

	Map     *tilemap.Map
	World   donburi.World
	Library *library.Library
	Brains  *systems.Behaviours

	members []donburi.Entity     // villagers, objects and wolves, in order of id
	terrain map[nav.Cell]float64 // the costs that objects stand on
	dens    []ai.Vec2
	kinds   []Kind
	kindsAt uint64 // the library's revision when kinds was listed
}

// New loads the assets, and fills the village as its map says.
func New(assets fs.FS, seed uint64) (*Village, error) {
	v, err := newEmpty(assets, seed)
	if err != nil {
		return nil, err
	}
	for _, o := range v.Map.OfClass("villager") {
		property := func(name string) string {
			text, _ := o.Properties[name].(string)
			return text
		}
		person := PersonData{Name: o.Name, Diet: property("diet"), Trait: property("trait"), Trade: property("trade")}
		err = errors.Join(err, v.settle(person, o.At))
	}
	for _, o := range v.Map.OfClass("object") {
		err = errors.Join(err, v.furnish(o.Name, o.At))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", mapFile, err)
	}
	v.layFurniture()
	return v, nil
}

func newEmpty(assets fs.FS, seed uint64) (v *Village, err error) {
	v = &Village{State: State{Random: sim.NewRandom(seed), Speed: 1, Selected: 1}, World: donburi.NewWorld(), terrain: map[nav.Cell]float64{}}
	if v.Map, err = tilemap.Load(assets, mapFile); err != nil {
		return nil, err
	}
	if _, err = v.Map.Places("villager", 1, bodyRadius); err != nil {
		return nil, err
	}
	if v.dens, err = v.Map.Places("den", 1, bodyRadius); err != nil {
		return nil, err
	}
	v.Library = systems.NewLibrary(leaves...)
	if err := v.Library.Load(assets, Folder).Err(); err != nil {
		return nil, err
	}
	for _, id := range []string{"villager", "wolf"} {
		if _, err := v.Library.Graph(id); err != nil {
			return nil, fmt.Errorf("%s: %w", Folder, err)
		}
	}
	v.Brains = systems.NewBehaviours(v.World, systems.Options{
		Seed:        seed,
		Game:        v,
		Library:     v.Library,
		Grid:        v.Map.Grid,
		Position:    func(e *donburi.Entry) (ai.Vec2, bool) { return Body.Get(e).At, true },
		SetPosition: func(e *donburi.Entry, at ai.Vec2) { Body.Get(e).At = at },
	})
	return v, nil
}

// Step advances the village by one tick.
func (v *Village) Step(in Input) {
	v.Frame++
	v.Happenings = v.Happenings[:0]
	v.obey(in)
	v.growApples()
	v.Brains.Update(sim.Step)
	v.Brains.Move(sim.Step)
	v.members = slices.DeleteFunc(v.members, func(e donburi.Entity) bool { return !v.World.Valid(e) })
	if v.Frame%sim.TicksPerSecond == 0 {
		v.Counts.LeakedClaims += v.Audit()
	}
}

// All returns the members that have a component, in order of id.
func (v *Village) All(component donburi.IComponentType) []*donburi.Entry {
	var all []*donburi.Entry
	for _, e := range v.members {
		if entry := v.World.Entry(e); entry.HasComponent(component) {
			all = append(all, entry)
		}
	}
	return all
}

// Find returns the member with an id, or nil.
func (v *Village) Find(id uint64) *donburi.Entry {
	for _, e := range v.members {
		if entry := v.World.Entry(e); Body.Get(entry).ID == id {
			return entry
		}
	}
	return nil
}

// Name is what the player would call a member.
func (v *Village) Name(e donburi.Entity) string {
	if !v.World.Valid(e) {
		return "Something gone"
	}
	switch entry := v.World.Entry(e); {
	case entry.HasComponent(Person):
		return Person.Get(entry).Name
	case entry.HasComponent(Thing):
		return Title(Thing.Get(entry).Kind)
	}
	return "Wolf"
}

const (
	dayTicks = 180 * sim.TicksPerSecond
	dawnHour = 8 // at which the first day starts
)

// Clock returns the day, from 1, and the hour, from 0 to 24.
func (v *Village) Clock() (day int, hour float64) {
	hours := dawnHour + 24*float64(v.Frame)/dayTicks
	return int(hours/24) + 1, math.Mod(hours, 24)
}

// Darkness is 0 by day and 1 in the dead of night.
func (v *Village) Darkness() float64 {
	const dusk, twilight = 6, 2.5 // hours before 1:00, and after that until dark
	_, hour := v.Clock()
	return max(0, min(1, (dusk-math.Abs(math.Remainder(hour-1, 24)))/twilight))
}

func (v *Village) tell(h Happening) { v.Happenings = append(v.Happenings, h) }
