package components

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Senses lets an agent see, hear and remember. Unless set, it sees 300 units
// all round, hears normally, and remembers for ten seconds.
var Senses = donburi.NewComponentType[SensesData](SensesData{Sight: 300, Hearing: 1, Memory: 10 * time.Second}).SetName("Senses")

// SensesData is an agent's senses, and its memories. Set its fields individually, because
// a struct literal loses the defaults: with Hearing and Memory at zero, the agent is deaf
// and remembers nothing.
type SensesData struct {
	Sight   float64       // how far it sees, in the game's units; the map's walls block it
	Cone    float64       // the width of its view, in degrees; 0 is all round
	Hearing float64       // multiplies the radius of noises; 0 is deaf
	Memory  time.Duration // how long a last known position takes to fade

	// Facing is where the cone points; zero sees all round. It follows the
	// movement intent, unless the game sets HoldFacing and turns it itself.
	Facing     ai.Vec2
	HoldFacing bool

	MemorySize int // how many entities it remembers; 0 means MaxMemories

	// Memories holds the first [MaxMemories] sightings that have not faded. Use Sightings
	// to get all of them. An entry with no Entity is empty.
	Memories [MaxMemories]Sighting

	more     *overflow
	followed [3]ai.Entity // the latest first
}

// CanSee reports whether an agent that stands at from can see the point to. The point
// must be within its Sight and its Cone, and not hidden by the map.
func (s *SensesData) CanSee(view nav.View, from, to ai.Vec2) bool {
	offset := to.Sub(from)
	if !(offset.Len() <= s.Sight) {
		return false
	}
	if s.Cone > 0 && s.Cone < 360 && !isInCone(offset, s.Facing, s.Cone) {
		return false
	}
	return view.InSight(from, to)
}

var sensesData = world.Data(Senses)

// sensesModule fades memories, and saves them.
type sensesModule struct{}

type sensesState struct{ senses world.PerEntity[sensed] }

type sensed struct {
	facing   ai.Vec2
	memories []Sighting
	followed [3]ai.Entity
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
		into.facing, into.memories, into.followed = senses.Facing, senses.copyMemories(into.memories[:0]), senses.followed
	})
	return s
}

func (sensesModule) Reinstate(w *world.World, state any) {
	world.Scatter(w, Senses, state.(*sensesState).senses, func(senses *SensesData, saved sensed) {
		senses.Facing, senses.followed = saved.facing, saved.followed
		senses.setMemories(saved.memories)
	})
}
