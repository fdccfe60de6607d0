package tactics

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// lattice is the parameter of the sources that fill an area with rows of points.
// The rows are fixed in the world, so an agent that walks on is offered the same points again.
type lattice struct {
	spacing ai.Value[float64] `ai:"spacing" min:"0" unit:"units" doc:"The distance between points. If left out, there are up to about 256, at the middles of a grid's cells."`
}

const usualPoints = 256

// fill appends the points between two corners that keep accepts.
func (l lattice) fill(c *ai.Context, list []ai.Point, low, high ai.Vec2, keep func(ai.Vec2) bool) []ai.Point {
	size := high.Sub(low)
	gap, origin := l.spacing.Get(c), ai.Vec2{}
	grid := components.MapOf(world.Of(c), "").BaseGrid()
	if !(gap > 0) {
		if gap = gapFor(size, usualPoints); grid != nil && min(size.X, size.Y) >= 2*grid.CellSize() {
			gap = math.Ceil(gap/grid.CellSize()) * grid.CellSize()
		}
	} else if least := gapFor(size, MaxPoints-usualPoints); gap < least {
		c.Warn("the spacing would give more than about 4000 points, so it is widened; use a larger one")
		gap = least
	}
	if grid != nil {
		origin = grid.Center(nav.Cell{})
	}
	if !(gap > 0 && gap < math.Inf(1) && size.X >= 0 && size.Y >= 0) {
		return list
	}
	left, columns := rows(low.X, high.X, origin.X, gap)
	top, lines := rows(low.Y, high.Y, origin.Y, gap)
	for y := range lines {
		for x := range columns {
			if at := (ai.Vec2{X: left + float64(x)*gap, Y: top + float64(y)*gap}); keep(at) {
				list = append(list, ai.Point{At: at})
			}
		}
	}
	return list
}

// gapFor returns the spacing at which about that many points fill a rectangle, however thin.
func gapFor(size ai.Vec2, count float64) float64 {
	return max(math.Sqrt(size.X*size.Y/count), 8*max(size.X, size.Y)/count)
}

// rows returns the first row between two bounds, and how many there are. Bounds that miss them all get one in the middle.
func rows(low, high, origin, gap float64) (first float64, count int) {
	if first = origin + math.Ceil((low-origin)/gap)*gap; !(first >= low && first <= high) {
		return (low + high) / 2, 1
	}
	return first, int((high-first)/gap) + 1
}

func (l lattice) fillDisc(c *ai.Context, list []ai.Point, centre ai.Vec2, radius float64) []ai.Point {
	corner := ai.Vec2{X: radius, Y: radius}
	return l.fill(c, list, centre.Sub(corner), centre.Add(corner), func(at ai.Vec2) bool { return at.Dist(centre) <= radius })
}

// Disc offers rows of points within a distance of a place.
func Disc[P components.Place](round P, within float64) AreaPoints {
	return AreaPoints{middle: newMiddle(round), within: ai.Const(within)}
}

// Rectangle offers rows of points in a rectangle that has a place at its middle.
func Rectangle[P components.Place](round P, size ai.Vec2) AreaPoints {
	return AreaPoints{middle: newMiddle(round), size: ai.Const(size)}
}

// AreaPoints is what [Disc] and [Rectangle] return.
type AreaPoints struct {
	middle
	within ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"The radius of a disc."`
	size   ai.Value[ai.Vec2] `ai:"size" doc:"Instead of within: the width and height of a rectangle."`
	lattice
}

// Spacing sets the distance between points. By default there are up to about 256, at the middles of a grid's cells.
func (p AreaPoints) Spacing(distance float64) AreaPoints {
	p.spacing = ai.Const(distance)
	return p
}

// Kind implements [ai.Part].
func (AreaPoints) Kind() ai.Kind {
	return ai.Kind{Name: "area", Summary: "Rows of points in a disc or a rectangle round a place."}
}

// BuildPoints implements [ai.Points].
func (p AreaPoints) BuildPoints(b *ai.Builder) ai.PointsFunc {
	if size, _ := p.size.Constant(); p.within.IsSet() == p.size.IsSet() {
		b.Errorf(nil, "an area is a disc or a rectangle; give either within or size")
	} else if size.X < 0 || size.Y < 0 {
		b.Errorf("size", "size is [%v, %v]; use zero or more", size.X, size.Y)
	}
	locate := p.locator(b)
	return func(c *ai.Context, list []ai.Point) []ai.Point {
		centre, ok := locate(c)
		switch {
		case !ok:
			return list
		case p.within.IsSet():
			return p.fillDisc(c, list, centre, p.within.Get(c))
		}
		half := p.size.Get(c).Scale(0.5)
		return p.fill(c, list, centre.Sub(half), centre.Add(half), func(ai.Vec2) bool { return true })
	}
}

// Inside offers rows of points in a shape, such as an area of a level, or in the shape that a key holds.
func Inside[S nav.Shape | ai.Key[nav.Shape]](shape S) InsidePoints {
	return InsidePoints{shape: ai.ValueOf[nav.Shape](shape)}
}

// InsidePoints is what [Inside] returns.
type InsidePoints struct {
	shape ai.Value[nav.Shape] `ai:"the shape,main" doc:"A key of type nav.Shape, or the shape itself."`
	lattice
}

// Spacing is as for [AreaPoints.Spacing].
func (p InsidePoints) Spacing(distance float64) InsidePoints {
	p.spacing = ai.Const(distance)
	return p
}

// Kind implements [ai.Part].
func (InsidePoints) Kind() ai.Kind {
	return ai.Kind{Name: "inside", Summary: "Rows of points in a shape, such as an area of a level."}
}

func (InsidePoints) listsNoEntities() {}

// BuildPoints implements [ai.Points].
func (p InsidePoints) BuildPoints(*ai.Builder) ai.PointsFunc {
	return func(c *ai.Context, list []ai.Point) []ai.Point {
		shape := p.shape.Get(c)
		low, high := shape.Bounds()
		return p.fill(c, list, low, high, shape.Contains)
	}
}

// Cover offers the points within a distance of the agent where a threat could see no part of its body.
func Cover[T components.Target](threat T, within float64) CoverPoints {
	p := CoverPoints{within: ai.Const(within)}
	p.threat, p.find = components.PlaceParams(threat)
	return p
}

// CoverPoints is what [Cover] returns.
type CoverPoints struct {
	threat ai.Value[any]      `ai:"the threat,main,optional" doc:"A point, or a key that holds a point or an entity."`
	find   components.Locator `ai:"a function for the threat"`
	within ai.Value[float64]  `ai:"within" default:"250" min:"0" unit:"units" doc:"How far from the agent to look."`
	lattice
}

// Spacing is as for [AreaPoints.Spacing].
func (p CoverPoints) Spacing(distance float64) CoverPoints {
	p.spacing = ai.Const(distance)
	return p
}

// Kind implements [ai.Part].
func (CoverPoints) Kind() ai.Kind {
	return ai.Kind{Name: "cover", Summary: "The points near the agent where the threat could see no part of its body."}
}

func (CoverPoints) listsNoEntities() {}

// BuildPoints implements [ai.Points].
func (p CoverPoints) BuildPoints(b *ai.Builder) ai.PointsFunc {
	if p.find == nil && !p.threat.IsSet() {
		b.Errorf(nil, "the threat is missing; give a point as [x, y], or a key of type vec2 or entity")
	}
	b.Effort(6)
	locate := components.Locate(b, "the threat", p.threat, p.find)
	return func(c *ai.Context, list []ai.Point) []ai.Point {
		threat, known := locate(c)
		here, placed := world.OwnPosition(c)
		if !known || !placed {
			return list
		}
		first, radius := len(list), 0.0
		if body := world.Own(c, components.Movement); body != nil {
			radius = body.Radius
		}
		list = p.fillDisc(c, list, here, p.within.Get(c))
		view := components.MapOf(world.Of(c), "")
		for i := first; i < len(list); i++ {
			if isExposed(view, threat, list[i].At, radius) {
				list[i].Unfit = "the threat sees it"
			}
		}
		return list
	}
}

// isExposed reports whether an eye sees the middle or either side of a body.
func isExposed(view nav.View, eye, at ai.Vec2, radius float64) bool {
	if view.InSight(eye, at) {
		return true
	}
	way := at.Sub(eye).Unit().Scale(radius)
	side := ai.Vec2{X: -way.Y, Y: way.X}
	return radius > 0 && (view.InSight(eye, at.Add(side)) || view.InSight(eye, at.Sub(side)))
}
