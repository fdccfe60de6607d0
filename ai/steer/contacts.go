package steer

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// pair is two bodies that are close, of which at least one avoids the other.
type pair struct {
	a, b   int32
	normal ai.Vec2 // from a to b
	gap    float64 // below zero if they overlap
}

// contact is a pair as one of the two sees it.
type contact struct {
	other   int32
	normal  ai.Vec2 // toward the other
	gap     float64
	closing float64 // the most speed at which the gap may shrink; below zero if it must grow
}

// mostOverlaps keeps a heap of bodies on one spot from taking quadratic time.
const mostOverlaps = 12

// findPairs looks from the body with the longer reach, so that a giant does not widen every search.
func (c *Crowd) findPairs() {
	c.index.Reset()
	for i := range c.movers {
		c.index.Add(spatial.Item{At: c.movers[i].at, Entity: ai.Entity(i)})
	}
	c.index.Build()
	c.pairs = c.pairs[:0]
	for i := range c.movers {
		m, overlaps := &c.movers[i], 0
		c.index.Within(m.at, 2*m.reach, func(item *spatial.Item, distance float64) bool {
			j := int(item.Entity)
			other := &c.movers[j]
			if other.reach > m.reach || other.reach == m.reach && j <= i || distance >= m.reach+other.reach || !m.avoids(other) && !other.avoids(m) {
				return true
			}
			p := pair{a: int32(i), b: int32(j), gap: distance - m.radius - other.radius}
			if distance > 0 {
				p.normal = other.at.Sub(m.at).Scale(1 / distance)
			} else {
				p.normal = rotated(ai.Vec2{X: 1}, float64(i+j)*2*math.Pi/math.Phi)
			}
			if c.pairs = append(c.pairs, p); p.gap < -other.radius {
				overlaps++
			}
			return overlaps < mostOverlaps
		})
	}
}

// elbowRoom is the gap that bodies keep if they can, as a share of their two radii.
const elbowRoom = 0.05

// linkContacts gives each mover its side of each of its pairs.
func (c *Crowd) linkContacts() {
	for _, p := range c.pairs {
		if c.isTangled(p) {
			a, b := &c.movers[p.a], &c.movers[p.b]
			a.untangle(p.normal.Scale(-1), b)
			b.untangle(p.normal, a)
			continue
		}
		c.movers[p.a].last++
		c.movers[p.b].last++
	}
	total := int32(0)
	for i := range c.movers {
		m := &c.movers[i]
		m.first, m.last, total = total, total, total+m.last
	}
	c.contacts = resized(c.contacts, int(total))
	for _, p := range c.pairs {
		if c.isTangled(p) {
			continue
		}
		a, b := &c.movers[p.a], &c.movers[p.b]
		room := elbowRoom * (a.radius + b.radius)
		if target := c.Bodies[p.a].Target; target != 0 && target == c.Bodies[p.b].ID {
			a.target, room = p.b, 0
		}
		if target := c.Bodies[p.b].Target; target != 0 && target == c.Bodies[p.a].ID {
			b.target, room = p.a, 0
		}
		// At the edge of contact both may have their top speeds, and the limit falls evenly from there.
		closing := max(p.gap-room, 0) * (a.top + b.top) / (a.reach - a.radius + b.reach - b.radius)
		if p.gap < -grazing*(a.radius+b.radius) {
			closing = p.gap / c.seconds
		}
		c.contacts[a.last] = contact{p.b, p.normal, p.gap, closing}
		c.contacts[b.last] = contact{p.a, p.normal.Scale(-1), p.gap, closing}
		a.last++
		b.last++
	}
}

// isTangled reports whether two were put deep inside each other, as by a spawn.
// They do not hold each other back, or a heap could never come apart.
func (c *Crowd) isTangled(p pair) bool {
	return p.gap < -0.3*(c.movers[p.a].radius+c.movers[p.b].radius)
}

func (m *mover) untangle(away ai.Vec2, other *mover) {
	if !m.fixed && m.avoids(other) {
		m.preferred, m.tangled = m.preferred.Add(away.Scale(m.top)), true
	}
}

// grazing is the overlap, as a share of two radii, that is let be. A physics engine leaves about as much.
const grazing = 0.01

func (c *Crowd) contactsOf(m *mover) []contact { return c.contacts[m.first:m.last] }
