package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
)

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
		if g.settled, g.flanks = g.settled && one.body.Wanted == (ai.Vec2{}) && one.at.Dist(g.goal) <= g.leash, false; g.settled {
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
			g.flanks = !one.body.order.presses && s.all[one.party].flank(&s.crowd.Bodies[i], g.goal, s.crowd.Maps[i])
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
func (p *party) flank(b *steer.Body, goal ai.Vec2, view nav.View) bool {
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
	if !view.CanWalk(b.At, b.At.Add(round.Scale(2*b.Radius)), b.Radius) || !view.InTouch(goal, goal.Sub(crowded.Scale(room*0.7))) {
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
