package utility

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// System is a utility system. In each tick it scores its entries and runs the best, or
// the first of them in a tie. An entry that is no longer the best is interrupted. While
// no entry qualifies, nothing runs and the system stays Running.
func System(entries ...Entry) SystemNode { return SystemNode{entries: entries} }

// SystemNode is what [System] returns.
type SystemNode struct {
	choosing
	every   ai.Value[time.Duration] `ai:"every" min:"0" doc:"The time between scorings. It scores again sooner if the chosen option finishes."`
	entries []Entry                 `ai:"the list,main"`
}

// Inertia multiplies the running entry's score; [DefaultInertia] if not given.
func (n SystemNode) Inertia(factor float64) SystemNode {
	n.inertia = ai.Const(factor)
	return n
}

// InertiaFrom is Inertia with the factor from a key.
func (n SystemNode) InertiaFrom(factor ai.Key[float64]) SystemNode {
	n.inertia = factor.Value()
	return n
}

// Threshold is the least score that counts.
func (n SystemNode) Threshold(least float64) SystemNode {
	n.threshold = ai.Const(least)
	return n
}

// ThresholdFrom is Threshold with the score from a key.
func (n SystemNode) ThresholdFrom(least ai.Key[float64]) SystemNode {
	n.threshold = least.Value()
	return n
}

// Every makes the system score its entries only once every d, or sooner if the chosen
// entry finishes.
func (n SystemNode) Every(d time.Duration) SystemNode {
	n.every = ai.Const(d)
	return n
}

// EveryFrom is Every with the interval from a key.
func (n SystemNode) EveryFrom(d ai.Key[time.Duration]) SystemNode {
	n.every = d.Value()
	return n
}

// Kind implements [ai.Part].
func (SystemNode) Kind() ai.Kind {
	return ai.Kind{Name: "utility", Summary: "Scores its options, and runs the best."}
}

// Build implements [ai.Node].
func (n SystemNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	s := &system{every: n.every, state: ai.NewState[progress](b), latest: ai.NewMemory[ai.Transient[latestChoice]](b)}
	s.stamp = systemsBuilt.Add(1)
	s.top = s.buildList(b, n.entries, n.choosing, true)
	for range slices.Chunk(s.options, len(scoreGroup{})) {
		s.kept = append(s.kept, ai.NewMemory[ai.Transient[scoreGroup]](b))
	}
	s.registers = compilePrograms(s.options)
	s.top.joinStretches(s.options)
	return s
}

// systemsBuilt gives each compiled system its stamp.
var systemsBuilt atomic.Uint32

type system struct {
	top       *list
	options   []*option // options and exits, in order
	byChild   []*option
	every     ai.Value[time.Duration]
	state     ai.State[progress]
	registers registers

	// For Scores:
	stamp  uint32 // tells this system from its earlier versions, whose scores a reload carries over
	latest ai.State[ai.Transient[latestChoice]]
	kept   []ai.State[ai.Transient[scoreGroup]]
}

type latestChoice struct {
	option   int32  // 1 + its number
	scoredBy uint32 // the stamp of the system whose scores kept holds, or 0
}

// scoreGroup is the scores of some options in a row.
type scoreGroup [8]float64

// An option that was not scored has one of these in place of a score.
const (
	shutOut  = -1 // by a bucket above its threshold
	resting  = -2 // after a failure
	noTarget = -3
)

// progress is what a running system remembers.
type progress struct {
	_       ai.Versioned
	running ai.Pick
	settled bool // the choice stands until every has passed
	target  ai.Entity
	chosen  ai.Timer
	scored  ai.Timer
}

// option is a compiled option or exit.
type option struct {
	steps    [2][]instruction
	programs [2]program // plain, and for a watched agent
	special  bool       // has a retry or targets
	number   int        // in system.options

	*Entry
	always bool // it is scored whenever any later option is
	gauge  ai.Gauge
	child  ai.Child
	pick   ai.Pick
	lister ai.Lister
	rest   ai.State[ai.Cooldown]
}

func (s *system) buildList(b *ai.Builder, entries []Entry, how choosing, always bool) *list {
	l := &list{choosing: how, first: len(s.options)}
	if !l.inertia.IsSet() {
		l.inertia = ai.Const(DefaultInertia)
	}
	l.fixInPlace()
	for i := range entries {
		e := &entries[i]
		if e.check(b); e.bucket != nil {
			l.items = append(l.items, item{bucket: s.buildList(b, e.bucket, e.choosing, false)})
		} else if e.score != nil {
			l.items = append(l.items, item{option: s.buildOption(b, e, always)})
		}
	}
	l.end = len(s.options)
	return l
}

func (s *system) buildOption(b *ai.Builder, e *Entry, always bool) *option {
	o := &option{Entry: e, number: len(s.options), special: e.retry.IsSet() || e.targets != nil}
	o.always = always && !o.special
	score := e.score
	if e.manual() {
		score = withPull(score, e.pull)
	}
	o.gauge = b.Gauge(score)
	if e.targets != nil {
		o.lister = b.Lister(e.targets)
	}
	if e.retry.IsSet() {
		o.rest = ai.NewMemory[ai.Cooldown](b)
	}
	if e.do != nil {
		o.child, o.pick = b.Child(e.do), ai.PickOf(len(s.byChild))
		s.byChild = append(s.byChild, o)
	}
	s.options = append(s.options, o)
	return o
}

func (s *system) Update(c *ai.Context) ai.Status {
	p := s.state.Get(c)
	var running *option
	if i := p.running.Index(); i >= 0 {
		running = s.byChild[i]
	}
	if !p.settled || p.scored.Passed(c, s.every.Get(c)) {
		if s.every.IsSet() {
			p.settled = true
			p.scored.Start(c)
		}
		won := s.choose(c, running, p.target)
		if (won.option != running || won.target != p.target) && (won.urgent || running.commitLeft(c, p) == 0) {
			running = s.change(c, p, running, won)
		} else if running == nil {
			s.latest.Get(c).Value.option = 0
		}
	}
	switch {
	case running == nil:
		return ai.Running
	case running.do == nil:
		return running.finish
	}
	status := running.child.Update(c)
	if status == ai.Running {
		return ai.Running
	}
	*p = progress{}
	if status == ai.Failure && running.retry.IsSet() {
		running.rest.Get(c).Start(c, running.retry.Get(c))
	}
	if running.final {
		return status
	}
	return ai.Running
}

// commitLeft returns how much longer the running option, which may be nil, is safe from being outscored.
func (o *option) commitLeft(c *ai.Context, p *progress) time.Duration {
	if o == nil || !o.commit.IsSet() {
		return 0
	}
	if commit := o.commit.Get(c); !p.chosen.Passed(c, commit) {
		return commit - p.chosen.Peek(c)
	}
	return 0
}

// change makes won the choice. The old one stops while its target is still in its key.
func (s *system) change(c *ai.Context, p *progress, from *option, won winner) *option {
	reportChoice(c, won)
	if from != nil {
		from.child.Interrupt(c)
	}
	p.running, p.target = ai.Pick{}, won.target
	p.chosen.Start(c)
	latest := &s.latest.Get(c).Value.option
	*latest = 0
	if to := won.option; to != nil {
		*latest = int32(to.number) + 1
		if p.running = to.pick; to.targets != nil {
			to.into.Set(c, won.target)
		}
	}
	return won.option
}
