package smartobjects

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// halvingWalk is the seconds of walking that halve what an object is worth.
const halvingWalk = 5

// usualSpeed stands in for that of an agent with no Movement.
const usualSpeed = 100

func speedOf(c *ai.Context) float64 {
	if body := world.Own(c, components.Movement); body != nil && body.Speed > 0 {
		return body.Speed
	}
	return usualSpeed
}

// find searches, selects and validates. It leaves the request with a slot or a
// place in a queue, or returns why not.
func (r *requester) find(c *ai.Context, m *module, p *progress) Reason {
	spare := ai.Scratch[[]candidate](c)
	found := (*spare)[:0]
	*spare = nil
	r.searcher.each(c, func(one candidate) { found = append(found, one) })
	r.appraise(c, found)
	why := r.tryInTurn(c, m, p, found)
	r.searcher.reportUnsuited(c, found)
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
			publish(c, InUse, found[i].entity)
			if worth := r.rank.Read(c); !math.IsNaN(worth) {
				found[i].worth = worth
			}
		}
		publish(c, InUse, before)
		return
	}
	speed := speedOf(c)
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

func (r *requester) tryInTurn(c *ai.Context, m *module, p *progress, found []candidate) Reason {
	why := NothingOffers
	if direct := r.Object.Name() != ""; direct && r.Object.Get(c) != 0 && usable(m, r.Object.Get(c)) == nil {
		why = ObjectGone
	}
	slices.SortFunc(found, func(a, b candidate) int {
		if a.worth != b.worth {
			return cmp.Compare(b.worth, a.worth)
		}
		return cmp.Compare(a.order, b.order)
	})
	for i, one := range found {
		refusal := r.take(c, m, p, one.entity, one.data, newcomer)
		if r.reportCandidate(c, one, refusal); refusal == "" {
			r.reportOutranked(c, found[i+1:])
			return ""
		}
		why = mostTelling(why, refusal)
	}
	if why == AllBusy && r.Queue.IsSet() && r.joinQueue(c, m, p, found) {
		return ""
	}
	return why
}

// take validates an object, and claims a slot if it can. ticket is the agent's
// place in its queue, or newcomer.
func (r *requester) take(c *ai.Context, m *module, p *progress, object ai.Entity, data *ObjectData, ticket uint64) Reason {
	if why := r.ask(c, m, object); why != "" {
		return why
	}
	if !hasRoom(m, object, data, ticket) {
		return AllBusy
	}
	slot, ok := nearestSlot(c, m, object, data)
	if !ok {
		return NoWay
	}
	interaction := data.Smart.Interaction(c, r.searcher.request(object, slot))
	if why := answer(c, m, object, interaction != nil); why != "" {
		return why
	}
	r.route.Get(c).Cancel(c)
	r.route.Get(c).Reset()
	r.claim(c, m, p, object, slot, approaching)
	r.interaction.Get(c).Value = interaction
	r.hook(c, p, interaction.OnInitialize)
	c.AbandonIfDetached()
	return ""
}

// ask returns why an object does not accept the agent, or "".
func (r *requester) ask(c *ai.Context, m *module, object ai.Entity) Reason {
	data := usable(m, object)
	return answer(c, m, object, data != nil && data.Smart.Accepts(c, r.searcher.request(object, 0)))
}

// answer follows a call into an object. That should have changed nothing, but a
// claim by or on an entity that it removed would never be freed.
func answer(c *ai.Context, m *module, object ai.Entity, yes bool) Reason {
	switch c.AbandonIfDetached(); {
	case usable(m, object) == nil:
		return ObjectGone
	case !yes:
		return Refused
	}
	return ""
}

// joinQueue waits at the best of the busy objects that would take the agent and that it can reach.
func (r *requester) joinQueue(c *ai.Context, m *module, p *progress, found []candidate) bool {
	for _, one := range found {
		if hasRoom(m, one.entity, one.data, newcomer) || r.ask(c, m, one.entity) != "" {
			continue
		}
		if !canGetTo(c, m, one.entity, one.data) {
			continue
		}
		r.route.Get(c).Reset()
		r.claim(c, m, p, one.entity, claims.Waiting, queueing)
		p.waited.Start(c)
		return true
	}
	return false
}
