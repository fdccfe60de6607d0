package goap

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// route is the second part of a search, for problems with walks. The first
// costs each walk from where the agent stands, which is quick, and settles
// whether there is a plan. The second costs each from the step before, so its
// states have a place too. They are many more, so it keeps the first plan, in
// nearest-first order, unless it finds a cheaper one within routingStates.
type route struct {
	routing    bool
	routeUntil int       // the number of states examined at which it gives up
	toBeat     float64   // the first plan's cost
	values     []int64   // room for nearestFirst
	places     []ai.Vec2 // as offsets from the agent; the first stands for none
	detours    []float64 // for each place and landmark, the least walk there by way of the landmark; negative until known
}

const routingStates = 1000

func (s *search) hasWalks() bool {
	return slices.ContainsFunc(s.Moves, func(m move) bool { return m.Walks && slices.ContainsFunc(m.Effects, s.isWanted) })
}

func (s *search) beginRouting() {
	s.nearestFirst()
	s.status, s.routing, s.routeUntil, s.toBeat = ai.Running, true, s.examined+routingStates, s.costOf(s.plan)
	s.begin()
}

// nearestFirst reorders a plan of moderate length, taking next whichever step
// can run and is nearest. It keeps that order if the plan works and is cheaper.
func (s *search) nearestFirst() {
	if len(s.plan) > longestRegrouped {
		return
	}
	s.trail, s.values = append(s.trail[:0], s.plan...), append(s.values[:0], s.Start...)
	order, values := s.trail, s.values
	var at ai.Vec2
	for i := range order {
		next, least := -1, math.Inf(1)
		for j := i; j < len(order); j++ {
			if m := &s.Moves[order[j]]; firstUnmet(m.Requires, values) < 0 && m.walkFrom(at) < least {
				next, least = j, m.walkFrom(at)
			}
		}
		if next < 0 {
			return
		}
		chosen := order[next]
		copy(order[i+1:], order[i:next])
		order[i] = chosen
		s.Moves[chosen].costFrom(&at)
		for _, e := range s.Moves[chosen].Effects {
			values[e.Fact] = e.on(values[e.Fact])
		}
	}
	if firstUnmet(s.Want, values) < 0 && s.costOf(order) < s.costOf(s.plan) {
		copy(s.plan, order)
	}
}

func (m *move) walkFrom(at ai.Vec2) float64 {
	if !m.Walks {
		return 0
	}
	return at.Dist(m.Offset)
}

// costOf returns the rounded cost of some moves, with each walk from the step before.
func (q *problem) costOf(plan []int32) float64 {
	var total float64
	var at ai.Vec2
	for _, i := range plan {
		total += q.Moves[i].costFrom(&at)
	}
	return rounded(total)
}

// costWalks gives each step of a plan the cost of walking from the one before.
func (q *problem) costWalks(plan []planned) {
	var at ai.Vec2
	for i, step := range plan {
		if step.Task.By != 0 {
			m := slices.IndexFunc(q.Moves, func(m move) bool { return m.Task == step.Task })
			plan[i].Cost = q.Moves[m].costFrom(&at)
		}
	}
}

// costFrom returns the move's cost for an agent at an offset, which it advances.
func (m *move) costFrom(at *ai.Vec2) float64 {
	if !m.Walks {
		return m.Cost
	}
	from := *at
	if *at = m.Offset; from == (ai.Vec2{}) {
		return m.Cost
	}
	return m.costThere() + from.Dist(m.Offset)
}

// costThere is the cost of a move that walks, less the walk.
func (m *move) costThere() float64 { return max(0, m.Cost-m.Offset.Len()) }

// findPlaces takes the walks out of the operators' costs, and gives them places instead.
func (s *search) findPlaces() {
	s.places = append(s.places[:0], ai.Vec2{})
	for _, i := range s.relevant {
		m := &s.Moves[i]
		if !m.Walks || len(s.places) == math.MaxInt16 {
			continue
		}
		place := 1 + slices.Index(s.places[1:], m.Offset)
		if place == 0 {
			place, s.places = len(s.places), append(s.places, m.Offset)
		}
		s.operators[i].place, s.operators[i].cost = int16(place), m.costThere()
	}
	s.detours = s.detours[:0]
}

// walk is the cost of going from one place to another, which may be none.
func (r *route) walk(from, to int16) float64 {
	if to == 0 {
		return 0
	}
	return r.places[from].Dist(r.places[to])
}

// leastWalk is never more than the walk from the agent to a place, past a move for each of some landmarks.
func (s *search) leastWalk(landmarks landmarkSet, to int16) float64 {
	for len(s.detours) < len(s.places)*len(s.landmarks) {
		s.detours = append(s.detours, -1)
	}
	least := s.walk(0, to)
	for ; landmarks != 0; landmarks &= landmarks - 1 {
		bit := bits.TrailingZeros64(uint64(landmarks))
		detour := &s.detours[int(to)*len(s.landmarks)+bit]
		if *detour < 0 {
			*detour = s.detour(s.landmarks[bit], to)
		}
		least = max(least, *detour)
	}
	return least
}

func (s *search) detour(by direction, to int16) float64 {
	least := math.Inf(1)
	for _, w := range s.writers[by/2] {
		if d, gain := s.gain(w.effect); gain > 0 && d == by {
			place := s.operators[w.move].place
			least = min(least, s.walk(0, place)+s.walk(place, to))
		}
	}
	return least
}
