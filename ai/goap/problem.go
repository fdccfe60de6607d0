package goap

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// problem is all that one search depends on, as plain data. A save holds it
// with the amount of work done, from which a load rebuilds the search.
type problem struct {
	Facts []string
	Start []int64
	Want  []bound
	Moves []move
	Limit int32
}

// move is a step as a search sees it.
type move struct {
	Task     task
	Cost     float64
	Requires []bound
	Effects  []effect

	Walks  bool    // as in ai.Step
	Offset ai.Vec2 // likewise
	Spare  bool    // another does the same for less, unless the agent comes from elsewhere
}

func (m *move) requirementOn(fact int32) bound {
	for _, b := range m.Requires {
		if b.Fact == fact {
			return b
		}
	}
	return free(fact)
}

// task names a step: the planner's own, or else one that an entity offers.
type task struct {
	Name string
	By   ai.Entity
}

// mostSpares is how many moves are kept beside the cheapest that does the same.
const mostSpares = 7

// add takes a move into the problem. Of offers that do the same, the first of
// the cheapest is kept, and the next few as spares if walks could favour them.
func (q *problem) add(m move) {
	if m.Cost = max(m.Cost, 0); !(m.Cost < math.Inf(1)) {
		return
	}
	var cheapest, dearest *move
	spares := 0
	for i := 0; m.Task.By != 0 && i < len(q.Moves); i++ {
		switch other := &q.Moves[i]; {
		case !slices.Equal(other.Effects, m.Effects) || !slices.Equal(other.Requires, m.Requires):
		case other.Spare:
			if spares++; dearest == nil || other.Cost >= dearest.Cost {
				dearest = other
			}
		case cheapest == nil:
			cheapest = other
		}
	}
	if m.Spare = cheapest != nil; m.Spare && m.Cost < cheapest.Cost {
		m, *cheapest = *cheapest, m
		m.Spare, cheapest.Spare = true, false
	}
	switch {
	case m.Spare && m.Walks == cheapest.Walks && m.Offset == cheapest.Offset:
	case !m.Spare || spares < mostSpares:
		q.Moves = append(q.Moves, m)
	case m.Cost < dearest.Cost:
		*dearest = m
	}
}

// copyFrom makes q a deep copy, in the storage that it has.
func (q *problem) copyFrom(from *problem) {
	q.Facts, q.Start, q.Want = append(q.Facts[:0], from.Facts...), append(q.Start[:0], from.Start...), append(q.Want[:0], from.Want...)
	q.Moves, q.Limit = slices.Grow(q.Moves[:0], len(from.Moves))[:len(from.Moves)], from.Limit
	for i, m := range from.Moves {
		to := &q.Moves[i]
		// Never nil, or a save would depend on what the storage held before.
		m.Requires, m.Effects = append(slices.Grow(to.Requires[:0], 1), m.Requires...), append(to.Effects[:0], m.Effects...)
		*to = m
	}
}

func (q *problem) reset() {
	*q = problem{Facts: q.Facts[:0], Start: q.Start[:0], Want: q.Want[:0], Moves: q.Moves[:0]}
}

// isSound reports whether a loaded problem is one that a planner could have posed.
func (q *problem) isSound(mostStates int) bool {
	strays := func(fact int32) bool { return fact < 0 || int(fact) >= len(q.Facts) }
	badBounds := func(bounds []bound) bool {
		for i, b := range bounds {
			if strays(b.Fact) || i > 0 && bounds[i-1].Fact >= b.Fact || !isSide(b.Least, -endless) || !isSide(b.Most, endless) {
				return true
			}
		}
		return false
	}
	badMove := func(m move) bool {
		for i, e := range m.Effects {
			if strays(e.Fact) || isHuge(e.Value) || slices.ContainsFunc(m.Effects[:i], func(other effect) bool { return other.Fact == e.Fact }) {
				return true
			}
		}
		return !(m.Cost >= 0 && m.Cost+m.Offset.Len() < math.Inf(1)) || badBounds(m.Requires)
	}
	return len(q.Start) == len(q.Facts) && q.Limit > 0 && int(q.Limit) <= mostStates && !slices.ContainsFunc(q.Start, isHuge) &&
		!badBounds(q.Want) && firstUnmet(q.Want, q.Start) >= 0 && !slices.ContainsFunc(q.Moves, badMove)
}

// isHuge reports whether n is beyond any number that a planner is given.
func isHuge(n int64) bool { return n < -1<<40 || n > 1<<40 }

func isSide(n, open int64) bool { return n == open || !isHuge(n) }
