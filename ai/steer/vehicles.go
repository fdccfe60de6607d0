package steer

import (
	"cmp"
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	aligned      = 3 * radiansPerDegree  // a smaller turn is not worth reversing for
	arcPiece     = 15 * radiansPerDegree // arcs are checked in straight pieces of this much
	reverseShare = 0.5                   // of the wanted speed
)

// alongHeading drives a tank or a car. Speeds here are below zero in reverse.
func (d *driver) alongHeading() motion {
	heading, wanted := d.Heading.Unit(), d.wanted.Len()
	if heading == (ai.Vec2{}) {
		heading = d.wanted.Unit()
	}
	speed, turn := d.Steered.Dot(heading), 0.0
	if wanted > 0 {
		turn = angle(heading, d.wanted)
	}
	var m motion
	switch demand := d.demand(); {
	case demand != ai.Vec2{} && d.TurnRadius > 0:
		m.reversing, turn, wanted = d.escape(heading, demand)
	case wanted == 0:
	case demand != ai.Vec2{}: // it backs off sooner than turn round
		if m.reversing = math.Abs(turn) > math.Pi/2; m.reversing {
			turn -= math.Copysign(math.Pi, turn)
		}
		wanted = max(wanted, min(wanted/max(math.Cos(turn), 0.1), d.MaxSpeed))
	case d.TurnRadius > 0:
		m.reversing = d.mustReverse(heading, speed, turn)
	}
	gear := 1.0
	if m.reversing {
		gear = -1
	}
	cruise := gear * min(d.cruise(wanted, turn, m.reversing), d.allowed(heading.Scale(gear)))
	for _, share := range [...]float64{1, 0.3, 0} {
		next := d.accelerated(speed, cruise*share)
		most := d.mostTurn(next)
		m.heading = rotated(heading, min(max(turn, -most), most))
		if m.velocity, m.effort = m.heading.Scale(next), m.heading.Scale(cruise); d.canStop(m.velocity) {
			return m
		}
	}
	m.heading, m.velocity = heading, heading.Scale(d.accelerated(speed, 0)) // the line that was clear a step ago
	return m
}

// demand returns the velocity that its contacts ask of it.
func (d *driver) demand() (sum ai.Vec2) {
	for _, plane := range d.planes {
		sum = sum.Add(plane.normal.Scale(min(plane.bound, 0)))
	}
	return sum
}

// escape is how a car makes way: by whichever end leads away and is free. Pushed from the side, it backs out.
func (d *driver) escape(heading, demand ai.Vec2) (reversing bool, turn, speed float64) {
	gear, along := -1.0, heading.Dot(demand.Unit())
	if along > 0.2 {
		gear = 1
	}
	isFree := func(gear float64) bool {
		return d.allowed(heading.Scale(gear)) > 0 && d.isClear(d.At, d.At.Add(heading.Scale(gear*d.Radius/4)))
	}
	if !isFree(gear) && isFree(-gear) {
		gear = -gear
	}
	if gear*along > 0 {
		turn = angle(heading.Scale(gear), cmp.Or(d.wanted, demand))
	}
	return gear < 0, turn, min(demand.Len()/max(gear*along, 0.5), d.MaxSpeed)
}

// heldBack slows a car's motion to what its contacts allow.
func (b *Body) heldBack(m motion, planes []halfPlane, seconds float64) motion {
	d := driver{Body: b, planes: planes, seconds: seconds}
	m.effort = capped(m.effort, d.allowed(m.effort.Unit()))
	speed := d.accelerated(b.Steered.Dot(m.heading), m.effort.Dot(m.heading))
	if math.Abs(speed) < m.velocity.Len() {
		m.heading = Turn(b.Heading, m.heading, d.mostTurn(speed)/radiansPerDegree)
		m.velocity = m.heading.Scale(speed)
	}
	return m
}

// mostTurn is how far it can turn in this step, in radians.
func (d *driver) mostTurn(speed float64) float64 {
	rate := endless
	if d.TurnRate > 0 {
		rate = d.TurnRate * radiansPerDegree
	}
	if d.TurnRadius > 0 {
		rate = min(rate, math.Abs(speed)/d.TurnRadius)
	}
	return rate * d.seconds
}

// cruise returns the speed to have with a turn still to make.
func (d *driver) cruise(wanted, turn float64, reversing bool) float64 {
	left := max(math.Abs(turn)-d.mostTurn(wanted), 0)
	sin, cos := math.Sincos(min(left, math.Pi/2))
	speed, tightest := wanted*cos*cos, d.TurnRate*radiansPerDegree*d.TurnRadius
	if d.TurnRate > 0 && d.Range > 0 && sin > 0 {
		speed = min(speed, d.TurnRate*radiansPerDegree*d.Range/(4*sin)) // or it would circle its goal
	}
	switch {
	case !(d.TurnRadius > 0):
		return speed
	case reversing && turn*turn > aligned*aligned:
		return wanted * reverseShare
	case d.TurnRate > 0:
		return min(wanted, max(speed, tightest))
	}
	return max(speed, wanted*reverseShare)
}

// mustReverse chooses a car's gear. In either it turns toward where it wants to
// go, so each leg of a three-point turn brings it nearer to that.
func (d *driver) mustReverse(heading ai.Vec2, speed, turn float64) bool {
	if math.Abs(turn) < aligned {
		return false
	}
	side, wanted := math.Copysign(1, turn), d.wanted.Len()
	// ahead is how much of its circle must be clear for it to go on.
	ahead := min(math.Abs(turn), (d.stoppingDistance(speed)+2*wanted*d.seconds)/d.TurnRadius+aligned)
	isOpen := func(gear, radians float64) bool {
		return d.allowed(heading.Scale(gear)) > wanted/10 && d.isArcClear(heading, gear, side, radians)
	}
	// A goal inside its circle cannot be reached by going on.
	inside := -endless
	if d.Range > 0 && d.wanted.Dot(d.Wanted) > 0 {
		inside = d.TurnRadius - right(heading).Scale(side*d.TurnRadius).Dist(d.Wanted.Unit().Scale(d.Range))
	}
	if d.reversing {
		return isOpen(-1, ahead) && (inside > 0 || !isOpen(1, math.Abs(turn)))
	}
	if !isOpen(1, ahead) {
		return isOpen(-1, ahead) || !isOpen(1, aligned/2)
	}
	return inside > d.Radius/2 && isOpen(-1, min(math.Abs(turn), ahead+arcPiece))
}

// isArcClear reports whether it can turn that far on its tightest circle, in a gear of 1 or -1.
func (d *driver) isArcClear(heading ai.Vec2, gear, side, radians float64) bool {
	spoke := right(heading).Scale(-gear * side * d.TurnRadius)
	centre, from := d.At.Sub(spoke), d.At
	for done := 0.0; !d.walls.IsOpen() && done < radians; {
		done = min(done+arcPiece, radians)
		to := centre.Add(rotated(spoke, side*done))
		if !d.isClear(from, to) {
			return false
		}
		from = to
	}
	return true
}
