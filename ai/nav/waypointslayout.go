package nav

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// lazy guards what the first reader after a change rebuilds.
type lazy struct {
	current atomic.Bool
	lock    sync.Mutex
}

func (l *lazy) spoil() { l.current.Store(false) }

func (l *lazy) ensure(build func()) {
	if l.current.Load() {
		return
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	if !l.current.Load() {
		build()
		l.current.Store(true)
	}
}

// piece is a convex part of the ground of [Waypoints]: a waypoint or an edge with its corridor, or a small triangle.
type piece struct {
	at      [3]ai.Vec2 // a triangle's go round so that it lies on their left
	corners [3]int32
	count   int8
	oneWay  bool // from the first corner to the second
}

// layout is the pieces of a network, whatever their ground, and the index that finds them.
type layout struct {
	lazy
	pieces []piece // the waypoints first
	index  spatial.Index
	extent float64 // no point of an edge or a triangle is farther than this from one of its marks in the index
}

func (n *network) layOut() {
	l := &n.layout
	l.pieces, l.extent = l.pieces[:0], 0
	l.index.Reset()
	length, arcs := 0.0, 1.0
	for i, p := range n.points {
		l.mark(p.at, 0)
		l.pieces = append(l.pieces, piece{at: [3]ai.Vec2{p.at}, corners: [3]int32{int32(i)}, count: 1})
		for _, next := range p.next {
			length, arcs = length+p.at.Dist(n.points[next].at), arcs+1
		}
	}
	spacing := max(2*n.width, length/arcs/4) // which keeps the marks to a few for each edge
	for i, p := range n.points {
		a := int32(i)
		for j, b := range p.next {
			back := n.leads(b, a)
			if a < b || !back {
				l.addEdge(piece{at: [3]ai.Vec2{p.at, n.points[b].at}, corners: [3]int32{a, b}, count: 2, oneWay: !back}, spacing)
			}
			for _, c := range p.next[j+1:] {
				if a < b && back && n.leads(b, c) && n.leads(c, b) && n.leads(c, a) {
					n.addTriangle(a, b, c)
				}
			}
		}
	}
	l.index.Build()
}

// mark puts the next piece in the index.
func (l *layout) mark(at ai.Vec2, extent float64) {
	l.index.Add(spatial.Item{At: at, Order: uint64(len(l.pieces))})
	l.extent = max(l.extent, extent)
}

func (l *layout) addEdge(edge piece, spacing float64) {
	along := edge.at[1].Sub(edge.at[0])
	marks := max(1, math.Ceil(along.Len()/spacing))
	for i := 0.5; i < marks; i++ {
		l.mark(edge.at[0].Add(along.Scale(i/marks)), along.Len()/marks/2)
	}
	l.pieces = append(l.pieces, edge)
}

// addTriangle adds one that its corridors cover, so that it has no hole for a body to catch on.
func (n *network) addTriangle(a, b, c int32) {
	p, q, r := n.points[a].at, n.points[b].at, n.points[c].at
	twiceArea := cross(q.Sub(p), r.Sub(p))
	if twiceArea < 0 {
		b, c, q, r, twiceArea = c, b, r, q, -twiceArea
	}
	inradius := twiceArea / (p.Dist(q) + q.Dist(r) + r.Dist(p))
	middle := p.Add(q).Add(r).Scale(1.0 / 3)
	extent := max(middle.Dist(p), middle.Dist(q), middle.Dist(r))
	if inradius > n.hair() && inradius <= n.width/2+n.hair() && extent <= 4*n.width {
		n.layout.mark(middle, extent)
		n.layout.pieces = append(n.layout.pieces, piece{at: [3]ai.Vec2{p, q, r}, corners: [3]int32{a, b, c}, count: 3})
	}
}

// hair is a distance that absorbs rounding.
func (n *network) hair() float64 { return n.width * 1e-7 }

// near visits the pieces that may lie within a distance of a point, some more than once, until visit returns false.
func (n *network) near(at ai.Vec2, distance float64, visit func(i int32, p *piece) bool) {
	l := &n.layout
	l.ensure(n.layOut)
	l.index.Within(at, distance+l.extent+n.hair(), func(mark *spatial.Item, _ float64) bool {
		return visit(int32(mark.Order), &l.pieces[mark.Order])
	})
}

// foot returns the point of the waypoint, edge or triangle itself that is nearest to a point.
func (p *piece) foot(to ai.Vec2) ai.Vec2 {
	switch p.count {
	case 1:
		return p.at[0]
	case 2:
		return footOn(p.at[0], p.at[1], to)
	}
	best, least := to, math.Inf(1)
	for i, a := range p.at {
		if b := p.at[(i+1)%3]; cross(b.Sub(a), to.Sub(a)) < 0 {
			if foot := footOn(a, b, to); foot.Dist(to) < least {
				best, least = foot, foot.Dist(to)
			}
		}
	}
	return best
}

func footOn(a, b, to ai.Vec2) ai.Vec2 {
	along := b.Sub(a)
	switch part := to.Sub(a).Dot(along); {
	case part <= 0:
		return a
	case part < along.Dot(along):
		return a.Add(along.Scale(part / along.Dot(along)))
	}
	return b
}

// nearest returns the point nearest to another, of those within a margin of the piece.
func (p *piece) nearest(to ai.Vec2, margin, hair float64) ai.Vec2 {
	foot := p.foot(to)
	if distance := foot.Dist(to); distance > margin+hair {
		return foot.Add(to.Sub(foot).Scale(margin / distance))
	}
	return to
}

// allows reports whether a step does not go against a one-way edge.
func (p *piece) allows(step ai.Vec2, hair float64) bool {
	return !p.oneWay || step.Dot(p.at[1].Sub(p.at[0]).Unit()) >= -hair
}

// stretch is a part of a line, by distances along it. It is empty if first is above last.
type stretch struct{ first, last float64 }

func wholeLine() stretch { return stretch{math.Inf(-1), math.Inf(1)} }

// clip keeps the part where value + rate*distance is not negative.
func (s stretch) clip(value, rate float64) stretch {
	switch {
	case rate > 0:
		s.first = max(s.first, -value/rate)
	case rate < 0:
		s.last = min(s.last, -value/rate)
	case value < 0:
		s.first, s.last = math.Inf(1), math.Inf(-1)
	}
	return s
}

// crossing returns the stretch of a line, whose way is a unit vector, that is within a margin of
// a waypoint or an edge, or is inside a triangle.
func (p *piece) crossing(from, way ai.Vec2, margin float64) stretch {
	if p.count == 3 {
		inside := wholeLine()
		for i, a := range p.at {
			side := p.at[(i+1)%3].Sub(a)
			inside = inside.clip(cross(side, from.Sub(a)), cross(side, way))
		}
		return inside
	}
	all := stretch{math.Inf(1), math.Inf(-1)}
	if length := p.at[0].Dist(p.at[1]); p.count == 2 && length > 0 {
		along, offset := p.at[1].Sub(p.at[0]).Scale(1/length), from.Sub(p.at[0])
		ahead, aside := offset.Dot(along), cross(along, offset)
		band := wholeLine().clip(ahead, way.Dot(along)).clip(length-ahead, -way.Dot(along)).
			clip(margin+aside, cross(along, way)).clip(margin-aside, -cross(along, way))
		if band.first <= band.last {
			all = band
		}
	}
	for _, centre := range p.at[:p.count] {
		offset := centre.Sub(from)
		if depth := margin*margin - cross(way, offset)*cross(way, offset); depth >= 0 {
			all = stretch{min(all.first, offset.Dot(way)-math.Sqrt(depth)), max(all.last, offset.Dot(way)+math.Sqrt(depth))}
		}
	}
	return all
}
