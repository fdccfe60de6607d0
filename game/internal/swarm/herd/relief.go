package herd

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Relief is the shape of the land at a point. Each field is how far inside that
// feature the point is, in pixels, and is negative outside it.
type Relief struct{ Water, Rock, Marsh float64 }

// Wading is how far from the shore the water is shallow enough to stand in.
const Wading = 11

// A stroke is a feature's outline before the seed roughens it: a line with round ends.
type stroke struct{ x0, y0, x1, y1, radius float64 }

var (
	lakes   = []stroke{{700, 370, 775, 335, 56}, {690, 390, 655, 440, 36}, {130, 520, 165, 535, 30}}
	ridges  = []stroke{{385, -20, 425, 135, 17}, {440, 225, 405, 395, 18}, {385, 480, 400, 540, 14}, {745, 120, 865, 150, 14}, {120, 235, 215, 205, 13}}
	marshes = []stroke{{585, 420, 600, 500, 44}, {850, 300, 865, 330, 36}, {195, 560, 235, 570, 30}}
)

// ReliefAt returns the shape of the land at p.
func (l *Land) ReliefAt(p ai.Vec2) Relief {
	bent := p.Add(ai.Vec2{X: l.Noise(p, 70, 1), Y: l.Noise(p, 70, 2)}.Scale(16))
	rough := l.Noise(p, 19, 3)
	return Relief{
		Water: inside(lakes, bent) + 2.5*rough,
		Rock:  inside(ridges, bent) + 5*rough + 2*l.Noise(p, 7, 4),
		Marsh: inside(marshes, bent) - 9*rough,
	}
}

func inside(strokes []stroke, p ai.Vec2) float64 {
	deepest := math.Inf(-1)
	for _, s := range strokes {
		if depth := s.radius - gap(p, ai.Vec2{X: s.x0, Y: s.y0}, ai.Vec2{X: s.x1, Y: s.y1}); depth > deepest {
			deepest = depth
		}
	}
	return deepest
}

// gap returns the distance from p to the segment from a to b.
func gap(p, a, b ai.Vec2) float64 {
	line := b.Sub(a)
	return p.Dist(a.Add(line.Scale(clamp(p.Sub(a).Dot(line) / (line.Dot(line) + 1e-9)))))
}

// Noise returns one of the seed's smooth patterns, from -1 to 1, whose bumps are about size apart.
func (l *Land) Noise(p ai.Vec2, size float64, pattern uint64) float64 {
	x, y := p.X/size, p.Y/size
	left, top := math.Floor(x), math.Floor(y)
	corner := func(dx, dy int64) float64 {
		return float64(int32(hash(l.seed+pattern<<56+uint64(int64(left)+dx)<<24+uint64(int64(top)+dy)))) / (1 << 31)
	}
	blend := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	return blend(blend(corner(0, 0), corner(1, 0), x-left), blend(corner(0, 1), corner(1, 1), x-left), y-top)
}
