package escape

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// MaxPlaces is the most places that one search looks at.
const MaxPlaces = 2048

const (
	tableBits     = 12 // the table is at most half full
	longestStride = 16 // in units of the lattice
)

// point is a column and a row of the lattice.
type point struct{ x, y int32 }

var around = [...]point{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// place is what a search knows of a point.
type place struct {
	point
	at       ai.Vec2
	distance float64 // from the threat
	ground   float64 // the cost of its cell
	danger   float64 // over the square of the distance, it adds to the cost of the ground
	cost     float64 // of the best way here so far
	parent   int32   // the place before it on that way
	exposed  bool    // the threat is in sight
	done     bool    // its cost is final, or it is in a wall
}

// lattice is the points that a search may visit, and those that it has.
type lattice struct {
	view   nav.View
	radius float64
	origin ai.Vec2
	unit   float64 // between neighbouring points

	places []place                // the first is the start, which is not on the lattice
	table  [1 << tableBits]uint16 // a hash table of indexes into places; 0 is empty
}

// reset lays the points along the middle of the narrowest corridor that the body fits.
func (l *lattice) reset(view nav.View, cell, radius, safe float64) {
	l.view, l.radius, l.origin, l.unit = view, radius, ai.Vec2{}, cell
	if grid := view.Grid(); grid != nil {
		l.origin = grid.Origin()
	}
	if width := max(1, int(math.Ceil(2*radius/cell-1e-9))); width%2 == 1 {
		l.origin = l.origin.Add(ai.Vec2{X: cell / 2, Y: cell / 2})
	}
	// Cells that are tiny beside the body are taken several at a time, and those that are huge beside the run are split.
	for l.unit*4 <= radius {
		l.unit *= 2
	}
	for l.unit > safe/8 && l.unit > cell/1024 {
		l.unit /= 2
	}
	l.places = l.places[:0]
	clear(l.table[:])
}

// strideAt returns how many points a step from p may span: a power of two that keeps clear of walls, and within a limit.
func (l *lattice) strideAt(p ai.Vec2, limit float64) (stride int32) {
	for stride = 1; stride < longestStride; stride *= 2 {
		if longer := 2 * float64(stride) * l.unit; longer > limit || !l.view.Fits(p, l.radius+longer*0.7) {
			break
		}
	}
	return stride
}

// nearest returns the point nearest to p, of those whose column and row are multiples of stride.
func (l *lattice) nearest(p ai.Vec2, stride int32) point {
	p = p.Sub(l.origin).Scale(1 / (l.unit * float64(stride)))
	const half = 0.5 + 1e-6 // so that rounding errors do not decide a tie
	return point{int32(math.Floor(p.X+half)) * stride, int32(math.Floor(p.Y+half)) * stride}
}

func (l *lattice) position(p point) ai.Vec2 {
	return l.origin.Add(ai.Vec2{X: float64(p.x), Y: float64(p.y)}.Scale(l.unit))
}

// slot returns where the table holds a point's index, or should.
func (l *lattice) slot(p point) *uint16 {
	i := (uint32(p.x)*0x9E3779B1 + uint32(p.y)*0x85EBCA77) >> (32 - tableBits)
	for l.table[i] != 0 && l.places[l.table[i]].point != p {
		i = (i + 1) % uint32(len(l.table))
	}
	return &l.table[i]
}
