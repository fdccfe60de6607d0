package steer

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// halfPlane allows the velocities whose part along normal is at most bound.
// One whose bound is below zero is a demand to move.
type halfPlane struct {
	normal ai.Vec2
	bound  float64
	body   int32 // or nobody, for a wall
}

// rounding is the share of a speed that is put down to rounding.
const rounding = 1e-9

// solve returns the velocity nearest to the preferred one that the half-planes
// and a top speed allow. It never goes toward what it must not, but meets a demand
// only in part or not at all if there is no room, and then reports false.
// It borrows the room after the list's end.
func solve(planes *[]halfPlane, preferred ai.Vec2, top float64) (v ai.Vec2, enough bool) {
	count := len(*planes)
	list := *planes
	v, enough = capped(preferred, top), true
	for _, plane := range list[:count] {
		plane.bound = max(plane.bound, 0)
		v, _ = fit(list[count:], plane, v, preferred, top) // standing still is always allowed
		list = append(list, plane)
	}
	for _, plane := range list[:count] {
		for try := 0; plane.bound < 0 && try < 3; try++ {
			if fitted, ok := fit(list[count:], plane, v, preferred, top); ok {
				v, list = fitted, append(list, plane)
				break
			}
			plane.bound, enough = max(plane.bound, -top)/2.5, false
		}
	}
	*planes = list[:count]
	return v, enough
}

// fit takes v, the best velocity within the earlier half-planes, and returns the best within one more.
func fit(earlier []halfPlane, plane halfPlane, v, preferred ai.Vec2, top float64) (ai.Vec2, bool) {
	slack := top * rounding
	if plane.normal.Dot(v) <= plane.bound+slack {
		return v, true
	}
	if plane.bound < -top {
		return ai.Vec2{}, false
	}
	// The answer lies on the new edge, between low and high.
	middle, along := plane.normal.Scale(plane.bound), right(plane.normal)
	high := math.Sqrt(max(top*top-plane.bound*plane.bound, 0))
	low := -high
	for _, other := range earlier {
		switch slope, room := other.normal.Dot(along), other.bound-other.normal.Dot(middle)+slack; {
		case slope > 0 && room < high*slope:
			high = room / slope
		case slope < 0 && room < low*slope:
			low = room / slope
		case slope == 0 && room < 0:
			return ai.Vec2{}, false
		}
	}
	if low > high {
		return ai.Vec2{}, false
	}
	return middle.Add(along.Scale(min(max(preferred.Dot(along), low), high))), true
}

// addWalls adds the half-planes of the walls that stop a step.
func (c *Crowd) addWalls(m *mover, step ai.Vec2, longest float64) {
	if grid := m.walls.Grid(); grid != nil {
		c.addCells(m, grid, longest)
		return
	}
	// Another map shows its wall only by what a slide takes off the step.
	slid := m.walls.Slide(m.at, step, m.radius).Sub(m.at)
	if normal := step.Sub(slid).Unit(); normal != (ai.Vec2{}) {
		c.limits = append(c.limits, halfPlane{normal, max(normal.Dot(slid), 0) / c.seconds, nobody})
	}
}

// addCells adds a half-plane for each face and corner of a wall that a body could reach in a step.
func (c *Crowd) addCells(m *mover, grid *nav.Grid, step float64) {
	size := grid.CellSize()
	reach := m.radius + min(step, 2*size)
	span := ai.Vec2{X: reach, Y: reach}
	first, last, own := grid.CellAt(m.at.Sub(span)), grid.CellAt(m.at.Add(span)), grid.CellAt(m.at)
	isWall := func(x, y int) bool { return grid.Cost(nav.Cell{X: x, Y: y}) == nav.Blocked }
	if isWall(own.X, own.Y) {
		return // Move brings it out
	}
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			// A cell behind another is covered by it, and its corner would catch a body that slides past.
			dx, dy := min(max(own.X-x, -1), 1), min(max(own.Y-y, -1), 1)
			if !isWall(x, y) || dx != 0 && isWall(x+dx, y) || dy != 0 && isWall(x, y+dy) {
				continue
			}
			toMiddle := grid.Center(nav.Cell{X: x, Y: y}).Sub(m.at)
			toWall := toMiddle.Sub(ai.Vec2{X: min(max(toMiddle.X, -size/2), size/2), Y: min(max(toMiddle.Y, -size/2), size/2)})
			if distance := toWall.Len(); distance > 0 && distance < reach {
				c.limits = append(c.limits, halfPlane{toWall.Scale(1 / distance), max(distance-m.radius, 0) / c.seconds, nobody})
			}
		}
	}
}
