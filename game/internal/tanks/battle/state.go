package battle

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// Distances are in pixels, angles in radians and times in ticks, unless a name says otherwise.

// BodyData is where a tank is and how it moves.
type BodyData struct {
	At       ai.Vec2
	Velocity ai.Vec2 // pixels a second
	Heading  float64 // of the hull
}

// GunData is a tank's turret.
type GunData struct {
	Angle  float64
	Reload int // ticks until it can fire
}

// HealthData is the damage that a tank can still take.
type HealthData struct{ HP, Max int }

// Fraction returns the health that is left, from 0 to 1.
func (h *HealthData) Fraction() float64 { return float64(h.HP) / float64(h.Max) }

// CrewData says who drives a tank.
type CrewData struct {
	Number    int // 0 for the player; enemies count from 1 in order of arrival
	Behaviour int // an enemy's index in Behaviours
}

// The components of every tank.
var (
	Body   = donburi.NewComponentType[BodyData]().SetName("Body")
	Gun    = donburi.NewComponentType[GunData]().SetName("Gun")
	Health = donburi.NewComponentType[HealthData]().SetName("Health")
	Crew   = donburi.NewComponentType[CrewData]().SetName("Crew")
)

// Tank gathers the components of one tank. Do not keep it past the tick.
type Tank struct {
	Entity donburi.Entity
	*BodyData
	*GunData
	*HealthData
	*CrewData
}

// IsPlayer reports whether this is the player's tank.
func (t Tank) IsPlayer() bool { return t.Number == 0 }

// Muzzle returns the tip of the barrel.
func (t Tank) Muzzle() ai.Vec2 { return t.At.Add(sim.Direction(t.Angle).Scale(barrelLength)) }

// Phase is a part of a round.
type Phase string

// The phases.
const (
	Countdown Phase = "countdown"
	Fighting  Phase = "fighting"
	Cleared   Phase = "cleared"
	GameOver  Phase = "game over"
)

// Shell is a shot in flight.
type Shell struct {
	At, Velocity ai.Vec2
	Damage       int
	Friendly     bool // fired by the player
}

// Prop is a crate or a fuel barrel. It blocks its cell until it is destroyed.
type Prop struct {
	At     ai.Vec2
	Barrel bool
	HP     int
}

// Counts is what has happened since the battle was made, over all games.
type Counts struct {
	Shots, PlayerShots int
	Hits               int // shells that struck a tank
	Swaps, PlayerSwaps int
	Kills, Repairs     int
}

// State is all of the simulation that is not in a component.
type State struct {
	Frame  int
	Random sim.Random
	Counts Counts

	Phase      Phase
	PhaseTicks int // since the phase began
	Round      int
	Score      int
	Best       int

	Player  donburi.Entity
	Enemies []donburi.Entity // in order of arrival
	Arrived int              // enemies so far
	Shells  []Shell
	Props   []Prop
	Kits    []ai.Vec2
	NextKit int // ticks until another repair kit drops

	Pilot Pilot
}

// Input is what the player does in one tick.
type Input struct {
	Drive   ai.Vec2 // a direction, or zero
	Aim     ai.Vec2 // the point for the turret to turn to
	Fire    bool
	Swap    bool // give the enemy at SwapAt its next behaviour
	SwapAt  ai.Vec2
	Restart bool
}

// A Happening is something in the last tick for a view to show. It has no effect on the battle.
type Happening struct {
	What   What
	At     ai.Vec2
	Angle  float64
	Crew   CrewData // of the tank concerned
	Amount int      // damage, health or points
}

// What is a kind of Happening.
type What int

// The kinds of Happening.
const (
	RoundBegan What = iota
	Fired
	WallStruck
	TankHurt
	TankDestroyed
	CrateStruck
	CrateBroke
	BarrelBlew
	KitDropped
	Repaired
	Swapped
)
