package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

func (w *Waypoints) isOpen(p *piece) bool {
	for _, corner := range p.corners[:p.count] {
		if w.costs[corner] == Blocked {
			return false
		}
	}
	return true
}

// margin returns how far from an edge the centre of a body may be, or false if it fits nowhere.
func (n *network) margin(radius float64) (float64, bool) {
	return max(n.width/2-radius, 0), radius >= 0 && radius <= n.width/2+n.hair()
}

// under visits the open pieces that are within a distance of a point, as near does.
func (w *Waypoints) under(at ai.Vec2, distance float64, visit func(i int32, p *piece) bool) {
	w.near(at, distance, func(i int32, p *piece) bool {
		return !w.isOpen(p) || p.foot(at).Dist(at) > distance+w.hair() || visit(i, p)
	})
}

// CanWalk implements [Map]. The body must keep within open corridors, and not go against a one-way edge.
func (w *Waypoints) CanWalk(from, to ai.Vec2, radius float64) bool {
	margin, fits := w.margin(radius)
	length, way := from.Dist(to), to.Sub(from).Unit()
	if !fits || !finite(length) {
		return false
	}
	if length == 0 {
		way.X = 1
	}
	for gone := 0.0; ; {
		reach := math.Inf(-1)
		w.near(from.Add(way.Scale(gone)), margin, func(_ int32, p *piece) bool {
			if w.isOpen(p) && p.allows(to.Sub(from), w.hair()) {
				if s := p.crossing(from, way, margin+2*w.hair()); s.first <= gone {
					reach = max(reach, s.last)
				}
			}
			return reach < length
		})
		if reach >= length || reach <= gone {
			return reach >= length
		}
		gone = reach
	}
}

// closestFoot returns the nearest point of an open piece, if there is one within a distance.
func (w *Waypoints) closestFoot(to ai.Vec2, distance float64) (best *piece, foot ai.Vec2) {
	l := &w.layout
	l.ensure(w.layOut)
	least := distance + w.hair()
	l.index.Nearest(to, least+l.extent, func(mark *spatial.Item, gap float64) bool {
		if p := &l.pieces[mark.Order]; w.isOpen(p) {
			if at := p.foot(to); at.Dist(to) < least {
				best, foot, least = p, at, at.Dist(to)
			}
		}
		return gap <= least+l.extent
	})
	return best, foot
}

// NearestOpen returns p if a body fits there, and otherwise the nearest place where it does. It reports false if there is none.
func (w *Waypoints) NearestOpen(p ai.Vec2, radius float64) (ai.Vec2, bool) {
	return w.stepOn(p, radius, math.Inf(1))
}

// stepOn is NearestOpen among the pieces within a distance.
func (w *Waypoints) stepOn(at ai.Vec2, radius, distance float64) (ai.Vec2, bool) {
	margin, fits := w.margin(radius)
	if !fits || !finite(at.Len()) {
		return at, false
	}
	isOn := false
	if w.under(at, margin, func(int32, *piece) bool { isOn = true; return false }); isOn {
		return at, true
	}
	p, _ := w.closestFoot(at, distance)
	if p == nil {
		return at, false
	}
	return p.nearest(at, margin, w.hair()), true
}

// verge is how far from an edge a body may be, and still walk to it: a width outside the corridor.
func (n *network) verge() float64 { return 1.5 * n.width }

// Slide implements [Slider]: the body slides along the sides of the corridors, and can be
// pushed either way along a one-way edge. A body that overlaps a side is first pushed in.
// A body outside the corridors may only move closer to them, and cannot move at all if it
// is more than one corridor width away.
func (w *Waypoints) Slide(from, step ai.Vec2, radius float64) ai.Vec2 {
	target := from.Add(step)
	at, isNear := w.stepOn(from, radius, w.verge())
	switch {
	case !isNear || !finite(target.Len()):
		return from
	case at.Dist(from) > radius+w.hair() && target.Dist(at) < from.Dist(at):
		return target
	case at.Dist(from) > radius+w.hair() && step.Len() < at.Dist(from):
		return from
	case at != from:
		target = at.Add(step)
	}
	// Pieces are convex, so each move within one stays on the ground.
	const mostPieces = 256
	margin, _ := w.margin(radius)
	for range mostPieces {
		best := at
		w.under(at, margin, func(_ int32, p *piece) bool {
			if end := p.nearest(target, margin, w.hair()/2); end.Dist(target) < best.Dist(target) {
				best = end
			}
			return best != target
		})
		if best == target || best.Dist(at) < w.hair() {
			return best
		}
		at = best
	}
	return at
}

// LineCost implements [Coster]. Ground costs what the nearer end of the nearest edge does, and 1 outside the corridors.
func (w *Waypoints) LineCost(from, to ai.Vec2) float64 {
	if w.costly == 0 || !finite(from.Dist(to)) {
		return from.Dist(to)
	}
	const mostHalvings = 10
	return w.sumCosts(from, to, mostHalvings)
}

// sumCosts halves a line until each part lies in one corridor.
func (w *Waypoints) sumCosts(from, to ai.Vec2, halvings int) float64 {
	var best *piece
	middle, length, least := from.Add(to).Scale(0.5), from.Dist(to), math.Inf(1)
	w.under(middle, w.width/2, func(_ int32, p *piece) bool {
		if gap := max(p.foot(from).Dist(from), p.foot(to).Dist(to)); p.count < 3 && gap < least {
			best, least = p, gap
		}
		return true
	})
	switch {
	case least > w.width/2 && length > w.width/4 && halvings > 0:
		return w.sumCosts(from, middle, halvings-1) + w.sumCosts(middle, to, halvings-1)
	case best == nil:
		return length
	case best.count == 1:
		return length * w.costs[best.corners[0]]
	}
	along, half := best.at[1].Sub(best.at[0]), best.at[0].Add(best.at[1]).Scale(0.5)
	second := stretch{0, 1}.clip(from.Sub(half).Dot(along), to.Sub(from).Dot(along))
	first, other := w.costs[best.corners[0]], w.costs[best.corners[1]]
	return length * (first + max(second.last-second.first, 0)*(other-first))
}

// InSight implements [Map]. Only opaque waypoints block it, unless [Waypoints.SetSight]
// gave another map. A viewer on an opaque waypoint can see out. If that waypoint is
// walkable, as tall grass is, someone on it can be seen only from up to two corridor
// widths away.
func (w *Waypoints) InSight(from, to ai.Vec2) bool {
	length, way := from.Dist(to), to.Sub(from).Unit()
	switch {
	case w.sight != nil:
		return w.sight.InSight(from, to)
	case w.opaque == 0 || !finite(length):
		return finite(length)
	}
	line := stretch{0, length}
	if w.isShaded(from, way, stretch{}) {
		line.first = w.width
	}
	if w.isShaded(to, way, stretch{}) {
		if line.last -= w.width; length > 2*w.width && w.views[0].CanWalk(to, to, 0) {
			return false
		}
	}
	return line.first > line.last || !w.isShaded(from, way, line)
}

// isShaded reports whether a stretch of a line touches an opaque piece.
func (n *network) isShaded(from, way ai.Vec2, line stretch) (shaded bool) {
	if way == (ai.Vec2{}) {
		way.X = 1
	}
	n.layout.ensure(n.layOut)
	const mostLooks = 256
	looks := min(max(1, math.Ceil((line.last-line.first)/(2*(n.width+n.layout.extent)))), mostLooks)
	each := (line.last - line.first) / looks
	for i := 0.5; i < looks && !shaded; i++ {
		n.near(from.Add(way.Scale(line.first+i*each)), each/2+n.width/2, func(_ int32, p *piece) bool {
			if p.count < 3 && n.points[p.corners[0]].ground.Opaque && n.points[p.corners[p.count-1]].ground.Opaque {
				s := p.crossing(from, way, n.width/2)
				shaded = s.first <= line.last && s.last >= line.first
			}
			return !shaded
		})
	}
	return shaded
}
