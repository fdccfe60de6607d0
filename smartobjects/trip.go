package smartobjects

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// trip is an agent's way to an object.
type trip struct {
	components.Walker
	object ai.Vec2
	data   *ObjectData
	bulk   bulk
	ahead  ai.Vec2 // the way that an object which turns is facing
}

// newTrip reports false if the agent uses the object from where it stands.
func newTrip(c *ai.Context, m *module, object ai.Entity, data *ObjectData) (t trip, walks bool) {
	if data.Remote || object == c.Entity() || isLink(c, object) {
		return t, false
	}
	if t.Walker, walks = components.WalkerOf(c); walks {
		t.object, walks = m.world.Position(object)
	}
	t.data, t.InTouch = data, !data.ThroughWalls
	if walks && data.Turns {
		t.ahead = facingOf(m.world, object)
	}
	if walks && t.Solid && (data.slots() > len(data.Places) || data.moves()) {
		t.bulk = bulkOf(m.world, object, t.object, c.Entity())
	}
	return t, walks
}

// slot returns where to stand, and how near is near enough.
func (t *trip) slot(slot int) (place ai.Vec2, within float64) {
	if place, ok := t.place(slot); ok {
		return place, t.Reach() / 2
	}
	if beside := t.bulk.radius + 2*t.Reach(); t.bulk.radius > 0 && beside+t.bulk.at.Dist(t.object) > t.Beside() {
		return t.bulk.at, beside
	}
	return t.object, t.Beside()
}

// isAt reports whether the agent is at its slot, with slack for a nudge from the game's physics.
func (t *trip) isAt(slot int) bool {
	place, within := t.slot(slot)
	return t.IsAt(place, within+t.Reach())
}

// openSlots lists the free slots that have yet to be tried.
type openSlots []int

// nearestSlot returns the nearest free slot that there is a way to.
func nearestSlot(c *ai.Context, m *module, object ai.Entity, data *ObjectData) (int, bool) {
	trip, walks := newTrip(c, m, object, data)
	first := m.claims.FreeSlot(object, 0)
	if !walks {
		return first, first < data.slots()
	}
	spare := ai.Scratch[openSlots](c)
	open := (*spare)[:0]
	for slot := first; slot < data.slots(); slot = m.claims.FreeSlot(object, slot+1) {
		// Slots with no place are all alike, so the first free one stands for the rest.
		if open = append(open, slot); slot >= len(data.Places) {
			break
		}
	}
	*spare = open
	for {
		best, least := -1, math.Inf(1)
		for i, slot := range open {
			if place, _ := trip.slot(slot); trip.At.Dist(place) < least {
				best, least = i, trip.At.Dist(place)
			}
		}
		if best < 0 {
			return 0, false
		}
		if trip.reaches(open[best]) {
			return open[best], true
		}
		open = slices.Delete(open, best, best+1)
	}
}

// reaches reports whether there is a way to a slot.
func (t *trip) reaches(slot int) bool { return t.Reaches(t.slot(slot)) }

// reachesAny reports whether there is a way to some slot, taken or not.
func (t *trip) reachesAny() bool {
	for slot := range min(t.data.slots(), len(t.data.Places)+1) {
		if t.reaches(slot) {
			return true
		}
	}
	return false
}

// canGetTo reports whether the agent has a way to an object, or needs none.
func canGetTo(c *ai.Context, m *module, object ai.Entity, data *ObjectData) bool {
	if components.MapOf(m.world, "").IsOpen() {
		return true
	}
	trip, walks := newTrip(c, m, object, data)
	return !walks || trip.reachesAny()
}

// vacant fills the place of state that older saves hold: the spots that a request had failed to reach.
type vacant struct {
	_      ai.Versioned
	Unused bool // state with no field is not saved
}
