package steer

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// slidingPasses is how often bodies may slide along each other before those that still meet stand still.
const slidingPasses = 6

// Move takes each body a step at its Steered velocity, sliding along walls and
// other bodies, and sets its Velocity. Nobody is pushed, and none come to overlap.
func (c *Crowd) Move(dt time.Duration) {
	if c.seconds = dt.Seconds(); dt <= 0 {
		return
	}
	// Here what a mover has chosen is a step, and not a velocity.
	c.movers = resized(c.movers, len(c.Bodies))
	for i := range c.Bodies {
		b, m := &c.Bodies[i], &c.movers[i]
		*m = mover{at: b.At, radius: b.Radius, groups: b.groups(), avoid: b.avoided(), walls: c.mapOf(i)}
		c.setStep(m, b.Steered.Scale(c.seconds))
		m.reach = m.radius + m.chosen.Len()
	}
	c.findPairs()
	for pass, met := 0, true; met; pass++ {
		met = false
		for _, p := range c.pairs {
			met = c.keepApart(p, pass < slidingPasses) || met
		}
	}
	for i := range c.Bodies {
		b, m := &c.Bodies[i], &c.movers[i]
		b.At, b.Velocity = b.At.Add(m.chosen), m.chosen.Scale(1/c.seconds)
	}
}

func (c *Crowd) setStep(m *mover, step ai.Vec2) {
	if m.chosen = step; !m.walls.IsOpen() && step != (ai.Vec2{}) {
		m.chosen = m.walls.Slide(m.at, step, m.radius).Sub(m.at)
	}
}

// keepApart shortens the steps of two bodies that would meet, and reports whether it did.
func (c *Crowd) keepApart(p pair, slide bool) bool {
	a, b := &c.movers[p.a], &c.movers[p.b]
	relative, radii := a.chosen.Sub(b.chosen), a.radius+b.radius
	excess := p.normal.Dot(relative) - max(p.gap, 0)
	if excess <= radii*rounding || c.isTangled(p) {
		return false
	}
	between := b.at.Sub(a.at)
	if nearest := relative.Scale(min(between.Dot(relative)/relative.Dot(relative), 1)); between.Dist(nearest) >= radii {
		return false
	}
	var fromA, fromB float64 // how far each goes toward the other, if it minds
	if a.avoids(b) {
		fromA = max(p.normal.Dot(a.chosen), 0)
	}
	if b.avoids(a) {
		fromB = max(-p.normal.Dot(b.chosen), 0)
	}
	if fromA+fromB <= radii*rounding {
		return false
	}
	share := min(excess/(fromA+fromB), 1)
	c.holdBack(a, p.normal.Scale(fromA*share), slide)
	c.holdBack(b, p.normal.Scale(-fromB*share), slide)
	return true
}

func (c *Crowd) holdBack(m *mover, by ai.Vec2, slide bool) {
	switch {
	case by == (ai.Vec2{}):
	case slide:
		c.setStep(m, m.chosen.Sub(by))
	default:
		m.chosen = ai.Vec2{}
	}
}
