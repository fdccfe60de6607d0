package goap

import (
	"math"
	"slices"
)

// digest is a 64-bit hash that is the same on every machine. Saves hold some.
type digest uint64

func (d digest) with(n int64) digest {
	x := uint64(d) + uint64(n) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return digest(x ^ x>>31)
}

func (d digest) withFloat(f float64) digest { return d.with(int64(math.Float64bits(f))) }

func (d digest) withBounds(bounds []bound) digest {
	for _, b := range bounds {
		d = d.with(int64(b.hash()))
	}
	return d.with(int64(len(bounds)))
}

// terms covers what a move requires and does. It leaves out who offers it, since a load may renumber entities.
func (m *move) terms() digest {
	d := digest(0).withBounds(m.Requires)
	for _, e := range m.Effects {
		d = d.with(2*int64(e.Fact) + oneIf(e.Adds)).with(e.Value)
	}
	return d
}

// identity covers all that the course of a search depends on.
func (q *problem) identity() digest {
	d := digest(q.Limit).withBounds(q.Want)
	for _, value := range q.Start {
		d = d.with(value)
	}
	for i := range q.Moves {
		m := &q.Moves[i]
		d = d.with(int64(m.terms().withFloat(m.Cost).with(2*oneIf(m.Walks) + oneIf(m.Spare)).withFloat(m.Offset.X).withFloat(m.Offset.Y)))
	}
	return d
}

// grounds covers what a failure depends on: the goal, the moves that bear on
// it, and the facts that these require. Costs and the limit matter only to a
// search that overflowed. bears is room for a flag for each fact.
func (q *problem) grounds(overflow bool, bears []bool) digest {
	mark := func(bounds []bound) (grew bool) {
		for _, b := range bounds {
			grew, bears[b.Fact] = grew || !bears[b.Fact], true
		}
		return grew
	}
	var moves digest // a sum, since the order of offers changes as the agent walks
	for grew := mark(q.Want); grew; {
		grew, moves = false, 0
		for i := len(q.Moves) - 1; i >= 0; i-- {
			if m := &q.Moves[i]; !m.Spare && slices.ContainsFunc(m.Effects, func(e effect) bool { return bears[e.Fact] }) {
				if grew = mark(m.Requires) || grew; overflow {
					moves += m.terms().withFloat(m.Cost)
				} else {
					moves += m.terms()
				}
			}
		}
	}
	d := moves.withBounds(q.Want).with(oneIf(overflow) * int64(q.Limit))
	for fact, value := range q.Start {
		if bears[fact] {
			d = d.with(value)
		}
	}
	return d
}
