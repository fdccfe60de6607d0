package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Cost returns the cost of the cheapest way between two points, as [Grid.PathCost]
// counts it, or false if there is none. Many readings from one start share a search,
// as many routes to one goal do in Find, and that never changes an answer.
//
// It measures the path in reverse, from the end to the start, unless a one-way link may
// lie on the path in either direction. So the result can differ, by up to about a tenth,
// from the cost of Find's path, which is straightened from the other end.
func (s *SharedFinder) Cost(g *Grid, from, to ai.Vec2, radius float64) (cost float64, found bool) {
	if !g.Fits(to, radius) {
		return 0, false
	}
	if bound := g.passages.oneWayBound(from, to); from.Dist(to) < bound && g.Fits(from, radius) {
		if s.path, found = s.Find(g, Route{From: to, To: from, Radius: radius}, s.path); found {
			if cost = g.PathCost(to, s.path); cost < bound {
				return cost, true
			}
		}
	}
	s.path, found = s.Find(g, Route{From: from, To: to, Radius: radius}, s.path)
	return g.PathCost(from, s.path), found
}

// oneWayBound returns a cost below which no way between two points, in either direction, takes a one-way link.
func (p *passages) oneWayBound(a, b ai.Vec2) float64 {
	if p.oneWay == 0 {
		return math.Inf(1)
	}
	nearA, nearB := math.Inf(1), math.Inf(1)
	for _, link := range p.byName {
		nearA = min(nearA, a.Dist(link.From), a.Dist(link.To))
		nearB = min(nearB, b.Dist(link.From), b.Dist(link.To))
	}
	return nearA + nearB
}
