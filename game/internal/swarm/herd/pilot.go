package herd

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// Autopilot is the built-in player. It leads the wolf round the land, and goes
// through every paradigm at every level of detail.
func (h *Herd) Autopilot() Input {
	const spell = 5 * sim.TicksPerSecond
	in, t := h.Unchanged(), float64(h.Frame)*sim.StepSeconds
	in.Wolf = Wolf{true, ai.Vec2{X: Width * (0.5 + 0.42*math.Sin(0.27*t-0.8)), Y: Height * (0.5 + 0.4*math.Sin(0.41*t))}}
	if h.Frame%spell == spell-1 {
		in.Paradigm = (in.Paradigm + 1) % Paradigms
		if in.Paradigm != Tree {
			in.Detail = (in.Detail + 1) % Details
		}
	}
	return in
}
