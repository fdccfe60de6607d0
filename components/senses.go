package components

import (
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Senses lets an agent see, hear and remember. Unless set, it sees 300 units
// all round, hears normally, and remembers for ten seconds.
var Senses = donburi.NewComponentType[SensesData](SensesData{Sight: 300, Hearing: 1, Memory: 10 * time.Second}).SetName("Senses")

// MaxMemories is how many entities an agent remembers. The oldest memory makes way.
const MaxMemories = 8

// SensesData is an agent's senses, and what they have told it. Change its fields
// one by one: a struct literal that leaves them out is deaf, and remembers nothing.
type SensesData struct {
	Sight   float64       // how far it sees, in the game's units; the grid's walls block it
	Cone    float64       // the width of its view, in degrees; 0 is all round
	Hearing float64       // multiplies the radius of noises; 0 is deaf
	Memory  time.Duration // how long a last known position takes to fade

	// Facing is where the cone points; zero sees all round. It follows the
	// movement intent, unless the game sets HoldFacing and turns it itself.
	Facing     ai.Vec2
	HoldFacing bool

	// Memories is what has not faded. One with no Entity is empty.
	Memories [MaxMemories]Sighting
}

// Sighting is where an entity was last seen or heard.
type Sighting struct {
	Entity ai.Entity
	At     ai.Vec2
	Age    time.Duration
}

// Remember notes that an entity is at a place now. The senses do so by themselves.
func (s *SensesData) Remember(e ai.Entity, at ai.Vec2) {
	room := &s.Memories[0]
	for i := range s.Memories {
		memory := &s.Memories[i]
		if memory.Entity == e {
			room = memory
			break
		}
		if room.Entity != 0 && (memory.Entity == 0 || memory.Age > room.Age) {
			room = memory
		}
	}
	*room = Sighting{Entity: e, At: at}
}

// Recall returns the memory of an entity, unless it has faded.
func (s *SensesData) Recall(e ai.Entity) (Sighting, bool) {
	for _, memory := range &s.Memories {
		if memory.Entity == e && e != 0 {
			return memory, true
		}
	}
	return Sighting{}, false
}

// Fade lets time pass for the memories. systems.Behaviours does so by itself.
func (s *SensesData) Fade(dt time.Duration) {
	for i := range s.Memories {
		if memory := &s.Memories[i]; memory.Entity != 0 {
			if memory.Age += dt; memory.Age >= s.Memory-s.Memory/1e6 {
				*memory = Sighting{}
			}
		}
	}
}

func (s *SensesData) canSee(grid *nav.Grid, from, to ai.Vec2) bool {
	offset := to.Sub(from)
	distance := offset.Len()
	if !(distance <= s.Sight) {
		return false
	}
	if s.Cone > 0 && s.Cone < 360 && offset.Dot(s.Facing) < distance*s.Facing.Len()*math.Cos(s.Cone*math.Pi/360) {
		return false
	}
	return grid == nil || grid.InSight(from, to)
}

var sensesData = world.Data(Senses)

// sensesModule fades memories, and saves them.
type sensesModule struct{}

type sensesState struct{ senses world.PerEntity[sensed] }

type sensed struct {
	facing   ai.Vec2
	memories []Sighting
}

func (sensesModule) Name() string { return "senses" }

func (sensesModule) Sense(w *world.World, dt time.Duration) {
	for e, senses := range world.Each(w, Senses) {
		senses.Fade(time.Duration(float64(dt) * w.Pace(e)))
	}
}

func (sensesModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	s := reused[sensesState](reuse)
	world.Gather(w, Senses, &s.senses, saved, func(into *sensed, senses *SensesData) {
		memories := senses.Memories[:]
		for len(memories) > 0 && memories[len(memories)-1].Entity == 0 {
			memories = memories[:len(memories)-1]
		}
		into.facing, into.memories = senses.Facing, append(into.memories[:0], memories...)
	})
	return s
}

func (sensesModule) Reinstate(w *world.World, state any) {
	world.Scatter(w, Senses, state.(*sensesState).senses, func(senses *SensesData, saved sensed) {
		senses.Facing = saved.facing
		clear(senses.Memories[copy(senses.Memories[:], saved.memories):])
	})
}
