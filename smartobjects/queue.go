package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
)

// queueAt joins the back of an object's queue, unless the request is in it.
func (r *requester) queueAt(c *ai.Context, m *module, p *progress, object ai.Entity) {
	if p.stage == searching {
		r.route.Get(c).Reset()
		r.claim(c, m, p, object, claims.Waiting, queueing)
		p.waited.Start(c)
	}
}

// isOpen reports whether a newcomer need not wait for an object.
func (r *requester) isOpen(c *ai.Context, m *module, one candidate) bool {
	return hasRoom(m, one.entity, one.data, newcomer) && !r.searcher.isMeetingBusy(c, m, one.entity, one.data)
}

// wait succeeds once the agent has a slot.
func (r *requester) wait(c *ai.Context, m *module, p *progress, data *ObjectData) ai.Status {
	if m.owners.bar(p.object, c.Entity()) {
		return fail(c, OwnedByAnother)
	}
	if !p.distant && hasRoom(m, p.object, data, p.ticket) {
		switch why := r.take(c, m, p, p.object, data, p.ticket); {
		case why == "" && p.stage == queueing:
			return ai.Running // until the others of its RequestAll have their turn too
		case why == "":
			return ai.Success
		case why != AllBusy:
			return fail(c, why)
		}
	}
	if p.waited.Passed(c, r.Queue.Get(c)) {
		return fail(c, AllBusy)
	}
	r.lookAround(c, m, p)
	if data = usable(m, p.object); data == nil || p.cue != cueNone {
		return ai.Running
	}
	switch trip, walks := r.newTrip(c, m, p.object, data); {
	case walks && data.Ring > 0:
		r.standInRing(c, m, p, &trip)
	case p.distant:
		r.setDistant(c, m, p, false)
	case walks && data.Line != (ai.Vec2{}):
		r.standInLine(c, m, p, &trip)
	}
	return ai.Running
}
