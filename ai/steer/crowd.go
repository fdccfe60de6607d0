package steer

import (
	"cmp"
	"iter"
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Crowd steers and moves bodies so that they pass each other and never overlap.
// Results depend only on the bodies, their order and the grid. The zero Crowd is
// ready, and one that is warm allocates nothing. Positions and velocities must be finite.
type Crowd struct {
	Bodies []Body
	Grid   *nav.Grid // the walls; nil for none

	seconds float64 // of the step
	movers  []mover // one for each body
	largest float64 // of the radii
	index   spatial.Index

	pairs    []pair
	contacts []contact // of each mover in turn

	discs  []disc
	limits []halfPlane
	turns  []turn
	wave   []int32
}

// mover is a body during one step.
type mover struct {
	at, way       ai.Vec2 // way is the unit vector of what it wants, or zero
	onward        ai.Vec2 // likewise, in the longer run
	expected      ai.Vec2 // the velocity that others foresee
	radius, reach float64 // bodies whose reaches overlap are in contact
	speed, top    float64 // wanted, and most
	mass          float64
	groups, avoid uint32
	fixed         bool

	preferred ai.Vec2 // what it wants, turned to pass those ahead
	chosen    ai.Vec2 // that, fitted to its contacts
	motion            // and that, within its limits

	phase       phase
	first, last int32 // its contacts
	target      int32 // or nobody, as are the next two
	pusher      int32
	waitsFor    int32
	contested   bool // it has pushed one that wanted to go another way
}

const nobody = -1

func (m *mover) avoids(other *mover) bool { return m.avoid&other.groups != 0 }

// beat is the time in which it walks its own radius. Patience is counted in
// beats, so that a crowd behaves alike at any scale.
func (m *mover) beat() float64 { return m.radius / m.speed }

// Steer sets the [State] of each body, for a step of dt.
//
// A body first turns to pass those that it would meet. Then bodies that are close
// choose in turn, each keeping clear of those before it and pushing aside those
// after it. The heavier go first, then those who have waited longest, but nobody
// goes before one that is ahead of it and going its way.
func (c *Crowd) Steer(dt time.Duration) {
	if c.seconds = dt.Seconds(); dt <= 0 {
		return
	}
	c.begin()
	for i := range c.movers {
		m := &c.movers[i]
		m.reach = m.radius + max(m.radius/2, max(m.top, m.expected.Len())*c.seconds, c.Bodies[i].brakingRoom())
	}
	c.findPairs()
	c.linkContacts()
	for i := range c.movers {
		c.foresee(int32(i))
	}
	c.chooseInTurn()
	for i := range c.movers {
		c.finish(int32(i))
	}
}

func (c *Crowd) begin() {
	c.movers, c.largest = resized(c.movers, len(c.Bodies)), 0
	for i := range c.Bodies {
		b, m := &c.Bodies[i], &c.movers[i]
		*m = mover{
			at: b.At, radius: b.Radius, speed: b.Wanted.Len(), mass: b.mass(), groups: b.groups(), avoid: b.avoided(),
			preferred: b.Wanted, target: nobody, pusher: nobody, waitsFor: nobody,
		}
		if m.speed > 0 {
			m.way = b.Wanted.Scale(1 / m.speed)
			m.onward = cmp.Or(b.Onward.Unit(), m.way)
			m.expected = m.way.Scale(min(max(b.Velocity.Dot(m.way), 0), m.speed))
		}
		m.top, c.largest = max(m.speed, b.MaxSpeed), max(c.largest, b.Radius)
		if m.fixed = b.Fixed || m.top == 0; m.fixed {
			if m.expected = b.Wanted; m.speed == 0 && b.Velocity.Len()*c.seconds < teleport*b.Radius {
				m.expected = b.Velocity
			}
			m.preferred, m.top = m.expected, m.expected.Len()
		}
	}
}

// teleport is how many of its radii a body must go in one step for that to count as a jump, and not as a speed.
const teleport = 6

func (c *Crowd) finish(i int32) {
	b, m := &c.Bodies[i], &c.movers[i]
	if b.WaitsFor, b.WalledIn = 0, false; m.fixed {
		b.standing = standing{}
		b.drive(c.Grid, c.seconds)
		return
	}
	b.set(m.motion)
	if m.waitsFor != nobody {
		b.WaitsFor, b.WalledIn = c.Bodies[m.waitsFor].ID, c.isWalledIn(m)
	}
	b.standing.pass(m, c.seconds)
}

// isWalledIn follows the first few links of a queue.
func (c *Crowd) isWalledIn(m *mover) bool {
	for range 8 {
		if m.waitsFor == nobody || m.waitsFor == m.target {
			return false
		}
		if m = &c.movers[m.waitsFor]; m.fixed {
			return true
		}
	}
	return false
}

// Neighbours yields the indexes of the bodies that were close to one at the last
// Steer, with the gaps to them. It yields none after a Move.
func (c *Crowd) Neighbours(body int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		if body < 0 || body >= len(c.movers) {
			return
		}
		for _, k := range c.contactsOf(&c.movers[body]) {
			if !yield(int(k.other), k.gap) {
				return
			}
		}
	}
}

func resized[T any](list []T, length int) []T {
	if cap(list) < length {
		return make([]T, length, length+length/4)
	}
	return list[:length]
}

var endless = math.Inf(1)
