package nav

import (
	"iter"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Shape is a polygon, or a line through some points, in the game's units. It is plain data.
type Shape struct {
	Points []ai.Vec2
	Closed bool    // the last point joins the first, and the inside counts
	Radius float64 // thickens it on every side
}

// Rect returns the rectangle that has two opposite corners.
func Rect(a, b ai.Vec2) Shape { return Polygon(a, ai.Vec2{X: b.X, Y: a.Y}, b, ai.Vec2{X: a.X, Y: b.Y}) }

// Circle returns a disc.
func Circle(center ai.Vec2, radius float64) Shape {
	return Shape{Points: []ai.Vec2{center}, Radius: radius}
}

// Ellipse returns a polygon of 64 sides that fits in the ellipse with these radii along the two axes.
func Ellipse(center, radii ai.Vec2) Shape {
	points := make([]ai.Vec2, 64)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = center.Add(ai.Vec2{X: radii.X * cos, Y: radii.Y * sin})
	}
	return Polygon(points...)
}

// Polygon returns a polygon, which may be concave. Where it overlaps itself, every other layer is a hole.
func Polygon(points ...ai.Vec2) Shape { return Shape{Points: points, Closed: true} }

// Line returns a line of some width through the points, with round ends.
func Line(width float64, points ...ai.Vec2) Shape { return Shape{Points: points, Radius: width / 2} }

// Placed returns a copy that is turned about the origin, from the X axis toward the Y axis, and then moved.
func (s Shape) Placed(at ai.Vec2, degrees float64) Shape {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	s.Points = slices.Clone(s.Points)
	for i, p := range s.Points {
		s.Points[i] = at.Add(rotated(p, sin, cos))
	}
	return s
}

// Cells yields, row by row, each cell of the grid that a shape overlaps by any amount.
// An area does not count a cell whose edge it merely touches; a point or a line
// of no width does. A shape with a point that is not finite has no cells.
func (g *Grid) Cells(s Shape) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		o, ok := g.outlineOf(s)
		if !ok {
			return
		}
		first, last := o.bounds(g)
		if first.X > last.X {
			return
		}
		row := make([]bool, last.X-first.X+1)
		for y := first.Y; y <= last.Y; y++ {
			clear(row)
			o.mark(row, Cell{first.X, y})
			for x, marked := range row {
				if marked && !yield(Cell{first.X + x, y}) {
					return
				}
			}
		}
	}
}

// outline is a shape in cells.
type outline struct {
	points    []ai.Vec2 // a closed one ends with its first again
	closed    bool
	radius    float64 // below zero, it must go that far into a cell to count
	crossings []float64
}

// overlap is how far, in cells, an area must reach into a cell. Level editors round their numbers.
const overlap = 1e-4

func (g *Grid) outlineOf(s Shape) (o outline, ok bool) {
	o = outline{closed: s.Closed && len(s.Points) > 2, radius: s.Radius/g.cellSize - overlap}
	for _, p := range s.Points {
		if o.points = append(o.points, g.toCells(p)); !(o.points[len(o.points)-1].Len() < 1e100) {
			return o, false
		}
	}
	switch {
	case len(o.points) == 0 || !(s.Radius >= 0):
		return o, false
	case o.closed || len(o.points) == 1:
		o.points = append(o.points, o.points[0])
	}
	if !o.closed {
		o.radius = max(o.radius, thin)
	}
	return o, true
}

func (o *outline) bounds(g *Grid) (first, last Cell) {
	first, last = around(o.points[0], max(o.radius, 0))
	for _, p := range o.points {
		low, high := around(p, max(o.radius, 0))
		first, last = Cell{min(first.X, low.X), min(first.Y, low.Y)}, Cell{max(last.X, high.X), max(last.Y, high.Y)}
	}
	return Cell{max(first.X, 0), max(first.Y, 0)}, Cell{min(last.X, g.width-1), min(last.Y, g.height-1)}
}

// mark sets the cells of a row, which begins at a cell, that the outline passes or encloses.
func (o *outline) mark(row []bool, start Cell) {
	between := func(left, right float64) (first, last int) {
		return max(floor(left)-start.X, 0), min(floor(right)-start.X, len(row)-1)
	}
	top, middle, bottom := float64(start.Y)-o.radius, float64(start.Y)+0.5, float64(start.Y+1)+o.radius
	o.crossings = o.crossings[:0]
	for i, b := range o.points[1:] {
		a := o.points[i]
		if a.Y > b.Y {
			a, b = b, a
		}
		if b.Y < top || a.Y > bottom {
			continue
		}
		left, right := a.X, b.X
		if xAt := func(y float64) float64 { return a.X + (b.X-a.X)*((y-a.Y)/(b.Y-a.Y)) }; b.Y > a.Y {
			if left, right = xAt(max(top, a.Y)), xAt(min(bottom, b.Y)); o.closed && a.Y <= middle && b.Y > middle {
				o.crossings = append(o.crossings, xAt(middle))
			}
		}
		for x, last := between(min(left, right)-o.radius, max(left, right)+o.radius); x <= last; x++ {
			row[x] = row[x] || o.radius <= 0 || (Cell{start.X + x, start.Y}).distance(a, b) < o.radius
		}
	}
	slices.Sort(o.crossings)
	for i := 0; i+1 < len(o.crossings); i += 2 {
		for x, last := between(o.crossings[i]+0.5, o.crossings[i+1]-0.5); x <= last; x++ {
			row[x] = true
		}
	}
}
