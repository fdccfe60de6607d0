package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components/internal/escape"
)

// This file holds what the nodes that steer by velocity add to a Walker.

// Drive sets the movement intent to a velocity, limited to the walker's speed. It does
// not plan a path round walls.
func (w *Walker) Drive(velocity ai.Vec2) { w.drive(velocity) }

// drive writes the intent to go at a velocity, up to the walker's speed.
func (w *Walker) drive(velocity ai.Vec2) {
	if speed := velocity.Len(); speed > 0 && speed < farthest {
		slower := *w
		slower.Speed = min(w.Speed, speed)
		slower.head(velocity.Unit())
	}
}

// slowTo caps the intent that has been written.
func (w *Walker) slowTo(speed float64) {
	if w.intent.Len() > speed {
		*w.intent = w.intent.Unit().Scale(speed)
	}
}

// closingRate is the share of a small gap that an agent closes in a second.
const closingRate = 4

// closing returns the speed at which to close a gap and not overshoot. It has the sign of the gap.
func (w *Walker) closing(gap float64) float64 {
	speed := math.Abs(gap) / max(1.0/closingRate, w.c.Delta().Seconds())
	if w.Acceleration > 0 {
		speed = min(speed, math.Sqrt(w.Acceleration*math.Abs(gap)))
	}
	return math.Copysign(speed, gap)
}

// isClear reports whether the agent can go straight to a point, over ground no dearer than its own.
func (w *Walker) isClear(to ai.Vec2) bool {
	return w.Map.IsOpen() || escape.IsClear(w.Map, w.At, to, w.Radius, w.Map.CostAt(w.At))
}

// hasRoom reports whether no wall stops a step. A body that overlaps a wall has room to go clear of it.
func (w *Walker) hasRoom(step ai.Vec2) bool {
	from := w.Map.Slide(w.At, ai.Vec2{}, w.Radius)
	return w.Map.CanWalk(from, from.Add(step), w.Radius)
}

// turningRoom is how far ahead the agent must notice a wall, to stop or turn in time.
func (w *Walker) turningRoom() float64 {
	room := max(w.stride(), w.Speed/10) + w.TurnRadius
	if w.Acceleration > 0 {
		room += w.Speed * w.Speed / (2 * w.Acceleration)
	}
	return room
}

// drop gives up a walk, for a node that goes on without it.
func (r *Walk) drop(c *ai.Context) {
	r.Cancel(c)
	r.Reset()
}

// lengthOf returns the length of the way from a point through the waypoints.
func lengthOf(from ai.Vec2, waypoints []ai.Vec2) (length float64) {
	for _, point := range waypoints {
		length, from = length+from.Dist(point), point
	}
	return length
}
