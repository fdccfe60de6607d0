package sim

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Angles are in radians, clockwise on the screen, and 0 points right.

// Direction returns the unit vector at an angle.
func Direction(angle float64) ai.Vec2 {
	sin, cos := math.Sincos(angle)
	return ai.Vec2{X: cos, Y: sin}
}

// Angle returns the angle of v.
func Angle(v ai.Vec2) float64 { return math.Atan2(v.Y, v.X) }

// Turn returns the shortest turn from one angle to another, in [-π, π].
func Turn(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }

// TurnTowards returns from, turned towards to by no more than limit.
func TurnTowards(from, to, limit float64) float64 {
	return math.Remainder(from+max(-limit, min(limit, Turn(from, to))), 2*math.Pi)
}
