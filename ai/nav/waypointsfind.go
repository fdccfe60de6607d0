package nav

import (
	"container/heap"
	"math"
	"slices"
	"sync"

	"github.com/ebimiso/ebimiso/ai"
)

// journey is a route over [Waypoints], and the storage of its search.
type journey struct {
	*Waypoints
	route  Route
	start  ai.Vec2 // where the body fits
	margin float64
	pieces []int32 // that it starts on
	firsts []int32 // the vertices to which it can go straight

	visits []visit // for each vertex, and last for the goal
	search uint32
	open   farNodes // whose buckets are the bits of the estimates, which have the same order
}

// The parent of the first vertex of a way.
const fromStart = -1

type visit struct {
	search   uint32 // the rest is from an earlier one, if this is
	parent   int32
	cost     float64
	end      ai.Vec2 // of the last leg from here
	lastCost float64 // of that leg, or infinite
	byLink   bool
	done     bool
}

var journeys = sync.Pool{New: func() any { return new(journey) }}

func (j *journey) release() {
	j.Waypoints = nil
	journeys.Put(j)
}

// FindPath implements [Map], by A*. It finds the cheapest path that goes from the start
// to one end of a nearby edge, then along edges and links, and then from the end of an
// edge to the goal. If the start is outside a corridor by up to one corridor width, the
// path first steps into it. A goal outside the corridors needs Within or Closest.
func (w *Waypoints) FindPath(r Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	j := journeys.Get().(*journey)
	defer j.release()
	if j.pose(w, r) != "" {
		return path[:0], false
	}
	if !j.isReachable() {
		if !r.Closest {
			return path[:0], false
		}
		j.settle()
	}
	j.run()
	return j.trace(path[:0]), true
}

// WhyNot implements [Reacher].
func (w *Waypoints) WhyNot(r Route) Reason {
	j := journeys.Get().(*journey)
	defer j.release()
	if why := j.pose(w, r); why != "" || r.Closest || j.isReachable() {
		return why
	}
	if r.Radius > 0 {
		if r.Radius = 0; j.pose(w, r) == "" && j.isReachable() {
			return TooNarrow
		}
	}
	if w.CanWalk(r.To, r.To, 0) {
		return WalledOff
	}
	return w.whyOff(r.To, GoalBlocked, GoalOffMap)
}

// whyOff tells a point in a closed corridor from one that is in none.
func (n *network) whyOff(at ai.Vec2, blocked, off Reason) Reason {
	n.near(at, n.width/2, func(_ int32, p *piece) bool {
		if p.foot(at).Dist(at) <= n.width/2 {
			off = blocked
		}
		return off != blocked
	})
	return off
}

// pose returns what is wrong with a route, apart from its goal's place.
func (j *journey) pose(w *Waypoints, r Route) Reason {
	j.Waypoints, j.route, j.pieces, j.firsts = w, r, j.pieces[:0], j.firsts[:0]
	fits := false
	switch j.margin, fits = w.margin(r.Radius); {
	case !(r.Radius >= 0 && finite(r.Radius) && r.Within >= 0):
		return BadRoute
	case !fits:
		return TooNarrow
	case !finite(r.From.Len()):
		return StartOffMap
	case !finite(r.To.Len()):
		return GoalOffMap
	}
	if j.start, fits = w.stepOn(r.From, r.Radius, w.verge()); !fits {
		return w.whyOff(r.From, StartBlocked, StartOffMap)
	}
	w.routes.ensure(w.buildRoutes)
	w.under(j.start, j.margin, func(i int32, p *piece) bool {
		j.pieces = append(j.pieces, i)
		w.routes.members(i, p, func(vertex int32) {
			if p.allows(w.routes.places[vertex].Sub(j.start), w.hair()) && !slices.Contains(j.firsts, vertex) {
				j.firsts = append(j.firsts, vertex)
			}
		})
		return true
	})
	for _, foot := range j.firsts { // one that is at a link need not go back to the edge
		for _, end := range w.routes.spurs[foot] {
			if w.CanWalk(j.start, w.routes.places[end], r.Radius) {
				j.firsts = append(j.firsts, end)
			}
		}
	}
	return ""
}

func (j *journey) canGetTo(vertex int32) bool {
	return slices.ContainsFunc(j.firsts, func(first int32) bool { return j.routes.reaches(first, vertex) })
}

func (j *journey) place(vertex int32) ai.Vec2 {
	if vertex == fromStart {
		return j.start
	}
	return j.routes.places[vertex]
}

// origins visits the vertices of a piece that the body can get to, and the start if it is on it.
func (j *journey) origins(i int32, p *piece, visit func(vertex int32)) {
	if slices.Contains(j.pieces, i) {
		visit(fromStart)
	}
	j.routes.members(i, p, func(vertex int32) {
		if j.canGetTo(vertex) {
			visit(vertex)
		}
	})
}

// lastLegs visits the legs with which a path can end, until visit returns false.
func (j *journey) lastLegs(visit func(from int32, end ai.Vec2) bool) {
	r, view, more := j.route, View{other: j.Waypoints}, true
	if view.Ends(r, j.start) {
		visit(fromStart, j.start)
		return
	}
	j.under(r.To, r.Within+j.margin, func(i int32, p *piece) bool {
		nearest := p.nearest(r.To, j.margin, j.hair())
		j.origins(i, p, func(vertex int32) {
			from := j.place(vertex)
			for _, end := range [2]ai.Vec2{j.entry(from, nearest), nearest} {
				if more && p.allows(end.Sub(from), j.hair()) && view.Ends(r, end) {
					more = visit(vertex, end)
					return
				}
			}
		})
		return more
	})
}

// entry returns the first point of a leg that is near enough to the goal, or its end.
func (j *journey) entry(from, to ai.Vec2) ai.Vec2 {
	disc, way := piece{at: [3]ai.Vec2{j.route.To}, count: 1}, to.Sub(from).Unit()
	if reach := j.route.Within - j.hair(); reach > 0 && from != to {
		if s := disc.crossing(from, way, reach); s.first < from.Dist(to) && s.last >= 0 {
			return from.Add(way.Scale(max(s.first, 0)))
		}
	}
	return to
}

func (j *journey) isReachable() (found bool) {
	j.lastLegs(func(int32, ai.Vec2) bool {
		found = true
		return false
	})
	return found
}

// settle moves the goal to the nearest place that the body can reach.
func (j *journey) settle() {
	target, best := j.route.To, j.start
	for i := range j.layout.pieces {
		p := &j.layout.pieces[i]
		if end := p.nearest(target, j.margin, 0); j.isOpen(p) && end.Dist(target) < best.Dist(target)-j.hair() {
			j.origins(int32(i), p, func(vertex int32) {
				if p.allows(end.Sub(j.place(vertex)), j.hair()) {
					best = end
				}
			})
		}
	}
	j.route = Route{From: j.route.From, To: best, Radius: j.route.Radius}
}

func (j *journey) goal() int32 { return int32(len(j.routes.places)) }

func (j *journey) visit(vertex int32) *visit {
	v := &j.visits[vertex]
	if v.search != j.search {
		*v = visit{search: j.search, parent: fromStart, cost: math.Inf(1), lastCost: math.Inf(1), end: j.start}
	}
	return v
}

// offer takes a way to a vertex if it is the cheapest so far.
func (j *journey) offer(vertex, parent int32, cost float64, byLink bool) {
	v := j.visit(vertex)
	if v.done || cost >= v.cost {
		return
	}
	if v.cost, v.parent, v.byLink = cost, parent, byLink; vertex != j.goal() {
		cost += max(j.routes.places[vertex].Dist(j.route.To)-j.route.Within, 0) * j.routes.cheapest
	}
	j.open = append(j.open, farNode{int64(math.Float64bits(cost)), vertex})
	heap.Fix(&j.open, len(j.open)-1) // heap.Push would allocate
}

func (j *journey) run() {
	if j.search++; len(j.visits) <= int(j.goal()) || j.search == 0 {
		j.visits, j.search = make([]visit, j.goal()+j.goal()/8+1), 1
	}
	j.open = j.open[:0]
	j.lastLegs(func(from int32, end ai.Vec2) bool {
		cost, v := j.LineCost(j.place(from), end), j.visit(j.goal())
		if from == fromStart {
			j.offer(j.goal(), fromStart, cost, false)
		} else {
			v = j.visit(from)
		}
		if cost < v.lastCost {
			v.end, v.lastCost = end, cost
		}
		return true
	})
	for _, first := range j.firsts {
		j.offer(first, fromStart, j.LineCost(j.start, j.place(first)), false)
	}
	for len(j.open) > 0 && j.open[0].node != j.goal() {
		vertex, last := j.open[0].node, len(j.open)-1
		if j.open[0], j.open = j.open[last], j.open[:last]; last > 0 {
			heap.Fix(&j.open, 0)
		}
		if v := j.visit(vertex); !v.done {
			v.done = true
			j.offer(j.goal(), vertex, v.cost+v.lastCost, false)
			for _, l := range j.routes.legs[j.routes.firstLeg[vertex]:j.routes.firstLeg[vertex+1]] {
				j.offer(l.to, vertex, v.cost+l.cost, l.isLink)
			}
		}
	}
}

// trace appends the way that the search found.
func (j *journey) trace(path []ai.Vec2) []ai.Vec2 {
	last := j.visit(j.goal())
	vertex := last.parent
	if vertex != fromStart {
		last = j.visit(vertex)
	}
	path = append(path, last.end)
	before := func(at ai.Vec2, byLink bool) {
		next := path[len(path)-1]
		if _, looksSo := j.LinkBetween(at, next); looksSo && !byLink {
			path = append(path, at.Add(next).Scale(0.5)) // or a walk would be taken for the link
		}
		if at != next {
			path = append(path, at)
		}
	}
	byLink := false
	for ; vertex != fromStart; vertex = j.visits[vertex].parent {
		before(j.place(vertex), byLink)
		byLink = j.visits[vertex].byLink
	}
	before(j.start, false)
	if len(path) > 1 && j.start == j.route.From {
		if _, startsLink := j.LinkBetween(j.start, path[len(path)-2]); !startsLink {
			path = path[:len(path)-1]
		}
	}
	slices.Reverse(path)
	return path
}
