package steer

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

const (
	lookAhead = 12   // how far a body looks, in its radii
	passRoom  = 0.15 // the gap that it leaves in passing, as a share of the two radii
	hemmedIn  = 4    // with this many contacts, it sees nothing beyond them
	mostDiscs = 24

	// These are the cosines between two bodies' ways.
	oncoming = -0.5
	alike    = 0.7

	widestTurn      = 80 * radiansPerDegree
	widestTurnFixed = 115 * radiansPerDegree // for a body that cannot be pushed
	keepRight       = 4 * radiansPerDegree   // what passing on the left must save
	keepSide        = 20 * radiansPerDegree  // what a change of side must save
	wheel           = 60 * radiansPerDegree  // likewise, in a jam
	veer            = 35 * radiansPerDegree  // to the right, for oncoming bodies with no gap between them
)

// disc is where another body will be when this one draws level with it, measured from this one.
type disc struct {
	at       ai.Vec2
	radius   float64 // to keep from its middle
	fixed    bool
	oncoming bool
}

// blocks reports whether a ray from the origin, along a unit vector, goes through the disc.
func (d *disc) blocks(ray ai.Vec2) bool {
	return d.at.Dot(ray) > d.radius*1e-6 && math.Abs(cross(ray, d.at)) < d.radius*(1-1e-6)
}

// tangent returns the ray that just passes the disc on one side.
func (d *disc) tangent(side float64) ai.Vec2 {
	distance := d.at.Len()
	toward, sin := d.at.Scale(1/distance), min(d.radius/distance, 1)
	return toward.Scale(math.Sqrt(1 - sin*sin)).Add(right(toward).Scale(side * sin))
}

// foresee turns a body's preferred velocity to the nearest direction that passes all those ahead of it.
func (c *Crowd) foresee(i int32) {
	m, b := &c.movers[i], &c.Bodies[i]
	if m.fixed || m.speed == 0 || m.tangled {
		return
	}
	look := max(lookAhead*m.radius, 3*m.speed*c.seconds) + b.brakingRoom()
	if b.opposed > 0 && b.WaitsFor != 0 && (b.Range == 0 || b.Range > look) {
		// Crowds that meet in the open turn about each other, as at a roundabout.
		if ray := rotated(m.way, wheel); c.isOpen(m, ray, look) {
			m.preferred = ray.Scale(m.speed)
			return
		}
	}
	if m.last-m.first >= hemmedIn && b.WaitsFor != 0 && !b.WalledIn && b.yields == 0 {
		return
	}
	if b.Range > 0 {
		look = min(look, b.Range+m.radius)
	}
	c.gatherDiscs(i, look)
	if b.yields > 0 {
		m.preferred = ai.Vec2{}
		return
	}
	var first *disc
	for k := range c.discs {
		if d := &c.discs[k]; d.blocks(m.way) && (first == nil || d.at.Dot(m.way) < first.at.Dot(m.way)) {
			first = d
		}
	}
	if first == nil {
		b.side = 0
		return
	}
	best, least, bestSide := m.way, endless, int8(0)
	for _, side := range [...]int8{1, -1} {
		ray, cost := c.passOn(m, float64(side), first)
		if side < 0 {
			cost += keepRight
		}
		if side == -b.side && first.fixed {
			cost += widestTurnFixed // so that it follows the edge of a row to its end
		} else if side == -b.side {
			cost += keepSide
		}
		if cost < least {
			best, least, bestSide = ray, cost, side
		}
	}
	if bestSide == 0 && first.oncoming {
		if ray := rotated(m.way, veer); c.isOpen(m, ray, 2*m.radius) {
			best = ray
		}
	}
	m.preferred, b.side = best.Scale(m.speed), bestSide
}

// gatherDiscs finds the bodies that one may meet within a distance. It also joins the turn of any that lead it.
func (c *Crowd) gatherDiscs(i int32, look float64) {
	m, b := &c.movers[i], &c.Bodies[i]
	c.discs = c.discs[:0]
	c.index.Within(m.at.Add(m.way.Scale(look/2)), look*2/3+min(c.largest, 4*m.radius), func(item *spatial.Item, _ float64) bool {
		j, offset := int32(item.Entity), item.At.Sub(m.at)
		other := &c.movers[j]
		if j == i || !m.avoids(other) || b.Presses && other.speed == 0 && !other.fixed || b.Target != 0 && b.Target == c.Bodies[j].ID {
			return true
		}
		ahead, gaining := offset.Dot(m.way), m.speed-other.expected.Dot(m.way)
		if ahead > 0 && m.agreement(other) > alike {
			b.follow(&c.Bodies[j].standing)
		} else if b.yields > 0 && ahead > 0 && c.Bodies[j].turn > 0 && m.agreement(other) < oncoming {
			b.yields, m.waitsFor = standBack*m.beat(), j
		}
		until := max(ahead, 0) / gaining
		if gaining < m.speed/5 || until*m.speed > look {
			return true
		}
		d := disc{
			at: offset.Add(other.expected.Scale(until)), radius: (m.radius + other.radius) * (1 + passRoom),
			fixed: other.fixed, oncoming: m.way.Dot(other.way) < oncoming,
		}
		if miss := math.Abs(cross(m.way, d.at)); miss < d.radius {
			d.radius = miss + (d.radius-miss)*dodgeShare(m, other)
		}
		if !other.fixed && b.Range > 0 && d.at.Dist(m.way.Scale(b.Range)) < (m.radius+other.radius)*(1+2*passRoom) && !d.oncoming {
			return true // it is on the very spot, so there is no going round it
		}
		c.discs = append(c.discs, d)
		return len(c.discs) < mostDiscs
	})
}

// dodgeShare is how much of the dodging falls to m. Two equals do a little more than half each.
func dodgeShare(m, other *mover) float64 {
	share := other.mass / (m.mass + other.mass)
	switch {
	case other.fixed || !other.avoids(m):
		return 1
	case other.expected.Dot(m.way) >= 0 && other.expected.Dot(other.way) < m.speed/2 || m.way.Dot(other.way) > alike:
		return min(2*share, 1) // it stands, or is being overtaken
	}
	return min(1.3*share, 1)
}

// passOn turns from disc to disc on one side until the way is clear. The cost is that turn, and endless if it is too wide or meets a wall.
func (c *Crowd) passOn(m *mover, side float64, first *disc) (ray ai.Vec2, cost float64) {
	widest := widestTurn
	if first.fixed {
		widest = widestTurnFixed
	}
	for last := first; ; {
		ray = last.tangent(side)
		turn := side * angle(m.way, ray)
		if !(turn > cost) || turn > widest {
			return ray, endless
		}
		cost = turn
		next := last
		for k := range c.discs {
			if c.discs[k].blocks(ray) {
				next = &c.discs[k]
				break
			}
		}
		if next == last {
			if !c.isOpen(m, ray, max(last.at.Dot(ray), m.radius)) {
				return ray, endless
			}
			return ray, cost
		}
		last = next
	}
}

func (c *Crowd) isOpen(m *mover, ray ai.Vec2, distance float64) bool {
	return m.walls.CanWalk(m.at, m.at.Add(ray.Scale(distance)), m.radius*(1-grazing))
}
