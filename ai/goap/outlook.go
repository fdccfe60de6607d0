package goap

import (
	"math"
	"slices"
)

// outlook is what can be known of a problem by supposing that no move ever
// spoils another's requirement: which values each fact could take, and the
// least that reaching them would cost.
type outlook struct {
	facts  []prospect
	usable []bool // for each move, whether its requirements could ever hold
}

type prospect struct {
	start, least, most int64
	down, up           climb
}

// climb is the least that it costs to move a fact one way from its start.
type climb struct {
	before float64 // until a move that does so can run
	first  float64 // until one has run
	rate   float64 // of each unit
	share  float64 // of each unit, if a move's cost is divided among its effects
}

func (o *outlook) survey(q *problem) {
	never := climb{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)}
	o.facts = o.facts[:0]
	for _, value := range q.Start {
		o.facts = append(o.facts, prospect{value, value, value, never, never})
	}
	o.usable = slices.Grow(o.usable[:0], len(q.Moves))[:len(q.Moves)]
	clear(o.usable)
	for grew := true; grew; {
		grew = false
		for i := range q.Moves {
			if m := &q.Moves[i]; !o.usable[i] && !slices.ContainsFunc(m.Requires, o.rulesOut) {
				o.usable[i], grew = true, true
				o.admit(m)
			}
		}
	}
	for fell := true; fell; {
		fell = false
		for i := range q.Moves {
			fell = o.usable[i] && o.price(&q.Moves[i]) || fell
		}
	}
}

func (o *outlook) rulesOut(b bound) bool {
	f := &o.facts[b.Fact]
	return max(b.Least, f.least) > min(b.Most, f.most)
}

// admit widens the facts that m changes, as far as repeating it could.
func (o *outlook) admit(m *move) {
	for _, e := range m.Effects {
		f, after := &o.facts[e.Fact], bound{e.Fact, e.Value, e.Value}
		if e.Adds {
			after = bound{e.Fact, -endless, endless}
			if i := slices.IndexFunc(m.Requires, func(b bound) bool { return b.Fact == e.Fact }); i >= 0 {
				after = m.Requires[i].shifted(e.Value)
			}
		}
		if way, gain := f.way(e); way != nil {
			if way == &f.up {
				f.most = max(f.most, after.Most)
			} else {
				f.least = min(f.least, after.Least)
			}
			way.rate, way.share = min(way.rate, m.Cost/gain), min(way.share, m.Cost/gain/float64(len(m.Effects)))
		}
	}
}

func (b bound) shifted(by int64) bound {
	if b.Least != -endless {
		b.Least += by
	}
	if b.Most != endless {
		b.Most += by
	}
	return b
}

// way returns the direction in which e takes the fact beyond where it has been, and at most how far.
func (f *prospect) way(e effect) (*climb, float64) {
	switch gain := e.on(f.start) - f.start; {
	case gain > 0:
		return &f.up, float64(gain)
	case gain < 0:
		return &f.down, float64(-gain)
	}
	return nil, 0
}

// price lowers the costs of what m brings about, and reports whether any fell.
func (o *outlook) price(m *move) (fell bool) {
	before := o.estimate(m.Requires)
	for _, e := range m.Effects {
		if way, _ := o.facts[e.Fact].way(e); way != nil && (before < way.before || before+m.Cost < way.first) {
			way.before, way.first, fell = min(way.before, before), min(way.first, before+m.Cost), true
		}
	}
	return fell
}

// estimate is never more than the cheapest way from the start to where all bounds hold.
func (o *outlook) estimate(bounds []bound) float64 {
	var dearest, total float64
	for _, b := range bounds {
		f := &o.facts[b.Fact]
		way, gap := &f.up, float64(b.Least-f.start)
		if gap <= 0 {
			if way, gap = &f.down, float64(f.start-b.Most); gap <= 0 {
				continue
			}
		}
		// The conversions keep processors that fuse multiplying and adding from planning otherwise.
		dearest, total = max(dearest, way.first, way.before+float64(gap*way.rate)), total+float64(gap*way.share)
	}
	return max(dearest, total)
}

// simplify drops the sides of bounds that always hold. It reports false if one never can.
func (o *outlook) simplify(bounds []bound) ([]bound, bool) {
	kept := bounds[:0]
	for _, b := range bounds {
		if o.rulesOut(b) {
			return bounds, false
		}
		f := &o.facts[b.Fact]
		if b.Least <= f.least {
			b.Least = -endless
		}
		if b.Most >= f.most {
			b.Most = endless
		}
		if b.Least != -endless || b.Most != endless {
			kept = append(kept, b)
		}
	}
	return kept, true
}

// rootCause follows a bound that is ruled out to the one that keeps its moves from running.
func (o *outlook) rootCause(q *problem, b bound) bound {
	// Each move is followed once, by marking it usable: the outlook has no further use.
	for i := 0; i < len(q.Moves); i++ {
		if m := &q.Moves[i]; !o.usable[i] && slices.ContainsFunc(m.Effects, func(e effect) bool { return e.serves(b) }) {
			b, o.usable[i] = m.Requires[slices.IndexFunc(m.Requires, o.rulesOut)], true
			i = -1
		}
	}
	return b
}
