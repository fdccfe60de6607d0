package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Walker turns a goal into movement intent, for one agent in one tick. Every
// stock node that moves uses one, and so can a node of your own.
type Walker struct {
	_            [0]func() // keeps it from being compared, so that any field can be added
	MovementData           // a copy, which a node may change for its own walk

	At       ai.Vec2
	Grid     *nav.Grid // nil for none
	Budgeted bool      // searches wait for their share of a path budget

	intent *ai.Vec2
	c      *ai.Context
	paths  *pathsModule
}

// WalkerOf returns the walker for the agent of c, or false if it has no [Movement] or no position.
func WalkerOf(c *ai.Context) (w Walker, ok bool) {
	body := world.Own(c, Movement)
	if body == nil {
		return w, false
	}
	paths := stock[*pathsModule](world.Of(c))
	w = Walker{MovementData: *body, Grid: paths.grid, Budgeted: paths.budget > 0, intent: &body.Intent, c: c, paths: paths}
	w.At, ok = world.OwnPosition(c)
	return w, ok
}

// Reach is how near counts as arrived when nothing else is said. It is never
// zero, since a game's physics need not land on a point.
func (w *Walker) Reach() float64 { return max(w.Radius, w.Speed/100) }

// clampTolerance returns a distance that rounding cannot keep an agent from coming within.
func (w *Walker) clampTolerance(within float64) float64 {
	if hair := w.Speed / 1e6; !(within > hair) {
		return hair
	}
	return within
}

// farthest also keeps NaN out of the intent.
const farthest = 1e150

// Go writes the intent to follow r toward goal, planning as needed. It succeeds
// within that distance of the goal, and fails if there is no way.
func (w *Walker) Go(r *Walk, goal ai.Vec2, within float64) ai.Status {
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

// Plan finds the path that Go would, and does not move. It fails if there is no way, and is running while the
// search waits for its share of the budget.
func (w *Walker) Plan(r *Walk, goal ai.Vec2, within float64) ai.Status {
	if w.Grid == nil || w.At.Dist(goal) <= within {
		r.Reset()
		return ai.Success
	}
	if !r.asking {
		r.asked, r.askedOn = nav.Route{From: w.At, To: goal, Radius: w.Radius, Within: within * (1 - rim)}, w.Grid.Revision()
	}
	path, status := w.paths.find(w.c, r.asked, r.path)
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

// head writes the intent to go in a direction, a unit vector, at full speed.
func (w *Walker) head(direction ai.Vec2) { *w.intent = w.apart(direction, 1).Scale(w.Speed) }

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
	var push ai.Vec2
	around, self, right := world.Of(w.c), w.c.Entity(), ai.Vec2{X: -direction.Y, Y: direction.X}
	for hit := range around.Nearest(Movement, w.At, w.Separation) { // a sum of floats depends on its order
		if hit.Entity == self {
			continue
		}
		away := w.At.Sub(hit.At).Unit()
		switch {
		case hit.Distance == 0 && around.Order(hit.Entity) < around.Order(self):
			away = right.Scale(-1)
		case hit.Distance == 0 || away.Dot(direction) < -0.9:
			away = right // head on, both keep to one side
		}
		push = push.Add(away.Scale(2 * (1 - hit.Distance/w.Separation)))
	}
	if length := push.Len(); length > maxPush {
		push = push.Scale(maxPush / length)
	}
	return direction.Add(push.Scale(strength)).Unit()
}
