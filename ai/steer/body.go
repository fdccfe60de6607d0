package steer

import "github.com/ebimiso/ebimiso/ai"

// Body is a circle that moves. Distances are in any unit, and times in seconds.
// Keep it from step to step. It is plain data, which a node's or a module's state can hold.
type Body struct {
	ID     ai.Entity // any number but 0 that no other body has; only Target and WaitsFor need it
	At     ai.Vec2
	Radius float64

	Wanted   ai.Vec2   // the velocity that it would have if it were alone
	Range    float64   // how far it means to go that way; 0 is unknown
	Onward   ai.Vec2   // the direction of its route about 12 radii ahead, which tells the two sides of a door apart; zero means the same as Wanted
	Target   ai.Entity // a body that it is approaching; it does not dodge or push that body, or push bodies that stand at it
	MaxSpeed float64   // the speed that it may use to get out of the way, if higher than that of Wanted

	Presses bool // it has failed to get round, so it pushes into bodies that can make way
	Patient bool // it does not ask those who stand in a corner to come out

	Fixed  bool    // others avoid it, but it avoids nobody: it moves at Wanted, or at Velocity if Wanted is zero
	Mass   float64 // the heavier has the right of way; 0 means 1
	Group  uint32  // a bit for each group that it is in; 0 means 1
	Avoids uint32  // the groups that it avoids; 0 means its own
	Limits

	Velocity ai.Vec2 // how it really moved in the last step
	State
}

// State is the result of steering a body, and the starting point for its next step.
type State struct {
	Steered  ai.Vec2   // the velocity to move at
	Heading  ai.Vec2   // the unit vector that it faces, if its turning is limited
	WaitsFor ai.Entity // the body that is blocking it, or 0
	WalledIn bool      // that body is a fixed one, or is itself walled in

	reversing bool
	side      int8 // on which it is passing others: 1 is its right, and -1 its left
	standing
}

func (b *Body) groups() uint32 { return max(b.Group, 1) }

func (b *Body) avoided() uint32 {
	if b.Avoids == 0 {
		return b.groups()
	}
	return b.Avoids
}

func (b *Body) mass() float64 {
	if !(b.Mass > 0) {
		return 1
	}
	return b.Mass
}
