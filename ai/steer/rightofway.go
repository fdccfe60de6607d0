package steer

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// standing is a body's claim to go first, in seconds.
type standing struct {
	waited  float64 // since it was first held up
	free    float64 // since it last was
	turn    float64 // what is left of its side's turn at a bottleneck
	yields  float64 // for how much longer it stands back for the other side
	opposed float64 // for how much longer it counts as meeting another crowd, itself or by those ahead
	stalled float64 // for how long it has pushed in vain
	letOuts uint8   // how often it has then passed its turn on

	leaves float64 // for how much longer a body that wants nothing walks out of a corner
	exit   ai.Vec2
}

// These are in beats.
const (
	turnLength = 40  // after its last push; so that a whole group passes a door before the other side does
	turnWorth  = 250 // one who has waited this much longer goes first even so
	forgiveAt  = 10  // a body that has gone freely this long loses its claim
	standBack  = 4   // after the last of the other side has gone by
	giveUpAt   = 10  // one that has pushed in vain this long lets the other go first
)

// massWorth is the seconds of waiting that twice the mass is worth.
const massWorth = 1e6

// pass lets a step's time go by.
func (s *standing) pass(m *mover, seconds float64) {
	if m.speed == 0 {
		*s = standing{}
		return
	}
	if s.free += seconds; m.waitsFor != nobody || m.contested || s.yields > 0 {
		s.free = 0
	}
	if s.waited += seconds; s.free > forgiveAt*m.beat() {
		s.waited = 0
	}
	if m.contested || s.yields > 0 {
		s.opposed = forgiveAt * m.beat()
	}
	s.leaves = max(s.leaves-seconds, 0)
	s.turn, s.yields, s.opposed = max(s.turn-seconds, 0), max(s.yields-seconds, 0), max(s.opposed-seconds, 0)
}

// follow joins the turn of one that is ahead and going its way.
func (s *standing) follow(leader *standing) {
	if s.opposed = max(s.opposed, leader.opposed); leader.turn > s.turn {
		s.turn, s.yields = leader.turn, 0
	}
}

// turn is a body's place in the order of choosing.
type turn struct {
	rank float64
	body int32
}

func (c *Crowd) rank(i int32) float64 {
	m, s := &c.movers[i], &c.Bodies[i].standing
	switch {
	case m.fixed:
		return endless
	case m.tangled:
		return math.MaxFloat32
	case m.speed == 0:
		return -endless
	}
	rank := s.waited
	if s.turn > 0 {
		rank += turnWorth * c.beat
	}
	if m.mass != 1 {
		rank += massWorth * math.Log2(m.mass)
	}
	return rank
}

func (c *Crowd) chooseInTurn() {
	c.turns = c.turns[:0]
	var radii, speeds float64
	for i := range c.movers {
		if m := &c.movers[i]; m.fixed {
			m.phase, m.chosen, m.velocity = chosen, m.expected, m.expected
		} else if m.speed > 0 {
			radii, speeds = radii+m.radius, speeds+max(m.speed, m.top/4)
		}
	}
	c.beat = radii / speeds
	for i := range c.movers {
		if m := &c.movers[i]; m.first < m.last {
			c.turns = append(c.turns, turn{c.rank(int32(i)), int32(i)})
		} else if !m.fixed {
			c.choose(int32(i), leading, 0)
		}
	}
	slices.SortFunc(c.turns, func(a, b turn) int {
		switch {
		case a.rank > b.rank:
			return -1
		case a.rank < b.rank:
			return 1
		}
		return cmp.Compare(a.body, b.body)
	})
	for _, t := range c.turns {
		c.rankNow = t.rank
		if m := &c.movers[t.body]; m.fixed {
			c.push(t.body)
		} else if m.phase == unasked {
			c.lead(t.body)
		}
	}
}

// lead lets a body choose, after those that are ahead of it and going its way. They take over its claim.
func (c *Crowd) lead(i int32) {
	m, s := &c.movers[i], &c.Bodies[i].standing
	m.phase = deferring
	for _, k := range c.contactsOf(m) {
		other, theirs := &c.movers[k.other], &c.Bodies[k.other].standing
		if other.fixed || m.agreement(other) <= 0 || k.normal.Dot(m.way.Add(other.way)) <= 0 || !m.avoids(other) {
			continue
		}
		if other.phase == unasked {
			theirs.waited = max(theirs.waited, s.waited)
			c.lead(k.other)
		}
		if m.agreement(other) > alike {
			s.follow(theirs)
		}
	}
	if m.phase != chosen {
		c.choose(i, leading, c.Bodies[i].Target)
		c.push(i)
		c.settleContest(i)
	}
}

// settleContest gives a turn to a body that has pushed an oncoming one, and makes the other side stand back.
func (c *Crowd) settleContest(i int32) {
	m, s := &c.movers[i], &c.Bodies[i].standing
	for _, j := range c.wave[1:] {
		other := &c.movers[j]
		agreement := m.agreement(other)
		if m.speed == 0 || other.speed == 0 || agreement > 0 {
			continue
		}
		if !m.contested && s.leaves > 0 {
			s.leaves, s.exit = standBack*m.beat(), other.way.Scale(-1)
		}
		if m.contested = true; agreement < oncoming {
			c.Bodies[j].turn, c.Bodies[j].yields = 0, standBack*other.beat()
		}
	}
	if m.contested {
		s.turn, s.yields = turnLength*m.beat(), 0
	}
	if s.stalled += c.seconds; len(c.wave) == 1 || m.speed == 0 || c.Bodies[i].Patient || m.expected.Dot(m.way) > m.speed/20 {
		s.stalled = max(s.stalled-3*c.seconds, 0)
		return
	}
	// There is no telling which of those in the way is the keystone, so each has a try.
	j := c.wave[1+int(s.letOuts)%(len(c.wave)-1)]
	if s.stalled > giveUpAt*m.beat()+c.Bodies[j].TurningTime(c.movers[j].top)+c.Bodies[i].TurningTime(m.top) {
		c.letOut(j, i)
	}
}

// letOut passes the turn to a body that has nowhere to go, as in a dead end.
// If it wants nothing, it walks out past its pusher, in another direction at each try.
func (c *Crowd) letOut(cornered, pusher int32) {
	m, s, theirs := &c.movers[cornered], &c.Bodies[cornered].standing, &c.Bodies[pusher].standing
	if m.speed == 0 {
		m.speed = m.top
		s.leaves, s.exit = standBack*m.beat(), rotated(c.movers[pusher].way.Scale(-1), 1.5*math.Sin(float64(theirs.letOuts)*2))
	}
	s.turn, s.yields = turnLength*m.beat(), 0
	s.waited += min(max(c.rankNow-c.rank(cornered), 0), 100*massWorth) + m.beat()
	theirs.turn, theirs.stalled, theirs.letOuts, m.contested = 0, 0, theirs.letOuts+1, true
}
