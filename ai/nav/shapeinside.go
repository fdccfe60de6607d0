package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Bounds returns the corners of the smallest rectangle that holds the shape. If the shape
// has no points, low is greater than high.
func (s Shape) Bounds() (low, high ai.Vec2) {
	low = ai.Vec2{X: math.Inf(1), Y: math.Inf(1)}
	high = low.Scale(-1)
	for _, p := range s.Points {
		low = ai.Vec2{X: min(low.X, p.X-s.Radius), Y: min(low.Y, p.Y-s.Radius)}
		high = ai.Vec2{X: max(high.X, p.X+s.Radius), Y: max(high.Y, p.Y+s.Radius)}
	}
	return low, high
}

// Contains reports whether a point is in the shape, or on its edge.
func (s Shape) Contains(p ai.Vec2) (inside bool) {
	for i, b := range s.Points {
		a := s.Points[max(i-1, 0)]
		if i == 0 && s.Closed {
			a = s.Points[len(s.Points)-1]
		}
		edge, part := b.Sub(a), 0.0
		if a != b {
			part = min(max(p.Sub(a).Dot(edge)/edge.Dot(edge), 0), 1)
		}
		if p.Dist(a.Add(edge.Scale(part))) <= s.Radius {
			return true
		}
		if s.Closed && (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+edge.X*(p.Y-a.Y)/edge.Y {
			inside = !inside
		}
	}
	return inside
}
