package smartobjects

import "math"

// tryOutward comes to the same as tryAll. It looks through wider and wider
// rings, and tries a candidate once nothing beyond them could be worth as much.
func (r *requester) tryOutward(s *sweep, p *progress, scale scale) Reason {
	ceiling := 1.0
	if !scale.nearest {
		ceiling, _ = s.ceiling()
	}
	if math.IsInf(ceiling, 1) {
		s.findAll()
	} else {
		s.findNearest()
	}
	why := NothingOffers
	// found holds those that were tried, then those that wait, and then the latest ring's.
	for tried, appraised := 0, 0; ; {
		r.appraise(s.c, s.m, s.found[appraised:], scale)
		appraised = len(s.found)
		sure, next := s.promote(s.found[tried:], scale.worth(ceiling, s.edge))
		refusal := r.tryInTurn(s, p, sure)
		if why = mostTelling(why, refusal); refusal == "" {
			return ""
		}
		if tried += len(sure); s.done {
			return why
		}
		if math.IsInf(next, -1) {
			s.widen(0)
		} else {
			s.widen(scale.distance(ceiling, next))
		}
	}
}

// promote moves to the front, and returns, the candidates that outrank all that
// is yet to be found. next is the most that another with a free slot is worth.
func (s *sweep) promote(waiting []candidate, unfound float64) (sure []candidate, next float64) {
	next = math.Inf(-1)
	if s.done {
		return waiting, next
	}
	count := 0
	for i := range waiting {
		if one := &waiting[i]; one.worth > unfound {
			waiting[count], *one = *one, waiting[count]
			count++
		} else if one.worth > next && hasRoom(s.m, one.entity, one.data, newcomer) {
			next = one.worth
		}
	}
	return waiting[:count], next
}

// tryInTurn takes the best candidate that it can, or returns why it took none.
func (r *requester) tryInTurn(s *sweep, p *progress, found []candidate) Reason {
	why := NothingOffers
	// A stock object accepts everyone, so a busy one needs neither asking nor ranking.
	count := 0
	for i := range found {
		if one := &found[i]; one.stock && !hasRoom(s.m, one.entity, one.data, newcomer) {
			why = AllBusy
		} else {
			found[count], *one = *one, found[count]
			count++
		}
	}
	for one := range s.m.bestFirst(found[:count]) {
		refusal := r.take(s.c, s.m, p, one.entity, one.data, newcomer)
		if refusal == "" {
			return ""
		}
		why = mostTelling(why, refusal)
	}
	return why
}
