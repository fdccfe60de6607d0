package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// standInLine walks a waiter to its place. A place that it cannot get to is no reason to give up its turn.
func (r *requester) standInLine(c *ai.Context, m *module, p *progress, t *trip) {
	number, route := m.claims.Ahead(p.object, p.ticket)+1, r.route.Get(c)
	place, within := t.inLine(number), t.Reach()
	if _, crosses := route.Crossing(c); crosses {
		t.Go(route, place, within)
		return
	}
	if t.Solid {
		place, within = t.inSolidLine(number, m.widest(p.object, t.Radius)), t.Reach()/3
	}
	if t.data.moves() {
		if velocity := t.track(c, p); velocity != (ai.Vec2{}) && t.Map.Fits(place, t.Radius) && t.Reaches(place, t.Reach()) {
			p.inLine, p.near = 0, 0
			t.KeepAt(route, t.round(place), velocity)
			return
		}
	}
	// A solid one that has stopped puts up with a nudge, and does not try a blocked place again until the line moves.
	if t.Solid && int(p.inLine) == number && (p.barred || t.At.Dist(place) < 1.5*t.Reach()) {
		return
	}
	if !t.Map.Fits(place, t.Radius) || int(p.inLine) == number && !t.Reaches(place, within) {
		return // one failed walk has said why
	}
	p.inLine = 0
	status := ai.Failure
	if !t.Solid || !t.hasLingered(c, p, t.At.Dist(place) < 4*t.Reach()) {
		status = t.Go(route, place, within)
	}
	if status == ai.Failure || t.Solid && status == ai.Success {
		p.inLine, p.barred, p.near = int32(number), status == ai.Failure && t.Reaches(place, within), 0
		route.Cancel(c)
		route.Reset()
	}
}

// inLine returns a place in the line, counting from 1.
func (t *trip) inLine(number int) ai.Vec2 {
	front, _ := t.slot(0)
	return front.Add(t.turned(t.data.Line).Scale(float64(number)))
}

// lineSpacing is the least step of a solid line, in radii. It leaves room to stop a little short.
const lineSpacing = 2.6

// inSolidLine is inLine with room for bodies of a radius. With no Places, the line starts behind the ring of users.
func (t *trip) inSolidLine(number int, radius float64) ai.Vec2 {
	front, within := t.slot(0)
	distance := float64(number) * max(t.data.Line.Len(), lineSpacing*radius)
	if len(t.data.Places) == 0 {
		distance += within
	}
	return front.Add(t.turned(t.data.Line).Unit().Scale(distance))
}

// widest returns the largest radius of the solid agents that use or await an object.
// It measures them once in a stage, and then heeds only the asker's own radius.
func (m *module) widest(object ai.Entity, own float64) float64 {
	radius, measured := m.widths[object]
	if !measured {
		for claim := range m.claims.Of(object) {
			if body := world.Get(m.world, claim.Agent, components.Movement); body != nil && body.Solid {
				radius = max(radius, body.Radius)
			}
		}
	}
	m.widths[object] = max(radius, own)
	return max(radius, own)
}
