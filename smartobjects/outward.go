package smartobjects

import (
	"iter"
	"math"
	"slices"
)

// tryOutward comes to the same as tryAll.
func (r *requester) tryOutward(s *sweep, p *progress, scale scale) Reason {
	why := NothingOffers
	for sure := range s.outward(scale, true) {
		refusal := r.tryInTurn(s, p, sure)
		if refusal == "" {
			return ""
		}
		why = mostTelling(why, refusal)
	}
	return why
}

// tryCounted comes to the same as tryAll and then orQueue, for a sweep with a census.
// It tries the objects that have room, and looks for a busy one only if it can take none.
func (r *requester) tryCounted(s *sweep, p *progress, scale scale) Reason {
	why, queues := r.tryOpen(s, p, scale), r.Queue.IsSet()
	if why == "" || !queues && (why == AllBusy || len(s.census.open) == len(s.census.steady)) {
		return why
	}
	s.forget()
	s.rings = rings{}
	scale.nearest = scale.nearest || !queues // any busy one is reason enough
	for sure := range s.outward(scale, false) {
		if slices.ContainsFunc(sure, func(one candidate) bool { return s.isTaken(&one) }) {
			why = AllBusy
		}
		if why != AllBusy {
			continue
		}
		if !queues {
			break
		}
		if r.joinQueue(s.c, s.m, p, sure) {
			return ""
		}
	}
	return why
}

func (r *requester) tryOpen(s *sweep, p *progress, scale scale) Reason {
	if !s.m.areFew(len(s.census.open)) {
		s.onlyOpen = true
		return r.tryOutward(s, p, scale)
	}
	for _, place := range s.census.open {
		s.include(&s.census.steady[place])
	}
	s.includeAll(s.census.fickle)
	s.sift()
	scale.appraise(s.found)
	return r.tryInTurn(s, p, s.found)
}

// isTaken reports whether a candidate would accept the agent, as a stock one does everyone, but has no room.
func (s *sweep) isTaken(one *candidate) bool {
	return one.stock && !hasRoom(s.m, one.entity, one.data, newcomer)
}

// outward yields the candidates in groups, each worth more than all that follow. It looks through wider
// and wider rings, and yields a candidate once nothing beyond them could be worth as much.
// room says whether the caller is after an object with room, or a busy one.
func (s *sweep) outward(scale scale, room bool) iter.Seq[[]candidate] {
	return func(yield func([]candidate) bool) { s.goOutward(scale, room, yield) }
}

func (s *sweep) goOutward(scale scale, room bool, yield func([]candidate) bool) {
	ceiling := 1.0
	if !scale.nearest {
		ceiling = s.ceiling()
	}
	if math.IsInf(ceiling, 1) {
		s.findAll()
	} else {
		s.findNearest()
	}
	// found holds those that were yielded, then those that wait, and then the latest ring's.
	for yielded, appraised := 0, 0; ; {
		scale.appraise(s.found[appraised:])
		appraised = len(s.found)
		sure, next := s.promote(s.found[yielded:], scale.worth(ceiling, s.edge), room)
		if yielded += len(sure); !yield(sure) || s.done {
			return
		}
		if math.IsInf(next, -1) {
			s.widen(0)
		} else {
			s.widen(scale.distance(ceiling, next))
		}
	}
}

// promote moves to the front, and returns, the candidates that outrank all that
// is yet to be found. next is the most that another is worth, of those with room or of those without.
func (s *sweep) promote(waiting []candidate, unfound float64, room bool) (sure []candidate, next float64) {
	next = math.Inf(-1)
	if s.done {
		return waiting, next
	}
	count := 0
	for i := range waiting {
		if one := &waiting[i]; one.worth > unfound {
			waiting[count], *one = *one, waiting[count]
			count++
		} else if one.worth > next && hasRoom(s.m, one.entity, one.data, newcomer) == room {
			next = one.worth
		}
	}
	return waiting[:count], next
}

// tryInTurn takes the best candidate that it can, or returns why it took none.
func (r *requester) tryInTurn(s *sweep, p *progress, found []candidate) Reason {
	why := NothingOffers
	// One that is taken needs neither asking nor ranking.
	count := 0
	for i := range found {
		if one := &found[i]; s.isTaken(one) {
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
