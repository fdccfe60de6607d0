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

// Crowd steers and moves bodies so that they pass each other and never overlap. Results
// depend only on the bodies, their order and the maps. The zero Crowd is ready, and it
// allocates nothing once its storage has grown. Positions and velocities must be finite.
type Crowd struct {
	Bodies []Body
	Maps   []nav.View // the walls: one for all the bodies, one for each, or none

	seconds float64 // of the step
	movers  []mover // one for each body
	largest float64 // of the radii
	index   spatial.Index

	pairs    []pair
	contacts []contact // of each mover in turn

	discs   []disc
	limits  []halfPlane
	turns   []turn
	wave    []int32
	beat    float64 // the mean, of those that move
	rankNow float64 // of the body whose turn it is, for which those ahead of it choose
}

func (c *Crowd) mapOf(body int) nav.View {
	if len(c.Maps) == 0 {
		return nav.View{}
	}
	return c.Maps[min(body, len(c.Maps)-1)]
}

// mover is a body during one step.
type mover struct {
	at, way       ai.Vec2 // way is the unit vector of what it wants, or zero
	onward        ai.Vec2 // likewise, in the longer run
	aim           ai.Vec2 // how far it goes that way
	expected      ai.Vec2 // the velocity that others foresee
	radius, reach float64 // bodies whose reaches overlap are in contact
	speed, top    float64 // wanted, and most
	mass          float64
	groups, avoid uint32
	fixed         bool
	walls         nav.View

	preferred ai.Vec2 // what it wants, turned to pass those ahead
	chosen    ai.Vec2 // that, fitted to its contacts
	motion            // and that, within its limits

	phase       phase
	first, last int32 // its contacts
	target      int32 // or nobody, as are the next two
	pusher      int32
	waitsFor    int32
	wave        int32 // the body whose push it was last part of
	depth       int32 // how many lie between that one and it
	shoves      uint8 // how often it has made way
	tangled     bool
	contested   bool // it has pushed one that wanted to go another way
}

const nobody = -1

func (m *mover) avoids(other *mover) bool { return m.avoid&other.groups != 0 }

// agreement is 1 for two that go the same way, and -1 for opposite ways. Two that face each other
// on the way to one door agree; they do not if each must get past the other to where it next turns.
func (m *mover) agreement(other *mover) float64 {
	now, later := m.way.Dot(other.way), m.onward.Dot(other.onward)
	if now < oncoming && now < later && m.aim.Sub(other.aim).Dot(m.way.Sub(other.way)) > 4*(m.radius+other.radius) {
		return now
	}
	return later
}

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
			preferred: b.Wanted, target: nobody, pusher: nobody, wave: nobody, waitsFor: nobody, walls: c.mapOf(i),
		}
		if m.speed == 0 && b.leaves > 0 && !b.Fixed && b.MaxSpeed > 0 {
			m.speed, m.way, m.onward, m.expected = b.MaxSpeed, b.exit, b.exit, b.Velocity
			m.preferred, m.aim = b.exit.Scale(b.MaxSpeed), b.At.Add(b.exit.Scale(lookAhead*b.Radius))
		} else if m.speed > 0 {
			b.leaves = 0
			m.way = b.Wanted.Scale(1 / m.speed)
			m.aim = b.At.Add(m.way.Scale(cmp.Or(b.Range, lookAhead*b.Radius)))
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
	if b.WalledIn = false; b.yields == 0 || m.speed == 0 {
		b.WaitsFor = 0
	}
	if m.fixed {
		b.WaitsFor = 0
		b.standing = standing{}
		b.drive(m.walls, c.seconds)
		return
	}
	b.set(m.motion)
	if m.waitsFor != nobody {
		b.WaitsFor, b.WalledIn = c.Bodies[m.waitsFor].ID, c.isWalledIn(m)
	}
	b.pass(m, c.seconds)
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
