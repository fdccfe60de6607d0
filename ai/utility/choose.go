package utility

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// list is the system's entries, or a bucket's.
type list struct {
	items      []item
	stretches  []stretch // the items again, as they are scored
	first, end int       // the numbers of the options within
	choosing

	// The constants among choosing, or NaN for a key.
	fixedInertia, fixedThreshold float64
}

type item struct {
	option *option
	bucket *list
}

// stretch is a run of options that one program scores, or else one other item.
type stretch struct {
	options  []*option
	programs [2]program
	other    item
}

func (l *list) joinStretches() {
	for _, it := range l.items {
		if it.bucket != nil {
			it.bucket.joinStretches()
		}
		if it.option == nil || it.option.special {
			l.stretches = append(l.stretches, stretch{other: it})
			continue
		}
		if len(l.stretches) == 0 || l.stretches[len(l.stretches)-1].options == nil {
			l.stretches = append(l.stretches, stretch{})
		}
		last := &l.stretches[len(l.stretches)-1]
		last.options = append(last.options, it.option)
		for sort, steps := range it.option.programs {
			last.programs[sort] = append(last.programs[sort], steps...)
		}
	}
}

func (s *stretch) record(r *round) {
	c, values, sort := r.c, r.values, r.program&1
	for _, o := range s.options {
		o.record(c, values[o.results[sort]])
	}
}

// best returns the option that beats highest, if any does, and the new highest.
// It makes no calls, so that its values stay in the processor's registers.
func (s *stretch) best(r *round, inertia, threshold, highest float64) (best *option, _ float64) {
	values, running, sort := r.values, r.running, r.program&1
	for _, o := range s.options {
		boosted := values[o.results[sort]]
		if o == running {
			boosted *= inertia
		}
		if boosted > highest && boosted >= threshold {
			best, highest = o, boosted
		}
	}
	return best, highest
}

func (l *list) fixInPlace() {
	fix := func(v ai.Value[float64]) float64 {
		if _, ok := v.Key(); ok {
			return math.NaN()
		}
		constant, _ := v.Constant()
		return constant
	}
	l.fixedInertia, l.fixedThreshold = fix(l.inertia), fix(l.threshold)
}

func (l *list) settings(c *ai.Context) (inertia, threshold float64) {
	if inertia, threshold = l.fixedInertia, l.fixedThreshold; math.IsNaN(inertia + threshold) {
		return l.inertia.Get(c), l.threshold.Get(c)
	}
	return inertia, threshold
}

func (l *list) holds(o *option) bool { return o != nil && o.number >= l.first && o.number < l.end }

// winner is the best of a list.
type winner struct {
	option *option
	target ai.Entity
	score  float64 // with no inertia
	urgent bool    // it won through a bucket above its threshold that the running option is not in
}

// round is one choosing.
type round struct {
	*system
	c       *ai.Context
	values  []float64
	running *option
	target  ai.Entity
	program int
}

func (s *system) choose(c *ai.Context, running *option, target ai.Entity) winner {
	r := round{system: s, c: c, values: s.registers.prepare(c), running: running, target: target}
	if c.Watched() {
		r.program = watchedProgram
	}
	return r.best(s.top)
}

func (r *round) best(l *list) (best winner) {
	inertia, threshold := l.settings(r.c)
	// The first to count need only reach the threshold; later ones must beat it.
	highest := math.Inf(-1)
	for i := range l.stretches {
		s := &l.stretches[i]
		if s.options != nil {
			s.programs[r.program].run(r.c, r.values)
			s.record(r)
			if o, boosted := s.best(r, inertia, threshold, highest); o != nil {
				best, highest = winner{option: o, score: r.values[o.results[r.program]]}, boosted
			}
			continue
		}
		it := s.other
		candidate, running, above := r.consider(it, inertia)
		boosted := candidate.score
		if running {
			boosted *= inertia
		}
		if candidate.option != nil && boosted > highest && boosted >= threshold {
			best, highest = candidate, boosted
		}
		if above {
			for _, skipped := range r.options[it.bucket.end:l.end] {
				skipped.record(r.c, math.NaN())
			}
			break
		}
	}
	return best
}

// consider scores a bucket, or an option with a retry or targets. above says
// that the search ends here.
func (r *round) consider(it item, inertia float64) (w winner, running, above bool) {
	if bucket := it.bucket; bucket != nil {
		_, threshold := bucket.settings(r.c)
		w, running = r.best(bucket), bucket.holds(r.running)
		above = w.option != nil && w.score > threshold
		w.urgent = w.urgent || above && !running
		return w, running, above
	}
	o := it.option
	switch {
	case o.retry.IsSet() && !o.rest.Get(r.c).Ready(r.c):
	case o.targets != nil:
		w = r.bestTarget(o, inertia)
	default:
		w = winner{option: o, score: r.score(o)}
	}
	if o.record(r.c, w.score); w.option == nil {
		o.record(r.c, math.NaN())
	}
	return w, o == r.running && w.target == r.target, false
}

// bestTarget scores an option for each target, and leaves its key as it was.
func (r *round) bestTarget(o *option, inertia float64) (best winner) {
	c, highest := r.c, math.Inf(-1)
	before, had := o.into.Lookup(c)
	o.lister.Each(c, func(target ai.Entity) {
		o.into.Set(c, target)
		score := r.score(o)
		boosted := score
		if o == r.running && target == r.target {
			boosted *= inertia
		}
		if boosted > highest {
			best, highest = winner{option: o, target: target, score: score}, boosted
		}
	})
	if had {
		o.into.Set(c, before)
	} else {
		o.into.Clear(c)
	}
	return best
}
