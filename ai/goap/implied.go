package goap

import (
	"math/bits"
	"slices"
)

// If a house needs a foundation, and nothing takes a foundation away, then to
// want both is to want the house. Dropping such implied bounds makes many states one.

// findPermanent notes the landmarks that are flags which nothing undoes, or wants undone.
func (s *search) findPermanent() {
	s.permanent = 0
	for _, d := range s.landmarks {
		f := &s.ranges[d/2]
		undoes := func(w writer) bool { return w.Adds || w.Value == f.start }
		if f.most-f.least == 1 && !s.wanted[d^1] && !slices.ContainsFunc(s.writers[d/2], undoes) {
			s.permanent |= s.costs[d].bit
		}
	}
}

// impliedHash is the part of a state's hash that its implied bounds make.
func (s *search) impliedHash(e *estimate) (hash uint64) {
	if e.unmet&e.needs&s.permanent == 0 {
		return 0
	}
	var needs landmarkSet // e.needs has those of the state after it too
	for set := e.unmet; set != 0; set &= set - 1 {
		needs |= s.costs[s.landmarks[bits.TrailingZeros64(uint64(set))]].needs
	}
	for set := e.unmet & needs & s.permanent; set != 0; set &= set - 1 {
		d := s.landmarks[bits.TrailingZeros64(uint64(set))]
		b := free(int32(d / 2))
		if f := &s.ranges[b.Fact]; d == up(b.Fact) {
			b.Least = f.most
		} else {
			b.Most = f.least
		}
		hash ^= b.hash()
	}
	return hash
}

// weighState estimates and hashes the state that is being examined, less its implied bounds.
func (s *search) weighState() {
	var all estimate
	for _, b := range s.bounds {
		s.include(&all, b)
	}
	if s.estimate = all; all.unmet&all.needs&s.permanent != 0 {
		s.estimate = estimate{}
		kept := s.bounds[:0]
		for _, b := range s.bounds {
			if c, gap := s.shortfall(b); gap > 0 && c.bit&all.needs&s.permanent != 0 {
				s.held[b.Fact] = free(b.Fact)
			} else {
				kept = append(kept, b)
				s.include(&s.estimate, b)
			}
		}
		s.bounds = kept
	}
	s.boundsHash = 0
	for _, b := range s.bounds {
		s.boundsHash ^= b.hash()
	}
}
