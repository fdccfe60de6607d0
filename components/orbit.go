package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Orbit circles a target, clockwise on a screen whose y grows downward, and turns
// back at walls. It takes a path to the circle if it must. It never succeeds,
// and fails when there is no target or no way.
func Orbit[T Target](centre T, radius float64) OrbitNode {
	return OrbitNode{target: newTarget(centre), radius: ai.Const(radius)}
}

// OrbitNode is what [Orbit] returns.
type OrbitNode struct {
	target
	radius        ai.Value[float64] `ai:"radius,required" min:"0" unit:"units" doc:"Of the circle."`
	anticlockwise ai.Value[bool]    `ai:"anticlockwise" doc:"Start the other way round, on a screen whose y grows downward."`
	gait
}

// Anticlockwise makes it start the other way round.
func (n OrbitNode) Anticlockwise() OrbitNode {
	n.anticlockwise = ai.Const(true)
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n OrbitNode) Speed(speed float64) OrbitNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (OrbitNode) Kind() ai.Kind {
	return ai.Kind{Name: "orbit", Summary: "Circles the target, and turns back at walls.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n OrbitNode) Build(b *ai.Builder) ai.Runner {
	if radius, constant := n.radius.Constant(); constant && radius == 0 {
		b.Errorf("radius", "radius is 0; use more than that")
	}
	return &orbitRunner{n, n.tracker(b), NewWalks(b), ai.NewState[circling](b)}
}

type circling struct {
	_        ai.Versioned
	joined   bool // it has come to the circle
	reversed bool // by a wall
}

type orbitRunner struct {
	OrbitNode
	centre tracker
	Walks
	circling ai.State[circling]
}

// An agent joins the circle, and loses it, at these multiples of the radius.
const orbitJoined, orbitLost = 1.25, 1.75

func (r *orbitRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	if !canMove || w.cannotFly() {
		return failWalk(c, CannotMove)
	}
	if w.refusesTiles(steersNotOnTiles + "use keep_distance or patrol") {
		return ai.Failure
	}
	if r.Crosses(&w) {
		return ai.Running
	}
	centre := r.centre.follow(c, w.Speed)
	if centre == nil {
		return failWalk(c, NoTarget)
	}
	state, walk, radius := r.circling.Get(c), r.CurrentWalk(c), max(w.Reach(), r.radius.Get(c))
	w.Arrival, w.InSight = 0, true
	if state.joined = state.joined && w.At.Dist(centre.at) < orbitLost*radius; !state.joined {
		if !w.IsAt(centre.at, orbitJoined*radius) {
			return w.Go(walk, centre.at, radius)
		}
		state.joined = true
		walk.drop(c)
	}
	// If a wall keeps it off the circle, it goes round at the distance that it has. Out of a corner, it goes inward.
	distance := w.At.Dist(centre.at)
	if distance > radius/8 && !w.hasRoom(w.At.Sub(centre.at).Unit().Scale(radius-distance)) {
		radius = distance
	}
	for _, radius := range [...]float64{radius, distance / 2} {
		for _, reversed := range [...]bool{state.reversed, !state.reversed} {
			velocity := orbitVelocity(&w, centre, radius, reversed != r.anticlockwise.Get(c))
			if w.hasRoom(velocity.Unit().Scale(min(w.turningRoom(), max(radius/2, w.stride())))) {
				state.reversed = reversed
				w.drive(velocity)
				return ai.Running
			}
		}
	}
	return ai.Running
}

// orbitVelocity keeps up with the centre and makes for the circle. What speed is left goes round.
func orbitVelocity(w *Walker, centre *track, radius float64, anticlockwise bool) ai.Vec2 {
	out, distance := awayFrom(w, centre.at), w.At.Dist(centre.at)
	radial := min(max(w.closing(radius-distance), -0.8*w.Speed), 0.8*w.Speed)
	base := centre.velocity.Add(out.Scale(radial))
	speed, turn := w.Speed, math.Pi/2
	if w.Acceleration > 0 {
		speed = min(speed, centre.velocity.Len()+math.Sqrt(0.8*w.Acceleration*radius))
	}
	if w.TurnRate > 0 {
		speed = min(speed, centre.velocity.Len()+0.8*radius*w.TurnRate*math.Pi/180)
	}
	seconds := w.c.Delta().Seconds()
	if seconds > 0 {
		speed = min(speed, centre.velocity.Len()+math.Abs(radial)+radius/seconds) // a sixth of a lap in a tick
	}
	// It goes along a chord, since a tangent would lead outward.
	if distance > 0 {
		turn += math.Asin(min(0.5, speed*seconds/(2*max(distance, radius))))
	}
	if anticlockwise {
		turn = -turn
	}
	round := turned(out, turn)
	along := base.Dot(round)
	spare := math.Sqrt(max(0, along*along+speed*speed-base.Dot(base))) - along
	return base.Add(round.Scale(max(0, spare)))
}
