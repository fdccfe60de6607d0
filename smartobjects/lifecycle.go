package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// Keep keeps nothing. It comes before an interrupted behaviour's Stop hooks, which may read InUse.
func (r *requester) Keep(c *ai.Context) {
	if p := r.state.Get(c); p.stage == using {
		InUse.Set(c.Agent(), p.object)
	}
}

func (r *requester) Stop(c *ai.Context, _ ai.Outcome) { r.release(c, searching) }

// evict lets go of an object that is being removed. The next update fails.
func (r *requester) evict(c *ai.Context, object ai.Entity) {
	if r.state.Get(c).object == object {
		r.release(c, evicted)
	}
}

func (r *requester) release(c *ai.Context, next stage) {
	m, state := moduleOf(c), r.state.Get(c)
	if world.Own(c, components.Movement) != nil {
		r.route.Get(c).Cancel(c)
	}
	if !state.stage.holds() {
		return
	}
	p, kept := *state, r.interaction.Get(c)
	interaction := kept.Value
	*state, kept.Value = progress{stage: next, finished: p.finished}, nil
	// Deferred, so that a panic in one step cannot skip the next.
	defer m.leaveMeeting(c, &p)
	defer m.vacate(&p)
	defer publish(c, InUse, p.outer)
	if interaction != nil {
		defer r.hook(c, &p, interaction.OnRelease)
	}
	r.behaviour.Clear(c)
}

func (r *requester) Pause(c *ai.Context) {
	r.route.Get(c).Pause(c, r.behaviour)
	r.setPaused(c, true)
}

func (r *requester) Unpause(c *ai.Context) {
	r.route.Get(c).Unpause(c, r.behaviour)
	r.setPaused(c, false)
}

func (r *requester) setPaused(c *ai.Context, paused bool) {
	m, p := moduleOf(c), r.state.Get(c)
	p.paused, p.tracked = paused, false
	if _, ok := m.claims.Get(p.object, p.ticket); ok {
		m.claims.Put(p.object, r.claimOf(c, p))
	}
	if p.stage == using {
		InUse.Set(c.Agent(), p.object)
		r.notePlace(c, m, p)
	}
	m.meetings.note(c, p)
	switch interaction := r.interaction.Get(c).Value; {
	case interaction == nil:
	case paused:
		r.hook(c, p, interaction.OnPause)
	default:
		r.hook(c, p, interaction.OnUnpause)
	}
}

// notePlace sends back an agent that left its slot while the request was paused.
// One that the behaviour itself had led away stays where it is.
func (r *requester) notePlace(c *ai.Context, m *module, p *progress) {
	data := usable(m, p.object)
	if data == nil || p.astray {
		return
	}
	trip, walks := newTrip(c, m, p.object, data)
	there := walks && trip.isAt(int(p.slot))
	p.seated, p.astray = p.paused && there, !p.paused && p.seated && walks && !there
	r.route.Get(c).Reset()
}

// Restore rebuilds the claim, and finds the interaction again.
func (r *requester) Restore(c *ai.Context) (inside *ai.Graph, ok bool) {
	m, p := moduleOf(c), r.state.Get(c)
	data, kept := current(m, p.object), r.interaction.Get(c)
	if int(p.abandoned) >= len(abandonments) {
		return nil, false
	}
	if !p.stage.holds() {
		return nil, true
	}
	if p.stage > evicted || (p.stage == queueing) != (p.slot == claims.Waiting) || p.slot < claims.Waiting {
		return nil, false
	}
	if slot := int(p.slot); p.stage != queueing && !p.hosts && m.claims.FreeSlot(p.object, slot) != slot {
		if holder, _ := m.claims.Get(p.object, p.ticket); holder.Agent != c.Entity() || holder.Slot != slot {
			return nil, false
		}
	}
	// With no object the next update fails the request, as it would have without the restore.
	if data != nil && p.stage != queueing {
		interaction := data.Smart.Interaction(c, r.searcher.request(p.object, int(p.slot)))
		if c.AbandonIfDetached(); interaction == nil {
			return nil, false
		}
		kept.Value = interaction
	}
	if (p.phase != alone || p.hosts || p.role != 0) && !r.rejoin(c, m, p, kept.Value) {
		return nil, false
	}
	if exists(c, p.object) && !p.hosts {
		m.claims.Put(p.object, r.claimOf(c, p))
	}
	if behaviour, crosses := r.route.Get(c).Crossing(c); crosses {
		return behaviour, true
	}
	return kept.Value.behaviourOf(p), true
}

// CurrentWalk implements [components.Walking].
func (r *requester) CurrentWalk(c *ai.Context) *components.Walk {
	if p := r.state.Get(c); p.stage == using && !p.astray || p.finished || p.cue == cueHold || p.cue == cueWait {
		return nil
	}
	return r.route.Get(c)
}
