package goap

import (
	"math"
	"math/bits"
)

// This file is the search's heuristic: a cost that no plan can beat.
// Products are converted to float64 before they are added, which keeps
// processors that fuse multiplying and adding from planning otherwise.

// costBound is the least that it costs to move a fact in one direction from its start.
type costBound struct {
	before float64 // until a move that does so can run
	first  float64 // until one has run
	rate   float64 // of each unit
	share  float64 // of each unit, if a move's cost is divided among its effects

	bit   landmarkSet // its own, or none
	needs landmarkSet // the directions that must have been taken before it
}

// landmarkSet is a set of directions in which every plan must move a fact.
type landmarkSet uint64

// gain returns the direction in which e takes its fact from the start, and at
// most how far. That is 0 if nothing wants it.
func (r *relaxedProblem) gain(e effect) (direction, float64) {
	start := r.ranges[e.Fact].start
	switch gain := e.on(start) - start; {
	case gain > 0 && r.wanted[up(e.Fact)]:
		return up(e.Fact), float64(gain)
	case gain < 0 && r.wanted[down(e.Fact)]:
		return down(e.Fact), float64(-gain)
	}
	return 0, 0
}

// findCosts bounds the cost of every wanted direction.
func (s *search) findCosts() {
	inf := math.Inf(1)
	s.costs, s.landmarks = s.costs[:0], s.landmarks[:0]
	for d, wanted := range s.wanted {
		c := costBound{before: inf, first: inf, rate: inf, share: inf, needs: math.MaxUint64}
		if wanted && len(s.landmarks) < 64 {
			c.bit, s.landmarks = 1<<len(s.landmarks), append(s.landmarks, direction(d))
		}
		s.costs = append(s.costs, c)
	}
	s.shareCosts()
	for fell := true; fell; {
		fell = false
		for _, i := range s.relevant {
			fell = s.price(i) || fell
		}
	}
}

// shareCosts divides each move's cost among its wanted effects, so that the
// costs of several directions may be added up: first evenly, and then what is left over.
func (s *search) shareCosts() {
	for _, i := range s.relevant {
		op, count := &s.operators[i], 0.0
		for _, e := range s.Moves[i].Effects {
			if d, gain := s.gain(e); gain > 0 {
				count, op.achieves = count+1, op.achieves|s.costs[d].bit
			}
		}
		for _, e := range s.Moves[i].Effects {
			if d, gain := s.gain(e); gain > 0 {
				c := &s.costs[d]
				c.rate, c.share = min(c.rate, op.cost/gain), min(c.share, op.cost/gain/count)
			}
		}
	}
	s.unshared = zeroed(s.unshared, len(s.Moves))
	for _, i := range s.relevant {
		s.unshared[i] = s.operators[i].cost
		for _, e := range s.Moves[i].Effects {
			if d, gain := s.gain(e); gain > 0 {
				s.unshared[i] -= float64(gain * s.costs[d].share)
			}
		}
	}
	for _, d := range s.landmarks {
		s.shareLeftover(d)
	}
}

func (s *search) shareLeftover(d direction) {
	extra := math.Inf(1)
	for _, w := range s.writers[d/2] {
		if way, gain := s.gain(w.effect); gain > 0 && way == d {
			extra = min(extra, s.unshared[w.move]/gain)
		}
	}
	if extra <= 0 || math.IsInf(extra, 1) {
		return
	}
	s.costs[d].share += extra
	for _, w := range s.writers[d/2] {
		if way, gain := s.gain(w.effect); gain > 0 && way == d {
			s.unshared[w.move] -= float64(gain * extra)
		}
	}
}

// price lowers the bounds of what a move brings about, and reports whether any fell.
func (s *search) price(move int32) (fell bool) {
	var required estimate
	for _, b := range s.Moves[move].Requires {
		s.include(&required, b)
	}
	before, needs := max(required.dearest, required.shares), required.unmet|required.needs
	after := before + s.operators[move].cost
	for _, e := range s.Moves[move].Effects {
		d, gain := s.gain(e)
		if c := &s.costs[d]; gain > 0 && (before < c.before || after < c.first || c.needs&^needs != 0) {
			c.before, c.first, c.needs, fell = min(c.before, before), min(c.first, after), c.needs&needs, true
		}
	}
	return fell
}

// estimate holds the parts of the least cost of reaching some bounds from the start.
type estimate struct {
	dearest     float64 // of any one bound
	dearestFact int32
	shares      float64     // of all the bounds
	unmet       landmarkSet // the bounds' own directions
	needs       landmarkSet // and those that must come before them
}

// shortfall returns the direction in which b lies from the start, and how far. That is 0 if it holds there.
func (r *relaxedProblem) shortfall(b bound) (*costBound, float64) {
	switch start := r.ranges[b.Fact].start; {
	case b.Least > start:
		return &r.costs[up(b.Fact)], float64(b.Least - start)
	case b.Most < start:
		return &r.costs[down(b.Fact)], float64(start - b.Most)
	}
	return nil, 0
}

func (c *costBound) alone(gap float64) float64 { return max(c.first, c.before+float64(gap*c.rate)) }

func (r *relaxedProblem) include(e *estimate, b bound) {
	if c, gap := r.shortfall(b); gap > 0 {
		if alone := c.alone(gap); alone > e.dearest {
			e.dearest, e.dearestFact = alone, b.Fact
		}
		e.shares, e.unmet, e.needs = e.shares+float64(gap*c.share), e.unmet|c.bit, e.needs|c.needs
	}
}

// estimateBefore adjusts the examined state's estimate for the changes that
// regressing a move has made, in time that does not grow with the state.
func (s *search) estimateBefore(op *operator) estimate {
	e := s.estimate
	e.needs &^= op.achieves
	for _, after := range s.changes {
		if c, gap := s.shortfall(s.held[after.Fact]); gap > 0 {
			e.shares, e.unmet = e.shares-float64(gap*c.share), e.unmet&^c.bit
			if after.Fact == s.estimate.dearestFact {
				e.dearest = s.dearestUnchanged()
			}
		}
	}
	for _, b := range s.changes {
		s.include(&e, b)
	}
	return e
}

func (s *search) dearestUnchanged() (dearest float64) {
	for _, b := range s.bounds {
		if c, gap := s.shortfall(b); gap > 0 && c.alone(gap) > dearest && !hasFact(s.changes, b.Fact) {
			dearest = c.alone(gap)
		}
	}
	return dearest
}

// least is never more than the cheapest way from the start to the estimate's bounds.
func (r *relaxedProblem) least(e *estimate) float64 {
	total := e.shares
	for set := e.needs &^ e.unmet; set != 0; set &= set - 1 {
		total += r.costs[r.landmarks[bits.TrailingZeros64(uint64(set))]].share
	}
	return max(e.dearest, total)
}
