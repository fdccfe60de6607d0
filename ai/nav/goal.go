package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// legReach is how far outside the goal, in cells along each axis, a node may
// be and still try the last leg.
const legReach = 1.5

// goal is the disc in which a path may end.
type goal struct {
	at      ai.Vec2
	within  float64
	inSight bool // only where its centre can be seen
	inTouch bool // only where no wall is between
}

// holds reports whether a path may end at p.
func (to goal) holds(g *Grid, p ai.Vec2) bool {
	return p.Dist(to.at) <= to.within && to.isSeenFrom(g, p)
}

func (to goal) isSeenFrom(g *Grid, p ai.Vec2) bool {
	return (!to.inSight || g.inSight(p, to.at)) && (!to.inTouch || g.inTouch(p, to.at))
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
func (to goal) lastLeg(g *Grid, p ai.Vec2, radius float64) (ai.Vec2, bool) {
	end := to.entry(p)
	if g.passable(p, end, radius) {
		return end, to.isSeenFrom(g, end)
	}
	if to.within == 0 {
		return end, false
	}
	// A wall covers that part of the rim, but sliding may find the part that is free.
	end = g.slide(p, to.at.Sub(p), radius)
	return end, to.holds(g, end) && g.passable(p, end, radius)
}

// isNear reports whether a node at p may try the last leg.
func (to goal) isNear(p ai.Vec2) bool {
	return math.Abs(p.X-to.at.X) <= to.within+legReach && math.Abs(p.Y-to.at.Y) <= to.within+legReach
}

// trim ends a trail, whose last point the goal holds, where it first comes into the goal.
func (to goal) trim(g *Grid, trail []ai.Vec2) []ai.Vec2 {
	reach := to.within - thin
	for i := 1; i < len(trail) && reach > 0; i++ {
		from, leg := trail[i-1], trail[i].Sub(trail[i-1])
		offset, squared := to.at.Sub(from), leg.Dot(leg)
		depth := reach*reach*squared - cross(leg, offset)*cross(leg, offset)
		if depth < 0 {
			continue // the leg's line misses the goal
		}
		part := (leg.Dot(offset) - math.Sqrt(depth)) / squared
		if rim := from.Add(leg.Scale(part)); part > 0 && part < 1 && to.holds(g, rim) {
			trail[i] = rim
		}
		if to.holds(g, trail[i]) {
			return trail[:i+1]
		}
	}
	return trail
}
