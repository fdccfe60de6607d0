package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Mix implements [ai.Mixer]. It adds up the intents of a blend's options by their shares,
// as [Mix] does by weights. If no option moves the agent, its intent stays as it was.
func (*movementModule) Mix(c *ai.Context, count int, update func(*ai.Context, int) float64) {
	var m mixture
	for i := range count {
		// The component is found anew each time, since an option may change the entity.
		var before wishes
		if body := world.Own(c, Movement); body != nil {
			before = wishes{body.Intent, body.Look, body.order}
			body.Intent, body.Look = ai.Vec2{}, ai.Vec2{}
		}
		share := update(c, i)
		if body := world.Own(c, Movement); body != nil {
			m.take(body, before, share)
		}
	}
	if body := world.Own(c, Movement); body != nil && m.movers > 0 {
		m.write(c, body)
	}
}

// wishes are what a node writes in a MovementData.
type wishes struct {
	intent, look ai.Vec2
	order        order
}

// mixture is what a blend's options have written so far in a tick.
type mixture struct {
	sum       intentSum
	movers    int
	lead      wishes // of the strongest option that moves, or of one that is on a link
	leadShare float64
	onLink    bool
	lookShare float64 // of the strongest option that looks somewhere
}

// take moves an option's wishes out of the body, and puts back those from before it ran.
func (m *mixture) take(body *MovementData, before wishes, share float64) {
	own := wishes{finiteOrZero(body.Intent), body.Look, body.order}
	body.Intent, body.Look = before.intent, before.look
	if own.look != (ai.Vec2{}) && share > m.lookShare {
		body.Look, m.lookShare = own.look, share
	}
	crosses := body.Crossing && own.order.crosses && !before.order.crosses
	if own.intent == (ai.Vec2{}) && !crosses || !(share > 0) {
		return
	}
	m.movers++
	if m.sum.add(own.intent, share); crosses || share > m.leadShare && !m.onLink {
		m.lead, m.leadShare, m.onLink = own, share, crosses
	}
	body.order = before.order
	body.order.keepFrom(own.order)
}

// keepFrom copies what holds whichever option leads.
func (o *order) keepFrom(other order) {
	o.planted, o.crosses = o.planted || other.planted, o.crosses || other.crosses
}

func (m *mixture) write(c *ai.Context, body *MovementData) {
	m.lead.order.keepFrom(body.order)
	body.order = m.lead.order
	view := nav.ViewOf(stock[*pathsModule](world.Of(c)).source, body.Mover)
	switch {
	case m.onLink: // walls do not stop it there, so nothing may push it aside
		body.Intent = m.lead.intent
	case m.movers == 1 || boardOf(view) != nil || platformsOf(view) != nil: // steps and jumps cannot be added up
		body.Intent = m.lead.intent.Scale(m.leadShare)
	default:
		body.Intent, body.order.aimed = m.sum.capped(), false
	}
}
