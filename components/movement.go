package components

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/ai/steer"
)

// Movement is the component that says how an agent can move, and holds the velocity that
// it wants. Its Speed is 100 unless set.
var Movement = donburi.NewComponentType[MovementData](MovementData{Speed: 100}).SetName("Movement")

// MovementData is the data of the [Movement] component. Distances are in the game's own
// units.
type MovementData struct {
	// Intent is the velocity for the game to apply, in units a second. Actions write what
	// they want here, and the Steer stage then adjusts it to avoid other solid bodies and
	// to keep within this body's limits. It is zeroed as each tick of the agent begins,
	// and by a swap, a push, a pause or a stop. To keep moving, an action must set it in
	// every Update.
	Intent ai.Vec2

	Speed      float64 // in units a second; stock actions use it unless they set their own
	Radius     float64 // of the body; paths keep this far from walls
	Arrival    float64 // slow down within this distance of the goal; 0 never does
	Separation float64 // while walking, steer clear of other movers this near; 0 never does

	// Mover is the kind of mover, such as "flyer". A map can give each kind its own costs
	// and links. The default kind is "".
	Mover string

	// Solid bodies avoid each other and the walls, and do not overlap. A solid body that
	// is not an agent is never pushed. A Radius of 0 becomes a third of a cell, or 8 with
	// no map.
	Solid   bool
	Planted bool    // it does not make way while it stands
	Mass    float64 // the heavier has the right of way; 0 means 1
	Group   uint32  // a bit for each group that it is in; 0 means 1
	Avoids  uint32  // the groups that it avoids; 0 means its own

	// The body's limits. 0 means no limit. If TurnRate or TurnRadius is set, the body
	// moves only along its Heading.
	Acceleration float64 // in units a second squared; also limits braking
	TurnRate     float64 // in degrees a second
	TurnRadius   float64 // of its tightest circle, so that it turns only while it moves

	// In a platformer, these are the buttons that the body presses along with Intent; see
	// [platform.Controls]. They are cleared whenever Intent is. An action that sets one
	// of them takes direct control of the body.
	Jump, Drop, Climb bool

	// Look is the direction that an action wants the body to face. It is zeroed whenever
	// Intent is.
	Look ai.Vec2
	// Heading is the unit vector that the body faces. It turns toward Look, or else
	// toward the direction of travel, within the body's limits. A game may set it, for
	// example when it spawns the body.
	Heading ai.Vec2

	// The library writes these, for games to read.
	Wanted   ai.Vec2   // Intent before it was steered
	Velocity ai.Vec2   // how the body really moved in the last frame, whoever moved it
	WaitsFor ai.Entity // the solid body that is blocking it, if any

	// Crossing is true while the body is crossing a link. Walls and other bodies do not
	// stop it then, and the game's physics should not either. A link's behaviour may set
	// Crossing if it moves the body itself.
	Crossing bool

	order  order
	course course
}

// Plant makes the body act as if Planted were set, until the agent's next tick. Call it
// from an action during which the body must not be pushed.
func (m *MovementData) Plant() { m.order.planted = true }

// HasPlanted reports whether Plant has been called since the agent's tick began.
func (m *MovementData) HasPlanted() bool { return m.order.planted }

// PlanAs makes the agent plan its paths as another kind of mover until its next tick, or
// as its own kind if mover is "". It is for authors of node kinds. It returns the
// previous setting, so that a node can restore that after updating its child.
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
