package nav

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// straightener pulls a search's paths taut, from the goal backward: it drops
// each bend that a straight leg can cut. So the taut way from a node on does not
// depend on where a path began, and in a field it is worked out once.
type straightener struct {
	points []tautPoint
	known  map[tail]int32 // indexes into points
	traced []traced
	ends   []linkEnd // of the points that have one
}

// tautPoint is a point of a list that leads to the goal. Points in line stay in
// it, since a later cut may have to start from one.
type tautPoint struct {
	at   ai.Vec2
	leg  leg   // to the next
	next int32 // -1 at the end
	end  int32 // 1 + an index into ends, or 0
}

// leg is what a straight stretch costs, and the costliest ground on it. It is left zero if no ground is costly.
type leg struct{ cost, peak float64 }

// tail names the way on from a node. The zero tail is one that cannot be shared.
type tail struct {
	node   int32
	way    uint8   // 1 + the direction in which the search came
	radius float32 // that it was straightened for
}

// radiusSteps is how many radii to a cell are straightened for, so that bodies of nearly one size share the work.
const radiusSteps = 16

func (st *straightener) reset() {
	st.points, st.ends = st.points[:0], st.ends[:0]
	clear(st.known)
}

// trail is a path in cells, from where the body fits.
type trail struct {
	points  []ai.Vec2
	crossed []crossing
}

// crossing is a link that a trail takes.
type crossing struct {
	first int        // the index of the point at which it begins
	ends  [2]ai.Vec2 // in the game's units
}

func (t *trail) reset(points ...ai.Vec2) {
	t.points, t.crossed = append(t.points[:0], points...), t.crossed[:0]
}

// path makes a trail the search's cheapest way from the body to the goal, straightened.
func (st *straightener) path(s *search, q *question, central bool, t *trail) {
	if !s.isField || len(st.points) > len(s.moves)/8+1024 {
		st.reset()
	}
	g, rounded, head := q.grid, math.Ceil(q.radius*radiusSteps)/radiusSteps, int32(-1)
	if st.traced = st.traced[:0]; s.isField && st.known == nil {
		// Growing by steps would leave three times as much for the collector, in the busiest frame.
		st.points, st.known = slices.Grow(st.points, len(s.moves)/16), make(map[tail]int32, len(s.moves)/32)
	}
	for point := range s.trace {
		if point.tail.radius = float32(rounded); s.isField && point.tail.way != 0 {
			if known, ok := st.known[point.tail]; ok {
				head = known
				break
			}
		}
		st.traced = append(st.traced, point)
	}
	for i := len(st.traced) - 1; i >= 0; i-- {
		if head = st.prepend(g, st.traced[i].at, st.traced[i].end, head, rounded); s.isField && st.traced[i].tail.way != 0 {
			st.known[st.traced[i].tail] = head
		}
	}
	kept, stretch := len(st.points), 0 // where the present stretch of walking begins
	t.reset()
	for i := st.prepend(g, q.start, linkEnd{}, head, q.radius); i >= 0; i = st.points[i].next {
		t.points = append(t.points, st.points[i].at)
		if end := st.points[i].end; end > 0 && st.ends[end-1].isFirst {
			stretch += len(g.mergeBends(dropInLine(t.points[stretch:]), q.radius))
			t.points, t.crossed = t.points[:stretch], append(t.crossed, crossing{stretch - 1, st.ends[end-1].hop.ends})
		}
	}
	st.points = st.points[:kept]
	t.points = slices.Grow(t.points, 1) // for the end
	t.points = append(t.points[:stretch], q.finish(t.points[stretch:], central)...)
}

// finish takes the last stretch of a trail on from its last node into the goal.
func (q *question) finish(trail []ai.Vec2, central bool) []ai.Vec2 {
	g := q.grid
	end, _ := q.lastLeg(trail[len(trail)-1], central)
	for last := len(trail) - 1; last > 0 && (isAt(trail[last], end) || !inLine(trail[last-1], trail[last], end) && g.canCut(trail[last-1], trail[last], end, q.radius)); last-- {
		trail = trail[:last]
	}
	return q.goal.trim(g, g.mergeBends(dropInLine(append(trail, end)), q.radius))
}

// prepend puts a point before a list, and returns the new list. The old one stays as it is.
func (st *straightener) prepend(g *Grid, at ai.Vec2, end linkEnd, head int32, radius float64) int32 {
	point := tautPoint{at: at, next: head}
	if end.hop != nil {
		st.ends = append(st.ends, end)
		point.end = int32(len(st.ends))
	}
	if head >= 0 && !end.isFirst {
		point.leg = g.legOf(at, st.points[head].at)
	}
	for point.next >= 0 && st.points[point.next].next >= 0 && st.points[point.next].end == 0 {
		bend := &st.points[point.next]
		beyond, direct := st.points[bend.next].at, bend.leg
		if !isAt(at, bend.at) {
			ok := !inLine(at, bend.at, beyond)
			if ok {
				direct, ok = g.cut(at, beyond, point.leg, bend.leg, radius)
			}
			if !ok {
				break
			}
		}
		point.leg, point.next = direct, bend.next
	}
	st.points = append(st.points, point)
	return int32(len(st.points) - 1)
}

func isAt(a, b ai.Vec2) bool { return a.Sub(b).Dot(a.Sub(b)) <= slack*slack }

// inLine reports whether b lies on the way from a to c.
func inLine(a, b, c ai.Vec2) bool {
	return cross(b.Sub(a), c.Sub(b)) == 0 && b.Sub(a).Dot(c.Sub(b)) >= 0
}

func dropInLine(trail []ai.Vec2) []ai.Vec2 {
	kept := 1
	for i := 1; i < len(trail); i++ {
		if i == len(trail)-1 || !inLine(trail[kept-1], trail[i], trail[i+1]) {
			trail[kept] = trail[i]
			kept++
		}
	}
	return trail[:kept]
}

// mergeBends replaces the two bends round the end of a thin wall by one between
// them, where there is room. That saves less than a cell, which only a short trail notices.
func (g *Grid) mergeBends(trail []ai.Vec2, radius float64) []ai.Vec2 {
	const mostPoints = 6
	if len(trail) > mostPoints {
		return trail
	}
	kept := 1
	for i := 1; i < len(trail); i, kept = i+1, kept+1 {
		from, bend := trail[kept-1], trail[i]
		if trail[kept] = bend; i+2 >= len(trail) || octile(bend, trail[i+1]) > 2 {
			continue
		}
		middle := bend.Add(trail[i+1]).Scale(0.5)
		if g.canCut(from, bend, middle, radius) && g.canCut(middle, trail[i+1], trail[i+2], radius) {
			trail[kept] = middle
			i++
		}
	}
	return trail[:kept]
}

func (g *Grid) legOf(a, b ai.Vec2) (l leg) {
	if g.costly > 0 {
		l.cost, l.peak = g.sumCosts(a, b)
	}
	return l
}

func (g *Grid) canCut(from, by, to ai.Vec2, radius float64) bool {
	_, ok := g.cut(from, to, g.legOf(from, by), g.legOf(by, to), radius)
	return ok
}

// cut returns the one leg between two points, if it is as good as the two by way of a bend.
func (g *Grid) cut(from, to ai.Vec2, first, second leg, radius float64) (direct leg, ok bool) {
	if !g.passable(from, to, radius) {
		return direct, false
	}
	direct = g.legOf(from, to)
	return direct, direct.cost <= (first.cost+second.cost)*(1+slack) && direct.peak <= max(first.peak, second.peak)
}
