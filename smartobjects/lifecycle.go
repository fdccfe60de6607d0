package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/claims"
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/internal/walk"
)

// Keep keeps nothing. It comes before an interrupted behaviour's Stop hooks, which may read InUse.
func (r *requester) Keep(c *ai.Context) {
	if p := r.state.Get(c); p.stage == using {
		InUse.Set(c.Agent(), p.object)
	}
}

func (r *requester) Stop(c *ai.Context, _ ai.Outcome) { r.release(c, searching) }

// Evict lets go of an object that is being removed. The next update fails.
func (r *requester) Evict(c *ai.Context, object ai.Entity) {
	if r.state.Get(c).object == object {
		r.release(c, evicted)
	}
}

func (r *requester) release(c *ai.Context, next stage) {
	h, state := host.Of(c).Host(), r.state.Get(c)
	if h.Paths.Budget > 0 {
		r.route.Get(c).Abandon(c)
	}
	if !state.stage.holds() {
		return
	}
	p, kept := *state, r.interaction.Get(c)
	interaction := kept.Value
	*state, kept.Value = progress{stage: next}, nil
	// Deferred, so that a panic in one step cannot skip the next.
	defer h.Claims.Release(p.object, p.ticket)
	defer publish(c, InUse, p.outer)
	if interaction != nil {
		defer r.hook(c, &p, interaction.OnRelease)
	}
	r.behaviour.Clear(c)
}

func (r *requester) Pause(c *ai.Context)   { r.setPaused(c, true) }
func (r *requester) Unpause(c *ai.Context) { r.setPaused(c, false) }

func (r *requester) setPaused(c *ai.Context, paused bool) {
	h, p := host.Of(c).Host(), r.state.Get(c)
	p.paused = paused
	if claim := h.Claims.Get(p.object, p.ticket); claim != nil {
		claim.Paused = paused
	}
	if p.stage == using {
		InUse.Set(c.Agent(), p.object)
		r.notePlace(c, h, p)
	}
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
func (r *requester) notePlace(c *ai.Context, h *host.Host, p *progress) {
	data := usable(h, p.object)
	if data == nil || p.astray {
		return
	}
	trip, walks := newTrip(c, h, p.object, data)
	there := walks && trip.isAt(int(p.slot))
	p.seated, p.astray = p.paused && there, !p.paused && p.seated && walks && !there
	r.route.Get(c).Drop()
}

// Restore rebuilds the claim, and finds the interaction again.
func (r *requester) Restore(c *ai.Context) (inside *ai.Graph, ok bool) {
	h, p := host.Of(c).Host(), r.state.Get(c)
	data, kept := current(h, p.object), r.interaction.Get(c)
	if !p.stage.holds() {
		return nil, true
	}
	if p.stage > evicted || (p.stage == queueing) != (p.slot == claims.Waiting) || p.slot < claims.Waiting {
		return nil, false
	}
	if p.stage != queueing {
		if rival := claims.Holder(h.Claims.Of(p.object), int(p.slot)); rival != nil && (rival.Ticket != p.ticket || rival.Agent != c.Entity()) {
			return nil, false
		}
	}
	// With no object the next update fails the request, as it would have without the restore.
	if data != nil && p.stage != queueing {
		interaction := data.Smart.Interaction(c, r.searcher.request(p.object, int(p.slot)))
		if interaction == nil {
			return nil, false
		}
		kept.Value = interaction
	}
	if exists(c, p.object) {
		h.Claims.Put(p.object, p.claim(c))
	}
	return kept.Value.behaviour(), true
}

func (i *Interaction) behaviour() *ai.Graph {
	if i == nil {
		return nil
	}
	return i.Behaviour
}

// Route lets components.Path show the walk to the object.
func (r *requester) Route(c *ai.Context) *walk.Route {
	if p := r.state.Get(c); p.stage == using && !p.astray {
		return &walk.Route{}
	}
	return r.route.Get(c)
}
