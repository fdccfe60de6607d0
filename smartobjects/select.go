package smartobjects

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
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
	var s sweep
	s.begin(c, r.searcher, r.searcher.radiusOf(c))
	if !c.Watched() {
		s.recall()
	}
	var why Reason
	switch scale := (scale{r.Pick == Nearest, speedOf(c)}); {
	case r.Rank != nil || r.Pick == Random || s.known == nil || s.census != nil && m.areFew(len(s.census.steady)):
		why = r.orQueue(&s, p, r.tryAll(&s, p, scale))
	case s.census != nil:
		why = r.tryCounted(&s, p, scale)
	default:
		why = r.orQueue(&s, p, r.tryOutward(&s, p, scale))
	}
	r.searcher.reportUnsuited(c, s.found)
	s.end()
	return why
}

// scale says what an object is worth to a request that picks the best or the nearest.
type scale struct {
	nearest bool
	speed   float64
}

func (s scale) worth(capability, distance float64) float64 {
	if s.nearest {
		return -distance
	}
	return capability / (1 + distance/s.speed/halvingWalk)
}

func (s scale) appraise(found []candidate) {
	for i := range found {
		found[i].worth = s.worth(found[i].capability, found[i].distance)
	}
}

// distance returns how far off an object with a capability has a worth.
func (s scale) distance(capability, worth float64) float64 {
	if s.nearest {
		return -worth
	}
	return (capability/worth - 1) * s.speed * halvingWalk
}

// tryAll ranks every candidate, and takes the first that it can.
func (r *requester) tryAll(s *sweep, p *progress, scale scale) Reason {
	c, m := s.c, s.m
	s.findAll()
	r.appraise(c, m, s.found, scale)
	why := NothingOffers
	if direct := r.Object.Name() != ""; direct && r.Object.Get(c) != 0 && usable(m, r.Object.Get(c)) == nil {
		why = ObjectGone
	}
	for one, rest := range m.bestFirst(s.found) {
		refusal := r.take(c, m, p, one.entity, one.data, newcomer)
		if r.reportCandidate(c, one, refusal); refusal == "" {
			r.reportOutranked(c, rest)
			return ""
		}
		why = mostTelling(why, refusal)
	}
	return why
}

func (r *requester) appraise(c *ai.Context, m *module, found []candidate, scale scale) {
	if r.Rank != nil || r.Pick == Random {
		// What is drawn or read for each must not depend on the order of the index.
		slices.SortFunc(found, m.compareAge)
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
	if r.Pick != Random {
		scale.appraise(found)
		return
	}
	for i := range found {
		found[i].worth = c.Rand().Float64()
	}
}

// take validates an object, and claims a slot if it can. ticket is the agent's
// place in its queue, or newcomer.
func (r *requester) take(c *ai.Context, m *module, p *progress, object ai.Entity, data *ObjectData, ticket uint64) Reason {
	if why := r.ask(c, m, object); why != "" {
		return why
	}
	if !hasRoom(m, object, data, ticket) || r.searcher.isMeetingBusy(c, m, object, data) {
		return AllBusy
	}
	slot, ok := nearestSlot(c, m, object, data)
	if !ok {
		return NoWay
	}
	if p.cue == cueWait {
		r.queueAt(c, m, p, object)
		return ""
	}
	interaction := data.Smart.Interaction(c, r.searcher.request(object, slot))
	if why := answer(c, m, object, interaction != nil); why != "" {
		return why
	}
	if _, crosses := r.route.Get(c).Crossing(c); !crosses { // a waiter sees its link through
		r.route.Get(c).Cancel(c)
		r.route.Get(c).Reset()
	}
	r.claim(c, m, p, object, slot, approaching)
	r.interaction.Get(c).Value = interaction
	if r.Own == OwnTake {
		m.owners.set(m.world, object, c.Entity())
	}
	r.hook(c, p, interaction.OnInitialize)
	c.AbandonIfDetached()
	return ""
}

// ask returns why an object does not accept the agent, or "".
func (r *requester) ask(c *ai.Context, m *module, object ai.Entity) Reason {
	if m.owners.bar(object, c.Entity()) {
		return OwnedByAnother
	}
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

// orQueue follows a search that has found every object, if it took none.
func (r *requester) orQueue(s *sweep, p *progress, why Reason) Reason {
	if why == AllBusy && r.Queue.IsSet() && r.joinQueue(s.c, s.m, p, s.found) {
		return ""
	}
	return why
}

// joinQueue waits at the best of the busy objects that would take the agent and that it can reach.
func (r *requester) joinQueue(c *ai.Context, m *module, p *progress, found []candidate) bool {
	for one := range m.bestFirst(found) {
		if r.isOpen(c, m, one) || r.ask(c, m, one.entity) != "" {
			continue
		}
		if !canGetTo(c, m, one.entity, one.data) {
			continue
		}
		r.queueAt(c, m, p, one.entity)
		return true
	}
	return false
}
