package steer

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Lead returns where a shot or a runner that sets off now, at a speed, first meets
// a target that keeps its velocity. If they never meet, it returns the target and false.
func Lead(from, target, velocity ai.Vec2, speed float64) (at ai.Vec2, meets bool) {
	// The time t solves |offset + velocity*t| = speed*t. This form of the root also holds for equal speeds.
	offset := target.Sub(from)
	squared, receding := offset.Dot(offset), offset.Dot(velocity)
	if squared == 0 {
		return target, true
	}
	closing := math.Sqrt(receding*receding+(speed*speed-velocity.Dot(velocity))*squared) - receding
	if !(speed > 0 && closing > 0) {
		return target, false
	}
	return target.Add(velocity.Scale(squared / closing)), true
}
