package smartobjects

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// bulk is the solid body that an object is, or lies in. Its radius is 0 for none.
type bulk struct {
	at     ai.Vec2
	radius float64
}

// mostCarriers is how many of the bodies nearest to an object may be carrying it.
const mostCarriers = 4

// bulkOf goes by position, since a game may carry things without a hierarchy of transforms.
func bulkOf(w *world.World, object ai.Entity, at ai.Vec2, agent ai.Entity) bulk {
	if body := world.Get(w, object, components.Movement); body != nil && body.Solid {
		return bulk{at, body.Radius}
	}
	tried := 0
	for hit := range w.Nearest(components.Movement, at, math.Inf(1)) {
		if body := world.Get(w, hit.Entity, components.Movement); body != nil && body.Solid && hit.Distance < body.Radius && hit.Entity != agent {
			return bulk{hit.At, body.Radius}
		}
		if tried++; tried == mostCarriers {
			break
		}
	}
	return bulk{}
}

// goToSlot walks up to a solid object by the point on its near side. A walk aimed at its middle would dodge it, or push it.
func (t *trip) goToSlot(route *components.Walk, slot int) ai.Status {
	place, within := t.slot(slot)
	if slot >= len(t.data.Places) && t.bulk.radius > 0 && !t.IsAt(place, within) {
		// It slows as it comes up, or a body that can make way would back off.
		touching := t.bulk.radius + t.Radius
		t.Speed *= min(max(t.At.Dist(t.bulk.at)/touching-1, 0.1), 1)
		side := t.bulk.at.Add(t.At.Sub(t.bulk.at).Unit().Scale(t.bulk.radius + 1.5*t.Reach()))
		if t.Map.CanWalk(t.At, side, t.Radius) && t.Map.InTouch(side, place) {
			place, within = side, t.Reach()/4
		}
	}
	return t.Go(route, place, within)
}

// lingerRadii is how far an agent could have walked, in its radii, before it settles for being near its place.
const lingerRadii = 20

// hasLingered counts the time for which the agent has been near its place, and reports whether that is long enough.
func (t *trip) hasLingered(c *ai.Context, p *progress, near bool) bool {
	if p.near += c.Delta(); !near {
		p.near = 0
	}
	return p.near.Seconds()*t.Speed > lingerRadii*t.Radius
}
