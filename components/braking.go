package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// brakingSpeed is the most from which the agent can slow to a speed in a distance. A speed of 0 is for its goal.
func (w *Walker) brakingSpeed(distance, to float64) float64 {
	if !(w.Acceleration > 0) || to == 0 && w.rushes {
		return math.Inf(1)
	}
	lag := w.Acceleration * w.c.Delta().Seconds() // it keeps its speed until its next tick
	return math.Sqrt(to*to+2*w.Acceleration*max(distance, 0)+lag*lag) - lag
}

// corneringSpeed is the most at which the agent can take the corners ahead, and stop at the end.
func (w *Walker) corneringSpeed(ahead []ai.Vec2) (most float64) {
	if most = math.Inf(1); !(w.Acceleration > 0) {
		return most
	}
	swing := (w.Radius + w.cellSize()/2) / 4 // how far it may run wide
	from, distance := w.At, 0.0
	for i, corner := range ahead {
		if distance += from.Dist(corner); distance > w.Speed*w.Speed/w.Acceleration {
			break
		}
		speed := 0.0
		if i+1 < len(ahead) {
			cos := max(corner.Sub(from).Unit().Dot(ahead[i+1].Sub(corner).Unit()), 0)
			speed = math.Sqrt(2 * w.Acceleration * swing / max(1-cos*cos, 1e-6))
		}
		from, most = corner, min(most, w.brakingSpeed(distance, speed))
	}
	return most
}
