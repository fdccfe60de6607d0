package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	maxDeflections = 4  // walls that one step may slide along
	maxPushes      = 8  // attempts to free an overlapping body
	maxAdvances    = 64 // steps to find a point of contact
)

// Slide returns where a circle ends up when it is moved by step. On meeting a
// wall it keeps the part of its motion that runs along the wall. It never passes
// through one, however long the step.
//
// A circle that starts overlapping a wall is first pushed clear of it. If it is
// wedged where it cannot fit, it moves without sinking deeper. If it is buried,
// with no open cell next to its own, it stays where it is, as it does when an
// argument is not finite or the radius is negative.
func (g *Grid) Slide(from, step ai.Vec2, radius float64) ai.Vec2 {
	start, motion, radius := g.toCells(from), g.inCells(step), radius/g.cellSize
	if !finite(start.X) || !finite(start.Y) || !finite(motion.X) || !finite(motion.Y) || !finite(radius) || radius < 0 {
		return from
	}
	if g.isClearAround(start, math.Abs(motion.X)+math.Abs(motion.Y)+radius) && start.Add(motion) != start {
		return from.Add(step)
	}
	end := g.slide(start, motion, radius)
	// Spare the two plain outcomes the rounding of a change of units.
	switch end {
	case start:
		return from
	case start.Add(motion):
		return from.Add(step)
	}
	return g.toWorld(end)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func (g *Grid) slide(p, step ai.Vec2, radius float64) ai.Vec2 {
	p, radius, ok := g.unstick(p, max(radius, thin))
	if !ok {
		return p
	}
	// A step far longer than the grid would only lose precision.
	if reach, limit := max(math.Abs(step.X), math.Abs(step.Y)), 4.0*maxSide; reach > limit {
		step = step.Scale(limit / reach)
	}
	rest := step
	for range maxDeflections {
		part, normal := g.sweep(p, rest, radius)
		p = p.Add(rest.Scale(part))
		rest = rest.Scale(1 - part)
		rest = rest.Sub(normal.Scale(rest.Dot(normal)))
		if rest.Dot(step) <= 0 {
			break
		}
	}
	return p
}

// sweep returns the part of step, from 0 to 1, that a circle can take, and the
// normal of the wall that stops it.
func (g *Grid) sweep(p, step ai.Vec2, radius float64) (part float64, normal ai.Vec2) {
	part = 1
	end := p.Add(step)
	g.wallsNear(p, end, radius, func(wall Cell) bool {
		// Grazes are not hits, or the seams of a straight wall would catch.
		if wall.distance(p, end) < radius-slack/2 {
			if t, n := wall.contact(p, step, radius); t < part {
				part, normal = t, n
			}
		}
		return true
	})
	return part, normal
}

// contact is sweep for a single cell. The distance to a cell is convex along a
// line, so Newton's method closes in on the contact without overshooting it.
func (c Cell) contact(p, step ai.Vec2, radius float64) (part float64, normal ai.Vec2) {
	for range maxAdvances {
		offset := c.offset(p.Add(step.Scale(part)))
		normal = offset.Unit()
		gap, closing := offset.Len()-radius, -step.Dot(normal)
		if closing <= 0 {
			return 1, ai.Vec2{}
		}
		if gap <= slack/4 {
			break
		}
		part += gap / closing
	}
	return part, normal
}

// unstick moves a circle out of the walls that it overlaps. If it cannot, it
// returns a smaller circle that does fit. It is false for a buried circle.
// The radius must be at least thin.
func (g *Grid) unstick(p ai.Vec2, radius float64) (at ai.Vec2, fitting float64, ok bool) {
	if g.passable(p, p, radius) {
		return p, radius, true
	}
	p, ok = g.surface(p)
	if !ok {
		return p, 0, false
	}
	at = p
	for range maxPushes {
		offset := g.fromNearestWall(at, radius)
		next := at.Add(offset.Unit().Scale(radius - offset.Len()))
		if !g.passable(at, next, 0) {
			break
		}
		if at = next; g.passable(at, at, radius) {
			return at, radius, true
		}
	}
	return p, g.fromNearestWall(p, radius).Len(), true
}

// surface returns the closest point to p that is strictly inside its own cell
// or a neighbouring one, of those that are open.
func (g *Grid) surface(p ai.Vec2) (ai.Vec2, bool) {
	best, least := p, math.Inf(1)
	for _, d := range block {
		if c := cellOf(p).add(d); !g.blocked(c) {
			if q := c.nearest(p, thin); q.Dist(p) < least {
				best, least = q, q.Dist(p)
			}
		}
	}
	return best, finite(least)
}

// fromNearestWall returns the shortest vector from any wall to p, or one of
// length radius if no wall is that close.
func (g *Grid) fromNearestWall(p ai.Vec2, radius float64) ai.Vec2 {
	shortest := ai.Vec2{X: radius}
	g.wallsNear(p, p, radius, func(wall Cell) bool {
		if offset := wall.offset(p); offset.Dot(offset) < shortest.Dot(shortest) {
			shortest = offset
		}
		return true
	})
	return shortest
}
