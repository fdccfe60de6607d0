package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// Face turns toward a target, and succeeds once it faces it. It turns the body,
// or the [Senses] of an agent that has no [Movement], or a turret. It fails
// when there is no target, or nothing to turn.
func Face[T Target](toward T) FaceNode { return FaceNode{target: newTarget(toward)} }

// FaceNode is what [Face] returns.
type FaceNode struct {
	target
	tolerance ai.Value[float64] `ai:"tolerance" min:"0" max:"180" unit:"degrees" doc:"How far off still counts as facing; 5 if left out."`
	tracks    bool              `ai:"track" doc:"Keep facing the target, and never succeed."`
	lead      ai.Value[float64] `ai:"lead" min:"0" unit:"units/s" doc:"Aim where a shot of this speed meets the target; at the target itself if it cannot."`
	turret    ai.Key[ai.Vec2]   `ai:"turret" doc:"Turn the direction in this key, and not the body."`
	turnRate  ai.Value[float64] `ai:"turn_rate" min:"0" unit:"degrees/s" doc:"The fastest that it turns; as fast as it can if left out or 0."`
}

// Tolerance says how far off still counts as facing. The default is 5 degrees.
func (n FaceNode) Tolerance(degrees float64) FaceNode {
	n.tolerance = ai.Const(degrees)
	return n
}

// Track makes the agent keep facing the target, and never succeed.
func (n FaceNode) Track() FaceNode {
	n.tracks = true
	return n
}

// Lead aims where a shot of that speed would meet the moving target. If the shot could
// never meet it, Lead aims at the target itself.
func (n FaceNode) Lead(speed float64) FaceNode {
	n.lead = ai.Const(speed)
	return n
}

// Turret makes the node turn a unit vector in a key, instead of the body. The vector is a
// direction in the world, so it does not change when the body turns. An empty key starts
// from the body's heading.
func (n FaceNode) Turret(facing ai.Key[ai.Vec2]) FaceNode {
	n.turret = facing
	return n
}

// TurnRate limits how fast it turns, in degrees a second. A body's own limits hold too.
func (n FaceNode) TurnRate(degrees float64) FaceNode {
	n.turnRate = ai.Const(degrees)
	return n
}

// Kind implements [ai.Part].
func (FaceNode) Kind() ai.Kind {
	return ai.Kind{Name: "face", Summary: "Turns the body or a turret toward the target.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n FaceNode) Build(b *ai.Builder) ai.Runner { return &faceRunner{n, n.tracker(b)} }

type faceRunner struct {
	FaceNode
	mark tracker
}

func (r *faceRunner) Update(c *ai.Context) ai.Status {
	shot := max(0, r.lead.Get(c))
	mark := r.mark.follow(c, shot)
	at, placed := world.OwnPosition(c)
	switch {
	case !placed:
		warnOfNoPosition(c)
		return ai.Failure
	case mark == nil:
		c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: string(NoTarget)})
		return ai.Failure
	}
	aim, _ := steer.Lead(at, mark.at, mark.velocity, shot)
	toward := aim.Sub(at)
	facing, ok := r.turn(c, toward, mark.velocity)
	tolerance := max(valueOr(c, r.tolerance, 5), 1e-4) * math.Pi / 180
	switch {
	case !ok:
		c.Warn("the agent has nothing to turn, so this leaf fails; give it a Movement or a Senses component, or give the leaf a turret")
		return ai.Failure
	case r.tracks, shot > 0 && !mark.knowsVelocity():
	case toward == ai.Vec2{}, facing != ai.Vec2{} && facing.Unit().Dot(toward.Unit()) >= math.Cos(tolerance):
		return ai.Success
	}
	return ai.Running
}

// turn turns toward an offset that is moving at a velocity, and returns the facing as it is now.
func (r *faceRunner) turn(c *ai.Context, toward, velocity ai.Vec2) (facing ai.Vec2, ok bool) {
	seconds, most := c.Delta().Seconds(), 180.0
	if rate := r.turnRate.Get(c); rate > 0 {
		most = rate * seconds
	}
	body, senses := world.Own(c, Movement), world.Own(c, Senses)
	switch {
	case r.turret.Name() != "":
		if facing = r.turret.Get(c); facing == (ai.Vec2{}) && body != nil {
			facing = body.Heading
		}
		facing = steer.Turn(facing, toward, most)
		r.turret.Set(c, facing)
	case body != nil:
		// A body turns after this tick, so it looks where the aim will be at the next.
		body.Look = steer.Turn(body.Heading, toward.Add(velocity.Sub(body.Velocity).Scale(seconds)), most)
		facing = body.Heading
	case senses != nil:
		senses.Facing = steer.Turn(senses.Facing, toward, most)
		facing = senses.Facing
	default:
		return facing, false
	}
	return facing, true
}
