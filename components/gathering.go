package components

import (
	"cmp"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// gathering is a solid agent's part in a crowd with one goal. Only one of them can
// stand on it, so each pushes in until the crowd is about round, and settles there.
type gathering struct {
	goal    ai.Vec2
	quarry  ai.Entity // at the goal, if any
	settled bool      // it has arrived, and has not wanted to move since

	// The Steer stage finds these.
	backed bool    // it touches one that has settled nearer to the goal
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

// packing is the share of the ground that a settled crowd covers.
const packing = 0.62

// gather tells each member of a gathering how things stand round its goal.
func (s *solids) gather() {
	if clear(s.areas); s.areas == nil {
		s.areas = map[meeting]float64{}
	}
	for _, one := range s.list {
		g := &one.body.course.gathering
		if g.settled = g.settled && one.body.Wanted == (ai.Vec2{}); g.settled {
			s.areas[g.meeting()] += one.body.Radius * one.body.Radius
		}
	}
	for i, one := range s.list {
		g, own := &one.body.course.gathering, one.body.Radius*one.body.Radius
		if g.backed, g.room = false, 0; len(s.areas) == 0 || !g.settled && !one.body.order.gathers {
			continue
		}
		for j, gap := range s.crowd.Neighbours(i) {
			other := &s.list[j]
			theirs, radii := &other.body.course.gathering, one.body.Radius+other.body.Radius
			if theirs.settled && gap < radii/2 && theirs.isFor(g.goal, g.quarry, radii) && other.at.Dist(g.goal) < one.at.Dist(g.goal) {
				g.backed = true
				break
			}
		}
		if area := s.areas[g.meeting()]; !g.settled {
			g.room = math.Sqrt((area + own) / packing)
		} else if area > own {
			g.room = math.Sqrt(area / packing)
		}
	}
}

// headFor tells the Steer stage where a walk is going.
func (w *Walker) headFor(goal ai.Vec2) {
	if w.body.order.target = w.quarry; w.Solid && w.gathers {
		g := &w.body.course.gathering
		if !g.isFor(goal, w.quarry, w.Radius) {
			*g = gathering{}
		}
		g.goal, g.quarry, w.body.order.gathers = goal, w.quarry, true
	}
}

// arrive ends a walk in success.
func (w *Walker) arrive(r *Walk, goal ai.Vec2) ai.Status {
	w.headFor(goal)
	w.body.course.settled, r.headway = w.body.order.gathers, headway{}
	return endWalk(w.c)
}

// settleAfter is for how many beats an agent tries to get nearer than those who have settled let it.
const settleAfter = 4

// isGathered reports whether the agent is as near to a goal as those who got there first allow.
func (w *Walker) isGathered(r *Walk, goal ai.Vec2) bool {
	g := &w.body.course.gathering
	if !w.Solid || !w.gathers || !g.isFor(goal, w.quarry, w.Radius) {
		return false
	}
	left := w.At.Dist(goal)
	if g.backed {
		return g.settled || left <= g.room || r.headway.stalled+r.headway.queued > w.beats(settleAfter)
	}
	return g.settled && w.quarry == 0 && g.room > 0 && left <= g.room+w.Radius
}

// touching returns the distance at which a solid agent touches its solid quarry, or else 0.
func (w *Walker) touching() float64 {
	if !w.Solid || w.quarry == 0 {
		return 0
	}
	other := world.Get(world.Of(w.c), w.quarry, Movement)
	if other == nil || !other.Solid || !w.avoids(other) {
		return 0
	}
	return 1.03 * (w.Radius + other.Radius) // bodies close in ever more slowly
}

func (m *MovementData) avoids(other *MovementData) bool {
	return cmp.Or(m.Avoids, m.Group, 1)&cmp.Or(other.Group, 1) != 0
}
