package platform

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Why a route can have no path, in addition to the reasons of package nav.
const (
	NoFloor     nav.Reason = "there is no floor beneath"
	MissedJumps nav.Reason = "the body keeps missing its jumps"
)

// Distance returns how far a point is from the line between the feet and the head of a
// body at a position. A route's Within is measured this way, because bodies differ in
// height.
func (m *Map) Distance(at, p ai.Vec2) float64 {
	return ai.Vec2{X: p.X - at.X, Y: max(0, math.Abs(p.Y-at.Y)-m.body.Size.Y/2)}.Len()
}

// beneath returns the node that stands for a point: that of its ladder, or of the first floor
// below it, or over a pit the nearest that is within a jump.
func (g *graph) beneath(x, y float64) (*node, nav.Reason) {
	column, row := whole(x), whole(y-near)
	switch {
	case column < 0 || column >= g.width || row >= g.height || row < -mostSide:
		return nil, nav.GoalOffMap
	case g.at(column, row) == solid:
		return nil, nav.GoalBlocked
	}
	if n := g.nodeAt(2*column+1, row+1); n != nil && n.hangs {
		return n, ""
	}
	for row = max(row+1, 0); row < g.height; row++ {
		if n := g.under(x, row); n != nil && !g.hasSolid(min(column, whole(n.x())), max(column, whole(n.x()-hair)), row-1, row-1) {
			return n, ""
		}
		if g.bears(column, row) {
			return nil, nav.TooNarrow
		}
	}
	var best *node
	least := min(g.reach(0), mostLength) + g.rise() + g.tall
	for n := range g.around(x, y, least) {
		if distance := math.Hypot(n.x()-x, n.y()-y); distance < least && !n.hangs && n.y() > y-1 {
			best, least = n, distance
		}
	}
	if best == nil {
		return nil, NoFloor
	}
	return best, ""
}

// around yields the nodes at which the body may be within a distance of a point.
func (g *graph) around(x, y, distance float64) func(yield func(*node) bool) {
	return func(yield func(*node) bool) {
		distance = min(distance, 4*mostSide)
		for row := max(0, whole(y-distance)-1); row <= min(g.height, whole(y+distance+g.tall)+1); row++ {
			for at := max(0, whole(2*(x-distance))-1); at <= min(2*g.width, whole(2*(x+distance))+2); at++ {
				if n := g.nodeAt(at, row); n != nil && !yield(n) {
					return
				}
			}
		}
	}
}

// start returns the node from which a body at a position sets out.
func (m *Map) start(r nav.Route) (*node, nav.Reason) {
	if !(r.Radius >= 0 && r.Within >= 0) {
		return nil, nav.BadRoute
	}
	x, y := m.feet(r.From)
	if n := m.nodeFor(x, y); n != nil {
		return n, ""
	}
	n, why := m.beneath(x, y-min(m.tall/2, 0.5)) // a body that was placed by hand may be a little in its floor
	switch why {
	case nav.GoalOffMap:
		why = nav.StartOffMap
	case nav.GoalBlocked, nav.TooNarrow:
		why = nav.StartBlocked
	}
	return n, why
}

// ending is a place at which a route may end.
type ending struct {
	node int32
	x, y float64
}

// endings lists the places near enough to a route's goal. If there are none, they are those near the floor beneath it.
func (m *Map) endings(r nav.Route, list []ending) ([]ending, nav.Reason) {
	if list = m.endingsAt(r, list[:0]); len(list) > 0 {
		return list, ""
	}
	x, y := m.inGrid(r.To)
	n, why := m.beneath(x, y)
	if n == nil {
		return list, why
	}
	return append(list, ending{n.index, m.nearestX(n, x), n.y()}), ""
}

func (m *Map) endingsAt(r nav.Route, list []ending) []ending {
	x, y := m.inGrid(r.To)
	for n := range m.around(x, y, r.Within/m.cell) {
		between := n.y() // two rungs
		if gap := min(max(y+m.tall/2-n.y(), -0.5), 0.5); n.down && gap > 3*near || n.up && gap < -3*near {
			between += gap
		}
		for _, end := range [...]ending{{n.index, n.x(), n.y()}, {n.index, m.nearestX(n, x), n.y()}, {n.index, n.x(), between}} {
			if at := m.point(end.x, end.y); m.Distance(at, r.To) <= r.Within+hair*m.cell &&
				(!r.InSight || m.InSight(at, r.To)) && (!r.InTouch || m.InSight(at, r.To) || m.CanWalk(at, r.To, 0)) {
				list = append(list, end)
				break
			}
		}
	}
	return list
}

// closest returns the place nearest to a point of those that a node leads to.
func (m *Map) closest(from *node, to ai.Vec2) ai.Vec2 {
	x, _ := m.inGrid(to)
	best, led := m.pointOf(from.spot), m.ledTo(from)
	for i, run := range m.runs {
		if first := &m.nodes[run[0]]; led.has(int32(i)) {
			n := &m.nodes[min(max(run[0]+int32(whole(2*x+0.5))-int32(first.X), run[0]), run[1])]
			if at := m.point(m.nearestX(n, x), n.y()); at.Dist(to) < best.Dist(to) {
				best = at
			}
		}
	}
	return best
}

// Landing returns where a body that is in the air will come down, if it keeps its sideways
// velocity and falls as this map's does. One on a ladder stays there. It reports false if it will fall out of the level.
func (m *Map) Landing(at, velocity ai.Vec2) (ai.Vec2, bool) {
	m.refresh()
	m.lock.Lock()
	defer m.lock.Unlock()
	if thrown := [2]ai.Vec2{at, velocity}; thrown != m.thrown {
		m.thrown = thrown
		m.landing, m.lands = m.throw(at, velocity)
	}
	return m.landing, m.lands
}

func (m *Map) throw(at, velocity ai.Vec2) (ai.Vec2, bool) {
	const dt = 1.0 / 30
	speck := physique{half: near, tall: near, gravity: m.gravity, maxFall: m.maxFall}
	velocity = velocity.Unit().Scale(min(velocity.Len()/m.cell, 1000))
	s := state{vy: velocity.Y}
	if s.x, s.y = m.inGrid(at); !(math.Abs(s.x)+math.Abs(s.y)+velocity.Len() < 2*mostSide) {
		return at, false
	}
	if velocity.X == 0 && m.at(whole(s.x), whole(s.y)) == ladder {
		return at, true
	}
	for seconds := 0.0; seconds < longestFlight && s.y < float64(m.height); seconds += dt {
		if m.step(&speck, &s, Controls{Run: velocity}, dt, manner{}); s.landed {
			return m.point(s.x, s.y), true
		}
	}
	return at, false
}
