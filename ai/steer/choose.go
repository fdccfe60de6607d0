package steer

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// phase is how far a mover has come with its choice.
type phase uint8

const (
	unasked   phase = iota
	deferring       // those ahead of it are choosing
	pushed          // it is next to make way
	chosen
)

// manner is how a body treats those that have not chosen yet.
type manner uint8

const (
	leading  manner = iota // it goes as it prefers, and pushes them at part of its speed
	yielding               // it makes way, and pushes them if it must
	careful                // it keeps clear of them
	final                  // all round it have chosen, and it only holds back
)

// pushShare is the part of its speed at which a body walks into one that has yet to make way.
const pushShare = 0.6

// isSpared reports whether a body is a pusher's target, or stands at that target already.
func (c *Crowd) isSpared(i int32, target ai.Entity) bool {
	if target == 0 {
		return false
	}
	b, m := &c.Bodies[i], &c.movers[i]
	return b.ID == target || m.speed == 0 && m.target != nobody && b.Target == target
}

// choose sets a body's velocity, and reports whether that makes all the way
// that is asked of it. spared is the target of the one that began the push.
func (c *Crowd) choose(i int32, how manner, spared ai.Entity) (enough bool) {
	m, b := &c.movers[i], &c.Bodies[i]
	c.limits = c.limits[:0]
	top := m.top
	for _, k := range c.contactsOf(m) {
		other, bound := &c.movers[k.other], k.closing
		switch {
		case !m.avoids(other):
			continue
		case how == yielding && other.canBeShovedBy(m):
			continue
		case other.phase == chosen:
			bound += min(k.normal.Dot(other.chosen), k.normal.Dot(other.velocity))
		case !other.avoids(m):
			bound += k.normal.Dot(other.preferred)
		case how == careful || how == final || c.isSpared(k.other, spared) || k.other == m.target:
			bound = max(bound, 0)
		case how == leading:
			bound = max(bound, 0) + pushShare*max(m.speed, min(m.preferred.Len(), m.top)) + max(k.normal.Dot(other.expected), 0)
		default:
			continue
		}
		if how == final {
			bound = max(bound, 0)
		} else if other.fixed {
			top = max(top, -bound*shoved) // it may be shoved faster than it walks
		}
		if bound < top {
			c.limits = append(c.limits, halfPlane{k.normal, bound, k.other})
		}
	}
	if how == final && b.TurnRadius > 0 {
		m.motion = b.heldBack(m.motion, c.limits, c.seconds)
		m.chosen = m.effort
		c.noteHoldUp(m)
		return true
	}
	preferred := c.preferredBy(m, how)
	if how != final && !b.turnsSlowly() && (m.first < m.last || preferred != b.Wanted) {
		preferred = b.Steered.Add(capped(preferred.Sub(b.Steered), m.top*m.top/m.radius/unhurried*c.seconds))
	}
	m.chosen, enough = solve(&c.limits, preferred, top)
	if step := m.chosen.Scale(c.seconds); step != (ai.Vec2{}) && !m.walls.CanWalk(m.at, m.at.Add(step), m.radius) {
		c.addWalls(m, step, top*c.seconds)
		m.chosen, enough = solve(&c.limits, preferred, top)
	}
	m.phase, m.motion = chosen, b.limited(m.chosen, c.limits, m.walls, c.seconds)
	if b.TurnRadius > 0 { // a car pushes, and makes way, only along its heading
		m.chosen = m.effort
		enough = !slices.ContainsFunc(c.limits, func(p halfPlane) bool { return p.bound < 0 && p.normal.Dot(m.effort) > p.bound/4 })
	}
	c.noteHoldUp(m)
	return enough
}

// unhurried is in how many beats a body among others comes up to speed. Without it, a crowd would shiver.
const unhurried = 2

// shoved is how much faster than a fixed body another may go to get out of its way.
const shoved = 1.25

func (c *Crowd) preferredBy(m *mover, how manner) ai.Vec2 {
	switch {
	case how == final:
		return m.chosen
	case m.pusher == nobody:
		return m.preferred
	}
	pusher := &c.movers[m.pusher]
	switch {
	case how == careful && m.way.Dot(pusher.chosen) > 0:
		return m.preferred
	case pusher.pusher != nobody:
		return ai.Vec2{}
	}
	// Stepping aside ends a push sooner than backing off does.
	aside := right(pusher.chosen)
	if cross(pusher.chosen.Unit(), m.at.Sub(pusher.at)) < m.radius/10 {
		aside = aside.Scale(-1)
	}
	return aside.Scale(pushShare)
}

// noteHoldUp finds the body that is most in the way of one that makes less than half of its speed.
func (c *Crowd) noteHoldUp(m *mover) {
	if m.speed == 0 || m.chosen.Dot(m.way) > m.speed/2 {
		return
	}
	worst := 0.0
	if m.pusher != nobody {
		m.waitsFor = m.pusher
	}
	for _, limit := range c.limits {
		if excess := limit.normal.Dot(m.way)*m.speed - limit.bound; limit.body != nobody && excess > worst {
			m.waitsFor, worst = limit.body, excess
		}
	}
}

// push makes those in a body's way give way, and those in theirs, as far as it
// takes. Then each holds back by as much as the ones before it could not move.
func (c *Crowd) push(first int32) {
	spared := c.Bodies[first].Target
	c.wave, c.movers[first].wave = append(c.wave[:0], first), first
	for next := 0; next < len(c.wave); next++ {
		i := c.wave[next]
		m := &c.movers[i]
		if next > 0 && !c.choose(i, careful, spared) {
			c.choose(i, yielding, spared)
		}
		for _, k := range c.contactsOf(m) {
			other := &c.movers[k.other]
			open := other.phase < pushed || other.canBeShovedBy(m)
			if open && !c.isSpared(k.other, spared) && other.avoids(m) && k.normal.Dot(m.chosen.Sub(other.chosen)) > k.closing+m.top*negligible {
				other.phase, other.pusher, other.wave, other.depth = pushed, i, first, m.depth+1
				other.shoves++
				c.wave = append(c.wave, k.other)
			}
		}
	}
	for _, i := range slices.Backward(c.wave[:len(c.wave)-1]) {
		if m := &c.movers[i]; !m.fixed && c.isTooFast(m) {
			c.choose(i, final, spared)
		}
	}
}

// negligible is the share of its speed that is not worth a push.
const negligible = 1e-4

// canBeShovedBy reports whether one that has made way may be asked again, by another in the same push that it has not moved itself.
func (m *mover) canBeShovedBy(other *mover) bool {
	return m.phase == chosen && m.wave == other.wave && m.depth >= other.depth && m.shoves > 0 && m.shoves < 3
}

func (c *Crowd) isTooFast(m *mover) bool {
	for _, k := range c.contactsOf(m) {
		other := &c.movers[k.other]
		if other.phase == chosen && m.avoids(other) && k.normal.Dot(m.chosen) > math.Max(k.closing+k.normal.Dot(other.velocity), 0)+m.top*rounding {
			return true
		}
	}
	return false
}
