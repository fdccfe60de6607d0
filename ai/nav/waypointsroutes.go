package nav

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// routes is the graph that one mover's searches use. Its vertices are the waypoints, and
// after them the ends of links, and the feet of those on the nearest edges.
type routes struct {
	lazy
	places []ai.Vec2
	feet   map[int32][]int32 // that lie on each piece
	spurs  map[int32][]int32 // the links' ends beside each foot

	legs     []stage // in order of from
	firstLeg []int32 // for each vertex, and one more
	arcs     []arc
	cheapest float64 // the least cost of a unit of distance, which links may bring below 1
	connectivity
}

// stage is a step from one vertex to the next.
type stage struct {
	arc
	cost   float64
	isLink bool
}

func (w *Waypoints) buildRoutes() {
	r := &w.routes
	r.places, r.legs, r.cheapest, r.feet, r.spurs = r.places[:0], r.legs[:0], 1, nil, nil
	for i, p := range w.points {
		r.places = append(r.places, p.at)
		for _, next := range p.next {
			if a, b := w.costs[i], w.costs[next]; a != Blocked && b != Blocked {
				r.legs = append(r.legs, stage{arc: arc{int32(i), next}, cost: p.at.Dist(w.points[next].at) * (a + b) / 2})
			}
		}
	}
	if len(w.passages.byName) > 0 {
		w.addLinks()
		slices.SortStableFunc(r.legs, func(a, b stage) int { return cmp.Compare(a.from, b.from) })
	}
	r.firstLeg, r.arcs = filled(r.firstLeg, len(r.places)+1, 0), r.arcs[:0]
	for _, l := range r.legs {
		r.firstLeg[l.from+1]++
		r.arcs = append(r.arcs, l.arc)
	}
	for i := range r.places {
		r.firstLeg[i+1] += r.firstLeg[i]
	}
	r.build(len(r.places), r.arcs)
}

func (w *Waypoints) addLinks() {
	r := &w.routes
	r.feet, r.spurs = map[int32][]int32{}, map[int32][]int32{}
	known := map[ai.Vec2]int32{}
	for _, name := range slices.Sorted(maps.Keys(w.passages.byName)) {
		link := w.passages.byName[name]
		for ends := range link.directions {
			if from, to := w.vertexAt(ends[0], known), w.vertexAt(ends[1], known); from >= 0 && to >= 0 {
				r.legs = append(r.legs, stage{arc{from, to}, link.cost(), true})
				r.cheapest = min(r.cheapest, link.cost()/link.From.Dist(link.To))
			}
		}
	}
}

// vertexAt returns the vertex at a point, which it adds and joins up if need be, or -1 outside the open corridors.
func (w *Waypoints) vertexAt(at ai.Vec2, known map[ai.Vec2]int32) int32 {
	if vertex, has := known[at]; has {
		return vertex
	}
	r := &w.routes
	nearest, foot := w.closestFoot(at, w.width/2)
	if nearest == nil {
		return -1
	}
	if i := slices.Index(nearest.at[:nearest.count], at); i >= 0 {
		return nearest.corners[i]
	}
	vertex := int32(len(r.places))
	r.places, known[at] = append(r.places, at), vertex
	join := func(from, to int32) {
		r.legs = append(r.legs, stage{arc: arc{from, to}, cost: w.LineCost(r.places[from], r.places[to])})
	}
	if foot.Dist(at) > w.hair() {
		base := w.vertexAt(foot, known)
		join(base, vertex)
		join(vertex, base)
		r.spurs[base] = append(r.spurs[base], vertex)
		return vertex
	}
	w.under(at, 0, func(i int32, p *piece) bool {
		if slices.Contains(r.feet[i], vertex) {
			return true
		}
		r.members(i, p, func(other int32) {
			if p.allows(at.Sub(r.places[other]), w.hair()) {
				join(other, vertex)
			}
			if p.allows(r.places[other].Sub(at), w.hair()) {
				join(vertex, other)
			}
		})
		r.feet[i] = append(r.feet[i], vertex)
		return true
	})
	return vertex
}

// members visits the vertices that lie on a piece.
func (r *routes) members(i int32, p *piece, visit func(vertex int32)) {
	for _, corner := range p.corners[:p.count] {
		visit(corner)
	}
	for _, foot := range r.feet[i] {
		visit(foot)
	}
}
