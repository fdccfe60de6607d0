package level

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

const (
	maxHexes = 1 << 18
	hexWork  = 16 // to paint one, beside a square
)

// hexagons is the surface of a hexagonal or staggered level.
type hexagons struct {
	Layout
	waypoints *nav.Waypoints
}

func newHexagons(l Layout, cellSize float64) (surface, error) {
	switch err := l.Hexes.Check(); {
	case err != nil:
		return nil, err
	case cellSize != 0:
		return nil, fmt.Errorf("the cell size is %v, but a %s level has a waypoint for each of its own cells; use 0", cellSize, l.Orientation)
	case l.Hexes.Columns*l.Hexes.Rows > maxHexes:
		return nil, fmt.Errorf("it is %d by %d cells; a %s level can have at most %d", l.Width, l.Height, l.Orientation, maxHexes)
	}
	return &hexagons{l, l.Hexes.Waypoints()}, nil
}

func (h *hexagons) lay(p ai.Vec2, m meaning) {
	if i, has := h.Hexes.Waypoint(h.Hexes.CellAt(p)); has && m.covers(h.waypoints.Ground(i)) {
		h.waypoints.SetGround(i, m.ground)
	}
}

func (h *hexagons) fill(layer *Layer, c nav.Cell, ground nav.Ground) int {
	h.lay(h.Center(c).Add(layer.Offset), meaning{ground: ground, opens: true})
	return hexWork
}

// paint takes the cells whose middles are inside an area, or else the one at its own middle, and those that a line passes through.
func (h *hexagons) paint(shape nav.Shape, m meaning) int {
	if !shape.Closed {
		return h.trace(shape.Points, m)
	}
	low, high := bounds(shape.Points)
	first, last := h.Hexes.CellAt(low), h.Hexes.CellAt(high)
	work, found := hexWork, false
	for y := max(first.Y-1, 0); y <= min(last.Y+1, h.Hexes.Rows-1) && work <= maxWork; y++ {
		for x := max(first.X-1, 0); x <= min(last.X+1, h.Hexes.Columns-1) && work <= maxWork; x++ {
			if center := h.Hexes.Center(nav.Cell{X: x, Y: y}); encloses(shape.Points, center) {
				h.lay(center, m)
				found = true
			}
			work += hexWork + len(shape.Points)
		}
	}
	if !found {
		h.lay(low.Add(high).Scale(0.5), m)
	}
	return work
}

func (h *hexagons) trace(points []ai.Vec2, m meaning) (work int) {
	for i, to := range points[1:] {
		from := points[i]
		steps := math.Ceil(from.Dist(to)/(h.waypoints.Width()/4)) + 1
		if work += int(min(steps*hexWork, maxWork+1)); work > maxWork {
			break
		}
		for step := 0.0; step <= steps; step++ {
			h.lay(from.Add(to.Sub(from).Scale(step/steps)), m)
		}
	}
	return work
}

func encloses(polygon []ai.Vec2, p ai.Vec2) (inside bool) {
	a := polygon[len(polygon)-1]
	for _, b := range polygon {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// setLink moves each end to the middle of its cell, where it is sure to be on the graph.
func (h *hexagons) setLink(name string, link nav.Link) error {
	err := checkEnds(link, func(p ai.Vec2) (nav.Ground, bool) {
		if i, has := h.Hexes.Waypoint(h.Hexes.CellAt(p)); has {
			return h.waypoints.Ground(i), true
		}
		return nav.Ground{}, false
	})
	if err != nil {
		return err
	}
	link.From, link.To = h.Center(h.CellAt(link.From)), h.Center(h.CellAt(link.To))
	if err := link.Check(); err != nil {
		return err
	}
	h.waypoints.SetLink(name, link)
	return nil
}

func (h *hexagons) finish(l *Level) {
	if h.Hexes.Side == 0 {
		h.closeCorners()
	}
	l.Grid, l.Map = nil, h.waypoints
}

// closeCorners parts two diamonds that touch only at a corner, if a blocked one touches it too.
func (h *hexagons) closeCorners() {
	w := h.waypoints
	for i := range w.Len() {
		step := nav.Cell{X: 1}
		if h.Hexes.Flat {
			step = nav.Cell{Y: 1}
		}
		c := h.Hexes.Cell(i)
		next, has := h.Hexes.Waypoint(nav.Cell{X: c.X + step.X, Y: c.Y + step.Y})
		if !has {
			continue
		}
		around := slices.Collect(w.Neighbours(next))
		if slices.ContainsFunc(slices.Collect(w.Neighbours(i)), func(other int) bool { return w.Ground(other).Blocked && slices.Contains(around, other) }) {
			w.Disconnect(i, next)
		}
	}
}
