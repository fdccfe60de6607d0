package steer

import (
	"cmp"
	"math"
	"slices"
)

// standing is a body's claim to go first, in seconds.
type standing struct {
	waited  float64 // since it was first held up
	free    float64 // since it last was
	turn    float64 // what is left of its side's turn at a bottleneck
	yields  float64 // for how much longer it stands back for the other side
	opposed float64 // for how much longer it counts as meeting another crowd, itself or by those ahead
	stalled float64 // for how long it has pushed in vain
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
	case m.speed == 0:
		return -endless
	}
	rank := s.waited
	if s.turn > 0 {
		rank += turnWorth * m.beat()
	}
	if m.mass != 1 {
		rank += massWorth * math.Log2(m.mass)
	}
	return rank
}

func (c *Crowd) chooseInTurn() {
	c.turns = c.turns[:0]
	for i := range c.movers {
		if m := &c.movers[i]; m.fixed {
			m.phase, m.chosen, m.velocity = chosen, m.expected, m.expected
		}
	}
	for i := range c.movers {
		if m := &c.movers[i]; m.first < m.last {
			c.turns = append(c.turns, turn{c.rank(int32(i)), int32(i)})
		} else if !m.fixed {
			c.choose(int32(i), leading, nobody)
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
		if other.fixed || m.onward.Dot(other.onward) <= 0 || k.normal.Dot(m.way.Add(other.way)) <= 0 || !m.avoids(other) {
			continue
		}
		if other.phase == unasked {
			theirs.waited = max(theirs.waited, s.waited)
			c.lead(k.other)
		}
		if m.onward.Dot(other.onward) > alike {
			s.follow(theirs)
		}
	}
	if m.phase != chosen {
		c.choose(i, leading, m.target)
		c.push(i)
		c.settleContest(i)
	}
}

// settleContest gives a turn to a body that has pushed an oncoming one. If that
// one has nowhere to go, as in a dead end, the turn passes to it.
func (c *Crowd) settleContest(i int32) {
	m, s := &c.movers[i], &c.Bodies[i].standing
	at := slices.IndexFunc(c.wave, func(j int32) bool { return c.movers[j].speed > 0 && c.movers[j].onward.Dot(m.onward) <= 0 })
	if m.contested = at > 0 && m.speed > 0; !m.contested {
		s.stalled = 0
		return
	}
	s.turn, s.yields = turnLength*m.beat(), 0
	for _, j := range c.wave[at:] {
		if other := &c.movers[j]; other.speed > 0 && other.onward.Dot(m.onward) < oncoming {
			c.Bodies[j].turn, c.Bodies[j].yields = 0, standBack*other.beat()
		}
	}
	if s.stalled += c.seconds; m.expected.Dot(m.way) > m.speed/20 {
		s.stalled = 0
	}
	if j := c.wave[at]; s.stalled > giveUpAt*m.beat()+c.Bodies[j].TurningTime(c.movers[j].top)+c.Bodies[i].TurningTime(m.top) {
		theirs := &c.Bodies[j].standing
		theirs.turn, theirs.yields = turnLength*m.beat(), 0
		theirs.waited += max(c.rank(i)-c.rank(j), 0) + m.beat()
		s.turn, s.stalled = 0, 0
	}
}
