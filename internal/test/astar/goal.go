package astar

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// legReach is how far outside the goal, in cells along each axis, a node may
// be and still try the last leg.
const legReach = 1.5

// goal is the disc in which a path may end.
type goal struct {
	at     ai.Vec2
	within float64
}

// entry returns the first point of the goal on a straight line from p. It is a
// hair inside the rim, so that a caller's own test of distance passes.
func (to goal) entry(p ai.Vec2) ai.Vec2 {
	away, reach := p.Sub(to.at), max(to.within-thin, 0)
	if away.Len() <= reach {
		return p
	}
	return to.at.Add(away.Unit().Scale(reach))
}

// lastLeg returns a point of the goal to which a body at p can walk directly.
func (to goal) lastLeg(g *nav.Grid, p ai.Vec2, radius float64) (ai.Vec2, bool) {
	end := to.entry(p)
	if g.CanWalk(p, end, radius) {
		return end, true
	}
	if to.within == 0 {
		return end, false
	}
	// A wall covers that part of the rim, but sliding may find the part that is free.
	end = g.Slide(p, to.at.Sub(p), radius)
	return end, end.Dist(to.at) <= to.within && g.CanWalk(p, end, radius)
}

// isNear reports whether a node at p may try the last leg.
func (to goal) isNear(p ai.Vec2) bool {
	return math.Abs(p.X-to.at.X) <= to.within+legReach && math.Abs(p.Y-to.at.Y) <= to.within+legReach
}
