package inspector

import (
	"image"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// gridView is the part of a grid that is on screen.
type gridView struct {
	screen   ui.Rect
	cells    image.Rectangle
	cellSide float64 // on screen, in the overlay's units
}

// viewOf takes the camera to be affine: it may pan, zoom, flip, turn and shear.
func viewOf(grid *nav.Grid, screen ui.Rect, project func(ai.Vec2) ai.Vec2) gridView {
	columns, rows := grid.Size()
	width, height := float64(columns), float64(rows)
	origin := project(grid.Origin())
	across := project(gridPoint(grid, width, 0)).Sub(origin).Scale(1 / width)
	down := project(gridPoint(grid, 0, height)).Sub(origin).Scale(1 / height)
	area := cross(across, down)
	left, top, right, bottom := width, height, 0.0, 0.0
	for _, corner := range [...]ai.Vec2{{}, {X: screen.W}, {Y: screen.H}, {X: screen.W, Y: screen.H}} {
		offset := corner.Sub(origin)
		x, y := cross(offset, down)/area, cross(across, offset)/area
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	if area == 0 || !(left < right && top < bottom) {
		return gridView{screen: screen, cellSide: 1}
	}
	cells := image.Rect(int(max(left, 0)), int(max(top, 0)), int(math.Ceil(min(right, width))), int(math.Ceil(min(bottom, height))))
	return gridView{screen, cells, math.Sqrt(math.Abs(area))}
}

func cross(a, b ai.Vec2) float64 { return a.X*b.Y - a.Y*b.X }

// gridPoint returns the point of the world that is x and y cells from a grid's origin.
func gridPoint(grid *nav.Grid, x, y float64) ai.Vec2 {
	return grid.Origin().Add(ai.Vec2{X: x, Y: y}.Scale(grid.CellSize()))
}

// blocks thins the view out into squares of stride cells a side, each at least so wide on screen.
// They are counted from the grid's origin, so they stay put as the camera pans.
func (v gridView) blocks(least float64) (blocks image.Rectangle, stride int) {
	stride = int(max(1, min(math.Ceil(least/v.cellSide), 1<<15)))
	return coarsen(v.cells, stride), stride
}

// coarsen returns the squares of a side that cover r, which has no negative corner.
func coarsen(r image.Rectangle, side int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Div(side), Max: r.Max.Add(image.Pt(side-1, side-1)).Div(side)}
}

// standIn returns an open cell to stand for a block: its middle, or else one near that on its diagonal.
func standIn(grid *nav.Grid, x, y, stride int) (c nav.Cell, open bool) {
	for i := range min(stride, 4) {
		offset := (stride/2 + i) % stride
		if c = (nav.Cell{X: x*stride + offset, Y: y*stride + offset}); grid.Cost(c) != nav.Blocked {
			return c, true
		}
	}
	return c, false
}

// touches reports whether the box that two points span meets the screen.
func (v gridView) touches(a, b ai.Vec2) bool {
	return (a.X >= 0 || b.X >= 0) && (a.Y >= 0 || b.Y >= 0) && (a.X <= v.screen.W || b.X <= v.screen.W) && (a.Y <= v.screen.H || b.Y <= v.screen.H)
}
