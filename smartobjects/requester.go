package smartobjects

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
)

// stage is how far a request has come. Saves hold these numbers.
type stage uint8

const (
	searching stage = iota // it has no claim
	queueing
	approaching
	using
	evicted // its object was removed, and it has let go
)

func (s stage) holds() bool { return s != searching && s != evicted }

// progress is a request's state, from which its claim can be rebuilt.
type progress struct {
	_       ai.Versioned
	stage   stage
	paused  bool
	seated  bool // it was at its slot when paused
	astray  bool // it has since been elsewhere, and must walk back
	barred  bool // something that the map does not show kept it from its place in line
	behaved bool // the behaviour has succeeded, and the agent has yet to cross the object's link
	slot    int32
	inLine  int32 // the place in line, from 1, to which its walk has ended
	object  ai.Entity
	outer   ai.Entity // the object of the request around this one
	ticket  uint64
	waited  ai.Timer
	near    time.Duration // for how long a solid agent has been close to its place, and not on it

	// These are for an object that moves.
	distant  bool // the waiter has yet to come to the ring, and lets others pass
	settled  bool // the waiter has stopped at its spot in the ring
	tracked  bool // objectAt is from the last tick
	objectAt ai.Vec2
	closing  time.Duration // for how long it has been near the object, and not at its place
}

// requester runs a RequestAction.
type requester struct {
	RequestAction
	searcher    *searcher
	rank        ai.Gauge
	state       ai.State[progress]
	interaction ai.State[ai.Transient[*Interaction]] // set from OnInitialize to OnRelease
	route       ai.State[components.Walk]
	behaviour   ai.Subgraph
}

func (r *requester) Update(c *ai.Context) ai.Status {
	m, p := moduleOf(c), r.state.Get(c)
	if p.stage == searching {
		if why := r.find(c, m, p); why != "" {
			return fail(c, why)
		}
	}
	data := usable(m, p.object)
	if data != nil && p.stage == queueing {
		if status := r.wait(c, m, p, data); status != ai.Success {
			return status
		}
		data = usable(m, p.object) // OnInitialize may have done anything
	}
	if data == nil || int(p.slot) >= data.slots() || r.interaction.Get(c).Value == nil {
		return fail(c, ObjectGone)
	}
	if p.stage == approaching || p.astray {
		if status := r.approach(c, m, p, data); status != ai.Success {
			return status
		}
		p.stage, p.astray, p.near, p.closing = using, false, 0, 0
	}
	return r.use(c, m, p, data)
}

// claim records a slot or a place in a queue. A waiter keeps its ticket.
func (r *requester) claim(c *ai.Context, m *module, p *progress, object ai.Entity, slot int, next stage) {
	if p.stage == searching {
		p.ticket = m.claims.NewTicket()
		if chain := m.claims.Chain; len(chain) > 0 && chain[len(chain)-1].Agent == c.Entity() {
			p.outer = chain[len(chain)-1].Object
		}
	}
	p.stage, p.object, p.slot, p.near, p.closing = next, object, int32(slot), 0, 0
	m.claims.Put(object, p.claim(c))
	if r.Into.Name() != "" {
		r.Into.Set(c, object)
	}
}

func (p *progress) claim(c *ai.Context) claims.Claim {
	return claims.Claim{Agent: c.Entity(), Ticket: p.ticket, Slot: int(p.slot), Paused: p.paused || p.distant}
}

// wait succeeds once the agent has a slot.
func (r *requester) wait(c *ai.Context, m *module, p *progress, data *ObjectData) ai.Status {
	if !p.distant && hasRoom(m, p.object, data, p.ticket) {
		if why := r.take(c, m, p, p.object, data, p.ticket); why != "" {
			return fail(c, why)
		}
		return ai.Success
	}
	if p.waited.Passed(c, r.Queue.Get(c)) {
		return fail(c, AllBusy)
	}
	switch trip, walks := r.newTrip(c, m, p.object, data); {
	case walks && data.Ring > 0:
		r.standInRing(c, m, p, &trip)
	case p.distant:
		p.setDistant(c, m, false)
	case walks && data.Line != (ai.Vec2{}):
		r.standInLine(c, m, p, &trip)
	}
	return ai.Running
}

// newTrip lends a walk the room of the interaction's behaviour, which has yet to start, for those of links.
func (r *requester) newTrip(c *ai.Context, m *module, object ai.Entity, data *ObjectData) (t trip, walks bool) {
	t, walks = newTrip(c, m, object, data)
	t.Subgraph = r.behaviour
	return t, walks
}

func (r *requester) approach(c *ai.Context, m *module, p *progress, data *ObjectData) ai.Status {
	trip, walks := r.newTrip(c, m, p.object, data)
	if !walks {
		return ai.Success
	}
	if _, crosses := r.route.Get(c).Crossing(c); !crosses && trip.Solid && trip.hasLingered(c, p, trip.isAt(int(p.slot))) {
		r.route.Get(c).Cancel(c)
		return ai.Success // others leave it no room to come nearer
	}
	if data.moves() {
		return r.catchUp(c, m, p, &trip)
	}
	return explainWalk(c, trip.goToSlot(r.route.Get(c), int(p.slot)))
}

// explainWalk gives the request its reason if a walk has failed.
func explainWalk(c *ai.Context, status ai.Status) ai.Status {
	switch {
	case status != ai.Failure:
		return status
	case components.LastWalkFailure(c.Agent()) == components.Blocked:
		return fail(c, Blocked)
	}
	return fail(c, NoWay)
}

func (r *requester) use(c *ai.Context, m *module, p *progress, data *ObjectData) ai.Status {
	// Read first, since the behaviour may use the object up.
	interaction, capability := r.interaction.Get(c).Value, 0.0
	if len(interaction.Covers) == 0 {
		capability = data.Smart.Capability(r.Need)
		c.AbandonIfDetached()
	}
	status := ai.Success
	if interaction.Behaviour != nil && !p.behaved {
		status = r.behave(c, m, p, interaction.Behaviour)
	}
	if status == ai.Success && isLink(c, p.object) {
		walker, _ := components.WalkerOf(c)
		status, p.behaved = walker.Cross(), true
	}
	if status == ai.Running {
		r.keepPlace(c, m, p)
		return ai.Running
	}
	if agent := AgentOf(c); agent != nil && status == ai.Success {
		if _, stock := agent.(*components.NeedsData); !stock {
			c.NoteWrite()
		}
		for _, cover := range interaction.Covers {
			agent.Cover(cover.Need, cover.Amount)
			c.AbandonIfDetached()
		}
		if capability > 0 && r.Need != "" {
			agent.Cover(r.Need, capability)
			c.AbandonIfDetached()
		}
	}
	if interaction.OnComplete != nil {
		r.hook(c, p, func(c *ai.Context, request Request) { interaction.OnComplete(c, request, status) })
		c.AbandonIfDetached()
	}
	if status == ai.Failure {
		return fail(c, UseFailed)
	}
	publish(c, failure, "")
	return ai.Success
}

func (r *requester) behave(c *ai.Context, m *module, p *progress, behaviour *ai.Graph) ai.Status {
	chain := &m.claims.Chain
	*chain = append(*chain, claims.Link{Agent: c.Entity(), Object: p.object})
	defer func() { *chain = (*chain)[:len(*chain)-1] }()
	InUse.Set(c.Agent(), p.object)
	return r.behaviour.Update(c, behaviour)
}

func (r *requester) hook(c *ai.Context, p *progress, hook func(*ai.Context, Request)) {
	if hook != nil {
		publish(c, InUse, p.object)
		c.NoteWrite()
		hook(c, r.searcher.request(p.object, int(p.slot)))
	}
}
