package nav

import (
	"math"
	"math/bits"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	slack = 1e-9 // cells of overlap that are put down to rounding
	thin  = 1e-6 // the radius, in cells, given to lines and points so that cracks stop them
)

// Fits reports whether a circle at p is inside the grid and overlaps no blocked
// cell. It is false for a negative radius.
func (g *Grid) Fits(p ai.Vec2, radius float64) bool { return g.CanWalk(p, p, radius) }

// CanWalk reports whether a circle fits at every point of a segment.
func (g *Grid) CanWalk(from, to ai.Vec2, radius float64) bool {
	return g.passable(g.toCells(from), g.toCells(to), radius/g.cellSize)
}

func (g *Grid) passable(a, b ai.Vec2, radius float64) bool { return g.misses(&g.walls, a, b, radius) }

// misses reports whether a circle stays on the grid, and off some cells, all along a segment.
func (g *Grid) misses(cells *plane, a, b ai.Vec2, radius float64) bool {
	if !g.encloses(a, radius) || !g.encloses(b, radius) {
		return false
	}
	// The segment is laid along the lines of a bitmap, so as to cross the fewest.
	// Both of its directions are laid alike, so as to round alike.
	walls := &cells.rows
	if math.Abs(b.Y-a.Y) > math.Abs(b.X-a.X) {
		walls, a, b = &cells.columns, ai.Vec2{X: a.Y, Y: a.X}, ai.Vec2{X: b.Y, Y: b.X}
	}
	if b.Y < a.Y || b.Y == a.Y && b.X < a.X {
		a, b = b, a
	}
	return !walls.stops(a, b, larger(radius, thin))
}

// stops reports whether a body that goes from a to b, which is on the same line or a later one, touches a set cell.
func (walls *bitmap) stops(a, b ai.Vec2, radius float64) bool {
	d := b.Sub(a)
	left, right := max(int(smaller(a.X, b.X)-radius), 0), min(int(larger(a.X, b.X)+radius), walls.length-1)
	firstLine, lastLine := max(int(a.Y-radius), 0), min(int(b.Y+radius), walls.lines-1)

	// The body sweeps a band, which covers from low to high of each line.
	low, high, slope := 0.0, float64(maxSide), 0.0
	if lastLine-firstLine > 1 && d.Y > thin {
		slope = d.X / d.Y
		middle, half := a.X+slope*(float64(firstLine)+0.5-a.Y), math.Abs(slope)/2+radius*math.Sqrt(1+slope*slope)
		low, high = middle-half, middle+half
	}
	for line := firstLine; line <= lastLine; line, low, high = line+1, low+slope, high+slope {
		for first, last := int(max(int64(low), int64(left))), int(min(int64(high), int64(right))); first <= last; first += 64 {
			for set := walls.inner(line, first) & lowBits(last-first); set != 0; set &= set - 1 {
				if (Cell{first + bits.TrailingZeros64(set), line}).distance(a, b) < radius-slack {
					return true
				}
			}
		}
	}
	return false
}

// encloses reports whether a circle is within the grid's edges. NaN gives false.
func (g *Grid) encloses(p ai.Vec2, radius float64) bool {
	margin := radius - slack
	return radius >= 0 && p.X >= 0 && p.Y >= 0 && p.X < float64(g.width) && p.Y < float64(g.height) &&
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
	return ai.Vec2{X: smaller(larger(p.X, x+inset), x+1-inset), Y: smaller(larger(p.Y, y+inset), y+1-inset)}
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
	fromA, fromB := c.offset(a), c.offset(b)
	gap := smaller(fromA.Dot(fromA), fromB.Dot(fromB))
	if squared := d.Dot(d); squared > 0 {
		for i := range 4 {
			corner := ai.Vec2{X: float64(c.X + i%2), Y: float64(c.Y + i/2)}.Sub(a)
			if along := corner.Dot(d); along > 0 && along < squared {
				gap = smaller(gap, cross(corner, d)*cross(corner, d)/squared)
			}
		}
	}
	return math.Sqrt(gap)
}
