package goap

import "slices"

// deadlock looks among bounds for a group that can never hold together, and
// returns one of its unmet members. Some move would have to complete the group,
// so it is hopeless if every move that serves one member leaves another wrong.
// Two steps that undo each other make such a group, and so does a ring of any size.
func (s *search) deadlock(bounds []bound) (unmet bound, found bool) {
	if s.harmless {
		return bound{}, false
	}
	s.group, s.members = s.spread(s.group, bounds), append(s.members[:0], bounds...)
	for {
		kept := s.members[:0]
		for _, b := range s.members {
			if s.canComeLast(s.group[b.Fact]) {
				s.group[b.Fact] = free(b.Fact)
			} else {
				kept = append(kept, b)
			}
		}
		i := firstUnmet(kept, s.Start)
		if i < 0 {
			return bound{}, false
		}
		if len(kept) == len(s.members) {
			return kept[i], true
		}
		s.members = kept
	}
}

// canComeLast reports whether some move serves b and spoils nothing in s.group.
func (s *search) canComeLast(b bound) bool {
	for _, w := range s.writers[b.Fact] {
		if op := &s.operators[w.move]; w.serves(b) {
			if op.harmless {
				return true
			}
			if _, blocker := s.regress(s.group, op); blocker == unblocked {
				return true
			}
		}
	}
	return false
}

// banDeadlocked leaves out the moves whose requirements are in deadlock, and reports whether there were any.
func (s *search) banDeadlocked() (banned bool) {
	for _, i := range s.relevant {
		requires := s.Moves[i].Requires
		if len(requires) < 2 || !slices.ContainsFunc(requires, s.isSpoiled) {
			continue
		}
		if unmet, found := s.deadlock(requires); found {
			s.banned[i], s.bannedFor[i], banned = true, unmet, true
		}
	}
	return banned
}

// isSpoiled reports whether some move could make b stop holding.
func (s *search) isSpoiled(b bound) bool {
	return slices.ContainsFunc(s.writers[b.Fact], func(w writer) bool { return w.spoils(b) })
}
