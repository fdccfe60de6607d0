// Package walk turns a goal into movement intent, for every stock node that moves.
package walk

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Body has the fields of components.MovementData, to which it converts.
type Body struct {
	Intent     ai.Vec2
	Speed      float64
	Radius     float64
	Arrival    float64
	Separation float64
}

// Walker is an agent that can move, in one tick. Its Body is a copy, which a
// node may change for its own walk.
type Walker struct {
	Body
	At     ai.Vec2
	Grid   *nav.Grid // nil for none
	intent *ai.Vec2
	c      *ai.Context
	host   *host.Host
}

// For returns the walker for the agent of c, or false if it has no position.
func For(c *ai.Context, body *Body) (w Walker, ok bool) {
	agent := host.Of(c)
	w = Walker{Body: *body, Grid: agent.Host().Grid, intent: &body.Intent, c: c, host: agent.Host()}
	w.At, ok = w.host.Position(agent.Entry)
	return w, ok
}

// Reach is how near counts as arrived when nothing else is said. It is never
// zero, since a game's physics need not land on a point.
func (w *Walker) Reach() float64 { return max(w.Radius, w.Speed/100) }

// AtLeastAHair returns a distance that rounding cannot keep an agent from coming within.
func (w *Walker) AtLeastAHair(within float64) float64 {
	if hair := w.Speed / 1e6; !(within > hair) {
		return hair
	}
	return within
}

// farthest also keeps NaN out of the intent.
const farthest = 1e150

// Walk moves along r until within that distance of goal, and fails if there is no way.
func (w *Walker) Walk(r *Route, goal ai.Vec2, within float64) ai.Status {
	left := w.At.Dist(goal)
	if w.Speed <= 0 && left > within {
		w.c.Warn("the agent's speed is 0, so it never arrives; set Speed in its Movement component")
	}
	switch {
	case left <= within:
		return ai.Success
	case !(left < farthest):
		return ai.Failure
	case w.Grid == nil:
		w.steer(goal, left)
	default:
		r.advance(w.At, w.Grid.CellSize()/16, within*rim/2)
		if (r.asking || r.isStale(w.Grid, w.At, goal)) && w.Plan(r, goal, within) == ai.Failure {
			return ai.Failure
		}
		// While a search waits for its turn, what is left of the old path will do.
		if r.next < len(r.path) {
			w.steer(r.path[r.next], left)
		}
	}
	return ai.Running
}

// rim is the share of the distance that counts as arrived by which a path ends
// inside it, so that its end is sure to count.
const rim = 0.1

// Plan finds a route. It fails if there is no way, and is running while the
// search waits for its share of the budget.
func (w *Walker) Plan(r *Route, goal ai.Vec2, within float64) ai.Status {
	if w.Grid == nil || w.At.Dist(goal) <= within {
		r.Drop()
		return ai.Success
	}
	if !r.asking {
		r.asked, r.askedOn = nav.Route{From: w.At, To: goal, Radius: w.Radius, Within: within * (1 - rim)}, w.Grid.Revision()
	}
	path, status := w.host.FindPath(w.c, r.asked, r.path)
	if r.asking = status == ai.Running; !r.asking {
		r.path, r.next, r.from, r.goal, r.revision = path, 0, r.asked.From, r.asked.To, r.askedOn
	}
	if status == ai.Failure && w.Grid.Cost(w.Grid.CellAt(w.At)) == nav.Blocked {
		w.c.Warn("the agent is in a wall or off the grid, and finds no way from there; put it on an open cell")
	}
	if status == ai.Failure && hasMoved(w.Grid, w.At, r.asked.To, goal) {
		return w.Plan(r, goal, within) // that was the answer to an old question
	}
	return status
}

// Head writes the intent to go in a direction, a unit vector, at full speed.
func (w *Walker) Head(direction ai.Vec2) { *w.intent = w.apart(direction, 1).Scale(w.Speed) }

// slowest is the share of its speed that an arriving agent keeps.
const slowest = 0.25

// steer writes the intent toward a point, left units from the end of the walk.
// It asks for no more than gets there by the next tick.
func (w *Walker) steer(toward ai.Vec2, left float64) {
	speed, offset := w.Speed, toward.Sub(w.At)
	if left < w.Arrival {
		speed *= max(slowest, left/w.Arrival)
	}
	if dt := w.c.Delta().Seconds(); dt > 0 {
		speed = min(speed, offset.Len()/dt)
	}
	// Separation fades near the goal, or a crowd would keep its members from arriving.
	*w.intent = w.apart(offset.Unit(), min(1, left/(2*w.Separation))).Scale(speed)
}

// maxPush is below 1, so that an agent always gains ground.
const maxPush = 0.9

// apart bends a direction away from the agent's neighbours.
func (w *Walker) apart(direction ai.Vec2, strength float64) ai.Vec2 {
	if w.Separation <= 0 {
		return direction
	}
	hits := w.host.Group(w.host.Movement).Near(w.At, w.Separation, host.BorrowHits(w.c))
	spatial.SortByDistance(hits) // a sum of floats depends on its order
	var push ai.Vec2
	self, right := w.c.Entity(), ai.Vec2{X: -direction.Y, Y: direction.X}
	for _, hit := range hits {
		if hit.Entity == self {
			continue
		}
		away := w.At.Sub(hit.At).Unit()
		switch {
		case hit.Distance == 0 && hit.Order < w.host.Order(self):
			away = right.Scale(-1)
		case hit.Distance == 0 || away.Dot(direction) < -0.9:
			away = right // head on, both keep to one side
		}
		push = push.Add(away.Scale(2 * (1 - hit.Distance/w.Separation)))
	}
	host.ReturnHits(w.c, hits)
	if length := push.Len(); length > maxPush {
		push = push.Scale(maxPush / length)
	}
	return direction.Add(push.Scale(strength)).Unit()
}
