package components

import (
	"cmp"
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// gathering is a solid agent's part in a crowd with one goal. Only one of them can
// stand on it, so each goes round the others until it finds a place that keeps the crowd about round.
type gathering struct {
	goal    ai.Vec2
	quarry  ai.Entity // at the goal, if any
	settled bool      // it has arrived, and has not wanted to move since
	leash   float64   // pushed farther than this from the goal, it is no longer settled
	layer   int32     // 0 for one that is at the goal itself, and else one more than the one behind which it stands

	// The Steer stage finds these.
	gaps   bool    // there is room for more to touch the quarry
	flanks bool    // it is going round to the emptier side
	backed bool    // it stands behind one that has settled
	room   float64 // how far from the goal the settled would reach, packed round it; 0 if it is alone
}

// meeting is what the members of one gathering share.
type meeting struct {
	goal   ai.Vec2
	quarry ai.Entity
}

func (g *gathering) meeting() meeting {
	if g.quarry != 0 {
		return meeting{quarry: g.quarry}
	}
	return meeting{goal: g.goal}
}

// isFor reports whether a gathering is at a goal, give or take a distance.
func (g *gathering) isFor(goal ai.Vec2, quarry ai.Entity, slack float64) bool {
	return g.quarry == quarry && (quarry != 0 || g.goal.Dist(goal) <= slack)
}

// headFor tells the Steer stage where a walk is going.
func (w *Walker) headFor(goal ai.Vec2) {
	if w.body.order.target = w.Quarry; w.Solid && w.gathers {
		g := &w.body.course.gathering
		if !g.isFor(goal, w.Quarry, w.Radius) {
			*g = gathering{}
		}
		g.goal, g.quarry, w.body.order.gathers = goal, w.Quarry, true
	}
}

// arrive ends a walk at its goal.
func (w *Walker) arrive(r *Walk, goal ai.Vec2) ai.Status {
	if w.board != nil {
		return w.settleOnTiles(r, w.cellAt(goal))
	}
	w.body.course.layer = 0
	return w.settle(r, goal)
}

// settle ends a walk in success, wherever the agent is.
func (w *Walker) settle(r *Walk, goal ai.Vec2) ai.Status {
	w.headFor(goal)
	if g := &w.body.course.gathering; !g.settled {
		g.settled, g.leash = w.body.order.gathers, max(w.At.Dist(goal), g.room)+4*w.Radius
	}
	r.headway = headway{}
	return endWalk(w.c)
}

// lap is how long an agent looks for a nearer place than it has: a little more than it takes to go half round the crowd.
func (w *Walker) lap() time.Duration { return w.beats(8 + math.Pi*w.course.room/w.Reach()) }

// isGathered reports whether the agent is as near to a goal as those who got there first allow.
func (w *Walker) isGathered(r *Walk, goal ai.Vec2) bool {
	g := &w.body.course.gathering
	if !w.Solid || !w.gathers || !g.isFor(goal, w.Quarry, w.Radius) {
		return false
	}
	left := w.At.Dist(goal)
	if g.backed {
		return g.settled || left <= g.room && !g.flanks && !g.gaps || r.headway.queued > w.lap()
	}
	return g.settled && w.Quarry == 0 && g.room > 0 && left <= g.room+w.Radius
}

// touching returns the distance at which a solid agent touches its solid quarry, or else 0. On a board, any quarry is touched from the next cell.
func (w *Walker) touching() float64 {
	if w.board != nil && w.Quarry != 0 {
		return w.cellSize()
	}
	if !w.Solid || w.Quarry == 0 {
		return 0
	}
	other := world.Get(world.Of(w.c), w.Quarry, Movement)
	if other == nil || !other.Solid || !w.avoids(other) {
		return 0
	}
	return 1.07 * (w.Radius + other.Radius) // the elbow room in a ring of six
}

func (m *MovementData) avoids(other *MovementData) bool {
	return cmp.Or(m.Avoids, m.Group, 1)&cmp.Or(other.Group, 1) != 0
}
