package components

import (
	"cmp"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/world"
)

// Walker turns a goal into movement intent, for one agent in one tick. Every stock node
// that moves uses one, and so can a node of your own. A game that uses only stock nodes
// can skip it.
type Walker struct {
	_            [0]func() // keeps it from being compared, so that any field can be added
	MovementData           // a copy, which a node may change for its own walk

	At  ai.Vec2
	Map nav.View // the map for the agent's kind of mover

	// These have the same meaning as in a nav.Route. A node sets them for its own walk.
	InSight, InTouch, Closest bool

	// Quarry is the entity at the goal, if any. A solid agent goes up to it, and neither dodges nor shoves it.
	Quarry ai.Entity

	// Subgraph is where the walker runs the behaviours of links; [Walks.Crosses] sets it.
	Subgraph ai.Subgraph

	gathers bool // a solid agent settles beside those who have reached its goal
	rushes  bool // it does not brake for its goal

	body   *MovementData
	intent *ai.Vec2
	c      *ai.Context
	paths  *pathsModule
	board  *tiles.Board // if the map is one
	census *census
}

// WalkerOf returns the walker for the agent of c, or false if it has no [Movement] or no position.
func WalkerOf(c *ai.Context) (w Walker, ok bool) {
	ok = w.take(c)
	return w, ok
}

// take fills a zero Walker in place, as it is too large to copy about.
func (w *Walker) take(c *ai.Context) (ok bool) {
	if w.body = world.Own(c, Movement); w.body == nil {
		return false
	}
	w.MovementData = *w.body
	w.intent, w.c, w.paths = &w.body.Intent, c, stock[*pathsModule](world.Of(c))
	if w.order.mover != "" {
		w.Mover = w.order.mover
	}
	w.Map = nav.ViewOf(w.paths.source, w.Mover)
	if w.board = boardOf(w.Map); w.board != nil {
		w.census, w.Solid = &stock[*movementModule](world.Of(c)).census, false // a body there has a cell, and no bulk to allow for
	}
	w.At, ok = world.OwnPosition(c)
	return ok
}

// cellSize is the scale by which a walk judges what is near. On a map that has none, the body gives it.
func (w *Walker) cellSize() float64 {
	if size := w.Map.CellSize(); size > 0 {
		return size
	}
	return cmp.Or(max(3*w.body.Radius, 0), max(w.body.Speed/4, 0), 1)
}

// Reach returns the default distance that counts as having arrived, which is the body's
// radius. A game's physics may never land exactly on a point, so a body with no radius
// gets the distance that it walks in a hundredth of a second, but at most 1 unit and at
// most an eighth of a cell.
func (w *Walker) Reach() float64 {
	switch {
	case w.board != nil:
		return w.cellSize() / 4
	case w.Radius > 0:
		return w.Radius
	case !w.Map.IsOpen():
		return min(w.Speed/100, 1, w.cellSize()/8)
	}
	return min(w.Speed/100, 1)
}

// Beside returns how near the agent can come to a thing, even a thing that stands in the
// middle of a cell and blocks that cell.
func (w *Walker) Beside() float64 {
	if w.Map.IsOpen() {
		return 2 * w.Reach()
	}
	if w.board != nil {
		return w.cellSize()
	}
	return w.Reach() + w.cellSize()*0.75
}

// clampTolerance returns a distance that rounding cannot keep an agent from coming within.
func (w *Walker) clampTolerance(within float64) float64 {
	if hair := w.Speed / 1e6; !(within > hair) {
		return hair
	}
	return within
}

// farthest also keeps NaN out of the intent.
const farthest = 1e150

// IsAt reports whether the agent counts as having arrived.
func (w *Walker) IsAt(goal ai.Vec2, within float64) bool {
	if m := platformsOf(w.Map); m != nil {
		return w.isAtOnPlatforms(m, goal, within)
	}
	if w.board != nil {
		return w.board.Ends(w.tileRoute(goal, within), w.cellAt(w.At))
	}
	return w.At.Dist(goal) <= within && (!w.InSight || w.Map.InSight(w.At, goal)) && (!w.InTouch || w.Map.InTouch(w.At, goal))
}

// Reaches reports whether Go would find a way. It does not search for a path.
func (w *Walker) Reaches(goal ai.Vec2, within float64) bool {
	return w.At.Dist(goal) < farthest && (w.IsAt(goal, within) || w.Map.Reaches(w.route(goal, within)))
}

// reachesInFull is Reaches without Closest.
func (w *Walker) reachesInFull(goal ai.Vec2, within float64) bool {
	exact := *w
	exact.Closest = false
	return exact.Reaches(goal, within)
}

// rim is the share of the distance that counts as arrived by which a path ends
// inside it, so that its end is sure to count.
const rim = 0.1

func (w *Walker) route(goal ai.Vec2, within float64) nav.Route {
	if w.board == nil {
		within *= 1 - rim
	}
	return nav.Route{From: w.origin(), To: goal, Radius: w.Radius, Within: within, InSight: w.InSight, InTouch: w.InTouch, Closest: w.Closest}
}

// Go sets the movement intent to follow the path in r toward goal, and plans the path
// when needed. It succeeds within the given distance of the goal or, with Closest, as
// near as the agent can get. It fails if there is no path, or if the agent makes no
// progress and finds no way round; [LastWalkFailure] says which.
func (w *Walker) Go(r *Walk, goal ai.Vec2, within float64) ai.Status {
	if m := platformsOf(w.Map); m != nil {
		return w.goOnPlatforms(m, r, goal, within)
	}
	if w.board != nil {
		return w.goOnTiles(r, goal, within)
	}
	left := w.At.Dist(goal)
	switch {
	case w.crosses(r):
		return ai.Running
	case w.IsAt(goal, within):
		return w.arrive(r, goal)
	case w.isGathered(r, goal):
		return w.settle(r, goal)
	case !(left < farthest):
		return failWalk(w.c, NoTarget)
	case w.Speed <= 0:
		w.c.Warn(zeroSpeed)
	}
	w.headFor(goal)
	if !w.keepsGoing(r, goal, within) {
		r.headway = headway{}
		return failWalk(w.c, Blocked)
	}
	if h := &r.headway; h.withdrawFor > 0 {
		goal, within = h.refuge, w.Reach()
		if w.body.order.gathers = false; w.IsAt(goal, within) || !w.Reaches(goal, within) {
			return ai.Running
		}
	}
	if w.Map.IsOpen() {
		w.walkToward(r, goal, goal, w.brakingSpeed(left-within/2, 0))
		return ai.Running
	}
	if changed := r.followMap(w); r.short && (changed || goal != r.goal) && w.reachesInFull(goal, within) {
		r.spoilt = true
	}
	if r.advance(w, within); r.passage.active && w.crosses(r) {
		return ai.Running
	}
	if end, near := w.finalStep(r, goal, within); near {
		w.walkToward(r, end, goal, w.brakingSpeed(w.At.Dist(end), 0))
		return ai.Running
	}
	stale := r.isStale(w, goal)
	if r.asking || r.isReviewDue(w.c.Delta()) || stale {
		r.reviewing = !stale && (r.reviewing || !r.asking)
		if w.plan(r, goal, within) == ai.Failure && !r.reviewing {
			return failWalk(w.c, r.refusal)
		}
	}
	switch {
	case r.next < len(r.path): // while a search waits for its turn, what is left of the old path will do
		if w.walkToward(r, r.path[r.next], goal, w.corneringSpeed(r.ahead())); w.Solid {
			w.body.order.onward = pointAlong(w.At, r.ahead(), 12*w.Radius).Sub(w.At)
		}
	case r.short && !r.asking && r.headway.withdrawFor <= 0:
		return w.arrive(r, goal)
	}
	return ai.Running
}

const zeroSpeed = "the agent's speed is 0, so it never arrives; set Speed in its Movement component"

// walkToward steers at a point, unless the walk is stepping aside.
func (w *Walker) walkToward(r *Walk, point, goal ai.Vec2, most float64) {
	left := w.At.Dist(goal)
	r.headway.toward, r.headway.left = point, w.At.Dist(point)
	// A body that is jostled round its goal is no nearer for being nearer to where its path ended.
	if w.body.order.closing = len(r.ahead()) <= 1; w.body.order.closing && !r.short && (w.course.flanks || w.course.backed) {
		r.headway.toward, r.headway.left = goal, left
	}
	if r.headway.asideFor > 0 {
		w.head(r.headway.aside)
	} else {
		w.steerAtMost(point, left, most)
	}
}

// finalStep returns where to go to meet a goal that has moved, once it is near and nothing is in
// the way. An agent that kept to its path would stop where the goal was, and never gain on it.
func (w *Walker) finalStep(r *Walk, goal ai.Vec2, within float64) (end ai.Vec2, ok bool) {
	if goal == r.goal || r.short || len(r.path) == 0 || r.next < len(r.path)-1 {
		return end, false
	}
	end = goal.Add(w.At.Sub(goal).Unit().Scale(within * (1 - rim)))
	near := w.At.Dist(end) < w.stride()+2*w.driftAllowed(goal)
	return end, near && w.canGoStraight(r, end) && w.Map.InTouch(end, goal) && (!w.InSight || w.Map.InSight(end, goal))
}

// stride is how far the agent can go in a tick.
func (w *Walker) stride() float64 { return w.Speed * w.c.Delta().Seconds() }

// head writes the intent to go in a direction, a unit vector, at full speed.
func (w *Walker) head(direction ai.Vec2) { *w.intent = w.apart(direction, 1).Scale(w.Speed) }

// slowest is the share of its speed that an arriving agent keeps.
const slowest = 0.25

// steer writes the intent toward a point, left units from the end of the walk.
// It asks for no more than gets there by the next tick.
func (w *Walker) steer(toward ai.Vec2, left float64) {
	w.steerAtMost(toward, left, w.brakingSpeed(left, 0))
}

func (w *Walker) steerAtMost(toward ai.Vec2, left, most float64) {
	speed, offset := w.Speed, toward.Sub(w.At)
	if left < w.Arrival {
		speed *= max(slowest, left/w.Arrival)
	}
	speed = min(speed, most)
	w.body.order.aim, w.body.order.aimed = toward, true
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
