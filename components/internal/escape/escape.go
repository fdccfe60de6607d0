// Package escape finds a way across a map that leads away from a threat.
//
// It is an A* search whose goal is any place far enough from the threat, and in
// which ground costs more the nearer it is to the threat. It looks at a limited
// number of places: a cell apart beside walls, so as to find doors, and further
// apart in the open (lattice.go).
package escape

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Question asks for a way out.
type Question struct {
	Map          nav.View
	Cell         float64 // the size of its smallest feature
	From, Threat ai.Vec2
	Radius       float64 // of the body
	Safe         float64 // how far from the threat the way should end
	Wary         float64 // at this distance from the threat, ground costs double
	Berth        float64 // the way comes no nearer than this to a threat in sight
	Places       int     // how many places to look at, up to MaxPlaces
}

// Outcome says where a way ends.
type Outcome uint8

// The outcomes. Unless the way is Out, it leads to the best place that was found, and may be empty.
const (
	Out      Outcome = iota + 1 // far enough away
	Cornered                    // no way leads far enough
	Unsure                      // the search ran out of places to look at
	Stuck                       // the body does not fit where it is
)

// Finder keeps its storage between searches. Its zero value is ready to use.
type Finder struct {
	q Question
	lattice
	open  queue
	trail []int32
}

const (
	hiddenDanger = 0.25 // the share of the danger that is left behind a wall
	detourWeight = 0.05 // how much distance from the threat a unit of detour is worth
)

// Find appends the corners of a way to way, up to its capacity.
func (f *Finder) Find(q Question, way []ai.Vec2) ([]ai.Vec2, Outcome) {
	q.From = q.Map.Slide(q.From, ai.Vec2{}, q.Radius) // out of any wall that it overlaps
	if !q.Map.Fits(q.From, q.Radius) {
		return way, Stuck
	}
	q.Berth = min(q.Berth, 0.9*q.From.Dist(q.Threat))
	f.q, f.open = q, f.open[:0]
	f.reset(q.Map, q.Cell, q.Radius, q.Safe)
	end, outcome := f.search()
	way = f.straighten(end, way)
	if outcome != Out && len(way) < cap(way) {
		way = f.backUp(f.places[end].at, way)
	}
	return way, outcome
}

// search returns the first place that is safe, or else the best one.
func (f *Finder) search() (best int32, outcome Outcome) {
	start := f.survey(f.q.From)
	start.cost = 0
	f.places = append(f.places, start)
	f.spread(0, 1)
	bestWorth := start.distance
	for len(f.open) > 0 {
		i := f.open.pop()
		p := &f.places[i]
		if p.done {
			continue
		}
		if p.done = true; p.distance >= f.q.Safe {
			return i, Out
		}
		detour := max(0, p.cost+f.estimate(p)-f.estimate(&start))
		if worth := p.distance - detourWeight*detour; worth > bestWorth {
			best, bestWorth = i, worth
		}
		if len(f.places)+len(around) > min(f.q.Places, MaxPlaces) {
			return best, Unsure
		}
		f.spread(i, f.strideAt(p.at, p.distance/2))
	}
	return best, Cornered
}

// survey describes a place that has not been reached yet.
func (f *Finder) survey(at ai.Vec2) place {
	view := f.q.Map
	p := place{at: at, distance: at.Dist(f.q.Threat), ground: view.CostAt(at), cost: math.Inf(1), danger: f.q.Wary * f.q.Wary}
	if p.done = p.ground == nav.Blocked; p.done {
		return p
	}
	if p.exposed = view.InSight(f.q.Threat, at); !p.exposed {
		p.danger *= hiddenDanger
	}
	return p
}

// estimate is the cost of running straight out from a place, less a constant.
func (f *Finder) estimate(p *place) float64 { return p.danger/f.clamp(p.distance) - p.distance }

// clamp keeps the danger finite on top of the threat.
func (f *Finder) clamp(distance float64) float64 { return max(distance, f.unit/4) }

// spread tries the steps from a place to the points of the lattice around it.
func (f *Finder) spread(i int32, stride int32) {
	from := f.places[i]
	middle := f.nearest(from.at, stride)
	for _, offset := range around {
		point := point{middle.x + offset.x*stride, middle.y + offset.y*stride}
		slot := f.slot(point)
		if *slot == 0 {
			p := f.survey(f.position(point))
			p.point, *slot = point, uint16(len(f.places))
			f.places = append(f.places, p)
		}
		to := &f.places[*slot]
		if to.done {
			continue
		}
		danger := (from.danger + to.danger) / 2 / (f.clamp(from.distance) * f.clamp(to.distance))
		length := from.at.Dist(to.at)
		if from.cost+length*(1+danger) >= to.cost || (from.exposed || to.exposed) && gap(f.q.Threat, from.at, to.at) < f.q.Berth {
			continue
		}
		cost := from.cost + f.q.Map.LineCost(from.at, to.at) + length*danger
		if cost < to.cost && f.q.Map.CanWalk(from.at, to.at, f.q.Radius) {
			to.cost, to.parent = cost, i
			f.open.push(entry{cost + f.estimate(to), int32(*slot)})
		}
	}
}

// straighten appends the way to a place, less the corners that can be cut without
// coming much nearer to the threat or crossing dearer ground.
func (f *Finder) straighten(end int32, way []ai.Vec2) []ai.Vec2 {
	f.trail = f.trail[:0]
	for i := end; i != 0; i = f.places[i].parent {
		f.trail = append(f.trail, i)
	}
	slices.Reverse(f.trail)
	from := &f.places[0]
	nearest, dearest := from.distance, from.ground
	for n, i := range f.trail {
		p := &f.places[i]
		nearest, dearest = min(nearest, p.distance), max(dearest, p.ground)
		if n+1 < len(f.trail) {
			next := &f.places[f.trail[n+1]]
			if gap(f.q.Threat, from.at, next.at) >= 0.95*min(nearest, next.distance) && IsClear(f.q.Map, from.at, next.at, f.q.Radius, dearest) {
				continue
			}
		}
		if len(way) == cap(way) {
			break
		}
		way, from, nearest, dearest = append(way, p.at), p, p.distance, p.ground
	}
	return way
}

// backUp adds a last step from a place to the wall behind it, which no point of the lattice touches.
func (f *Finder) backUp(end ai.Vec2, way []ai.Vec2) []ai.Vec2 {
	view, threat := f.q.Map, f.q.Threat
	last := view.Slide(end, end.Sub(threat).Unit().Scale(2*f.unit), f.q.Radius)
	if last.Dist(threat) > end.Dist(threat)+f.unit/8 && IsClear(view, end, last, f.q.Radius, view.CostAt(end)) {
		way = append(way, last)
	}
	return way
}

// IsClear reports whether a body can go straight between two points, over ground that costs no more than that on average.
func IsClear(view nav.View, from, to ai.Vec2, radius, ground float64) bool {
	if !view.CanWalk(from, to, radius) {
		return false
	}
	cost := view.LineCost(from, to)
	return cost <= from.Dist(to)*ground*1.001
}

// gap is the distance from p to a segment.
func gap(p, from, to ai.Vec2) float64 {
	leg, along := to.Sub(from), 0.0
	if squared := leg.Dot(leg); squared > 0 {
		along = min(1, max(0, p.Sub(from).Dot(leg)/squared))
	}
	return p.Dist(from.Add(leg.Scale(along)))
}
