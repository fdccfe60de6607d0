package utility

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// list is the system's entries, or a bucket's.
type list struct {
	items      []item
	stretches  []stretch // the items again, as they are scored
	only       *stretch  // if that is all, and no setting is a key
	first, end int       // the numbers of the options within
	choosing

	// The constants among choosing, or NaN for a key.
	fixedInertia, fixedThreshold float64
	fixedBar                     float64
}

type item struct {
	option *option
	bucket *list
}

// stretch is a run of options that one program scores, or else one other item.
type stretch struct {
	first, end int // the options' numbers
	programs   [2]program
	other      item
}

func (l *list) joinStretches(options []*option) {
	for _, it := range l.items {
		if it.bucket != nil {
			it.bucket.joinStretches(options)
		}
		if it.option == nil || it.option.special {
			l.stretches = append(l.stretches, stretch{other: it})
			continue
		}
		if len(l.stretches) == 0 || l.stretches[len(l.stretches)-1].end == 0 {
			l.stretches = append(l.stretches, stretch{first: it.option.number})
		}
		l.stretches[len(l.stretches)-1].end = it.option.number + 1
	}
	for i := range l.stretches {
		s := &l.stretches[i]
		for sort := range s.programs {
			var steps []instruction
			for _, o := range options[s.first:s.end] {
				steps = append(steps, o.steps[sort]...)
			}
			s.programs[sort] = newProgram(steps)
		}
		if len(l.stretches) == 1 && s.end != 0 && !math.IsNaN(l.fixedInertia+l.fixedBar) {
			l.only = s
		}
	}
}

// highest returns the number of the first option with the highest score, or -1
// if none is above bar, and what a later one must be above.
func (s *stretch) highest(values []float64, running *option, inertia, bar float64) (number int, nextBar float64) {
	// The running option's score is boosted in place, and put back. With none, register one is.
	boosted := &values[one]
	if running != nil {
		boosted = &values[firstScore+running.number]
	}
	plain := *boosted
	*boosted *= inertia
	// Scores are never negative, so their bits order as they do, and comparing those needs no branch.
	values, place, top := values[:firstScore+s.end], firstScore-1, int64(math.Float64bits(bar))
	for i := uint(firstScore + s.first); i < uint(len(values)); i++ {
		if bits := int64(math.Float64bits(values[i])); bits > top {
			place, top = int(i), bits
		}
	}
	*boosted = plain
	return place - firstScore, math.Float64frombits(uint64(top))
}

func (l *list) fixInPlace() {
	fix := func(v ai.Value[float64]) float64 {
		constant, ok := v.Constant()
		if !ok && v.IsSet() {
			return math.NaN()
		}
		return tame(constant)
	}
	l.fixedInertia, l.fixedThreshold = fix(l.inertia), fix(l.threshold)
	l.fixedBar = barFor(l.fixedThreshold)
}

// barFor returns what a score must be above in order to reach a threshold.
func barFor(threshold float64) float64 {
	if threshold <= 0 {
		return -1
	}
	return math.Nextafter(threshold, 0)
}

func (l *list) settings(c *ai.Context) (inertia, threshold float64) {
	if inertia, threshold = l.fixedInertia, l.fixedThreshold; math.IsNaN(inertia + threshold) {
		return tame(l.inertia.Get(c)), tame(l.threshold.Get(c))
	}
	return inertia, threshold
}

// tame keeps a key's value finite and not below zero.
func tame(x float64) float64 {
	if !(x > 0) {
		return 0
	}
	return min(x, math.MaxFloat64)
}

func (l *list) holds(o *option) bool { return o != nil && o.number >= l.first && o.number < l.end }

// winner is the best of a list.
type winner struct {
	option *option
	target ai.Entity
	score  float64 // with no inertia
	urgent bool    // no commitment holds it back, as when it won through a bucket above its threshold that the running option is not in
}

// round is one choosing.
type round struct {
	*system
	c       *ai.Context
	file    *registerFile
	running *option
	target  ai.Entity
	program int
	targets *targetContest  // nil unless the agent is watched
	used    map[*list]terms // the settings that are not constants; nil unless the agent is watched
}

func (s *system) choose(c *ai.Context, running *option, target ai.Entity) (won winner) {
	file := s.registers.file(c)
	if only := s.top.only; only != nil && !c.Watched() {
		only.programs[plainProgram].run(c, file)
		if number, _ := only.highest(file.values, running, s.top.fixedInertia, s.top.fixedBar); number >= 0 {
			won.option, won.score = s.options[number], file.values[firstScore+number]
		}
	} else {
		won = s.chooseInTurn(c, file, running, target)
	}
	for i, kept := range s.kept {
		to, at := &kept.Get(c).Value, firstScore+i*len(scoreGroup{})
		from := (*scoreGroup)(file.values[at : at+len(to)])
		to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]
	}
	s.latest.Get(c).Value.scoredBy = s.stamp
	return won
}

func (s *system) chooseInTurn(c *ai.Context, file *registerFile, running *option, target ai.Entity) winner {
	// Field by field, since copying a literal would stall the processor.
	var r round
	if c.Watched() {
		r.program = watchedProgram
	}
	r.system, r.c, r.file, r.running, r.target = s, c, file, running, target
	for _, flag := range s.registers.flags[r.program] {
		file.values[flag] = 0
	}
	if r.program == watchedProgram {
		return r.bestReported()
	}
	return r.best(s.top)
}

func (r *round) score(o *option) float64 {
	o.programs[r.program].run(r.c, r.file)
	return r.file.values[firstScore+o.number]
}

func (r *round) record(o *option, score float64) { r.file.values[firstScore+o.number] = score }

func (r *round) best(l *list) (best winner) {
	inertia, bar := l.fixedInertia, l.fixedBar
	if math.IsNaN(inertia + bar) {
		if inertia, bar = l.settings(r.c); r.used != nil {
			r.used[l] = terms{inertia, bar}
		}
		bar = barFor(bar)
	}
	for i := range l.stretches {
		s := &l.stretches[i]
		if s.end != 0 {
			s.programs[r.program].run(r.c, r.file)
			if number, nextBar := s.highest(r.file.values, r.running, inertia, bar); number >= 0 {
				best, bar = winner{option: r.options[number], score: r.file.values[firstScore+number]}, nextBar
			}
			continue
		}
		it := s.other
		candidate, running, above := r.consider(it, inertia)
		boosted := candidate.score
		if running {
			boosted *= inertia
		}
		if candidate.option != nil && boosted > bar {
			best, bar = candidate, boosted
		}
		if above {
			for _, skipped := range r.options[it.bucket.end:l.end] {
				r.record(skipped, shutOut)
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
		w.score = resting
	case o.targets != nil:
		w = r.bestTarget(o, inertia)
	default:
		w = winner{option: o, score: r.score(o)}
	}
	r.record(o, w.score)
	return w, o == r.running && w.target == r.target, false
}

// bestTarget scores an option for each target, and leaves its key as it was.
func (r *round) bestTarget(o *option, inertia float64) (best winner) {
	c, top := r.c, math.Inf(-1)
	before, had := o.into.Lookup(c)
	best.score = noTarget
	o.lister.Each(c, func(target ai.Entity) {
		o.into.Set(c, target)
		score := r.score(o)
		boosted := score
		if o == r.running && target == r.target {
			boosted *= inertia
		}
		if boosted > top {
			best, top = winner{option: o, target: target, score: score}, boosted
		}
		if r.targets != nil && o == r.running {
			r.targets.highest, r.targets.changed = max(r.targets.highest, score), best.target != r.target
		}
	})
	if had {
		o.into.Set(c, before)
	} else {
		o.into.Clear(c)
	}
	return best
}
