package steer

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Limits restrict how a body can move. 0 means no limit. If TurnRate or TurnRadius is
// set, the body moves only along its heading.
type Limits struct {
	Acceleration float64 // in units a second squared; also limits braking
	TurnRate     float64 // in degrees a second. With no TurnRadius it turns on the spot, as a tank does.
	TurnRadius   float64 // of its tightest circle. It turns only while it moves, as a car does, and reverses where it must.
}

func (l Limits) turnsSlowly() bool { return l.TurnRate > 0 || l.TurnRadius > 0 }

// stoppingDistance is how far a body goes while it brakes from a speed.
func (l Limits) stoppingDistance(speed float64) float64 {
	if !(l.Acceleration > 0) {
		return 0
	}
	return speed * speed / (2 * l.Acceleration)
}

func (b *Body) brakingRoom() float64 {
	if b.Acceleration == 0 {
		return 0
	}
	return 2 * b.stoppingDistance(b.Steered.Len())
}

// TurningTime is about how many seconds a body takes to turn round and come up to a speed.
func (l Limits) TurningTime(speed float64) (seconds float64) {
	if l.TurnRate > 0 {
		seconds += 180 / l.TurnRate
	}
	if l.Acceleration > 0 {
		seconds += speed / l.Acceleration
	}
	if l.TurnRadius > 0 {
		seconds += math.Pi * l.TurnRadius / (speed * reverseShare)
	}
	return seconds
}

// motion is the part of a [State] that limits decide.
type motion struct {
	velocity, heading ai.Vec2
	reversing         bool
	effort            ai.Vec2 // the velocity that it is accelerating toward
}

func (s *State) set(m motion) { s.Steered, s.Heading, s.reversing = m.velocity, m.heading, m.reversing }

// Drive steers a body that is in no crowd: it comes as near to the wanted
// velocity as its limits allow in dt, and brakes for walls.
func (b *Body) Drive(walls nav.View, dt time.Duration) {
	if dt > 0 {
		b.drive(walls, dt.Seconds())
	}
}

func (b *Body) drive(walls nav.View, seconds float64) {
	wanted := b.Wanted
	if step := wanted.Scale(seconds); b.Limits != (Limits{}) && !walls.CanWalk(b.At, b.At.Add(step), b.Radius) {
		wanted = capped(walls.Slide(b.At, step, b.Radius).Sub(b.At).Scale(1/seconds), wanted.Len())
	}
	b.set(b.limited(wanted, nil, walls, seconds))
}

// driver fits one wanted velocity to a body's limits.
type driver struct {
	*Body
	wanted  ai.Vec2
	planes  []halfPlane
	walls   nav.View
	seconds float64
}

// limited keeps a body able to stop short of any wall in a straight line, so it never hits one.
func (b *Body) limited(wanted ai.Vec2, planes []halfPlane, walls nav.View, seconds float64) motion {
	if b.Limits == (Limits{}) {
		return motion{velocity: wanted, heading: b.Heading}
	}
	d := driver{b, wanted, planes, walls, seconds}
	if b.turnsSlowly() {
		return d.alongHeading()
	}
	m := motion{heading: b.Heading}
	for _, share := range [...]float64{1, 0.5, 0} {
		change := wanted.Scale(share).Sub(b.Steered)
		if b.Acceleration > 0 {
			change = capped(change, b.Acceleration*seconds)
		}
		if m.velocity = b.Steered.Add(change); d.canStop(m.velocity) {
			break
		}
	}
	return m
}

func (d *driver) canStop(velocity ai.Vec2) bool {
	speed := velocity.Len()
	return speed == 0 || d.isClear(d.At, d.At.Add(velocity.Scale(d.seconds+d.stoppingDistance(speed)/speed)))
}

func (d *driver) isClear(from, to ai.Vec2) bool {
	return d.walls.CanWalk(from, to, d.Radius*(1-grazing))
}

// accelerated returns the speed nearest to a wanted one that it can have after this step.
func (d *driver) accelerated(speed, wanted float64) float64 {
	if most := d.Acceleration * d.seconds; most > 0 {
		return min(max(wanted, speed-most), speed+most)
	}
	return wanted
}

// allowed returns how fast its contacts let it go along a unit vector.
func (d *driver) allowed(along ai.Vec2) float64 {
	most := endless
	for _, plane := range d.planes {
		if slope := plane.normal.Dot(along); plane.body != nobody && slope > 0.05 {
			most = min(most, max(plane.bound, 0)/slope)
		}
	}
	return most
}
