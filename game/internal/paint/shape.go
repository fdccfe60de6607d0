package paint

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// A Shape is an area that a Canvas can fill.
type Shape struct {
	low, high ai.Vec2                 // corners of a box around it
	distance  func(p ai.Vec2) float64 // to its edge; negative inside
}

// Box returns a rectangle from its top left corner, its size and the radius of its corners.
func Box(x, y, width, height, radius float64) Shape {
	return Shape{ai.Vec2{X: x, Y: y}, ai.Vec2{X: x + width, Y: y + height}, func(p ai.Vec2) float64 {
		dx := math.Abs(p.X-x-width/2) - width/2 + radius
		dy := math.Abs(p.Y-y-height/2) - height/2 + radius
		return ai.Vec2{X: max(dx, 0), Y: max(dy, 0)}.Len() + min(max(dx, dy), 0) - radius
	}}
}

// Circle returns a disc around a centre.
func Circle(x, y, radius float64) Shape {
	return Box(x-radius, y-radius, 2*radius, 2*radius, radius)
}

// Line returns a stroke with round ends.
func Line(x0, y0, x1, y1, width float64) Shape {
	return Polygon(x0, y0, x1, y1).Grow(width / 2)
}

// Polygon returns the area inside the corners x0, y0, x1, y1 and so on.
func Polygon(xy ...float64) Shape {
	corners := make([]ai.Vec2, len(xy)/2)
	low, high := ai.Vec2{X: xy[0], Y: xy[1]}, ai.Vec2{X: xy[0], Y: xy[1]}
	for i := range corners {
		c := ai.Vec2{X: xy[2*i], Y: xy[2*i+1]}
		corners[i] = c
		low = ai.Vec2{X: min(low.X, c.X), Y: min(low.Y, c.Y)}
		high = ai.Vec2{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
	}
	return Shape{low, high, func(p ai.Vec2) float64 {
		nearest, sign := math.Inf(1), 1.0
		for i, a := range corners {
			edge := corners[(i+1)%len(corners)].Sub(a)
			along := clamp(p.Sub(a).Dot(edge) / max(edge.Dot(edge), 1e-12))
			nearest = min(nearest, p.Dist(a.Add(edge.Scale(along))))
			if (a.Y > p.Y) != (a.Y+edge.Y > p.Y) && p.X < a.X+edge.X*(p.Y-a.Y)/edge.Y {
				sign = -sign
			}
		}
		return sign * nearest
	}}
}

// Grow returns s with its edge moved outwards, or inwards if by is negative.
func (s Shape) Grow(by float64) Shape {
	margin := ai.Vec2{X: by, Y: by}
	return Shape{s.low.Sub(margin), s.high.Add(margin), func(p ai.Vec2) float64 { return s.distance(p) - by }}
}

// Edge returns a stroke along the edge of s.
func (s Shape) Edge(width float64) Shape {
	return Shape{s.low, s.high, func(p ai.Vec2) float64 { return math.Abs(s.distance(p)) }}.Grow(width / 2)
}

// Move returns s shifted by x and y.
func (s Shape) Move(x, y float64) Shape {
	by := ai.Vec2{X: x, Y: y}
	return Shape{s.low.Add(by), s.high.Add(by), func(p ai.Vec2) float64 { return s.distance(p.Sub(by)) }}
}

// Within returns the part of s that lies inside mask.
func (s Shape) Within(mask Shape) Shape {
	return Shape{s.low, s.high, func(p ai.Vec2) float64 { return max(s.distance(p), mask.distance(p)) }}
}

func clamp(v float64) float64 { return max(0, min(1, v)) }
