package smartobjects

import (
	"math"

	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// This file holds how a user comes to its place at an object that moves, and keeps to it.

// facingOf returns the unit vector that an object faces, or zero if it faces no way.
func facingOf(w *world.World, object ai.Entity) ai.Vec2 {
	if body := world.Get(w, object, components.Movement); body != nil && body.Heading != (ai.Vec2{}) {
		return body.Heading.Unit()
	}
	if entry, ok := w.Entry(object); ok && entry.HasComponent(transform.Transform) {
		return ai.Vec2(transform.Right(entry))
	}
	return ai.Vec2{}
}

// turned returns an offset from the object as it lies in the world.
func (t *trip) turned(offset ai.Vec2) ai.Vec2 {
	if t.ahead == (ai.Vec2{}) {
		return offset
	}
	return rotate(offset, t.ahead)
}

// rotate turns a vector by the angle of a unit vector.
func rotate(v, by ai.Vec2) ai.Vec2 {
	return ai.Vec2{X: v.X*by.X - v.Y*by.Y, Y: v.X*by.Y + v.Y*by.X}
}

// place returns a slot's own place. It has none while its object has carried that into a wall, or behind one.
func (t *trip) place(slot int) (at ai.Vec2, ok bool) {
	if slot >= len(t.data.Places) {
		return at, false
	}
	at = t.object.Add(t.turned(t.data.Places[slot]))
	return at, !t.data.moves() || t.Map.Fits(at, t.Radius) && (!t.InTouch || t.Map.InTouch(at, t.object))
}

// stillPace is the share of an agent's speed below which an object counts as standing.
const stillPace = 0.02

// track returns the object's velocity, on the agent's clock. Call it once in a tick.
func (t *trip) track(c *ai.Context, p *progress) (velocity ai.Vec2) {
	if seconds := c.Delta().Seconds(); p.tracked && seconds > 0 {
		velocity = t.object.Sub(p.objectAt).Scale(1 / seconds)
	}
	if p.objectAt, p.tracked = t.object, true; !(velocity.Len() > stillPace*t.Speed) {
		return ai.Vec2{}
	}
	return velocity.Unit().Scale(min(velocity.Len(), 2*t.Speed))
}

// roundStep is how far round the object an agent aims at once, in radians.
const roundStep = 0.7

// round returns where to head for a spot by going round the object, and not through it.
func (t *trip) round(spot ai.Vec2) ai.Vec2 {
	from, to := t.At.Sub(t.object), spot.Sub(t.object)
	angle := math.Atan2(from.X*to.Y-from.Y*to.X, from.Dot(to))
	if math.Abs(angle) <= roundStep || from.Len() < t.Reach() || to.Len() < t.Reach() {
		return spot
	}
	sin, cos := math.Sincos(math.Copysign(roundStep, angle))
	step := t.object.Add(rotate(from.Unit(), ai.Vec2{X: cos, Y: sin}).Scale(max(to.Len()+t.Radius, min(from.Len(), 2*to.Len()))))
	if !t.Map.CanWalk(t.At, step, t.Radius) {
		return spot
	}
	return step
}

// spot returns the very point at which a user is to stand. With no place of its own, that is beside
// the object, on the side where its spot in the ring is or else on the side where it is.
func (t *trip) spot(c *ai.Context, m *module, p *progress) ai.Vec2 {
	if place, ok := t.place(int(p.slot)); ok {
		return place
	}
	centre, within := t.slot(int(p.slot))
	distance := max(within-t.Reach()/2, within/2)
	if t.data.Ring > 0 {
		toward := m.spotInRing(c, p.object, t).Spot.Sub(t.object).Unit()
		if spot := centre.Add(toward.Scale(distance)); t.Map.Fits(spot, t.Radius) {
			return spot
		}
	}
	if spot := centre.Add(t.At.Sub(centre).Unit().Scale(distance)); t.Map.Fits(spot, t.Radius) {
		return spot
	}
	return t.At
}

// span is how far from the object its users stand.
func (t *trip) span() float64 {
	centre, span := t.slot(len(t.data.Places))
	span += centre.Dist(t.object)
	for _, place := range t.data.Places {
		span = max(span, place.Len())
	}
	return span
}

// catchUp is the approach to an object that moves. It takes a path to the object, and then steers for its place.
func (r *requester) catchUp(c *ai.Context, m *module, p *progress, t *trip) ai.Status {
	route, velocity := r.route.Get(c), t.track(c, p)
	if _, crosses := route.Crossing(c); crosses {
		return explainWalk(c, t.KeepAt(route, t.object, velocity))
	}
	if place, within := t.slot(int(p.slot)); t.IsAt(place, within+t.Reach()/4) {
		route.Cancel(c)
		return ai.Success
	}
	distance, vicinity := t.At.Dist(t.object), max(t.span()+4*t.Reach(), m.ringEdge(p.object, t))
	if distance > vicinity || !t.isInTouch() {
		if p.closing = 0; r.canStepBack(p, t) && distance > 1.2*vicinity && m.claims.Ahead(p.object, newcomer) > 0 && !hasRoom(m, p.object, t.data, newcomer) {
			return r.stepBack(c, m, p)
		}
		t.Quarry = p.object
		if explainWalk(c, t.Go(route, t.object, t.span())) == ai.Failure {
			return ai.Failure
		}
		return ai.Running
	}
	// Time in which the object outruns it is not held against it.
	if velocity.Len() < t.Speed/2 {
		p.closing += c.Delta()
	}
	if p.closing.Seconds()*t.Speed > 2*vicinity+2*math.Pi*t.span() {
		if r.canStepBack(p, t) {
			return r.stepBack(c, m, p)
		}
		return fail(c, Blocked)
	}
	spot := t.round(t.spot(c, m, p))
	if spot == t.At || t.At.Dist(spot) < 2*t.Reach() && !t.Map.CanWalk(t.At, spot, t.Radius) {
		t.Quarry = p.object // a corner keeps it from its spot, so any way to the slot will do
		return explainWalk(c, t.goToSlot(route, int(p.slot)))
	}
	return explainWalk(c, t.KeepAt(route, spot, velocity))
}

// isInTouch reports whether no wall that matters lies between the agent and the object.
func (t *trip) isInTouch() bool { return !t.InTouch || t.Map.InTouch(t.At, t.object) }

// keepPlace follows a tick of the behaviour. A solid user is not pushed while it stands at its slot; one
// that the behaviour has led elsewhere makes way as usual. If the object moves, so does its user.
func (r *requester) keepPlace(c *ai.Context, m *module, p *progress) {
	body, data := world.Own(c, components.Movement), usable(m, p.object)
	if body == nil || data == nil || !body.Solid && !data.moves() {
		return
	}
	t, walks := newTrip(c, m, p.object, data)
	standsFirm := body.HasPlanted()
	if body.Solid && (p.hosts || walks && t.isAt(int(p.slot))) {
		body.Plant()
	}
	if !walks || !data.moves() {
		return
	}
	velocity := t.track(c, p)
	if body.Intent != (ai.Vec2{}) || body.Crossing || standsFirm {
		return
	}
	// One that is left behind catches up before its behaviour goes on.
	place, within := t.slot(int(p.slot))
	p.astray = !t.IsAt(place, within+2*t.Reach()+t.Speed*c.Delta().Seconds())
	spot := t.round(t.spot(c, m, p))
	if t.Map.CanWalk(t.At, spot, t.Radius) {
		t.KeepAt(r.route.Get(c), spot, velocity)
	} else if !t.isAt(int(p.slot)) {
		p.astray = true
	}
	t.watch(c)
}

// watch turns an agent toward an object that has a ring, unless it has something else to look at.
func (t *trip) watch(c *ai.Context) {
	if body := world.Own(c, components.Movement); t.data.Ring > 0 && body.Look == (ai.Vec2{}) {
		body.Look = t.object.Sub(t.At)
	}
}
