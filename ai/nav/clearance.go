package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	slack = 1e-9 // cells of overlap that are put down to rounding
	thin  = 1e-6 // the radius, in cells, given to lines and points so that cracks stop them
)

// LineOfSight reports whether the segment between two points is inside the grid
// and touches no blocked cell, its ends included. It does not pass between
// blocked cells that meet at a corner. The order of the points does not matter.
func (g *Grid) LineOfSight(from, to ai.Vec2) bool { return g.CanWalk(from, to, 0) }

// Fits reports whether a circle at p is inside the grid and overlaps no blocked
// cell. It is false for a negative radius.
func (g *Grid) Fits(p ai.Vec2, radius float64) bool { return g.CanWalk(p, p, radius) }

// CanWalk reports whether a circle fits at every point of a segment.
func (g *Grid) CanWalk(from, to ai.Vec2, radius float64) bool {
	return g.passable(g.toCells(from), g.toCells(to), radius/g.cellSize)
}

func (g *Grid) passable(a, b ai.Vec2, radius float64) bool {
	if !g.encloses(a, radius) || !g.encloses(b, radius) {
		return false
	}
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a // both directions round alike
	}
	radius = max(radius, thin)
	free := true
	g.wallsNear(a, b, radius, func(wall Cell) bool {
		free = !g.has(wall) || wall.distance(a, b) >= radius-slack
		return free
	})
	return free
}

// encloses reports whether a circle is within the grid's edges. NaN gives false.
func (g *Grid) encloses(p ai.Vec2, radius float64) bool {
	margin := radius - slack
	return radius >= 0 && g.has(cellOf(p)) &&
		p.X >= margin && p.X <= float64(g.width)-margin &&
		p.Y >= margin && p.Y <= float64(g.height)-margin
}

// wallsNear visits, until visit returns false, every blocked cell within radius
// of a segment, and a few more. It includes one ring of cells outside the grid.
func (g *Grid) wallsNear(a, b ai.Vec2, radius float64, visit func(Cell) bool) {
	if a.Y > b.Y {
		a, b = b, a
	}
	d := b.Sub(a)
	lastRow := min(floor(b.Y+radius), g.height)
	for y := max(floor(a.Y-radius), -1); y <= lastRow; y++ {
		left, right := a.X, b.X
		if d.Y > 0 {
			left = a.X + d.X*max((float64(y)-radius-a.Y)/d.Y, 0)
			right = a.X + d.X*min((float64(y+1)+radius-a.Y)/d.Y, 1)
		}
		if left > right {
			left, right = right, left
		}
		lastColumn := min(floor(right+radius), g.width)
		for x := max(floor(left-radius), -1); x <= lastColumn; x++ {
			if c := (Cell{x, y}); g.blocked(c) && !visit(c) {
				return
			}
		}
	}
}

// nearest returns the point closest to p in c, shrunk by inset on each side.
func (c Cell) nearest(p ai.Vec2, inset float64) ai.Vec2 {
	x, y := float64(c.X), float64(c.Y)
	return ai.Vec2{X: min(max(p.X, x+inset), x+1-inset), Y: min(max(p.Y, y+inset), y+1-inset)}
}

// offset returns the shortest vector from c to p.
func (c Cell) offset(p ai.Vec2) ai.Vec2 { return p.Sub(c.nearest(p, 0)) }

// distance returns the gap between c and a segment, or 0 if they meet.
func (c Cell) distance(a, b ai.Vec2) float64 {
	d := b.Sub(a)
	spanX, spanY := math.Abs(d.X), math.Abs(d.Y)
	apart := c.middle().Sub(a.Add(d.Scale(0.5)))
	if 2*math.Abs(apart.X) <= 1+spanX && 2*math.Abs(apart.Y) <= 1+spanY &&
		2*math.Abs(d.X*apart.Y-d.Y*apart.X) <= spanX+spanY {
		return 0 // no axis separates them
	}
	gap := min(c.offset(a).Len(), c.offset(b).Len())
	if squared := d.Dot(d); squared > 0 {
		for i := range 4 {
			corner := ai.Vec2{X: float64(c.X + i%2), Y: float64(c.Y + i/2)}.Sub(a)
			along := min(max(corner.Dot(d)/squared, 0), 1)
			gap = min(gap, corner.Dist(d.Scale(along)))
		}
	}
	return gap
}
