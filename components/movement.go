package components

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/ai/steer"
)

// Movement is how an agent can move, and how it wants to. Its Speed is 100 unless set.
var Movement = donburi.NewComponentType[MovementData](MovementData{Speed: 100}).SetName("Movement")

// MovementData is in the game's own units of distance.
type MovementData struct {
	// Intent is the velocity for the game to apply, in units a second. Actions
	// write what they want here, and the Steer stage then fits it to the other
	// solid bodies and to this one's limits. It is zeroed as each tick of the
	// agent begins, and by a swap, a push, a pause or a stop. To keep moving, an
	// action must set it in every Update.
	Intent ai.Vec2

	Speed      float64 // of stock actions that have none of their own, in units a second
	Radius     float64 // of the body; paths keep this far from walls
	Arrival    float64 // slow down within this distance of the goal; 0 never does
	Separation float64 // while walking, steer clear of other movers this near; 0 never does

	// Mover is its kind, such as "flyer", for which a map can have other costs and links. The usual one is "".
	Mover string

	// Solid bodies avoid each other and the walls, and do not overlap. One that is
	// no agent is never pushed. A Radius of 0 becomes a third of a cell, or 8 with no map.
	Solid   bool
	Planted bool    // it does not make way while it stands
	Mass    float64 // the heavier has the right of way; 0 means 1
	Group   uint32  // a bit for each group that it is in; 0 means 1
	Avoids  uint32  // the groups that it avoids; 0 means its own

	// The body's limits. Each is off at 0. With either limit on turning, it moves only along its Heading.
	Acceleration float64 // in units a second, each second; for braking too
	TurnRate     float64 // in degrees a second
	TurnRadius   float64 // of its tightest circle, so that it turns only while it moves

	// In a platformer these go with Intent, as the keys that the body presses; see [platform.Controls].
	// They are cleared as Intent is. An action that sets one works the body by itself.
	Jump, Drop, Climb bool

	// Look is the direction that an action wants the body to face. It is zeroed as Intent is.
	Look ai.Vec2
	// Heading is the unit vector that the body faces: Look, or else the way that
	// it goes, within its limits. A game may set it, as at a spawn.
	Heading ai.Vec2

	// The library writes these, for games to read.
	Wanted   ai.Vec2   // Intent before it was steered
	Velocity ai.Vec2   // how the body really moved in the last frame, whoever moved it
	WaitsFor ai.Entity // the solid body that holds it up, if any

	// Crossing is true while it goes over a link. Walls and other bodies do not stop it then, nor should the
	// game's physics. A link's behaviour that moves the body by means of its own may set it.
	Crossing bool

	order  order
	course course
}

// Plant is Planted until the agent's next tick, for an action during which it must not be pushed.
func (m *MovementData) Plant() { m.order.planted = true }

// HasPlanted reports whether Plant has been called since the agent's tick began.
func (m *MovementData) HasPlanted() bool { return m.order.planted }

// PlanAs makes the agent's walks plan as another kind of mover until its next tick, or as its own for "".
// It returns the kind that it replaces, for a node to put back after its child.
func (m *MovementData) PlanAs(mover string) (was string) {
	was, m.order.mover = m.order.mover, mover
	return was
}

// order is what an agent's tick tells the Steer stage, beside Intent. It is zeroed as Intent is.
type order struct {
	aim     ai.Vec2 // the point that Intent leads to
	onward  ai.Vec2 // as in a steer.Body
	aimed   bool
	target  ai.Entity // the body that it goes up to
	closing bool      // nothing but others is between it and that goal
	presses bool      // as in a steer.Body
	gathers bool      // it will settle with others who have its goal
	planted bool
	mover   string  // see PlanAs
	steps   bool    // on a board, to the cell of aim
	shoves  bool    // it will change places there with one who stands
	crosses bool    // a walk is seeing to its crossing
	legs    uint8   // in a platformer, aim and onward are this many waypoints
	pressed keys    // by the pilot; any others are an action's own
	steered ai.Vec2 // what Steer left in Intent; anything else there is a new wish
}

// course is what a body keeps from frame to frame.
type course struct {
	steer.State
	at       ai.Vec2 // where it was when the last update began
	seconds  float64 // of that update; 0 if there was none
	asked    float64 // the speed that its last tick came to, after the game had its say
	fixed    bool    // it is solid, and makes way for nobody
	stalling bool    // its walk is about to look for what is in the way
	crossing crossing
	turn     turn
	gathering
	pilot  platform.Pilot
	motion platform.Motion // for the Move stage, in a platformer
}

func (m *MovementData) limits() steer.Limits {
	return steer.Limits{Acceleration: max(m.Acceleration, 0), TurnRate: max(m.TurnRate, 0), TurnRadius: max(m.TurnRadius, 0)}
}

func (m *MovementData) turnsSlowly() bool { return m.TurnRate > 0 || m.TurnRadius > 0 }

// wish returns the velocity that was last asked for.
func (m *MovementData) wish() ai.Vec2 {
	if m.Intent != m.order.steered {
		return m.Intent
	}
	return m.Wanted
}
