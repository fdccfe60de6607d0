package goap

import "slices"

// operator is a relevant move, laid out for regression.
type operator struct {
	touches  []touch
	cost     float64
	place    int16       // where it happens, while walks are costed; 0 for wherever the agent is
	achieves landmarkSet // the directions that it takes
	harmless bool        // it stands in the way of nothing that is wanted
	compared bool        // its row of search.interference is filled in
}

// touch is all that a move has to do with one fact. With no effect on it, the move adds 0.
type touch struct {
	effect
	requires bound
}

// writer is a move with its effect on some fact, and reader one with its requirement on it.
type (
	writer struct {
		effect
		after bound // of the fact, if the effect adds to it
		move  int32
	}
	reader struct {
		bound
		move int32
	}
)

// index lays out the relevant moves, and lists them by the facts that they touch.
func (s *search) index() {
	s.operators, s.touches = zeroed(s.operators, len(s.Moves)), s.touches[:0]
	s.harmless = true
	s.writers, s.readers = emptied(s.writers, len(s.Start)), emptied(s.readers, len(s.Start))
	for _, i := range s.relevant {
		m, first := &s.Moves[i], len(s.touches)
		for _, e := range m.Effects {
			requires := m.requirementOn(e.Fact)
			s.touches = append(s.touches, touch{e, requires})
			s.writers[e.Fact] = append(s.writers[e.Fact], writer{e, requires.shifted(e.Value), i})
		}
		for _, b := range m.Requires {
			if !slices.ContainsFunc(m.Effects, func(e effect) bool { return e.Fact == b.Fact }) {
				s.touches = append(s.touches, touch{effect{b.Fact, true, 0}, b})
			}
			s.readers[b.Fact] = append(s.readers[b.Fact], reader{s.simplified(b), i})
		}
		s.operators[i] = operator{touches: s.touches[first:], cost: m.Cost, harmless: !slices.ContainsFunc(s.touches[first:], s.isHarmful)}
		s.harmless = s.harmless && s.operators[i].harmless
	}
}

// isHarmful reports whether a move sets or requires a fact against a wanted direction.
func (s *search) isHarmful(t touch) bool {
	f, after := &s.ranges[t.Fact], t.requires.shifted(t.Value)
	if !t.Adds {
		after = bound{t.Fact, t.Value, t.Value}
	}
	return after.Most < f.most && s.wanted[up(t.Fact)] || after.Least > f.least && s.wanted[down(t.Fact)]
}

// emptied returns that many empty lists, in the storage that there is.
func emptied[T any](lists [][]T, count int) [][]T {
	lists = slices.Grow(lists[:0], count)[:count]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// unblocked is no fact.
const unblocked = -1

// regress finds what must hold before a move, for held, a bound for each fact,
// to hold after it. It leaves the bounds that differ in s.changes, and reports
// whether the move does anything for held. If the move cannot come last,
// blocker is a fact that it would leave wrong.
func (s *search) regress(held []bound, op *operator) (serves bool, blocker int32) {
	s.changes = s.changes[:0]
	for i := range op.touches {
		t := &op.touches[i]
		after, before := held[t.Fact], t.requires
		if !after.isFree() {
			if t.Adds {
				before = before.and(after.shifted(-t.Value))
			} else if !after.admits(t.Value) {
				return false, t.Fact
			}
			if serves = serves || t.serves(after); s.rulesOut(before) {
				return false, t.Fact
			}
		}
		if before = s.simplified(before); before != after {
			s.changes = append(s.changes, before)
		}
	}
	return serves, unblocked
}

// spread returns a bound for each fact: those given, and free ones for the rest.
func (s *search) spread(held, bounds []bound) []bound {
	held = slices.Grow(held[:0], len(s.Start))[:len(s.Start)]
	for fact := range held {
		held[fact] = free(int32(fact))
	}
	for _, b := range bounds {
		held[b.Fact] = s.simplified(b)
	}
	return held
}
