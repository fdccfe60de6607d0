package nav

import (
	"fmt"
	"iter"
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Hexes describes a map of hexagons in columns and rows, as Tiled lays them out. They
// have a point at the top, and each odd row is shifted right by half a hex, unless Flat or Even says otherwise.
type Hexes struct {
	Columns, Rows int
	Side          float64 // the length of a side: of the two upright ones or, if Flat, the two level ones

	Size   ai.Vec2 // the width and height of one hex; zero means regular hexagons
	Origin ai.Vec2 // the top left corner of the whole map
	Flat   bool    // they have a flat top, and each odd column is shifted down
	Even   bool    // the even rows or columns are shifted, and not the odd ones
}

// maxHexes keeps a map's memory within a few gigabytes.
const maxHexes = 1 << 20

// Check returns an error if a count or a length is out of range.
func (h Hexes) Check() error {
	size, _ := h.upright()
	switch {
	case h.Columns < 1 || h.Rows < 1 || h.Columns > maxHexes/h.Rows:
		return fmt.Errorf("there are %d by %d hexes; use at least 1 by 1, and up to %d in all", h.Columns, h.Rows, maxHexes)
	case !(size.X > 0 && size.Y > 0 && h.Side >= 0 && h.Side <= size.Y):
		return fmt.Errorf("the side is %v and the size %v; use a side above zero, or a size that has room for it", h.Side, h.Size)
	case !finite(h.Origin.Len() + size.Scale(maxHexes).Len()):
		return fmt.Errorf("the origin is %v and the size %v; use finite numbers", h.Origin, h.turn(size))
	}
	return nil
}

// Waypoints returns a new map with an open waypoint in the middle of each hex, joined to its
// neighbours. For regular hexagons, the corridors are as wide as a side is long. It panics if [Hexes.Check] fails.
func (h Hexes) Waypoints() *Waypoints {
	if err := h.Check(); err != nil {
		panic(fmt.Sprintf("nav.Hexes.Waypoints: %v", err))
	}
	// The corridors just cover the triangle between three hexes.
	size, pitch := h.upright()
	w := NewWaypoints(2 * size.X * pitch / (size.X + 2*math.Hypot(size.X/2, pitch)))
	for i := range h.Columns * h.Rows {
		w.Add(h.Center(h.Cell(i)), Ground{})
		for other := range h.Neighbours(h.Cell(i)) {
			if before, _ := h.Waypoint(other); before < i {
				w.Connect(before, i)
			}
		}
	}
	return w
}

// Waypoint returns the number of a hex's waypoint, or false if the hex is outside the map.
func (h Hexes) Waypoint(c Cell) (int, bool) {
	return c.Y*h.Columns + c.X, c.X >= 0 && c.X < h.Columns && c.Y >= 0 && c.Y < h.Rows
}

// Cell returns the column and row of a waypoint's hex.
func (h Hexes) Cell(waypoint int) Cell { return Cell{waypoint % h.Columns, waypoint / h.Columns} }

// Center returns the middle of a hex.
func (h Hexes) Center(c Cell) ai.Vec2 {
	size, pitch := h.upright()
	c = h.turnCell(c)
	return h.Origin.Add(h.turn(ai.Vec2{X: (float64(c.X) + 0.5 + float64(h.shift(c.Y))/2) * size.X, Y: float64(c.Y)*pitch + size.Y/2}))
}

// CellAt returns the hex that holds a point. It is outside the map if the point is.
func (h Hexes) CellAt(p ai.Vec2) Cell {
	size, pitch := h.upright()
	p = h.turn(p.Sub(h.Origin))
	across := func(row int) float64 { return p.X/size.X - float64(h.shift(row))/2 }
	row := floor(p.Y / pitch)
	// Beside the point at the top of a hex lie the two hexes above.
	if aside := math.Abs(across(row) - math.Floor(across(row)) - 0.5); p.Y-float64(row)*pitch < aside*(size.Y-h.Side) {
		row--
	}
	return h.turnCell(Cell{floor(across(row)), row})
}

// Neighbours yields the hexes of the map that touch one: up to six.
func (h Hexes) Neighbours(c Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		from := h.turnCell(c)
		right := h.shift(from.Y)
		for _, step := range [...]Cell{{right - 1, -1}, {right, -1}, {-1, 0}, {1, 0}, {right - 1, 1}, {right, 1}} {
			other := h.turnCell(from.add(step))
			if _, has := h.Waypoint(other); has && !yield(other) {
				return
			}
		}
	}
}

// upright returns the size of a hex and the distance between rows, with a flat map turned so that its hexes have a point at the top.
func (h Hexes) upright() (size ai.Vec2, pitch float64) {
	if size = h.turn(h.Size); size == (ai.Vec2{}) {
		size = ai.Vec2{X: math.Sqrt(3) * h.Side, Y: 2 * h.Side}
	}
	return size, (size.Y + h.Side) / 2
}

// shift returns 1 for a row that is shifted, and else 0.
func (h Hexes) shift(row int) int { return row&1 ^ oneIf(h.Even) }

func (h Hexes) turn(v ai.Vec2) ai.Vec2 {
	if h.Flat {
		return ai.Vec2{X: v.Y, Y: v.X}
	}
	return v
}

func (h Hexes) turnCell(c Cell) Cell {
	if h.Flat {
		return Cell{c.Y, c.X}
	}
	return c
}
