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
}

// task names a step: the planner's own, or else one that an entity offers.
type task struct {
	Name string
	By   ai.Entity
}

// add takes a move into the problem. Of moves that do the same, only the first of the cheapest is kept.
func (q *problem) add(m move) {
	if m.Cost = max(m.Cost, 0); !(m.Cost < math.Inf(1)) {
		return
	}
	for i := 0; m.Task.By != 0 && i < len(q.Moves); i++ {
		if other := &q.Moves[i]; slices.Equal(other.Effects, m.Effects) && slices.Equal(other.Requires, m.Requires) {
			if m.Cost < other.Cost {
				*other = m
			}
			return
		}
	}
	q.Moves = append(q.Moves, m)
}

// copyFrom makes q a deep copy, in the storage that it has.
func (q *problem) copyFrom(from *problem) {
	q.Facts, q.Start, q.Want = append(q.Facts[:0], from.Facts...), append(q.Start[:0], from.Start...), append(q.Want[:0], from.Want...)
	q.Moves, q.Limit = slices.Grow(q.Moves[:0], len(from.Moves))[:len(from.Moves)], from.Limit
	for i, m := range from.Moves {
		to := &q.Moves[i]
		// Never nil, or a save would depend on what the storage held before.
		*to = move{m.Task, m.Cost, append(slices.Grow(to.Requires[:0], 1), m.Requires...), append(to.Effects[:0], m.Effects...)}
	}
}

// share makes q a copy whose moves use the other's lists.
func (q *problem) share(from *problem) {
	q.reset()
	q.Facts, q.Start, q.Want = append(q.Facts, from.Facts...), append(q.Start, from.Start...), append(q.Want, from.Want...)
	q.Moves, q.Limit = append(q.Moves, from.Moves...), from.Limit
}

func (q *problem) reset() {
	*q = problem{Facts: q.Facts[:0], Start: q.Start[:0], Want: q.Want[:0], Moves: q.Moves[:0]}
}

// isSound reports whether a loaded problem is one that a planner could have posed.
func (q *problem) isSound(mostStates int) bool {
	strays := func(fact int32) bool { return fact < 0 || int(fact) >= len(q.Facts) }
	badBound := func(b bound) bool { return strays(b.Fact) }
	badMove := func(m move) bool {
		return !(m.Cost >= 0) || slices.ContainsFunc(m.Requires, badBound) ||
			slices.ContainsFunc(m.Effects, func(e effect) bool { return strays(e.Fact) })
	}
	return len(q.Start) == len(q.Facts) && q.Limit > 0 && int(q.Limit) <= mostStates &&
		!slices.ContainsFunc(q.Want, badBound) && !slices.ContainsFunc(q.Moves, badMove)
}
