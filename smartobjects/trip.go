package smartobjects

import (
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// trip is an agent's way to an object.
type trip struct {
	components.Walker
	object ai.Vec2
	data   *ObjectData
}

// newTrip reports false if the agent uses the object from where it stands.
func newTrip(c *ai.Context, m *module, object ai.Entity, data *ObjectData) (t trip, walks bool) {
	if data.Remote {
		return t, false
	}
	if t.Walker, walks = components.WalkerOf(c); walks {
		t.object, walks = m.world.Position(object)
	}
	t.data = data
	return t, walks
}

// slot returns where to stand, and how near is near enough.
func (t *trip) slot(slot int) (place ai.Vec2, within float64) {
	if slot < len(t.data.Places) {
		return t.object.Add(t.data.Places[slot]), t.Reach() / 2
	}
	if t.Grid != nil {
		// Far enough out to stand beside an object that blocks its cell.
		return t.object, t.Reach() + t.Grid.CellSize()*0.75
	}
	return t.object, 2 * t.Reach()
}

// inLine returns where the waiter with that many ahead of it stands.
func (t *trip) inLine(ahead int) ai.Vec2 {
	front, _ := t.slot(0)
	return front.Add(t.data.Line.Scale(float64(ahead + 1)))
}

// isAt reports whether the agent is at its slot, with slack for a nudge from the game's physics.
func (t *trip) isAt(slot int) bool {
	place, within := t.slot(slot)
	return t.At.Dist(place) <= within+t.Reach()
}

// closedSlots marks the slots that are taken or that have been tried.
type closedSlots []bool

// nearestSlot returns the nearest free slot that there is a way to, and plans that way.
func (r *requester) nearestSlot(c *ai.Context, m *module, object ai.Entity, data *ObjectData) (int, bool) {
	trip, walks := newTrip(c, m, object, data)
	taken, spare := m.claims.Of(object), ai.Scratch[closedSlots](c)
	// Slots with no place are all alike, so the first free one stands for the rest.
	count := min(data.slots(), len(data.Places)+len(taken)+1)
	*spare = slices.Grow((*spare)[:0], count)[:count]
	closed := *spare
	clear(closed)
	for _, claim := range taken {
		if claim.Slot >= 0 && claim.Slot < count {
			closed[claim.Slot] = true
		}
	}
	if !walks {
		slot := slices.Index(closed, false)
		return slot, slot >= 0
	}
	for {
		best, least := -1, math.Inf(1)
		for slot := range closed {
			if place, _ := trip.slot(slot); !closed[slot] && trip.At.Dist(place) < least {
				best, least = slot, trip.At.Dist(place)
			}
		}
		if best < 0 {
			return 0, false
		}
		if r.mayReach(c, &trip, object, best) {
			return best, true
		}
		if closed[best] = true; best >= len(data.Places) {
			closed = closed[:len(data.Places)]
		}
	}
}

// mayReach plans the way to a slot. A search that has to wait for the budget
// is taken on trust; should it fail, the slot is barred for next time.
func (r *requester) mayReach(c *ai.Context, t *trip, object ai.Entity, slot int) bool {
	route := r.route.Get(c)
	route.Reset()
	place, within := t.slot(slot)
	return !r.barred.Get(c).has(c, t, t.spot(object, slot)) && t.Plan(route, place, within) != ai.Failure
}

func (r *requester) mayReachAny(c *ai.Context, t *trip, object ai.Entity) bool {
	for slot := range min(t.data.slots(), len(t.data.Places)+1) {
		if r.mayReach(c, t, object, slot) {
			return true
		}
	}
	return false
}

// spot is a place to stand at an object.
type spot struct {
	object ai.Entity
	place  int
}

func (t *trip) spot(object ai.Entity, slot int) spot {
	return spot{object, min(slot, len(t.data.Places))}
}

// barred is the spots that walks have failed to reach, under a path budget. It
// lapses when the map changes, and after a while, since things may have moved.
type barred struct {
	_        ai.Versioned
	spots    []spot
	revision uint64 // of the grid then
	lapse    ai.Cooldown
}

const (
	barredFor  = 30 * time.Second // from the latest failure
	mostBarred = 64
)

func (b *barred) stands(c *ai.Context, t *trip) bool {
	return t.Grid != nil && b.revision == t.Grid.Revision() && !b.lapse.Ready(c)
}

func (b *barred) has(c *ai.Context, t *trip, s spot) bool {
	return slices.Contains(b.spots, s) && b.stands(c, t)
}

func (b *barred) add(c *ai.Context, t *trip, s spot) {
	if !b.stands(c, t) {
		b.spots, b.revision = b.spots[:0], t.Grid.Revision()
	}
	if len(b.spots) == mostBarred {
		b.spots = slices.Delete(b.spots, 0, 1)
	}
	b.spots = append(b.spots, s)
	b.lapse.Start(c, barredFor)
}
