package steer

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Turn rotates a heading toward a direction by at most that many degrees, and returns a
// unit vector. If heading is zero, the result is the direction. If toward is zero, the
// result is the heading.
func Turn(heading, toward ai.Vec2, degrees float64) ai.Vec2 {
	heading, toward = heading.Unit(), toward.Unit()
	if toward == (ai.Vec2{}) {
		return heading
	}
	turn, most := angle(heading, toward), max(degrees, 0)*radiansPerDegree
	if heading == (ai.Vec2{}) || math.Abs(turn) <= most {
		return toward
	}
	return rotated(heading, math.Copysign(most, turn))
}

const radiansPerDegree = math.Pi / 180

// right is a quarter turn of v, clockwise on a screen whose y grows downward.
func right(v ai.Vec2) ai.Vec2 { return ai.Vec2{X: -v.Y, Y: v.X} }

// cross is above zero if b points to the right of a.
func cross(a, b ai.Vec2) float64 { return a.X*b.Y - a.Y*b.X }

// angle is the turn to the right from a to b, in radians.
func angle(a, b ai.Vec2) float64 { return math.Atan2(cross(a, b), a.Dot(b)) }

func rotated(v ai.Vec2, radians float64) ai.Vec2 {
	sin, cos := math.Sincos(radians)
	return v.Scale(cos).Add(right(v).Scale(sin))
}

// capped shortens v to a length, if it is longer.
func capped(v ai.Vec2, length float64) ai.Vec2 {
	if squared := v.Dot(v); squared > length*length {
		return v.Scale(length / math.Sqrt(squared))
	}
	return v
}
