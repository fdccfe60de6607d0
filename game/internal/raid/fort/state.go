package fort

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// Distances are in pixels, angles in radians and times in ticks, unless a name says otherwise.

// Kind is a kind of fighter. It is also the class of its points on the map, and the id of its file.
type Kind string

// The kinds.
const (
	Raider    Kind = "raider"
	Swordsman Kind = "swordsman"
	Patrol    Kind = "patrol"
	Sleeper   Kind = "sleeper"
	Archer    Kind = "archer"
	Ogre      Kind = "ogre"
	Goblin    Kind = "goblin"
)

// build is what all fighters of a kind share.
type build struct {
	team                string
	health              int
	radius, speed, mass float64
	sight, cone         float64 // with no sight, it has no Senses
	flinches            bool
}

const garrison = "garrison"

var builds = map[Kind]build{
	Raider:    {team: "raiders", health: 100, radius: 11, speed: 150, mass: 2},
	Swordsman: {garrison, 5, 11, 108, 1, 230, 120, true},
	Patrol:    {garrison, 4, 11, 108, 1, 230, 120, true},
	Sleeper:   {garrison, 3, 11, 108, 1, 230, 120, true},
	Archer:    {garrison, 2, 10, 95, 1, 310, 140, true},
	Ogre:      {garrison, 26, 23, 92, 8, 320, 200, false},
	Goblin:    {team: "horde", health: 2, radius: 8, speed: 118, mass: 0.5},
}

// Radius is that of a body of this kind.
func (k Kind) Radius() float64 { return builds[k].radius }

// Health is what a fighter of this kind starts with.
func (k Kind) Health() int { return builds[k].health }

// FighterData is the game's own state of the raider or of a foe.
type FighterData struct {
	ID      uint64 // lasts through saves
	Kind    Kind
	At      ai.Vec2
	HP      int
	Deed    Deed
	Stagger int     // until it stops reeling
	Poise   int     // until a blow can stagger it again
	Knocked ai.Vec2 // the direction of the last blow
	Trek    Trek    // for the audit
}

// A Deed is what a foe is seen to be doing. An attack shows where it will land before it does.
type Deed struct {
	Pose       string  // strike, arrow, rock, horn, latch or sleep; "" for none
	Progress   float64 // from 0 to 1. An attack lands at 1, and its rest lasts until 2.
	Angle      float64
	Reach, Arc float64
}

// Fighter is the component of all who have a body.
var Fighter = donburi.NewComponentType[FighterData]().SetName("Fighter")

// Stage is how far the raid has come.
type Stage int

// The stages, in order.
const (
	SlayOgre Stage = iota
	TakeCrown
	HoldOut
	Escape
	Won
	Lost
)

// Hero is the state that only the raider has.
type Hero struct {
	Facing  float64
	Swing   int // until the next slash
	Roll    int // until the next roll
	RollWay ai.Vec2
	Throw   int // until the next throw
	Pots    int
}

// Rolling reports whether the raider is in a roll, and cannot be hurt.
func (h *Hero) Rolling() bool { return h.Roll > RollTicks-rollLength }

// A Missile is an arrow or a rock in flight.
type Missile struct {
	At, Velocity ai.Vec2
	Rock         bool
	Damage       int
	Left         int // until it drops
}

// A Fire is a fire pot: in the air at first, and then burning where it fell.
type Fire struct {
	From, At ai.Vec2
	Age      int
}

// Burns reports whether the pot has landed.
func (f Fire) Burns() bool { return f.Age >= PotFlight }

// An Item lies on the ground until the raider needs it.
type Item struct {
	At   ai.Vec2
	Pots bool // or else a potion
}

// Counts is what has happened since the scene was made, over all raids.
type Counts struct {
	Kills, Wins, Deaths    int
	Slashes, Rolls, Throws int
	Alarms, DoorsOpened    int // by the garrison
	DoorsUsed              int // by the raider

	Stuck, Overlaps, LeakedClaims int
}

// State is all of the simulation that is not in a component.
type State struct {
	Frame  int
	Random sim.Random
	Counts Counts
	LastID uint64

	Stage      Stage
	StageTicks int
	Ticks      int // of this raid
	Kills      int // in this raid
	Best       int // the ticks of the quickest win, or 0
	Alarm      bool

	Hero     Hero
	Open     []bool // for each of the Doors
	Missiles []Missile
	Fires    []Fire
	Items    []Item
}

// Input is what the player does in one tick.
type Input struct {
	Walk    ai.Vec2 // a direction, or zero
	Slash   bool
	Roll    bool
	Throw   bool
	Door    bool // open or shut the nearest
	Restart bool
}

// A Happening is something in the last tick for a view to show. It has no effect on the raid.
type Happening struct {
	What   What
	At     ai.Vec2
	Angle  float64
	Who    FighterData
	Amount int // of damage or health
}

// What is a kind of Happening.
type What int

// The kinds of Happening.
const (
	Began What = iota
	Slashed
	Struck // a foe's blow came down, on anything or nothing
	Hurt
	Surprised
	Dodged
	Slain
	Splintered
	Ignited
	Healed
	Restocked
)
