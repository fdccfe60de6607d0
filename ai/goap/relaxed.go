package goap

import "slices"

// relaxedProblem is what can be known of a problem by supposing that no move
// ever spoils another's requirement: which values each fact could take, which
// moves could matter, and the least that changing a fact would cost.
type relaxedProblem struct {
	ranges []factRange
	usable []bool // for each move, whether it could ever run

	banned    []bool  // for each move, whether it is left out although its requirements are in range
	bannedFor []bound // and the requirement that is in deadlock, unless it is only spare

	wanted   []bool  // for each direction, whether the goal or a relevant move asks for it
	relevant []int32 // the usable moves that could serve the goal
	taken    []bool  // for each move, whether it is in relevant

	costs     []costBound // for each direction
	landmarks []direction // the first wanted directions, each of which has a bit in a landmarkSet
	permanent landmarkSet // those that stay as they are once taken
	unshared  []float64   // for each move, the cost that no direction has been charged with
}

// factRange is the values that a fact could ever have.
type factRange struct{ start, least, most int64 }

// direction is a fact together with up or down.
type direction int32

func up(fact int32) direction   { return direction(2 * fact) }
func down(fact int32) direction { return direction(2*fact + 1) }

// findRanges admits moves until no more could run.
func (r *relaxedProblem) findRanges(q *problem) {
	r.ranges = r.ranges[:0]
	for _, value := range q.Start {
		r.ranges = append(r.ranges, factRange{value, value, value})
	}
	r.usable = zeroed(r.usable, len(q.Moves))
	for grew := true; grew; {
		grew = false
		for i := range q.Moves {
			if m := &q.Moves[i]; !r.usable[i] && !r.banned[i] && !slices.ContainsFunc(m.Requires, r.rulesOut) {
				r.usable[i], grew = true, true
				r.admit(m)
			}
		}
	}
}

func (r *relaxedProblem) rulesOut(b bound) bool {
	f := &r.ranges[b.Fact]
	return max(b.Least, f.least) > min(b.Most, f.most)
}

// admit widens the facts that m changes, as far as repeating it could.
func (r *relaxedProblem) admit(m *move) {
	for _, e := range m.Effects {
		f, after := &r.ranges[e.Fact], bound{e.Fact, e.Value, e.Value}
		if e.Adds {
			after = m.requirementOn(e.Fact).shifted(e.Value)
		}
		if value := e.on(f.start); value > f.start {
			f.most = max(f.most, after.Most)
		} else if value < f.start {
			f.least = min(f.least, after.Least)
		}
	}
}

// simplified drops the sides of a bound that always hold.
func (r *relaxedProblem) simplified(b bound) bound {
	f := &r.ranges[b.Fact]
	if b.Least <= f.least {
		b.Least = -endless
	}
	if b.Most >= f.most {
		b.Most = endless
	}
	return b
}

// findRelevant works back from the goal to the moves that could serve it.
func (r *relaxedProblem) findRelevant(q *problem) {
	r.wanted, r.taken = zeroed(r.wanted, 2*len(q.Start)), zeroed(r.taken, len(q.Moves))
	r.want(q.Want)
	for grew := true; grew; {
		grew = false
		for i := len(q.Moves) - 1; i >= 0; i-- { // steps tend to be listed after those that they need
			if m := &q.Moves[i]; r.usable[i] && !r.taken[i] && slices.ContainsFunc(m.Effects, r.isWanted) {
				r.taken[i], grew = true, true
				r.want(m.Requires)
			}
		}
	}
	r.relevant = r.relevant[:0]
	for i, taken := range r.taken {
		if taken {
			r.relevant = append(r.relevant, int32(i))
		}
	}
}

func (r *relaxedProblem) want(bounds []bound) {
	for _, b := range bounds {
		b = r.simplified(b)
		r.wanted[up(b.Fact)] = r.wanted[up(b.Fact)] || b.Least != -endless
		r.wanted[down(b.Fact)] = r.wanted[down(b.Fact)] || b.Most != endless
	}
}

// isWanted reports whether e could take its fact in a wanted direction.
func (r *relaxedProblem) isWanted(e effect) bool {
	raises, lowers := e.Value > 0, e.Value < 0
	if f := &r.ranges[e.Fact]; !e.Adds {
		raises, lowers = e.Value > f.least, e.Value < f.most
	}
	return raises && r.wanted[up(e.Fact)] || lowers && r.wanted[down(e.Fact)]
}

// rootCause follows a bound that is ruled out to the one that keeps its moves from running.
func (r *relaxedProblem) rootCause(q *problem, b bound) bound {
	// Each move is followed once, by marking it usable: the relaxed problem has no further use.
	for i := 0; i < len(q.Moves); i++ {
		m := &q.Moves[i]
		if r.usable[i] || m.Spare || !slices.ContainsFunc(m.Effects, func(e effect) bool { return e.serves(b) }) {
			continue
		}
		if r.banned[i] {
			return r.bannedFor[i]
		}
		b, r.usable[i] = m.Requires[slices.IndexFunc(m.Requires, r.rulesOut)], true
		i = -1
	}
	return b
}

func zeroed[T any](list []T, length int) []T {
	list = slices.Grow(list[:0], length)[:length]
	clear(list)
	return list
}
