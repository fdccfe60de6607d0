package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects/internal/circle"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// This file holds the ring in which waiters stand. Users have spots in it too, so
// that it need not shuffle as turns change. It follows from positions, and is not saved.

// circles is the rings that have been laid out in one stage.
type circles struct {
	layout  circle.Layout
	members []circle.Member
	spots   map[claims.Link]circle.Member
	edges   map[ai.Entity]float64
}

func (c *circles) forget() {
	clear(c.spots)
	clear(c.edges)
}

// ringMargin is how much farther out than its row an agent still counts as at the ring.
const ringMargin = 1.3

// ringEdge returns how far from an object its ring ends, margin included, or 0 if it has none.
// It lays the ring out once in a stage, on the map of the first agent to ask.
func (m *module) ringEdge(object ai.Entity, t *trip) float64 {
	if !(t.data.Ring > 0) {
		return 0
	}
	all := &m.circles
	if edge, done := all.edges[object]; done {
		return edge
	}
	if all.spots == nil {
		all.spots, all.edges = map[claims.Link]circle.Member{}, map[ai.Entity]float64{}
	}
	body := max(m.widest(object, t.Radius), t.Reach())
	// Those who are far off are given no room until they come. Rows that reach that far make room for more.
	edge := 0.0
	for within, count := 3*t.data.Ring, -1; ; within = edge {
		if m.gatherRing(object, t, within); len(all.members) == count {
			break
		}
		count, edge = len(all.members), m.layRing(object, t, body)
		if edge <= within {
			break
		}
	}
	all.edges[object] = edge
	return edge
}

// gatherRing lists those who are within a distance of the object, and not round a corner.
func (m *module) gatherRing(object ai.Entity, t *trip, within float64) {
	all := &m.circles
	all.members = all.members[:0]
	for claim := range m.claims.Of(object) {
		at, placed := m.world.Position(claim.Agent)
		if placed && world.Get(m.world, claim.Agent, components.Movement) != nil && at.Dist(t.object) < within && t.Map.InTouch(at, t.object) {
			all.members = append(all.members, circle.Member{ID: claim.Agent, At: at})
		}
	}
}

// layRing gives the listed ones their spots, and returns where the ring ends.
func (m *module) layRing(object ai.Entity, t *trip, body float64) (edge float64) {
	all, rows := &m.circles, 0
	all.layout.Spread(circle.Shape{Map: t.Map, Centre: t.object, Radius: t.data.Ring, Least: t.span() + body, Body: body}, all.members)
	for _, member := range all.members {
		all.spots[claims.Link{Agent: member.ID, Object: object}] = member
		rows = max(rows, member.Row)
	}
	return ringMargin*t.rowDistance(rows, body) + body
}

func (t *trip) rowDistance(row int, body float64) float64 {
	return t.data.Ring + float64(row)*circle.Spacing*body
}

// spotInRing returns the agent's part of the layout. One that has none has no ID, and its Spot is where it is.
func (m *module) spotInRing(c *ai.Context, object ai.Entity, t *trip) circle.Member {
	m.ringEdge(object, t)
	if member, ok := m.circles.spots[claims.Link{Agent: c.Entity(), Object: object}]; ok {
		return member
	}
	return circle.Member{Spot: t.At}
}

// standInRing walks a waiter to its spot, and keeps it there.
func (r *requester) standInRing(c *ai.Context, m *module, p *progress, t *trip) {
	route, velocity, own := r.route.Get(c), t.track(c, p), m.spotInRing(c, p.object, t)
	distance, row := t.At.Dist(t.object), t.rowDistance(own.Row, max(m.widest(p.object, t.Radius), t.Reach()))
	near := distance < ringMargin*row+t.Reach() && t.isInTouch()
	r.setDistant(c, m, p, !near || own.Row > 0 && own.Confined)
	_, crosses := route.Crossing(c)
	switch {
	case crosses || own.ID == 0 || own.Row > 0 && !near:
		if crosses || t.Reaches(t.object, row) {
			t.Go(route, t.object, row)
		}
		return
	case own.Row > 0:
		own.Spot = t.Map.Slide(t.At, t.At.Sub(t.object).Unit().Scale(row-distance), t.Radius)
	}
	// One that has stopped puts up with a little, so that the ring stands still.
	tolerance := 0.6 * t.Reach()
	if p.settled {
		tolerance = 1.5 * t.Reach()
	}
	if p.settled = velocity == (ai.Vec2{}) && t.At.Dist(own.Spot) < tolerance; p.settled {
		route.Cancel(c)
	} else {
		t.KeepAt(route, t.round(own.Spot), velocity)
	}
	if near {
		t.watch(c)
	}
}

func (r *requester) setDistant(c *ai.Context, m *module, p *progress, distant bool) {
	if p.distant != distant {
		p.distant = distant
		m.claims.Put(p.object, r.claimOf(c, p))
	}
}

// canStepBack is false for one that holds other things, or that others count on.
func (r *requester) canStepBack(p *progress, t *trip) bool {
	return t.data.Ring > 0 && r.Queue.IsSet() && p.cue == cueNone && p.phase == alone
}

// stepBack gives up a slot that the agent cannot get to, and waits at the back of the queue.
func (r *requester) stepBack(c *ai.Context, m *module, p *progress) ai.Status {
	object := p.object
	r.release(c, searching)
	if c.AbandonIfDetached(); usable(m, object) == nil {
		return fail(c, ObjectGone)
	}
	c.Report(ai.Change{Type: ai.Noted, Text: "it is not at its place, and lets another have the turn", Entity: object})
	p.distant = true
	r.queueAt(c, m, p, object)
	return ai.Running
}
