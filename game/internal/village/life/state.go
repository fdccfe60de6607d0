package life

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// State is all of the village that is not in an entity.
type State struct {
	Frame    int
	Random   sim.Random
	LastID   uint64
	Counts   Counts
	Speed    int    // how many steps the player wants for each frame drawn
	Selected uint64 // the id of the member that the player watches
}

// Counts says what has happened so far.
type Counts struct {
	Interactions int // that succeeded, the links of a meal and the steps of a plan included
	Tools        int
	Screams      int
	Placed       int
	Removed      int
	Wolves       int
	LeakedClaims int // summed over an audit each second
}

// The components. Every member has a Body; villagers and wolves have an Actor.
var (
	Body   = donburi.NewComponentType[BodyData]().SetName("Body")
	Actor  = donburi.NewComponentType[ActorData]().SetName("Actor")
	Person = donburi.NewComponentType[PersonData]().SetName("Person")
	Thing  = donburi.NewComponentType[ThingData]().SetName("Thing")
	Wolf   = donburi.NewTag("Wolf")
)

// BodyData is who and where a member is.
type BodyData struct {
	ID uint64 // lasts through a save
	At ai.Vec2
}

// ActorData is what the leaves Act and Carry show.
type ActorData struct {
	Says     string  `json:",omitempty"` // empty unless an Act is running
	Pose     string  `json:",omitempty"`
	Holding  string  `json:",omitempty"`
	Carrying string  `json:",omitempty"`
	Progress float64 `json:",omitempty"` // of the Act, from 0 to 1
}

// Asleep reports whether the eyes are shut.
func (a *ActorData) Asleep() bool { return a.Pose == "sleep" || a.Pose == "doze" }

// PersonData is a villager.
type PersonData struct {
	Name  string
	Diet  string // a key of diets
	Trait string // a key of traits
	Trade string `json:",omitempty"` // the id of a behaviour, to run as work
}

// ThingData is an object.
type ThingData struct {
	Kind   string
	Uses   int
	Wide   bool `json:",omitempty"` // it stands on up to three cells
	Placed bool `json:",omitempty"` // by the player
	Picked int  `json:",omitempty"` // apples that have yet to grow back
}

// Happening is something for the view to mark.
type Happening struct {
	What   Occasion
	At     ai.Vec2
	Name   string  // of the need or the noise
	Radius float64 // of the noise
}

// Occasion is a sort of happening.
type Occasion int

// The occasions.
const (
	Covered Occasion = iota
	Cried
	Appeared
	Vanished
)
