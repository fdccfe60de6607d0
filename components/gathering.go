package components

import (
	"cmp"
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// gathering is a solid agent's part in a crowd with one goal. Only one of them can
// stand on it, so each goes round the others until it finds a place that keeps the crowd about round.
type gathering struct {
	goal    ai.Vec2
	quarry  ai.Entity // at the goal, if any
	settled bool      // it has arrived, and has not wanted to move since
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

// party is the members of one gathering that have settled, or are close to doing so.
type party struct {
	settled, area float64 // sums of squared radii
	ring          float64 // the angle, in radians, that those at a quarry take up
	offset        ai.Vec2 // from the goal to their middle, times area
}

// parties holds each gathering at which someone has settled. The first of the list stands for none.
type parties struct {
	numbers map[meeting]int
	all     []party
}

// fullRing is how much of the circle round a quarry must be taken before others stand back, in radians.
const fullRing = 3.5

// packing is the share of the ground that a settled crowd covers.
const packing = 0.6

func roomFor(area float64) float64 { return math.Sqrt(area / packing) }

// formParties finds who has settled at each goal, and sends those who come next round to the emptier side.
func (s *solids) formParties() {
	if clear(s.numbers); s.numbers == nil {
		s.numbers = map[meeting]int{}
	}
	s.all = append(s.all[:0], party{})
	for i := range s.list {
		one := &s.list[i]
		g := &one.body.course.gathering
		if g.settled, g.flanks = g.settled && one.body.Wanted == (ai.Vec2{}), false; g.settled {
			if one.party = s.numbers[g.meeting()]; one.party == 0 {
				one.party, s.all = len(s.all), append(s.all, party{})
				s.numbers[g.meeting()] = one.party
			}
			s.all[one.party].settled += one.body.Radius * one.body.Radius
			s.crowd.Bodies[i].Target = 0
			if s.all[one.party].add(one); g.layer == 0 {
				s.crowd.Bodies[i].Target = g.quarry
				s.all[one.party].ring += 2 * one.body.Radius / max(one.at.Dist(g.goal), one.body.Radius)
			}
		}
	}
	for i := 0; i < len(s.list) && len(s.numbers) > 0; i++ {
		one := &s.list[i]
		if g, order := &one.body.course.gathering, &one.body.order; !g.settled && order.gathers && order.closing {
			one.party = s.numbers[g.meeting()]
			if g.flanks = one.party > 0 && one.at.Dist(g.goal) < roomFor(s.all[one.party].settled)+flankFrom*one.body.Radius; g.flanks {
				s.all[one.party].add(one)
			}
		}
	}
	for i, one := range s.list {
		if g := &one.body.course.gathering; g.flanks {
			g.flanks = !one.body.order.presses && s.all[one.party].flank(&s.crowd.Bodies[i], g.goal, s.crowd.Grid)
		}
	}
}

// flankFrom is how many of its radii from a settled crowd a body begins to go round it.
const flankFrom = 8

func (p *party) add(one *solid) {
	area := one.body.Radius * one.body.Radius
	p.area, p.offset = p.area+area, p.offset.Add(one.at.Sub(one.body.course.goal).Scale(area))
}

// flank turns a body that is on the crowded side of its goal toward the other, and reports whether it did.
func (p *party) flank(b *steer.Body, goal ai.Vec2, grid *nav.Grid) bool {
	middle, out := p.offset.Scale(1/p.area), b.At.Sub(goal).Unit()
	crowded, room := middle.Unit(), roomFor(p.area)
	inside := (roomFor(p.settled) + flankFrom*b.Radius - b.At.Dist(goal)) / (3 * b.Radius)
	urge := min(4*middle.Len()/room-0.6, 1) * min(crowded.Dot(out)+0.6, 1) * min(inside, 1)
	if middle.Len() < 1.2*b.Radius || !(urge > 0.15) || b.At.Dist(goal) < roomFor(p.settled)/2 {
		return false
	}
	round := ai.Vec2{X: -out.Y, Y: out.X}
	if round.Dot(crowded) > 0 {
		round = round.Scale(-1)
	}
	if grid != nil && (!grid.CanWalk(b.At, b.At.Add(round.Scale(2*b.Radius)), b.Radius) || !grid.InSight(goal, goal.Sub(crowded.Scale(room*0.7)))) {
		return false
	}
	b.Wanted = round.Scale(urge).Sub(out.Scale(1.6 - urge)).Unit().Scale(b.Wanted.Len())
	b.Range, b.Onward = 4*b.Radius, ai.Vec2{}
	return true
}

// gather tells each member of a gathering how things stand round its goal.
func (s *solids) gather() {
	for i, one := range s.list {
		g, own := &one.body.course.gathering, one.body.Radius*one.body.Radius
		if g.backed, g.room = false, 0; len(s.numbers) == 0 || !g.settled && !one.body.order.gathers {
			continue
		}
		s.findBacking(i)
		switch p := &s.all[one.party]; {
		case g.settled && p.settled > own:
			g.room = roomFor(p.settled)
		case !g.settled:
			g.room, g.gaps = roomFor(p.settled+own), g.quarry != 0 && p.ring < fullRing
		}
	}
}

// findBacking looks for one that has settled close by: ahead of a body that walks, or in a lower layer than one that has settled too.
func (s *solids) findBacking(i int) {
	one := &s.list[i]
	g := &one.body.course.gathering
	for j, gap := range s.crowd.Neighbours(i) {
		other := &s.list[j]
		theirs, radii := &other.body.course.gathering, one.body.Radius+other.body.Radius
		switch {
		case !theirs.settled || gap > radii/2 || !theirs.isFor(g.goal, g.quarry, radii):
		case g.settled:
			g.backed = g.backed || theirs.layer < g.layer
		case other.at.Sub(one.at).Dot(one.body.Wanted.Unit()) > radii/3 && (!g.backed || theirs.layer < g.layer):
			g.backed, g.layer = true, theirs.layer+1
		}
	}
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
	w.body.course.layer = 0
	return w.settle(r, goal)
}

// settle ends a walk in success, wherever the agent is.
func (w *Walker) settle(r *Walk, goal ai.Vec2) ai.Status {
	w.headFor(goal)
	w.body.course.settled, r.headway = w.body.order.gathers, headway{}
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

// touching returns the distance at which a solid agent touches its solid quarry, or else 0.
func (w *Walker) touching() float64 {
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
