package goap

import "math/bits"

// Steps that have nothing to do with each other can come in any order, and a
// search need try only one. So each state tries only a stubborn set of moves:
// one such that, if there is a plan, some cheapest plan ends with one of them.
// It has the moves that serve one unmet bound. With a move that cannot come
// last it has those that mend what that leaves wrong, and with any other those
// that it could not be moved past.

// moveSet has a bit for each move.
type moveSet []uint64

func (set moveSet) add(move int32) { set[move>>6] |= 1 << (move & 63) }

// firstNotIn returns the first move that is not in another set, or -1.
func (set moveSet) firstNotIn(other moveSet) int32 {
	for i, word := range set {
		if word &^= other[i]; word != 0 {
			return int32(64*i + bits.TrailingZeros64(word))
		}
	}
	return -1
}

// expand reaches the states that come before the examined one.
func (s *search) expand(from int32) {
	words := (len(s.Moves) + 63) / 64
	s.serving, s.stubborn, s.tried = zeroed(s.serving, words), zeroed(s.stubborn, words), zeroed(s.tried, words)
	for _, b := range s.bounds {
		s.addServing(s.serving, b)
	}
	if !s.routing { // for there the order of any two steps changes the walk
		s.addServing(s.stubborn, s.costliestUnmet())
	}
	for !s.routing && s.serving.firstNotIn(s.stubborn) >= 0 {
		move := s.stubborn.firstNotIn(s.tried)
		if move < 0 {
			return
		}
		if blocker := s.try(from, move); blocker != unblocked {
			s.addServing(s.stubborn, s.held[blocker])
			continue
		}
		for i, others := range s.interfering(move, words) {
			s.stubborn[i] |= others
		}
	}
	for move := s.serving.firstNotIn(s.tried); move >= 0; move = s.serving.firstNotIn(s.tried) {
		s.try(from, move)
	}
}

func (s *search) try(from, move int32) (blocker int32) {
	s.tried.add(move)
	serves, blocker := s.regress(s.held, &s.operators[move])
	if serves {
		s.reachBefore(from, move)
	}
	return blocker
}

// costliestUnmet returns a bound that does not hold at the start. Any would do;
// with the costliest, cheap steps come first in a plan.
func (s *search) costliestUnmet() (costliest bound) {
	highest := -1.0
	for _, b := range s.bounds {
		if c, gap := s.shortfall(b); gap > 0 && c.share > highest {
			costliest, highest = b, c.share
		}
	}
	return costliest
}

func (s *search) addServing(set moveSet, b bound) {
	writers := s.writers[b.Fact]
	for i := range writers {
		if w := &writers[i]; w.serves(b) {
			set.add(w.move)
		}
	}
}

// interfering returns the moves that a move cannot be put off until after:
// those that need its effects, overwrite them, or spoil its requirements. It
// adds those that supply what the move uses up, so that a plan may gather things as it needs them.
func (s *search) interfering(move int32, words int) moveSet {
	op, set := &s.operators[move], moveSet(s.interference[int(move)*words:][:words])
	if op.compared {
		return set
	}
	op.compared = true
	clear(set)
	for _, t := range op.touches {
		requires, writes := s.simplified(t.requires), !t.Adds || t.Value != 0
		for _, w := range s.writers[t.Fact] {
			if w.spoils(requires) && !w.leavesEnoughFor(t) || writes && (!w.commutesWith(t.effect) || t.spoils(requires) && w.serves(requires)) {
				set.add(w.move)
			}
		}
		for _, r := range s.readers[t.Fact] {
			if !r.isFree() && t.serves(r.bound) {
				set.add(r.move)
			}
		}
	}
	return set
}

// leavesEnoughFor reports whether a move that has run after t's would still
// leave it enough if it ran first, as with two that pay from one purse.
func (w *writer) leavesEnoughFor(t touch) bool {
	after := t.requires.shifted(t.Value)
	return w.Adds && t.Adds && (w.Value < 0 && w.after.Least >= after.Least || w.Value > 0 && w.after.Most <= after.Most)
}
