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
	evicted // its object was removed or its meeting broke up, and it has let go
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

	lookIn time.Duration // until a waiter looks for another object

	// These are for one of the requests of a RequestAll.
	cue      cue
	finished bool // it has been used, and is held until the others have

	// These are for a meeting.
	phase     phase
	role      int32 // an index of the interaction's Roles
	hosts     bool  // the object is the agent itself
	guest     ai.Entity
	kept      time.Duration // for how long the others have kept it waiting
	abandoned uint8         // an index of abandonments
}

// requester runs a RequestAction.
type requester struct {
	RequestAction
	joins       bool // it only answers invitations
	searcher    *searcher
	rank        ai.Gauge
	state       ai.State[progress]
	interaction ai.State[ai.Transient[*Interaction]] // set from OnInitialize to OnRelease
	route       ai.State[components.Walk]
	behaviour   ai.Subgraph
}

func (r *requester) Update(c *ai.Context) ai.Status {
	m, p := moduleOf(c), r.state.Get(c)
	switch {
	case p.finished:
		return p.cue.holding()
	case p.phase == over:
		m.leaveMeeting(c, p)
		p.phase, p.role = alone, 0
		return p.succeed(c)
	}
	if status := r.secure(c, m, p); status != ai.Success {
		return status
	}
	data := usable(m, p.object) // OnInitialize may have done anything
	if data == nil || int(p.slot) >= data.slots() || r.interaction.Get(c).Value == nil {
		return fail(c, abandonments[p.abandoned])
	}
	if p.cue == cueHold {
		return ai.Running
	}
	if interaction := r.interaction.Get(c).Value; interaction.isMeeting() || p.phase != alone {
		return r.attend(c, m, p, data, interaction)
	}
	if status := r.arrive(c, m, p, data); status != ai.Success {
		return status
	}
	return r.use(c, m, p, data)
}

// secure succeeds once the request is past searching and waiting.
func (r *requester) secure(c *ai.Context, m *module, p *progress) ai.Status {
	if p.stage > queueing || r.answerInvitation(c, m, p) {
		return ai.Success
	}
	if r.joins {
		return ai.Failure
	}
	if p.stage == searching {
		if why := r.findOwnOrOther(c, m, p); why != "" {
			return fail(c, why)
		}
	}
	if data := usable(m, p.object); data != nil && p.stage == queueing {
		return r.wait(c, m, p, data)
	}
	return ai.Success
}

// arrive succeeds while the agent is at its slot, as far as the request knows.
func (r *requester) arrive(c *ai.Context, m *module, p *progress, data *ObjectData) ai.Status {
	if p.stage == approaching || p.astray {
		if status := r.approach(c, m, p, data); status != ai.Success {
			return status
		}
		p.stage, p.astray, p.near, p.closing = using, false, 0, 0
	}
	return ai.Success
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
	if !p.hosts {
		m.claims.Put(object, r.claimOf(c, p))
	}
	if r.Into.Name() != "" {
		r.Into.Set(c, object)
	}
}

func (r *requester) claimOf(c *ai.Context, p *progress) claims.Claim {
	claim := claims.Claim{Agent: c.Entity(), Ticket: p.ticket, Slot: int(p.slot), Paused: p.paused || p.distant}
	if p.stage == queueing && r.Object.Name() == "" {
		claim.Need = r.Need
	}
	return claim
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
	interaction := r.interaction.Get(c).Value
	capability := r.covered(c, data, interaction)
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
	if r.complete(c, p, interaction, capability, status); status == ai.Failure {
		return fail(c, UseFailed)
	}
	return p.succeed(c)
}

// covered returns how much of the requested need a success covers, beside the interaction's Covers.
func (r *requester) covered(c *ai.Context, data *ObjectData, interaction *Interaction) (capability float64) {
	if len(interaction.Covers) == 0 {
		capability = data.Smart.Capability(r.Need)
		c.AbandonIfDetached()
	}
	return capability
}

// complete covers the agent's needs after a success, and calls OnComplete.
func (r *requester) complete(c *ai.Context, p *progress, interaction *Interaction, capability float64, status ai.Status) {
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
}

// succeed ends the request, unless it is one of several that are held together.
func (p *progress) succeed(c *ai.Context) ai.Status {
	publish(c, failure, "")
	if p.finished = p.cue != cueNone; p.finished {
		return ai.Running
	}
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
