package smartobjects

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/claims"
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/internal/walk"
)

// halvingWalk is the seconds of walking that halve what an object is worth.
const halvingWalk = 5

// usualSpeed stands in for that of an agent with no Movement.
const usualSpeed = 100

// find searches, selects and validates. It leaves the request with a slot or a
// place in a queue, or returns why not.
func (r *requester) find(c *ai.Context, h *host.Host, p *progress) Reason {
	spare := ai.Scratch[[]candidate](c)
	found := (*spare)[:0]
	*spare = nil
	r.searcher.each(c, func(one candidate) { found = append(found, one) })
	r.appraise(c, found)
	why := r.tryInTurn(c, h, p, found)
	clear(found)
	*spare = found
	return why
}

func (r *requester) appraise(c *ai.Context, found []candidate) {
	if r.Rank != nil || r.Pick == Random {
		// What is drawn or read for each must not depend on the order of the index.
		slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(a.order, b.order) })
	}
	if r.Rank != nil {
		before := InUse.Get(c.Agent())
		for i := range found {
			InUse.Set(c.Agent(), found[i].entity)
			if worth := r.rank.Read(c); !math.IsNaN(worth) {
				found[i].worth = worth
			}
		}
		setInUse(c, before)
		return
	}
	speed := float64(usualSpeed)
	if body := host.Own(c, components.Movement); body != nil && body.Speed > 0 {
		speed = body.Speed
	}
	for i := range found {
		switch one := &found[i]; r.Pick {
		case Nearest:
			one.worth = -one.distance
		case Random:
			one.worth = c.Rand().Float64()
		default:
			one.worth = one.capability / (1 + one.distance/speed/halvingWalk)
		}
	}
}

func (r *requester) tryInTurn(c *ai.Context, h *host.Host, p *progress, found []candidate) Reason {
	why := NothingOffers
	if direct := r.Object.Name() != ""; direct && r.Object.Get(c) != 0 && usable(h, r.Object.Get(c)) == nil {
		why = ObjectGone
	}
	slices.SortFunc(found, func(a, b candidate) int {
		if a.worth != b.worth {
			return cmp.Compare(b.worth, a.worth)
		}
		return cmp.Compare(a.order, b.order)
	})
	for _, one := range found {
		refusal := r.take(c, h, p, one.entity, one.data, newcomer)
		if reportCandidate(c, one, refusal); refusal == "" {
			return ""
		}
		why = mostTelling(why, refusal)
	}
	if why == AllBusy && r.Queue.IsSet() && r.joinQueue(c, h, p, found) {
		return ""
	}
	return why
}

// take validates an object, and claims a slot if it can. ticket is the agent's
// place in its queue, or newcomer.
func (r *requester) take(c *ai.Context, h *host.Host, p *progress, object ai.Entity, data *ObjectData, ticket uint64) Reason {
	if !data.Smart.Accepts(c, r.searcher.request(object, 0)) {
		return Refused
	}
	if !hasRoom(h, object, data, ticket) {
		return AllBusy
	}
	slot, ok := r.nearestSlot(c, h, object, data)
	if !ok {
		return NoWay
	}
	interaction := data.Smart.Interaction(c, r.searcher.request(object, slot))
	if interaction == nil {
		return Refused
	}
	r.claim(c, h, p, object, slot, approaching)
	r.interaction.Get(c).Value = interaction
	r.hook(c, p, interaction.OnInitialize)
	return ""
}

// nearestSlot returns the nearest free slot that there is a way to, and plans that way.
func (r *requester) nearestSlot(c *ai.Context, h *host.Host, object ai.Entity, data *ObjectData) (int, bool) {
	trip, walks := newTrip(c, h, object, data)
	taken := h.Claims.Of(object)
	// Slots are tried in order of distance, then of number.
	lastSlot, lastDistance := -1, -1.0
	for {
		best, bestDistance := -1, math.Inf(1)
		for slot := range data.slots() {
			if claims.Holder(taken, slot) != nil {
				continue
			}
			if !walks {
				return slot, true
			}
			place, _ := trip.slot(slot)
			distance := trip.At.Dist(place)
			if untried := distance > lastDistance || distance == lastDistance && slot > lastSlot && slot < len(data.Places); untried && distance < bestDistance {
				best, bestDistance = slot, distance
			}
		}
		if best < 0 {
			return 0, false
		}
		if place, within := trip.slot(best); r.mayReach(c, &trip, object, place, within) {
			return best, true
		}
		lastSlot, lastDistance = best, bestDistance
	}
}

// mayReach plans the way to a place. A search that has to wait for the budget
// is taken on trust; should it fail, the object is barred for next time.
func (r *requester) mayReach(c *ai.Context, t *trip, object ai.Entity, place ai.Vec2, within float64) bool {
	route := r.route.Get(c)
	route.Drop()
	return !r.barred.Get(c).has(t, object) && t.Plan(route, place, within) != ai.Failure
}

// barred is the latest objects that a walk failed to reach, under a path budget.
type barred struct {
	objects  [4]ai.Entity
	revision uint64 // of the grid then
}

func (b *barred) has(t *trip, object ai.Entity) bool {
	return t.Grid != nil && b.revision == t.Grid.Revision() && slices.Contains(b.objects[:], object)
}

func (b *barred) add(t *trip, object ai.Entity) {
	if revision := t.Grid.Revision(); revision != b.revision {
		*b = barred{revision: revision}
	}
	copy(b.objects[1:], b.objects[:])
	b.objects[0] = object
}

// joinQueue waits at the best of the busy objects that would take the agent and that it can reach.
func (r *requester) joinQueue(c *ai.Context, h *host.Host, p *progress, found []candidate) bool {
	for _, one := range found {
		if hasRoom(h, one.entity, one.data, newcomer) || !one.data.Smart.Accepts(c, r.searcher.request(one.entity, 0)) {
			continue
		}
		if trip, walks := newTrip(c, h, one.entity, one.data); walks {
			if place, within := trip.slot(0); !r.mayReach(c, &trip, one.entity, place, within) {
				continue
			}
		}
		r.route.Get(c).Drop()
		r.claim(c, h, p, one.entity, claims.Waiting, queueing)
		p.waited.Start(c)
		return true
	}
	return false
}

func reportCandidate(c *ai.Context, one candidate, refusal Reason) {
	if c.Watched() {
		text := fmt.Sprintf("object %d: %s", one.entity>>32, cmp.Or(refusal, "claimed"))
		c.Report(ai.Change{Type: ai.Noted, Status: ai.Result(refusal == ""), Value: one.worth, Text: text})
	}
}

// trip is an agent's way to an object.
type trip struct {
	walk.Walker
	object ai.Vec2
	data   *ObjectData
}

// newTrip reports false if the agent uses the object from where it stands.
func newTrip(c *ai.Context, h *host.Host, object ai.Entity, data *ObjectData) (t trip, walks bool) {
	body := host.Own(c, components.Movement)
	if body == nil || data.Remote {
		return t, false
	}
	if t.Walker, walks = walk.For(c, (*walk.Body)(body)); walks {
		t.object, walks = h.PositionOf(object)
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
